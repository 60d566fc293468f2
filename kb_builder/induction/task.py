"""What is to be learnt for one class: its examples, their pages, and what discovery makes of those."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from kb_builder.discovery import discover
from kb_builder.discovery.regions import MAX_RECORDS, Sheet, spread
from kb_builder.discovery.senses import subject_for
from kb_builder.induction.examples import SPELT_OTHERWISE, Example, agreement, squashed
from kb_builder.induction.looks import Looks
from kb_builder.model import Record
from kb_builder.ontology.schema import Schema
from kb_builder.pages.text import lines_of, text_of
from kb_builder.pages.tree import Document
from kb_builder.wrappers.adjoining import COMPLETED, completed
from kb_builder.wrappers.language import Rule, Wrapper
from kb_builder.wrappers.regions import Spot

STUDIED_PAGES = 5
MAX_RIVALS = 100
"""Of the records that share one value with an example, as many as are compared with it."""

_SENTENCE_END = re.compile(r"[。！？]|[.!?](?:$| [A-Z])")


class Task:
    def __init__(self, class_name: str, everything: Sequence[Example], schema: Schema, base: Wrapper | None) -> None:
        examples = [example for example in everything if example.class_name == class_name]
        self.children = [one for one in everything if one.parent and one.parent.class_name == class_name]
        self.examples, self.schema, self._base = examples, schema, base
        self.class_name = class_name
        self.extends = bool(base and base.properties(self.class_name))
        self.subject = subject_for(self.class_name, schema, {})
        taught = {name for example in examples for name in example.values}
        self.senses = {sense.property.name: sense for sense in self.subject.senses if sense.property.name in taught}
        self.looks = {
            name: Looks((text for one in examples for text in one.values.get(name, ())), sense.type.kind)
            for name, sense in self.senses.items()
        }
        self.pages: dict[Sheet, list[Example]] = {}
        sheets: dict[int, Sheet] = {}
        for example in examples:
            if id(example.document) not in sheets:
                sheets[id(example.document)] = Sheet(example.document)
            self.pages.setdefault(sheets[id(example.document)], []).append(example)

    @cached_property
    def sheets(self) -> list[Sheet]:
        return list(self.pages)

    @cached_property
    def one_a_page(self) -> bool:
        return len(self.pages) == len(self.examples)

    @cached_property
    def usual(self) -> set[str]:
        """The properties that most examples have."""
        return {
            name
            for name in self.senses
            if 4 * sum(name in one.values for one in self.examples) > 3 * len(self.examples)
        }

    @cached_property
    def is_plain(self) -> bool:
        """Whether the first example stands in text without markup."""
        key = squashed(next(iter(self.examples[0].values.values()))[0])
        return any(key in squashed(text_of(block)) for block in self.sheets[0].document.root.iter("pre"))

    @cached_property
    def is_prose(self) -> bool:
        """Whether the values of the first example all stand in one line that ends a sentence."""
        keys = [squashed(values[0]) for values in self.examples[0].values.values()]
        lines = lines_of(self.sheets[0].document.root)
        return any(_SENTENCE_END.search(line) and all(key in squashed(line) for key in keys) for line in lines)

    @cached_property
    def known_rules(self) -> list[Rule]:
        """The rules for the class in the wrapper that is being extended or, failing that, discovery's."""
        documents: list[Document] = [sheet.document for sheet in spread(self.sheets, STUDIED_PAGES)]
        wrapper = (
            self._base if self._base and self.extends else discover(documents, self.schema, [self.class_name]).wrapper
        )
        return [rule for rule in wrapper.all_rules() if rule.class_name == self.class_name]

    def studied(self, spots: Iterable[Spot], sheet: Sheet) -> Iterator[Spot]:
        """Yield a page's first records and, if it has very many, those later ones that may be examples."""
        spots = iter(spots)
        first = list(islice(spots, MAX_RECORDS))
        yield from first
        if len(first) == MAX_RECORDS:
            seen = squashed("".join(text_of(spot.element) for spot in first))
            longest = (max((squashed(texts[0]) for texts in one.values.values()), key=len) for one in self.pages[sheet])
            wanted = {key for key in longest if key not in seen}
            while wanted and (spot := next(spots, None)):
                text = squashed("".join(map(str, spot.element.itertext())))
                if held := {key for key in wanted if key in text}:
                    wanted -= held
                    yield spot

    def agreement(self, found: Sequence[str], example: Example, name: str) -> float:
        """An example's number or time may leave out the sign or the unit that the page has beside it."""
        sense, wanted = self.senses[name], example.values[name]
        is_single = sense.type.kind in COMPLETED and len(found) == len(wanted) == 1
        if is_single and wanted[0] != found[0] == completed(wanted[0], found[0], None):
            return SPELT_OTHERWISE
        return agreement(found, wanted, not sense.property.functional)

    def paired(self, examples: Sequence[Example], records: Sequence[Record]) -> dict[Example, int]:
        """Give each example the record that agrees with it most."""
        holders: dict[tuple[str, str], list[int]] = {}
        own = [number for number, record in enumerate(records) if record.class_name == self.class_name]
        for number in own:
            for name, texts in records[number].raw.items():
                holders.setdefault((name, squashed(texts[0])), []).append(number)
        scores = {}
        for example in examples:
            sharing = [holders.get((name, squashed(texts[0])), []) for name, texts in example.values.items()]
            near = sorted({number for numbers in sharing for number in numbers[:MAX_RIVALS]})
            for number in near if all(sharing) else sorted({*near, *own[:MAX_RIVALS]}):
                raw = records[number].raw
                scores[example, number] = sum(
                    self.agreement(raw.get(name, ()), example, name) for name in example.values
                )
        return best_pairs(scores)


def best_pairs(scores: dict[tuple[Example, int], float]) -> dict[Example, int]:
    """Pair examples with places one to one: the best first, and of equals the earliest."""
    pairs: dict[Example, int] = {}
    taken = set()
    for (example, number), score in sorted(scores.items(), key=lambda entry: -entry[1]):
        if score > 0 and example not in pairs and number not in taken:
            pairs[example] = number
            taken.add(number)
    return pairs
