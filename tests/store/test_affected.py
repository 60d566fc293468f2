from contextlib import suppress
from random import Random

import pytest
from sqlalchemy import MetaData, select

from kb_builder.errors import KbError
from kb_builder.store import reshaping, tables
from kb_builder.store.batch import Batch
from tests.store.rail import ONTOLOGY, declare, open_base, record, stops, train
from tests.store.test_any_history import NAMES, NUMBERS, some_step

FARE = declare("fare", "Train", "xsd:decimal", "票价")
ADDITIONS = [
    declare("operator", "Train", "xsd:string"),
    declare("platforms", "Station", "xsd:integer", many=True),
    declare("calls", "Train", ":Station", many=True),
    ":Depot a owl:Class ; rdfs:subClassOf :Station .\n",
    ":Note a owl:Class .\n" + declare("mark", "Note", "xsd:integer") + declare("about", "Note", ":Train"),
    ":TRAIN a owl:Class .\n",
    ':Aye a :Station ; :name "A" ; skos:altLabel "B" .\n',
    ':G1 a :Train ; :number "G1" ; :fare 9 .\n',
]
REPLACEMENTS = [
    (FARE, ""),
    (FARE, declare("fare", "Train", "xsd:decimal", many=True)),
    (FARE, declare("fare", "Train", "xsd:time", "票价")),
    (declare("departure", "Train", "xsd:time", "发车时间"), declare("departure", "Train", "xsd:time", many=True)),
    (":fare ", ":price "),
    (declare("train", "Stop", ":Train"), declare("train", "Stop", ":Sleeper")),
    (declare("origin", "Train", ":Station", "始发站"), declare("origin", "Train", "xsd:string")),
    ("( :number )", "( :number :origin )"),
    ("( :name )", "( :area )"),
    (":Station ", ":Halt "),
    (" ; rdfs:subClassOf :Train", ""),
]
FULLEST = ONTOLOGY + "".join(ADDITIONS[:5])


def unusual_step(base, random):
    """Records that use the added terms, or that get a value without naming its property."""
    number, name = random.choice(NUMBERS), random.choice(NAMES)
    pages = [
        [train(number, operator=name), record("Station", 0, name=name)],
        [record("Depot", name=name, platforms=["1", "2"])],
        [record("Sleeper", number=number, berths="3"), *stops(name, parent=0)],
        [train(number), record("Note", 0, mark="1")],
    ]
    fills = random.choice([{}, {"Train.operator": "X"}, {"fare": "7"}])
    base.answer(base.request(str(random.randrange(9)), "c", fills=fills), random.choice(pages))


def contents(base):
    with base.store.snapshot() as view:
        stored = MetaData()
        stored.reflect(view.connection, only=lambda name, _: not name.startswith("kb_"))
        found = {name: select(table) for name, table in stored.tables.items()}
        found["entities"] = select(tables.entities.c["id", "classes", "facts", "disputed"])
        found["observations"] = select(tables.observations)
        rows = {name: sorted(map(repr, view.connection.execute(query).mappings())) for name, query in found.items()}
        return rows, view.edition.rules.moves, view.edition.rules.merges


def doubt_everything(batch, _rules):
    batch.doubtful.update(batch.connection.scalars(select(tables.entities.c.id)))
    return batch.page_ids()


def renew_every_table(batch, _changed, notes):
    reshaping.drop_tables(batch.connection, notes)
    reshaping.create_tables(batch.connection, reshaping.TypedTables(batch.rules.schema), notes)


@pytest.mark.parametrize("seed", range(3))
def test_deriving_what_a_change_affects_equals_deriving_everything(tmp_path, monkeypatch, seed):
    with open_base(tmp_path / "a", None, FULLEST) as partly, open_base(tmp_path / "b", None, FULLEST) as wholly:
        for base in (partly, wholly):
            random = Random(seed)
            for step in [some_step, some_step, unusual_step] * 10:
                with suppress(KbError):
                    step(base, random)
            for site in "de":
                base.answer(base.request("disputed", site), [train("G9", departure=f"{ord(site) - 99}:00")])
        chosen = set(ADDITIONS[:5])
        for change in random.sample([*ADDITIONS, *REPLACEMENTS] * 2, k=24):
            chosen ^= {change}
            ontology = ONTOLOGY + "".join(one for one in ADDITIONS if one in chosen)
            for pair in filter(chosen.__contains__, REPLACEMENTS):
                ontology = ontology.replace(*pair)
            partly.use(ontology)
            with monkeypatch.context() as patch:
                patch.setattr(reshaping, "affected_pages", doubt_everything)
                patch.setattr("kb_builder.store.base.renew_tables", renew_every_table)
                wholly.use(ontology)
            assert contents(partly) == contents(wholly), change


@pytest.mark.parametrize("addition", [ADDITIONS[0], ADDITIONS[3], ADDITIONS[4]])
def test_a_new_term_reads_no_stored_record_again_and_takes_values_at_once(base, monkeypatch, addition):
    base.answer("list", [train("G1", fare="5"), *stops("A", "B", parent=0)])
    before, position = base.entities(), base.store.position()
    with monkeypatch.context() as patch:
        patch.delattr(Batch, "read_again")
        base.use(ONTOLOGY + addition)
    assert (base.entities(), base.store.position()) == (before, position)
    base.use(FULLEST)
    base.answer("more", [train("G2", operator="X"), record("Depot", name="D"), record("Note", mark="1")])
    assert [base.counts()[name] for name in ("Train", "Stop", "Station", "Note")] == [2, 2, 3, 1]
