"""Rules over the tree: learn the fields in each region that may hold the examples."""

from dataclasses import replace
from statistics import fmean

from kb_builder.discovery.regions import spread
from kb_builder.induction.columns import with_later_titles
from kb_builder.induction.fields import ALIKE, Candidate, backed_up, cover, ranked
from kb_builder.induction.looks import record_likeness
from kb_builder.induction.regions import Placing, placings
from kb_builder.induction.task import Task
from kb_builder.induction.trials import Trial, best_of
from kb_builder.induction.ways import Ways
from kb_builder.wrappers.language import PAGE, Field

MAX_REGIONS = 3
"""Of each round, the regions whose fields are learnt."""


def tree_rules(task: Task) -> dict[Trial, Placing]:
    tried: dict[Trial, Placing] = {}
    learnt: dict[object, list[tuple[Field, ...]]] = {}
    for number, found in enumerate(placings(task)):
        fresh = 0
        for placing in found:
            best = best_of(*tried)
            if best and not _may_beat(placing, best, tried[best]):
                continue
            if placing.anchors not in learnt:
                if (fresh := fresh + 1) > MAX_REGIONS:
                    continue
                learnt[placing.anchors] = _fields(placing, task)
            rules = [
                replace(placing.region.rule, class_name=task.class_name, fields=own) for own in learnt[placing.anchors]
            ]
            known = placing.known or next((one.known for one in tried.values() if one.anchors == placing.anchors), None)
            full, *lean = (_selective(Trial(rule, task, known, placing.nests)) for rule in rules)
            # Spare ways may make records of headings and adverts.
            tried[lean[0] if lean and lean[0].score > full.score + 0.2 else full] = placing
        best = best_of(*tried)
        settled = best and best.rule.records == PAGE and len(task.pages) > 1 and (best.known or not task.known_rules)
        if best and best.is_right and (number or settled):
            break
    return tried


def _may_beat(placing: Placing, best: Trial, own: Placing) -> bool:
    """A rule that is right gives way only to one with other records, or one that follows a header."""
    if placing.held < min(own.held, fmean(best.marks)) - 0.15:
        return False
    if not best.is_right or placing.known or placing.region.layout == "page":
        return True
    if placing.anchors == own.anchors or placing.nests > own.nests:
        return True
    titled = placing.region.layout == "table" != own.region.layout
    count = sum(map(len, best.records.values()))
    return (
        titled
        or best.evidence["strangers"] + best.elsewhere > 0.1
        or len(placing.region.spots) > count * (1 if own.region.layout == "page" else 1.1)
    )


def _fields(placing: Placing, task: Task) -> list[tuple[Field, ...]]:
    """Return the fields with spare ways and then, if that differs, without."""
    ways = Ways(placing, task)
    kept = {name: ways.kept(name) for name in task.senses}
    options = {
        name: ranked(ways, sense)
        for name, sense in task.senses.items()
        if not kept[name] and any(name in example.values for example in placing.places)
    }
    chosen: dict[str, list[Candidate]] = {}
    for name in sorted(options, key=lambda name: -options[name][0].score if options[name] else 0):
        chosen[name] = cover(options[name], {one.way for own in chosen.values() for one in own})
    taken = {one.way for own in chosen.values() for one in own}
    spared = {name: backed_up(own, options[name], taken) for name, own in chosen.items()}
    versions = (
        tuple(way for name in task.senses for way in kept[name] or [one.field() for one in own.get(name, ())])
        for own in (spared, chosen)
    )
    return list(dict.fromkeys(with_later_titles(fields, placing.region) for fields in versions))


def _selective(trial: Trial) -> Trial:
    """Require of a record what tells it from a heading or an advert that shares its markup."""
    rule, task = trial.rule, trial.task
    if any(way.column for way in rule.fields):
        return trial
    records = [record for records in trial.records.values() for record in records]
    own = {way.name for way in rule.fields if not way.above}
    always = [name for name in task.senses if name in own and all(name in one.raw for one in trial.read.values())]
    counts = {name: sum(name in record.raw for record in records) for name in always}
    keys = [name for name in always if task.senses[name].shape == "name" or task.senses[name].is_key]
    usual = sum(2 * count >= len(records) for count in counts.values())
    # On a page of its own, a record that lacks its name is still worth reporting.
    keys = [] if rule.records == PAGE else keys
    plain = trial.changed(required=tuple(keys[:1]), least=2 if usual > 2 else 1)
    stricter = [
        plain.changed(required=(*keys[:1], name))
        for name in always
        if name not in keys[:1] and _is_missed_by_strangers(name, plain)
    ]
    return max((plain, *stricter), key=lambda one: one.score)


def _is_missed_by_strangers(name: str, trial: Trial) -> bool:
    """Say whether the records that lack the property are unlike the examples in the rest too."""
    own = {way.name for way in trial.rule.fields if not way.above} - {name}
    looks = {other: looks for other, looks in trial.task.looks.items() if other in own}
    lacking = [record for records in trial.records.values() for record in records if name not in record.raw]
    return bool(lacking) and fmean(record_likeness(record.raw, looks) < ALIKE for record in spread(lacking, 50)) > 0.7
