"""URLs, made absolute."""

from urllib.parse import quote, urljoin, urlsplit

from kb_builder.values.reading import Span, TextColumn, UnreadableError, compiled, spans
from kb_builder.values.text import is_cut_short

_SCHEMES = ("http", "https", "ftp", "ftps", "mailto", "tel", "urn", "doi", "magnet")
_URL = r"(?:(?:https?|ftp)://|(?<![a-z0-9.])www\.)[^\s<>\"，。、；]*[^\s<>\"，。、；.,;:!?)\]'](?:\.\.\.)?"
_BARE_HOST = r"www\.|[a-z0-9.-]+\.(?:com|org|net|edu|gov|cn|uk|io)(?:/|$)"


def read(text: str, column: TextColumn) -> str:
    """A relative URL stays relative when the page's own is not known."""
    if " " in text and len(found := compiled(_URL).findall(text)) == 1 and not text.startswith(found[0]):
        text = found[0]
    if text == "#" or (" " in text and not compiled(r"^\S*[/?]|\.[a-z]{2,4}$").search(text)):
        raise UnreadableError("is not a URL")
    if is_cut_short(text):
        raise UnreadableError("is cut short")
    if compiled(_BARE_HOST).match(text):
        text = "http://" + text
    try:
        scheme = urlsplit(text).scheme
        url = text if scheme else urljoin(column.context.base_url or "", text)
    except ValueError as error:
        raise UnreadableError("is not a URL") from error
    if scheme and scheme not in _SCHEMES:
        raise UnreadableError("is not the address of a document")
    return compiled(r'[ <>"{}|\\^`]').sub(lambda match: quote(match[0]), url)


def find(text: str) -> list[Span]:
    return spans(_URL, text)
