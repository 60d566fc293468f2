"""The words of a query, found in linear time and without judging its grammar."""

import re
from collections.abc import Iterator

_TOKEN = re.compile(
    r"""
      (?P<comment>  \#[^\n\r]* )
    | (?P<string>   \"\"\" (?: [^"\\] | \\. | "(?!"") )*+ (?:\"\"\")?  |  ''' (?: [^'\\] | \\. | '(?!'') )*+ (?:''')?
                    | " (?: [^"\\\n\r] | \\. )*+ "?  |  ' (?: [^'\\\n\r] | \\. )*+ '? )
    | (?P<iri>      < [^<>"{}|^`\x00-\x20]*+ > )
    | (?P<variable> [?$] \w+ )
    | (?P<number>   [+-]? (?: \d+ (?:\.\d+)? | \.\d+ ) (?: [eE][+-]?\d+ )? )
    | (?P<word>     @? [\w:] (?: \.*+ (?: [\w:%·-] | \\. ) )*+ )
    | (?P<sign>     \^\^ | && | \|\| | [<>!]= | <<\(? | \)?>> | [^ \t\r\n] )
    """,
    re.VERBOSE | re.DOTALL,
)


def tokens(text: str) -> Iterator[re.Match[str]]:
    """Yield all but the comments. A token's `lastgroup` is its kind: string, iri, variable, number, word or sign."""
    return (token for token in _TOKEN.finditer(text) if token.lastgroup != "comment")


def declared_prefixes(text: str) -> dict[str, str]:
    words = [token[0] for token in tokens(text)]
    return {
        name.removesuffix(":"): iri.strip("<>")
        for keyword, name, iri in zip(words, words[1:], words[2:], strict=False)
        if keyword.upper() == "PREFIX"
    }
