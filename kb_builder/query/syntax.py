"""What is done with a query's text around pyoxigraph: guarding the network, and saying where it is wrong."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from difflib import get_close_matches
from itertools import accumulate, islice

from pyoxigraph import QuerySolutions, Store

from kb_builder.errors import QueryError, did_you_mean
from kb_builder.files.text import line_of
from kb_builder.query.jobs import SparqlQuery
from kb_builder.query.tokens import declared_prefixes, tokens

_SERVICE = re.compile("(?<=ser)v(?=ice)", re.IGNORECASE)
_ESCAPED_LETTER = re.compile(r"\\(?:u00|U000000)([46][1-9a-fA-F]|[57][0-9aA])")
_UPDATES = {"INSERT", "DELETE", "LOAD", "CLEAR", "DROP", "CREATE", "ADD", "MOVE", "COPY", "WITH"}
_BEFORE_COLUMNS = {"PREFIX", "BASE", "DISTINCT", "REDUCED"}
_AGGREGATES = {"COUNT", "SUM", "MIN", "MAX", "AVG", "SAMPLE", "GROUP_CONCAT"}
_KEYWORDS = _AGGREGATES | set(
    re.findall(
        r"\w+",
        """A AS ASC ASK BASE BIND BOUND BY CONSTRUCT CONTAINS DESC DESCRIBE DISTINCT EXISTS FILTER FROM GRAPH GROUP
        HAVING IN LIMIT MINUS NAMED NOT OFFSET OPTIONAL ORDER PREFIX REGEX SELECT STR STRSTARTS UNION VALUES WHERE""",
    )
)
# The parser reports the farthest character that it looked at, and looks ahead by a keyword's length.
# With this much space after every token, that character still belongs to the token at fault.
_GAP = " " * 24
_SHOWN_AROUND = 60


class QuerySyntaxError(QueryError):
    """A query that cannot be parsed. `line` and `column` count from 1."""

    line: int
    column: int


def refuse_service(query: SparqlQuery, prefixes: Mapping[str, str]) -> None:
    """Raise if the query has a SERVICE clause, which pyoxigraph would follow and has no switch for.

    With every "service" misspelt, a query parses only if none of them was the keyword.
    """
    plain = _ESCAPED_LETTER.sub(lambda escape: chr(int(escape[1], 16)), query.text)
    if _SERVICE.search(plain) and _complaint(plain, prefixes):
        raise diagnose(query, prefixes)


def spell_out_star(text: str, prefixes: Mapping[str, str]) -> str:
    """List the variables of a SELECT * as they come in the query. pyoxigraph would sort them by name."""
    found = list(tokens(text)) if "*" in text else []
    words = (token for token in found if token.lastgroup != "iri" and ":" not in token[0])
    head = list(islice((token for token in words if token[0].upper() not in _BEFORE_COLUMNS), 2))
    if [token[0].upper() for token in head] != ["SELECT", "*"]:
        return text
    nothing = Store().query(text, prefixes=dict(prefixes))
    visible = {variable.value for variable in nothing.variables} if isinstance(nothing, QuerySolutions) else set()
    names = dict.fromkeys(token[0][1:] for token in found if token.lastgroup == "variable" and token[0][1:] in visible)
    if not visible or names.keys() != visible:
        return text
    return text[: head[1].start()] + "".join(f" ?{name} " for name in names) + text[head[1].end() :]


def diagnose(query: SparqlQuery, prefixes: Mapping[str, str]) -> QuerySyntaxError:
    """Return the error of a query that does not parse."""
    text = query.as_written if query.as_written and _complaint(query.as_written, prefixes) else query.text
    file = query.file
    found = list(tokens(text))
    spaced = [re.sub(r"[\r\n]", " ", token[0]) + _GAP for token in found]
    complaint = _complaint("".join(spaced), prefixes)
    place = re.match(r"error at 1:(\d+)", complaint)
    index = bisect_right(list(accumulate(map(len, spaced))), int(place[1]) - 1) if place else len(found)
    for token in found[: index + 1]:
        if token.lastgroup == "string" and (len(token[0]) == 1 or token[0][-1] != token[0][0]):
            return _error_at(text, token.start(), "This string has no closing quote.", file)
    words = [token[0].upper() for token in found]
    if index >= len(found):
        return _error_at(text, found[-1].end() if found else 0, _why_unfinished(words, complaint), file)
    reason = _why_not(found[index], {*prefixes, *declared_prefixes(text)}, complaint)
    if words[index] == "}" and "BIND" in words[:index]:
        reason += " Does a BIND before it assign a variable that is already in use?"
    return _error_at(text, found[index].start(), reason, file)


def _complaint(text: str, prefixes: Mapping[str, str]) -> str:
    """Return what the parser has against the query, tried where it can reach neither data nor network."""
    try:
        Store().query(
            _SERVICE.sub("q", text), prefixes={_SERVICE.sub("q", name): iri for name, iri in prefixes.items()}
        )
    except SyntaxError as error:
        return str(error)
    except RuntimeError:  # it parses, and the real run will report the rest
        pass
    return ""


def _why_not(token: re.Match[str], prefixes: set[str], complaint: str) -> str:
    word, kind = token[0], token.lastgroup
    prefix, colon, _ = word.partition(":")
    if kind == "word" and "SERVICE" in word.upper() and not (colon and prefix in prefixes):
        return "SERVICE is not allowed: a query cannot reach the network."
    if word.upper() in _UPDATES:
        return f"{word} is not allowed: queries are read-only."
    if kind == "word" and colon and prefix not in {*prefixes, "_"}:
        hint = did_you_mean(f"{prefix}:", (f"{name}:" for name in prefixes if name))
        return f'The prefix "{prefix}:" is not declared.{hint}'
    if kind == "iri" and ":" not in word:
        return f"{word} is not a whole IRI. For a term of the ontology, write :{word.strip('<>')}."
    if word.upper() in _AGGREGATES:
        return f"Unexpected {word}. In SELECT, an aggregate is written ({word}(…) AS ?name)."
    if kind == "sign" and not word.isprintable():
        return f"Unexpected invisible character U+{ord(word):04X}."
    if kind == "sign" and not word.isascii():
        return f"Unexpected {word} (U+{ord(word):04X}). SPARQL's quotes and punctuation are plain ASCII."
    hint = ""
    if kind == "word" and word.isidentifier() and word.upper() not in _KEYWORDS:
        near = get_close_matches(word.upper(), _KEYWORDS, n=1, cutoff=0.75)
        hint = did_you_mean(word, near) or f' A term is written :{word}, a variable ?{word} and a text "{word}".'
    return _broken_rule(complaint) or f'Unexpected "{word[:_SHOWN_AROUND]}".{hint}'


def _why_unfinished(words: list[str], complaint: str) -> str:
    if not words:
        return "The query is empty."
    for opening, closing in ("()", "{}"):
        if words.count(opening) > words.count(closing):
            return f'The query ends before its closing "{closing}".'
    return _broken_rule(complaint) or "The query is incomplete, or assigns a variable that is already in use."


def _broken_rule(complaint: str) -> str:
    """Return the sentence, if any, that the parser lists among the characters that it expected."""
    if "variable that is unbound" in complaint:
        return "With GROUP BY or an aggregate, every plain variable in SELECT must be listed in GROUP BY."
    sentence = re.search(r"[A-Z][\w*]* (?:[\w*]+ ){3,}\w+", complaint)
    return f"{sentence[0]}." if sentence else ""


def _error_at(text: str, offset: int, reason: str, file: str | None) -> QuerySyntaxError:
    from rich.cells import cell_len

    text = "".join(sign if sign.isprintable() or sign == "\n" else " " for sign in text)
    before = text[:offset].rpartition("\n")[2]
    left = before[-_SHOWN_AROUND:]
    right = text[offset : offset + _SHOWN_AROUND].partition("\n")[0].rstrip()
    line, column = line_of(text, offset), len(before) + 1
    place = f"{file}:{line}:{column}" if file else f"Query, line {line}, column {column}"
    shown = f"\n  {left}{right}\n  {' ' * cell_len(left)}^" if left or right else ""
    error = QuerySyntaxError(f"{place}: {reason}{shown}")
    error.line, error.column = line, column
    return error
