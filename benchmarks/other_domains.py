"""Count the pages that give records under the ontology of another domain, which none should.

python -m benchmarks.other_domains CORPUS
"""

import random
import sys
from pathlib import Path

from benchmarks.extraction import first_pages
from kb_builder.discovery import discover
from kb_builder.ontology.load import load_schema
from kb_builder.pages.load import from_file
from kb_builder.pages.tree import parse

BROAD_CLASSES = {"Article", "Product", "Meeting", "Row"}
"""Pages of other classes may fairly be read as these."""


def main(corpus):
    pages = list(first_pages(corpus))
    ontologies = {name: ontology for _, ontology, name in pages if name not in BROAD_CLASSES}
    read = 0
    for page, _, own in pages:
        other = random.Random(page.parts[-3]).choice(sorted(set(ontologies) - {own}))
        read += bool(discover([parse(from_file(page))], load_schema([ontologies[other]]), [other]).wrapper.rules)
    print(f"{read} of {len(pages)} pages give records of another domain's class (target: none)")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
