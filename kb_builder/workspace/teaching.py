"""Learning a wrapper from examples. It needs no workspace, and stores nothing."""

from collections.abc import Sequence
from pathlib import Path

from kb_builder.errors import WrapperError
from kb_builder.induction.examples import Example
from kb_builder.induction.labelling import as_texts, labelled
from kb_builder.induction.learning import learn as teach
from kb_builder.induction.lesson import Lesson
from kb_builder.ontology.load import load_schema
from kb_builder.store.chunks import chunks
from kb_builder.workspace.example_files import read_examples
from kb_builder.workspace.folder import Folder
from kb_builder.workspace.reading import read_document, save_wrapper

__all__ = ["Example", "Lesson", "examples_from_base", "learn", "read_examples", "teach"]


def learn(
    examples: str | Path, ontology: str | Path, class_name: str | None = None, *, output: str | Path | None = None
) -> Lesson:
    """Learn from a file of examples, and write the wrapper to `output` if it is given."""
    schema = load_schema([Path(ontology)])
    notes: list[str] = []
    lesson = teach(read_examples(Path(examples), schema, class_name, (), None, notes.append), schema)
    lesson.problems[:0] = notes
    if output:
        save_wrapper(lesson.wrapper, Path(output))
    return lesson


def examples_from_base(
    workspace: Folder, class_name: str, pages: Sequence[str], encoding: str | None = None
) -> list[Example]:
    """Make examples of the base's entities that the pages show."""
    of = workspace.schema.class_named(class_name)
    documents = [read_document(page, encoding) for page in pages]
    with workspace.store.snapshot() as view:
        entities = (texts for some in chunks(view.entities(of.name)) for texts in as_texts(view, of, some))
        examples = labelled(documents, entities, of.name, view.schema)
    if not examples:
        raise WrapperError(f"The pages show no {class_name} that the base knows. Write a few examples instead.")
    return examples
