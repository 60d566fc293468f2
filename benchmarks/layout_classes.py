"""Score the corpus as if its sites were built from a style sheet's few layout classes, and from nothing but divs.

python -m benchmarks.layout_classes CORPUS [--taught]

The texts stay, and so does the gold.
"""

import shutil
import sys
import tempfile
from pathlib import Path
from zlib import crc32

from lxml import etree

from benchmarks import accuracy
from kb_builder.pages.load import from_file
from kb_builder.pages.tree import original, parse

SETS = ("chinese", "courts", "details", "lists")
CLASSES = [f"u-{letter}" for letter in "abcdefghijkl"]
BLOCKS = {"table", "thead", "tbody", "tr", "td", "th", "ul", "ol", "li", "dl", "dt", "dd", "p"}


def restyle(path):
    page = from_file(path)
    if parse(page).is_data:
        return
    root = original(page)
    for element in root.iter():
        names = [CLASSES[crc32(name.encode()) % len(CLASSES)] for name in element.attrib.pop("class", "").split()[:2]]
        element.attrib.pop("id", None)
        if element.tag in BLOCKS:
            names.append(f"box-{'td' if element.tag == 'th' else element.tag}")
            element.tag = "div"
        if names:
            element.set("class", " ".join(names))
    path.write_bytes(b"<!doctype html>" + etree.tostring(root, method="html", encoding="utf-8"))


def main(corpus, *options):
    with tempfile.TemporaryDirectory() as folder:
        for name in SETS:
            shutil.copytree(corpus / "sites" / name, Path(folder, name), copy_function=shutil.copyfile)
        for path in Path(folder).glob("*/*/pages/*"):
            restyle(path)
        accuracy.main(corpus, "--sites", folder, *options)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *sys.argv[2:])
