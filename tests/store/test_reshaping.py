import pytest

from kb_builder.errors import OntologyError
from kb_builder.ontology.load import load_schema
from kb_builder.store.model import Answered
from tests.store.rail import ONTOLOGY, declare, open_base, record, stops, train

FARE = declare("fare", "Train", "xsd:decimal", "票价")
CHANGES = {
    "property renamed": ONTOLOGY.replace(":fare ", ":price "),
    "key renamed": ONTOLOGY.replace(":number ", ":code "),
    "class renamed": ONTOLOGY.replace(":Train ", ":Service ").replace(":Station ", ":Halt "),
    "finer key": ONTOLOGY.replace("( :number )", "( :number :departure )"),
    "other key": ONTOLOGY.replace("( :train :sequence )", "( :train :station )"),
    "key retyped": ONTOLOGY.replace(
        ':Train ; rdfs:range xsd:string ; skos:altLabel "车次"', ":Train ; rdfs:range xsd:integer"
    ),
    "made many": ONTOLOGY.replace(FARE, declare("fare", "Train", "xsd:decimal", many=True)),
}
LOSSY = {
    "coarser key": ONTOLOGY.replace("( :number )", "( :origin )"),
    "property removed": ONTOLOGY.replace(FARE, ""),
    "nothing in common": ONTOLOGY[: ONTOLOGY.index(":Station")] + ":Fish a owl:Class .",
}


def fill(base):
    base.answer(
        "list",
        [train("007", fare="5", departure="8:00", origin="A"), train("8", fare="6", departure="9:00", origin="A")],
    )
    base.answer(base.request("007", about=("Train", "007")), stops("A", "B", "Bee"))
    base.correct("Stop", "007,1", wait="5 min")
    base.correct("Train", "8", amenity="wifi")
    base.merge("Station", "Bee", "B")
    return base.entities()


def values(entities):
    """How many facts each entity has, whatever they are called."""
    return sorted(sum(map(len, entity.facts.values())) for entity in entities)


@pytest.mark.parametrize("change", [name for name in CHANGES if name != "other key"])
def test_change_keeps_every_fact_edit_and_link(local, change):
    before = fill(local)
    local.use(CHANGES[change])
    after = local.entities()
    assert after != before or change == "made many"
    assert values(after) == values(before)
    ids = {entity.id for entity in after}
    assert all(entity.facts["train"][0] in ids for entity in after if entity.class_name == "Stop")


def test_old_file_gives_the_old_base_after_any_changes(base):
    before = fill(base)
    for ontology in {**CHANGES, **LOSSY}.values():
        base.use(ontology)
        base.use(ONTOLOGY)
        assert base.entities() == before
    for ontology in {**CHANGES, **LOSSY}.values():
        base.use(ontology)
    base.use(ONTOLOGY)
    assert base.entities() == before
    assert base.value("Stop", "007 · 1", "wait") == "PT5M"


def test_records_stored_under_a_new_name_are_read_under_the_old(local):
    local.use(CHANGES["property renamed"])
    local.answer("list", [train("G1", price="5")])
    local.use(ONTOLOGY)
    assert local.value("Train", "G1", "fare") == "5"


def test_stranger_does_not_inherit_a_removed_propertys_values_unless_told(local):
    local.answer("list", [train("G1", fare="5")])
    changed = ONTOLOGY.replace(FARE, declare("weight", "Train", "xsd:decimal"))
    local.use(changed)
    assert local.table("Train") == {"G1": {"number": "G1"}}
    local.use(ONTOLOGY).note_rename("fare", "weight")
    local.use(changed)
    assert local.value("Train", "G1", "weight") == "5"


def test_new_type_and_new_key_revive_what_could_not_be_read(local):
    local.answer("list", [train("G1", fare="面议", departure="8:00"), train("G1", departure="9:00")])
    assert local.entities() == []
    local.use(CHANGES["finer key"].replace(FARE, declare("fare", "Train", "xsd:string")))
    assert [row.get("fare") for row in local.table("Train").values()] == ["面议", None]


def test_page_prepared_before_a_change_is_stored_by_the_new_rules(local):
    request = local.request("list")
    prepared = local.prepared(request, [train("G1", fare="5")])
    local.use(CHANGES["property renamed"]).write(1, [Answered(request, [prepared])])
    assert local.value("Train", "G1", "price") == "5"


def test_wrong_ontology_and_preview_change_nothing(base):
    before, position = fill(base), base.store.position()
    with pytest.raises(OntologyError, match=r"rail\.ttl:\d+"):
        base.use(ONTOLOGY + ":broken a")
    (base.root / "other.ttl").write_text(LOSSY["property removed"], "utf-8")
    assert base.use(ONTOLOGY).preview(load_schema([base.root / "other.ttl"])) == {"Train": (0, 2, 0)}
    assert (base.entities(), base.store.position()) == (before, position)


def test_new_synonym_derives_nothing_again_and_reaches_other_processes(local):
    with open_base(local.root) as other:
        runs = len(other.runs())
        local.use(ONTOLOGY + ':fare skos:altLabel "车费" .')
        assert other.schema == local.schema == load_schema(local.ontology_files)
        assert len(other.runs()) == runs


def test_individual_goes_when_the_file_drops_it(local):
    local.use(ONTOLOGY + ':A a :Station ; :name "A" .')
    local.answer("list", [record("Station", name="B")])
    local.use(ONTOLOGY)
    assert set(local.table("Station")) == {"B"}
