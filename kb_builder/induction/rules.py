"""Learning the rule for one class: propose rules of each kind, run them, and keep the best."""

from statistics import fmean

from kb_builder.discovery.regions import page_region
from kb_builder.induction.delimiters import delimiter_rule
from kb_builder.induction.prose import LEAST_FOR_FOLDS, Corpus, learn_phrases
from kb_builder.induction.regions import Placing
from kb_builder.induction.sentences import sentence_rule
from kb_builder.induction.task import Task
from kb_builder.induction.trees import tree_rules
from kb_builder.induction.trials import Trial, best_of
from kb_builder.pages.text import lines_of
from kb_builder.wrappers.language import DATA, Field, Rule


def learn_rule(task: Task) -> Trial | None:
    """Try the tree first. Phrases and delimiters are for what it cannot read, and for text that has no tree."""
    if task.is_plain and task.one_a_page and len(task.examples) >= LEAST_FOR_FOLDS:
        pages = Placing(page_region(task.sheets), {one: n for n, one in enumerate(task.examples)}, 1, 0)
        return _with_phrases(Trial(Rule(task.class_name, ()), task), pages)
    tried = tree_rules(task)
    best = best_of(*tried)
    if best and not best.is_right:
        best = _with_phrases(best, tried[best])
    # What a script says in the same form as the records is told from them only by where it stands.
    is_mixed = best and best.rule.records.startswith(DATA) and best.evidence["strangers"] > 0
    if not best or not best.is_right or is_mixed or (task.is_plain and not task.one_a_page):
        best = best_of(best, delimiter_rule(task) if len(task.examples) > 1 else None)
    if (not best or not best.is_right) and task.is_prose:
        best = best_of(best, sentence_rule(task))
    return best


def _with_phrases(trial: Trial, placing: Placing) -> Trial:
    """Read with phrases each property for which they are right more often. One odd example is no reason."""
    task = trial.task
    corpus = None
    for name, sense in task.senses.items():
        right, shown = trial.tally(name)
        if shown - right > 1 or 2 * right <= shown:
            corpus = corpus or Corpus([lines_of(placing.region.spots[n][1].element) for n in placing.places.values()])
            phrases = learn_phrases(corpus, [example.values.get(name, ()) for example in placing.places], sense)
            other = trial.changed(
                fields=_surest_first((*(way for way in trial.rule.fields if way.name != name), *phrases))
            )
            trial = other if other.tally(name)[0] > right else trial
    return trial


def _surest_first(fields: tuple[Field, ...]) -> tuple[Field, ...]:
    """Of two properties whose phrases find the same words, the earlier one has them."""
    sureness = {way.name: fmean(one.confidence or 0 for one in fields if one.name == way.name) for way in fields}
    return tuple(sorted(fields, key=lambda way: (-sureness[way.name], way.name)))
