"""Saved queries: `.rq` files whose leading comments describe them and declare their parameters."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from pyoxigraph import NamedNode

from kb_builder.errors import QueryError, did_you_mean
from kb_builder.files.text import line_of, read_bytes, unicode_text
from kb_builder.ontology.vocabulary import XSD_OF
from kb_builder.query.jobs import SparqlQuery
from kb_builder.query.tokens import tokens
from kb_builder.values import Kind, ValueType, datatype_of, read_column

_TYPES = (*XSD_OF, "iri")
_DECLARATION = re.compile(r"@param\s+[$?]?(?P<name>\w+)(?:\s+(?P<type>\w+))?\s*(?:=\s*(?P<default>.*))?")


@dataclass(frozen=True, slots=True)
class Parameter:
    name: str
    type: str = "text"
    default: str | None = None

    def term(self, text: str) -> str:
        """Spell a user's text as one constant. Raise ValueError if it is no value of the type."""
        if self.type == "iri":
            return str(NamedNode(text.strip().removeprefix("<").removesuffix(">")))
        if self.type == "text":
            return _quoted(text.strip())
        wanted = ValueType(Kind(self.type), XSD_OF[self.type])
        [value] = read_column([text], wanted)
        if value.lexical is None:
            raise ValueError(value.problem or "it is blank")
        return f"{_quoted(value.lexical)}^^<{datatype_of(value.lexical, wanted)}>"


@dataclass(frozen=True, slots=True)
class SavedQuery:
    name: str
    description: str
    text: str
    parameters: tuple[Parameter, ...] = ()
    file: str | None = None

    def bind(self, values: Mapping[str, str] | None = None) -> SparqlQuery:
        """Return the query with a constant in place of each parameter. No value can change its structure."""
        values = values or {}
        names = [parameter.name for parameter in self.parameters]
        for name in values:
            if name not in names:
                raise QueryError(f'The query has no parameter "{name}".{did_you_mean(name, names)}', self.file)
        terms = {f"${parameter.name}": self._term(parameter, values) for parameter in self.parameters}
        pieces, end = [], 0
        for token in tokens(self.text):
            if token[0] in terms:
                pieces += [self.text[end : token.start()], terms[token[0]]]
                end = token.end()
        return SparqlQuery("".join(pieces) + self.text[end:], self.file, as_written=self.text if terms else None)

    def _term(self, parameter: Parameter, values: Mapping[str, str]) -> str:
        text = values.get(parameter.name, parameter.default)
        if text is None:
            raise QueryError(f"The query needs a value for {parameter.name}: add {parameter.name}=VALUE.", self.file)
        try:
            return parameter.term(text)
        except ValueError as error:
            message = f'{parameter.name} cannot be "{text}", as its type is {parameter.type} ({error}).'
            raise QueryError(message, self.file) from error


def _quoted(text: str) -> str:
    # Escaping all punctuation keeps the value inert wherever in a query it lands.
    return '"' + re.sub(r"[^\w ]", lambda sign: f"\\U{ord(sign[0]):08X}", text) + '"'


def saved_paths(folder: Path) -> dict[str, Path]:
    paths = sorted(folder.glob("[!.]*.[rR][qQ]"))
    return {path.stem: path for path in paths}


def save_query(folder: Path, name: str, text: str) -> SavedQuery:
    name = name.strip().removesuffix(".rq")
    if not re.fullmatch(r"\w[\w -]{0,59}", name):
        raise QueryError("A query's name is up to 60 letters, digits, spaces, hyphens and underscores.")
    folder.mkdir(exist_ok=True)
    try:
        with (path := folder / f"{name}.rq").open("x", encoding="utf-8") as file:
            file.write(parse_query(text).text.rstrip() + "\n")
    except FileExistsError:
        raise QueryError(f'There is already a saved query "{name}". Choose another name.') from None
    return load_query(path)


def load_query(path: Path) -> SavedQuery:
    return parse_query(unicode_text(read_bytes(path), path, QueryError), path.stem, str(path))


def parse_query(text: str, name: str = "", file: str | None = None) -> SavedQuery:
    text = re.sub(r"\r+\n|\r", "\n", text.removeprefix("\ufeff"))
    first = next(tokens(text), None)
    description, parameters = [], {}
    for number, line in enumerate(text[: first.start() if first else None].split("\n"), 1):
        comment = line.strip().lstrip("#").strip()
        if comment.startswith("@param"):
            parameter = _declared(comment, file, number)
            parameters[parameter.name] = parameter
        elif comment:
            description.append(comment)
    for token in tokens(text):
        if token[0][0] == "?" and token[0][1:] in parameters:
            message = f"{token[0][1:]} is a parameter: write ${token[0][1:]}, or give this variable another name."
            raise QueryError(message, file, line_of(text, token.start()))
    if unused := parameters.keys() - {token[0][1:] for token in tokens(text) if token.lastgroup == "variable"}:
        raise QueryError(f"The parameter ${min(unused)} is declared, but the query does not use it.", file)
    return SavedQuery(name, " ".join(description), text, tuple(parameters.values()), file)


def _declared(comment: str, file: str | None, line: int) -> Parameter:
    found = _DECLARATION.fullmatch(comment)
    if not found:
        raise QueryError("Declare a parameter as: # @param NAME [TYPE] [= DEFAULT]", file, line)
    wanted = found["type"] or "text"
    if wanted not in _TYPES:
        message = f'There is no type "{wanted}".{did_you_mean(wanted, _TYPES)} Choose from {", ".join(_TYPES)}.'
        raise QueryError(message, file, line)
    default = found["default"] and re.sub(r'^"(.*)"$', r"\1", found["default"])
    return Parameter(found["name"], wanted, default)
