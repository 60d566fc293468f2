"""A learnt wrapper, and how well it reproduces its examples."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from kb_builder.induction.examples import RIGHT, Example
from kb_builder.induction.looks import Looks
from kb_builder.induction.prose import beyond_reach
from kb_builder.induction.task import Task
from kb_builder.pages.tree import Document
from kb_builder.wrappers.apply import apply_wrapper
from kb_builder.wrappers.language import Wrapper

MAX_PROBLEMS = 20


@dataclass(frozen=True, slots=True)
class FieldScore:
    class_name: str
    name: str
    right: int
    shown: int
    confidence: float | None


@dataclass(frozen=True)
class Lesson:
    wrapper: Wrapper
    scores: list[FieldScore]
    problems: list[str]
    records: int
    """How many the wrapper reads from the examples' pages."""
    looks: Mapping[tuple[str, str], Looks]

    def report(self) -> Iterator[str]:
        right, shown = sum(score.right for score in self.scores), sum(score.shown for score in self.scores)
        yield f"The wrapper reproduces {right} of {shown} example values, and finds {self.records} records in all."
        names = [f"{score.class_name}.{score.name}" for score in self.scores]
        for name, score in zip(names, self.scores, strict=True):
            outcome = f"{score.right} of {score.shown}" if score.shown else "not taught"
            yield f"  {name:{max(map(len, names))}}  {outcome}" + (
                f", confidence {score.confidence}" if score.confidence else ""
            )
        yield from self.problems[:MAX_PROBLEMS]
        if len(self.problems) > MAX_PROBLEMS:
            yield f"There are {len(self.problems) - MAX_PROBLEMS} more like these."

    def most_doubtful(self, documents: Iterable[Document]) -> tuple[Document, str] | None:
        """Return the page whose examples would teach most, and why; or None if all are read as the examples were."""
        doubts = [(*self._doubt(document), document) for document in documents]
        doubt, why, document = max(doubts, key=lambda entry: entry[0], default=(0, "", None))
        return (document, why) if document and doubt > 0.2 else None

    def _doubt(self, document: Document) -> tuple[float, str]:
        records = apply_wrapper(self.wrapper, document).records
        doubts = {}
        for (class_name, name), looks in self.looks.items():
            values = [record.raw.get(name, ()) for record in records if record.class_name == class_name]
            if not values:
                doubts[f"no {class_name} is found there"] = float(len(self.looks))
                continue
            odd = [own for own in values if own and looks.of(own) < 0.55]
            doubts[f"{name} is missing there"] = values.count(()) / len(values)
            if odd:
                doubts[f'{name} reads "{odd[0][0][:60]}" there, which is unlike the examples'] = len(odd) / len(values)
        return sum(doubts.values()), max(doubts, key=doubts.__getitem__, default="")


def assessed(wrapper: Wrapper, tasks: Iterable[Task], problems: list[str]) -> Lesson:
    scores, count = [], 0
    looks: dict[tuple[str, str], Looks] = {}
    for task in tasks:
        right, missed = dict.fromkeys(task.senses, 0), []
        for sheet, examples in task.pages.items():
            records = apply_wrapper(wrapper, sheet.document).records
            count += sum(record.class_name == task.class_name for record in records)
            pairs = task.paired(examples, records)
            for example, name in ((one, name) for one in examples for name in one.values):
                found = records[pairs[example]].raw.get(name, ()) if example in pairs else ()
                if task.agreement(found, example, name) >= RIGHT:
                    right[name] += 1
                else:
                    problems.append(_missed(example, name, found))
                    missed.append((example, name))
        if limit := beyond_reach(task, missed):
            problems.insert(0, limit)
        ways = [way for rule in wrapper.all_rules() if rule.class_name == task.class_name for way in rule.fields]
        for name in dict.fromkeys((*task.senses, *(way.name for way in ways))):
            confidence = next((way.confidence for way in ways if way.name == name), None)
            shown = sum(name in example.values for example in task.examples)
            scores.append(FieldScore(task.class_name, name, right.get(name, 0), shown, confidence))
        looks |= {(task.class_name, name): own for name, own in task.looks.items()}
    return Lesson(wrapper, scores, problems, count, looks)


def _missed(example: Example, name: str, found: tuple[str, ...]) -> str:
    read = f'"{"; ".join(found)[:80]}"' if found else "nothing"
    place = example.origin or example.document.page.source
    return f'{place}: {name}: the wrapper reads {read}, not "{"; ".join(example.values[name])[:80]}".'
