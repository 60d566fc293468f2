"""Score the corpus with ontologies that say little: no role, range, key, example, unit or functional property.

python -m benchmarks.bare_ontologies CORPUS

Names, labels, synonyms and domains stay.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from rdflib import OWL, RDF, RDFS, SKOS, Graph

from benchmarks import accuracy

SETS = ("chinese", "courts", "details", "embedded", "lists", "tables")
KEPT = {RDF.type, RDFS.domain, RDFS.label, SKOS.prefLabel, SKOS.altLabel}


def strip(path):
    graph = Graph().parse(path)
    for subject, predicate, value in list(graph):
        if predicate not in KEPT or value == OWL.FunctionalProperty:
            graph.remove((subject, predicate, value))
    graph.serialize(path, format="turtle")


def main(corpus):
    with tempfile.TemporaryDirectory() as folder:
        for name in SETS:
            shutil.copytree(corpus / "sites" / name, Path(folder, name), copy_function=shutil.copyfile)
        for path in Path(folder).glob("*/*/ontology.ttl"):
            strip(path)
        accuracy.main(corpus, "--sites", folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
