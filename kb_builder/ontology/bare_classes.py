"""Classes that are linked to but have no properties, as a list of genres has. Their entities go by a label."""

from collections.abc import Mapping
from dataclasses import replace

from kb_builder.ontology.schema import LABEL, Class


def with_labels(classes: Mapping[str, Class]) -> dict[str, Class]:
    """Give each such class, and those below it, the label as its key.

    One above a class with properties gets none: an entity of that class would be made a second time.
    """
    described = {name for of in classes.values() if of.properties for name in (of.name, *of.ancestors)}
    bare = {held.target for of in classes.values() for held in of.properties.values() if held.target} - described
    found = dict(classes)
    for name, of in classes.items():
        if owners := bare.intersection((name, *of.ancestors)):
            topmost = min((len(classes[owner].ancestors), owner) for owner in owners)[1]
            found[name] = replace(of, properties={LABEL.name: LABEL}, key=(LABEL.name,), key_owner=topmost)
    return found
