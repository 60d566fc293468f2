"""Morph-KGC, mapped to give the same triples as the export from the same database's typed tables."""

import subprocess
import venv

from kb_builder.ontology.vocabulary import XSD
from kb_builder.store.naming import ENTITY_PREFIX


def morph_command(base, python, output):
    """It needs an environment of its own, which is made if no interpreter is given."""
    if python is None:
        venv.create(base.root / "morph", with_pip=True)
        python = base.root / "morph" / "bin" / "python"
        subprocess.run([python, "-m", "pip", "install", "-q", "morph-kgc", "sqlalchemy"], check=True)
    schema, mapping, config = base.schema, base.root / "mapping.ttl", base.root / "morph.ini"
    general = {name for found in schema.classes.values() for name in found.ancestors}
    maps = [_triples_map(found) for found in schema.classes.values() if found.name not in general]
    mapping.write_text("@prefix rr: <http://www.w3.org/ns/r2rml#> .\n" + "\n".join(maps))
    database = base.root / "data" / "kb.sqlite"
    config.write_text(
        f"[CONFIGURATION]\noutput_file={output}\n[base]\nmappings={mapping}\ndb_url=sqlite:///{database}\n"
    )
    return [python, "-m", "morph_kgc", config]


def _triples_map(found):
    parts = [
        f'rr:logicalTable [ rr:tableName "{found.name}" ]',
        f'rr:subjectMap [ rr:template "{ENTITY_PREFIX}{{id}}" ; rr:class <{found.iri}> ]',
    ]
    for held in found.properties.values():
        datatype = "" if held.type.datatype == XSD + "string" else f"; rr:datatype <{held.type.datatype}>"
        value = (
            f'rr:template "{ENTITY_PREFIX}{{{held.name}}}"' if held.target else f'rr:column "{held.name}" {datatype}'
        )
        parts.append(f"rr:predicateObjectMap [ rr:predicate <{held.iri}> ; rr:objectMap [ {value} ] ]")
    return f"<urn:map:{found.name}> a rr:TriplesMap ;\n  " + " ;\n  ".join(parts) + " ."
