"""Learning a wrapper from examples. It needs no workspace, and stores nothing."""

from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from kb_builder.errors import WrapperError
from kb_builder.induction.examples import Example
from kb_builder.induction.labelling import labelled
from kb_builder.induction.learning import learn as teach
from kb_builder.induction.lesson import Lesson
from kb_builder.ontology.load import load_schema
from kb_builder.workspace.example_files import read_examples
from kb_builder.workspace.folder import Folder
from kb_builder.workspace.reading import read_document, save_wrapper

__all__ = ["Example", "Lesson", "examples_from_base", "learn", "read_examples", "teach"]

MAX_ENTITIES = 20_000


def learn(
    examples: str | Path, ontology: str | Path, class_name: str | None = None, *, output: str | Path | None = None
) -> Lesson:
    """Learn from a file of examples, and write the wrapper to `output` if it is given."""
    schema = load_schema([Path(ontology)])
    notes: list[str] = []
    lesson = teach(read_examples(Path(examples), schema, class_name, (), None, notes.append), schema)
    lesson.problems[:0] = notes
    if output:
        save_wrapper(lesson.wrapper, Path(output))
    return lesson


def examples_from_base(
    workspace: Folder, class_name: str, pages: Sequence[str], encoding: str | None = None
) -> list[Example]:
    """Make examples of the base's entities that the pages show."""
    schema = workspace.schema
    documents = [read_document(page, encoding) for page in pages]
    examples = labelled(documents, _entities(workspace, schema.class_named(class_name).name), class_name, schema)
    if not examples:
        raise WrapperError(f"The pages show no {class_name} that the base knows. Write a few examples instead.")
    return examples


def _entities(workspace: Folder, class_name: str) -> list[dict[str, list[str]]]:
    """Return each entity's values as text. A link is the name of the entity that it links to."""
    schema = workspace.schema
    properties = schema.classes[class_name].properties
    with workspace.store.snapshot() as view:
        facts = [entity.facts for entity in islice(view.entities(class_name), MAX_ENTITIES)]
        links = {name for name, held in properties.items() if held.target}
        linked = view.get({id for own in facts for name in links for id in own.get(name, ())})
    names = {
        id: entity.facts.get(naming.name, ())
        for id, entity in linked.items()
        if (naming := schema.naming_property(entity.class_name))
    }
    return [
        {
            name: [text for id in values for text in names.get(id, ())] if name in links else list(values)
            for name, values in own.items()
            if name in properties
        }
        for own in facts
    ]
