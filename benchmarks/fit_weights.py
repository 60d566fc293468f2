"""Fit discovery's weights on a corpus, leaving sites out, and print them for kb_builder/discovery/weights.py.

    python -m benchmarks.fit_weights CORPUS [SITE...]

CORPUS holds score.py and sites/SET/SITE/. Every third site of each set is set aside and never read. The others are
read whole, as one page, with their class names scrambled and with none, and under the ontology of another domain.
Each choice that discovery faces is then a case, and the weights maximise the expected F1 of the choices made.
Further sites in the same format may be named, and are read whole and as one page.
"""

import importlib.util
import json
import random
import sys
import zlib
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.other_domains import BROAD_CLASSES
from kb_builder.discovery import weights
from kb_builder.discovery.headings import with_headings
from kb_builder.discovery.overlaps import overlap
from kb_builder.discovery.ranking import Surveys, ranked, studied
from kb_builder.discovery.readings import read_region
from kb_builder.discovery.regions import Sheet, spread
from kb_builder.discovery.senses import subject_for
from kb_builder.ontology.load import load_schema
from kb_builder.pages.load import from_file
from kb_builder.pages.tree import parse
from kb_builder.wrappers.apply import apply_wrapper
from kb_builder.wrappers.language import Wrapper

CORPUS = Path(sys.argv[1])
FURTHER = [Path(folder) for folder in sys.argv[2:]]
FOLDS = 5
DISGUISES = ("whole", "one page", "scrambled", "bare")
STIFFNESS = 0.001
"""How strongly the weights are held to their present values."""
NOTHING = 0.3
"""What it is worth to read no value: a wrong one is worse."""
ABSENT = 0.4
"""How much a case counts in which the page does not show the property."""

