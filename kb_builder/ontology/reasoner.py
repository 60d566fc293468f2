"""Contradictions in an ontology, found by HermiT through owlready2.

It runs as a process of its own, because reasoning has no bound on its time and owlready2 cannot be interrupted.
"""

import io
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Sequence

from pyoxigraph import NamedNode, RdfFormat, Triple, serialize

from kb_builder.ontology.syntax import OntologyFile
from kb_builder.ontology.triples import Triples, is_blank_node, node_of
from kb_builder.ontology.vocabulary import OWL, XSD
from kb_builder.values.types import DATATYPES, Kind

REASONER_SECONDS = 60

# owlready2 would download what is imported, and run the Python modules that its own annotations name.
_UNSAFE = (OWL + "imports", "http://www.lesfleursdunormal.fr/static/_downloads/owlready_ontology.owl#")
_SWRL = "http://www.w3.org/2003/11/swrl#"


class NotRunError(Exception):
    """The reasoner gave no answer, for the reason in the message."""


def contradictions(sources: Sequence[OntologyFile]) -> tuple[bool, list[str]]:
    """Whether the ontology is consistent, and the IRIs of the classes that can have no member."""
    if not shutil.which("java"):
        raise NotRunError("it needs Java, which is not installed.")
    with tempfile.TemporaryDirectory() as scratch:
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | {"TMPDIR": scratch},
            start_new_session=True,
        )
        try:
            answer, complaint = process.communicate(_for_hermit(sources), timeout=REASONER_SECONDS)
        except subprocess.TimeoutExpired as error:
            raise NotRunError(f"the reasoner did not finish in {REASONER_SECONDS} s.") from error
        finally:
            if process.poll() is None:
                process.kill() if sys.platform == "win32" else os.killpg(process.pid, signal.SIGKILL)
                process.communicate()
    if process.returncode:
        lines = [line for line in complaint.decode(errors="replace").splitlines() if line and not line[0].isspace()]
        raise NotRunError(f"the reasoner refused the ontology ({lines[-1][:200] if lines else 'no reason given'}).")
    consistent, empty = json.loads(answer)
    return consistent, empty


def _for_hermit(sources: Sequence[OntologyFile]) -> bytes | None:
    """Leave out what HermiT cannot judge: rules, patterns, and facets of anything but numbers."""
    triples = Triples(sources)
    plain_types = {
        node: NamedNode(base)
        for node in filter(is_blank_node, triples.source_of)
        for base in triples.objects(node, OWL + "onDatatype")
        if not is_blank_node(base)
        if DATATYPES.get(base.removeprefix(XSD)) not in (Kind.INTEGER, Kind.DECIMAL)
        or any(triples.values(facet, XSD + "pattern") for facet in triples.members(node, OWL + "withRestrictions"))
    }
    kept = [
        Triple(quad.subject, quad.predicate, plain_types.get(node_of(quad.object), quad.object))
        for source in sources
        for quad in source.triples
        if node_of(quad.subject) not in plain_types
        if not quad.predicate.value.startswith((*_UNSAFE, _SWRL)) and not node_of(quad.object).startswith(_SWRL)
    ]
    return serialize(kept, format=RdfFormat.N_TRIPLES)


def _reason(ntriples: bytes) -> tuple[bool, list[str]]:
    import owlready2

    world = owlready2.World()
    world.get_ontology("urn:kb:checked#").load(fileobj=io.BytesIO(ntriples), format="ntriples", only_local=True)
    try:
        owlready2.sync_reasoner_hermit(world, debug=0, ignore_unsupported_datatypes=True)
    except owlready2.OwlReadyInconsistentOntologyError:
        return False, []
    return True, sorted(found.iri for found in world.inconsistent_classes() if found is not owlready2.Nothing)


if __name__ == "__main__":
    print(json.dumps(_reason(sys.stdin.buffer.read())))
