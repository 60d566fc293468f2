"""Fit discovery's weights on a corpus, leaving sites out, and print them for kb_builder/discovery/weights.py.

    python benchmarks/fit_weights.py CORPUS [SITE...]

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
from pathlib import Path

import numpy as np

from kb_builder.discovery import weights
from kb_builder.discovery.headings import with_headings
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
STIFFNESS = 0.003
"""How strongly the weights are held to their present values."""
NOTHING = 0.3
"""What it is worth to read no value: a wrong one is worse."""
BROAD_CLASSES = {"Article", "Product", "Meeting", "Row"}
"""Pages of other classes may fairly be read as these, so they give no case of another domain."""

spec = importlib.util.spec_from_file_location("score", CORPUS / "score.py")
score = sys.modules["score"] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(score)


def working_sites():
    sets = [sorted(folder.iterdir()) for folder in sorted((CORPUS / "sites").iterdir()) if folder.name != "text"]
    return [site for sites in sets for number, site in enumerate(sites) if number % 3 != 2] + FURTHER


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
    """Yield, for each property in the gold, its candidate slots and the share of their values that are right."""
    bias = weights.FIELD[weights.BIAS]
    weights.FIELD[weights.BIAS] = bias + 3
    options = read_region(reading.survey, reading.subject).options
    weights.FIELD[weights.BIAS] = bias
    pages = [gold[Path(sheet.document.page.source).name][:100] for sheet, _ in reading.survey.sample]
    for sense, choices in options.items():
        name = sense.property.name
        wanted = [[record[name] for record in records if name in record] for records in pages]
        if any(wanted):
            rights = [
                sum(
                    any(score.right(values, one, task["match"], name in task["numeric"]) for one in own)
                    for values, own in zip(choice.slot.values, wanted, strict=True)
                    if values
                )
                for choice in choices[:15]
            ]
            most = max(*rights, 1)
            worth = [2 * right / (most + choice.slot.filled) for right, choice in zip(rights, choices, strict=False)]
            yield [(choice.evidence, own) for choice, own in zip(choices, worth, strict=False)], NOTHING


def cases_of(site):
    task, gold, subject = task_of(site), score.read_gold(site), subject_of(site)
    pages = [from_file(site / "pages" / name) for name in spread([name for name in gold if gold[name]], 4)]
    regions, fields = [], []
    for disguise in DISGUISES[: 1 if task["class"] == "Row" else 2 if site in FURTHER else None]:
        documents = [disguised(page, disguise) for page in (pages[-1:] if disguise == "one page" else pages)]
        surveys = Surveys([Sheet(document) for document in documents])
        readings = [reading for reading in ranked(subject, surveys, settled=np.inf) if reading.choices][:4]
        finished = [with_headings(studied(one) if one is readings[0] else one) for one in readings]
        worth = [f1(reading.rule(), documents, gold, task) if reading.choices else 0 for reading in finished]
        regions.append(([(reading.evidence, own) for reading, own in zip(readings, worth, strict=True)], 0))
        if max(worth, default=0) > 0.4 and task["class"] != "Row":
            fields += field_cases(finished[worth.index(max(worth))], gold, task)
        if disguise == "one page":
            foreign = [one for one in working_sites() if task_of(one)["class"] not in (*BROAD_CLASSES, task["class"])]
            for other in random.Random(site.name).sample(foreign, 1):
                readings = ranked(subject_of(other), surveys, settled=np.inf)
                regions.append(([(reading.evidence, 0) for reading in readings if reading.choices], NOTHING))
    return {"REGION": regions, "FIELD": fields}


def matrices(cases, names):
    """Give each case a last option with no evidence and no bias: choosing nothing."""
    return [
        (
            np.array(
                [[({weights.BIAS: 1} | one).get(name, 0) for name in names] for one, _ in options] + [[0] * len(names)]
            ),
            np.array([worth for _, worth in options] + [nothing]),
        )
        for options, nothing in cases
        if options
    ]


def fit(cases, start):
    fitted = start.copy()
    for _ in range(300):
        slope = -STIFFNESS * (fitted - start)
        for evidence, worth in cases:
            scores = evidence @ fitted
            chances = np.exp(scores - scores.max())
            chances /= chances.sum()
            slope += evidence.T @ (chances * (worth - chances @ worth)) / len(cases)
        fitted += 8 * slope
    return fitted


def worth_of(cases, fitted):
    return sum(worth[np.argmax(evidence @ fitted)] for evidence, worth in cases)


def main():
    with ProcessPoolExecutor(2) as pool:
        by_site = list(pool.map(cases_of, working_sites()))
    for table in ("FIELD", "REGION"):
        names, start = list(getattr(weights, table)), np.array(list(getattr(weights, table).values()))
        folds = [matrices([case for site in by_site[n::FOLDS] for case in site[table]], names) for n in range(FOLDS)]
        cases = [case for fold in folds for case in fold]
        left_out = sum(
            worth_of(fold, fit([case for other in folds if other is not fold for case in other], start))
            for fold in folds
        )
        best = sum(worth.max() for _, worth in cases)
        print(f"{table}: {len(cases)} cases; of the best possible worth, the present weights reach ", end="")
        print(f"{worth_of(cases, start) / best:.3f}, and fitted ones {left_out / best:.3f} on sites left out")
        print({name: round(float(weight), 1) for name, weight in zip(names, fit(cases, start), strict=True)})


if __name__ == "__main__":
    main()