spec = importlib.util.spec_from_file_location("score", CORPUS / "score.py")
score = sys.modules["score"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(score)


class Case(NamedTuple):
    options: list[tuple[dict[str, float], float]]
    """The evidence for each, and what it is worth."""
    nothing: float
    weight: float


def working_sites():
    sets = [sorted(folder.iterdir()) for folder in sorted((CORPUS / "sites").iterdir()) if folder.name != "text"]
    return [site for sites in sets for number, site in enumerate(sites) if number % 3 != 2] + FURTHER


@cache
def task_of(site):
    return json.loads((site / "task.json").read_text("utf-8"))


def subject_of(site):
    return subject_for(task_of(site)["class"], load_schema([site / "ontology.ttl"]), {})


def disguised(page, disguise):
    document = parse(page)
    for element in document.root.iter():
        for name in ("class", "id") if disguise in ("scrambled", "bare") else ():
            words = element.attrib.pop(name, "").split()
            if words and disguise == "scrambled":
                element.set(name, " ".join(map(scrambled, words)))
    return document


def scrambled(word):
    letters = "".join(chr(ord("a") + int(digit)) for digit in str(zlib.crc32(word.encode())))
    return word if any(map(str.isdigit, word)) else letters


def f1(rule, documents, gold, task):
    """Score each page's first records, which is quick, and scale by how near their number is to the gold's."""
    records = {Path(one.page.source).name: apply_wrapper(Wrapper((rule,)), one).records for one in documents}
    found = {
        page: [{name: list(texts) for name, texts in one.raw.items()} for one in own[:30]]
        for page, own in records.items()
    }
    counts = sum(map(len, records.values())), sum(len(gold[page]) for page in records)
    first = score.compare(found, {page: gold[page][:30] for page in found}, task["match"], task["numeric"])
    return first.f1 * (2 * min(counts) / sum(counts)) ** 0.5


def field_cases(reading, gold, task):
    """Yield, for each property in the gold, its candidate slots and the share of their values that are right.

    Each case comes again without the right slots, as on a site that does not show the property.
    """
    bias = weights.FIELD[weights.BIAS]
    weights.FIELD[weights.BIAS] = bias + 4
    options = read_region(reading.survey, reading.subject).options
    weights.FIELD[weights.BIAS] = bias
    pages = [gold[Path(sheet.document.page.source).name][:100] for sheet, _ in reading.survey.sample]
    worths = {sense: field_worths(choices[:25], pages, task) for sense, choices in options.items()}
    right = {sense: max(own, key=own.get) for sense, own in worths.items() if max(own.values(), default=0) > 0.7}
    for sense, own in worths.items():
        taken = [choice for other, choice in right.items() if other is not sense]
        free = {one: worth for one, worth in own.items() if worth > 0.7 or not overlaps_any(one, taken)}
        yield Case([(choice.evidence, worth) for choice, worth in free.items()], NOTHING, 1)
        if sense in right and sense.shape != "name":
            wrong = [one for one, worth in free.items() if not worth and not overlaps_any(one, [right[sense]])]
            yield Case([(choice.evidence, 0) for choice in wrong], NOTHING, ABSENT)


def field_worths(choices, pages, task):
    name = choices[0].sense.property.name
    wanted = [[record[name] for record in records if name in record] for records in pages]
    rights = {
        choice: sum(
            any(score.right(values, one, task["match"], name in task["numeric"]) for one in own)
            for values, own in zip(choice.slot.values, wanted, strict=True)
            if values
        )
        for choice in choices
        if any(wanted)
    }
    most = max([*rights.values(), 1])
    return {choice: 2 * right / (most + choice.slot.filled) for choice, right in rights.items()}


def overlaps_any(choice, others):
    return any(overlap(choice.slot, other.slot) for other in others)


def cases_of(site):
    task, gold, subject = task_of(site), score.read_gold(site), subject_of(site)
    names = [name for name in gold if gold[name]]
    pages = [from_file(site / "pages" / name) for name in spread(names or list(gold), 4)]
    regions, fields = [], []
    for disguise in DISGUISES[: 1 if task["class"] == "Row" else 2 if site in FURTHER else None]:
        if disguise == "one page" and len(pages) == 1:
            continue
        weight = 1 if disguise == "whole" else 0.4
        documents = [disguised(page, disguise) for page in (pages[-1:] if disguise == "one page" else pages)]
        surveys = Surveys([Sheet(document) for document in documents])
        readings = [reading for reading in ranked(subject, surveys, settled=np.inf) if reading.choices][:5]
        finished = [with_headings(studied(one) if one is readings[0] else one) for one in readings]
        worth = [f1(one.rule(), documents, gold, task) if one.choices and names else 0 for one in finished]
        options = [(reading.evidence, own) for reading, own in zip(readings, worth, strict=True)]
        regions.append(Case(options, 0.05 if names else 1, weight))
        if max(worth, default=0) > 0.4 and task["class"] != "Row":
            found = field_cases(finished[worth.index(max(worth))], gold, task)
            fields += [case._replace(weight=case.weight * weight) for case in found]
        if disguise == "whole":
            foreign = [one for one in working_sites() if task_of(one)["class"] not in (*BROAD_CLASSES, task["class"])]
            readings = ranked(subject_of(random.Random(site.name).choice(foreign)), surveys)
            regions.append(Case([(reading.evidence, 0) for reading in readings if reading.choices], NOTHING, 1))
    return {"REGION": regions, "FIELD": fields}


def arrays(cases, names):
    """Return evidence, worth and weight by case and option. The first option has no evidence: choosing nothing."""
    cases = [case for case in cases if case.options]
    width = 1 + max(len(case.options) for case in cases)
    evidence, worth = np.zeros((len(cases), width, len(names))), np.full((len(cases), width), np.nan)
    for number, case in enumerate(cases):
        worth[number, 0] = case.nothing
        for place, (found, own) in enumerate(case.options, 1):
            evidence[number, place] = [({weights.BIAS: 1} | found).get(name, 0) for name in names]
            worth[number, place] = own
    return evidence, worth, np.array([case.weight for case in cases])


def fit(evidence, worth, weight, start):
    """Climb the expected worth of a choice made at random by the scores. No weight changes its sign."""
    fitted, gain = start.copy(), np.nan_to_num(worth)
    for _ in range(400):
        scores = np.where(np.isnan(worth), -np.inf, evidence @ fitted)
        chances = np.exp(scores - scores.max(1, keepdims=True))
        chances /= chances.sum(1, keepdims=True)
        pull = chances * (gain - (chances * gain).sum(1, keepdims=True)) * weight[:, None]
        fitted += 15 * (np.tensordot(pull, evidence, 2) / weight.sum() - STIFFNESS * (fitted - start))
        fitted = np.where(fitted * start > 0, fitted, 0)
    return fitted


def worth_of(evidence, worth, weight, fitted):
    chosen = np.where(np.isnan(worth), -np.inf, evidence @ fitted).argmax(1)
    return worth[np.arange(len(worth)), chosen] @ weight


def report(by_site, table):
    names, start = list(getattr(weights, table)), np.array(list(getattr(weights, table).values()))

    def part(is_in):
        return arrays(
            [case for number, site in enumerate(by_site) if is_in(number % FOLDS) for case in site[table]], names
        )

    left_out = sum(worth_of(*part(fold.__eq__), fit(*part(fold.__ne__), start)) for fold in range(FOLDS))
    cases = _, worth, weight = part(lambda _: True)
    best = np.nanmax(worth, 1) @ weight
    print(f"{table}: {len(weight)} cases; of the best possible worth, the present weights reach ", end="")
    print(f"{worth_of(*cases, start) / best:.3f}, and fitted ones {left_out / best:.3f} on sites left out")
    print({name: round(float(one), 1) for name, one in zip(names, fit(*cases, start), strict=True)})


def main():
    with ProcessPoolExecutor(2) as pool:
        by_site = list(pool.map(cases_of, working_sites()))
    for table in ("FIELD", "REGION"):
        report(by_site, table)


if __name__ == "__main__":
    main()
