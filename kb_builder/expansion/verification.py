"""Whether a page's records may be written: their keys and types, class by class, against the query's history."""

import re
from collections.abc import Collection, Iterator, Mapping

from kb_builder.expansion.memos import Counts, History
from kb_builder.model import Page
from kb_builder.store.model import Tally

_END = re.compile(rb"</(?:html|body)", re.I)
_BOX = re.compile(rb"<(/?)(?:div|table|ul|ol)\b", re.I)

SEVERAL = 3
"""So many records that go wrong together are no accident."""
MOSTLY = 0.8
USUALLY = 0.9


def refusals(tallies: Mapping[str, Tally], history: History, before: Counts) -> dict[str, str]:
    """Return why each class that fails must be set aside. `before` is what the same page gave last time."""
    return {
        name: reason
        for name, tally in tallies.items()
        if tally.set_aside or tally.unreadable
        for reason in _faults(name, tally, history, before)
    }


def _faults(name: str, tally: Tally, history: History, before: Counts) -> Iterator[str]:
    if tally.set_aside >= max(SEVERAL, MOSTLY * tally.records) and _is_usually_sound(name, history):
        yield f"{tally.set_aside} of its {tally.records} {name} records have no key of their own, which is new."
    spoilt = [
        held
        for held, count in tally.unreadable.items()
        if count >= MOSTLY * tally.records and _is_usually_sound(f"{name}.{held}", history)
    ]
    # One property alone may be "on request" all down a page. That is suspect only if this page used to give it.
    if len(spoilt) > 1 or (spoilt and min(tally.records, before.get(f"{name}.{spoilt[0]}", 0)) >= SEVERAL):
        yield f"What stands where the {name}'s {' and '.join(spoilt)} used to is no longer of the right type."


def _is_usually_sound(key: str, history: History) -> bool:
    sound = history.counts.get(key, 0)
    return sound >= max(SEVERAL, USUALLY * (sound + history.faults.get(key, 0)))


def unfilled(counts: Counts, history: History, before: Counts) -> frozenset[str]:
    """Return the classes and properties that a page lacks, though it used to have them or nearly all records do."""
    lacking = [key for key in before.keys() - counts.keys() if before[key]]
    for key in history.counts.keys() - counts.keys():
        name = key.partition(".")[0]
        if name in counts and history.counts[key] >= max(SEVERAL, USUALLY * history.counts.get(name, 0)):
            lacking.append(key)
    return frozenset(lacking)


def breaks_off(page: Page, samples: Collection[Page]) -> bool:
    """Say whether a page ends inside its markup, as when its program dies, on a site whose pages do not."""
    if b"</html>" in page.body[-200:] or not samples or _END.search(page.body):
        return False
    closings = _BOX.findall(page.body)
    return 2 * closings.count(b"/") < len(closings) and all(_END.search(sample.body) for sample in samples)
