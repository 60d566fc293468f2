from contextlib import suppress
from random import Random

import pytest

from kb_builder.errors import KbError
from tests.store.rail import ONTOLOGY, record, stops, train

NUMBERS, NAMES = ("G1", "G2", "G3"), "ABCD"
RENAMED = ONTOLOGY.replace(":number ", ":code ").replace(":Station ", ":Halt ")


def some_step(base, random):
    pick = random.choice

    def some_train(number):
        values = {"fare": pick("12"), "origin": pick(NAMES), "amenity": pick("xy")}
        return train(number, **dict(random.sample(sorted(values.items()), random.randint(0, 3))))

    number, site = pick(NUMBERS), pick("ab")
    options = pick([{}, {}, {"covered": None}, {"covered": {"Train": {"fare"}}}])
    match pick(["list", "list", "train", "train", "station", "correct", "merge", "undo", "refresh"]):
        case "list":
            listed = [some_train(number) for number in random.sample(NUMBERS, random.randint(0, 3))]
            base.answer(base.request(pick("12"), site), listed, **options)
        case "train":
            calls = stops(*random.sample(NAMES, random.randint(0, 2)))
            page = pick([calls, [some_train(number), *calls], [record("Train", fare="3"), *calls]])
            base.answer(base.request(number, site, about=("Train", number)), page, **options)
        case "station":
            base.answer(base.request(name := pick(NAMES), site, about=("Station", name)), [some_train(number)])
        case "correct":
            base.correct(*pick([("Train", number, {"origin": pick(NAMES)}), ("Stop", f"{number},1", {"wait": "1h"})]))
        case "merge":
            base.merge(*pick([("Train", number, pick(NUMBERS)), ("Station", pick(NAMES), pick(NAMES))]))
        case "undo" if base.edits():
            base.undo(pick(base.edits()).id)
        case "refresh":
            base.store.queue.refresh()


@pytest.mark.parametrize("seed", range(3))
def test_base_kept_step_by_step_equals_one_derived_afresh(local, seed):
    random = Random(seed)
    for _ in range(3):
        for _ in range(20):
            with suppress(KbError):  # The entity that a step picks may not exist.
                some_step(local, random)
        kept, tables = local.entities(), [local.table(name) for name in ("Train", "Stop", "Station")]
        local.use(RENAMED)
        assert len(local.entities()) == len(kept)
        local.use(ONTOLOGY)
        assert local.entities() == kept
        assert [local.table(name) for name in ("Train", "Stop", "Station")] == tables
