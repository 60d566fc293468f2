"""One request to a page: who asks, in which language, with which fields; and the ways to answer."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, TypeVar
from urllib.parse import parse_qsl, urlencode, urlsplit

from fastapi import Depends, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from starlette.datastructures import ImmutableMultiDict

from kb_builder.curation.inspection import Inspection
from kb_builder.errors import KbError
from kb_builder.web.access import MAX_BODY_BYTES, MAX_FIELDS, Access, Right
from kb_builder.web.memory import Background, Recent
from kb_builder.web.showing import templates_in, words_in
from kb_builder.web.words import LANGUAGES
from kb_builder.workspace import Workspace

T = TypeVar("T")

PAGE_SIZE = 50
_LANGUAGE_COOKIE = "kb_language"
_YEAR = 365 * 86400


@dataclass(frozen=True)
class Banner:
    """What came of a form, shown on the page that follows it."""

    text: str
    undo: str | None = None
    """Where to post, to take it back."""
    failed: Mapping[str, Any] | None = None
    """The form's address and fields, so that what was typed is not lost."""


@dataclass
class Shared:
    """What all requests share."""

    workspace: Workspace
    access: Access
    banners: Recent[Banner] = field(default_factory=lambda: Recent(100))
    pasted: Recent[Inspection] = field(default_factory=lambda: Recent(20))
    running: Background[int] = field(default_factory=Background)
    scouting: Background[Path] = field(default_factory=Background)


class Visit:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.shared: Shared = request.app.state.shared
        self.workspace: Workspace = self.shared.workspace
        self.fields: ImmutableMultiDict[str, str] = getattr(request.state, "fields", request.query_params)
        self.may_read = request.state.right >= Right.READ
        self.may_edit = request.state.right >= Right.EDIT
        self.language = _language_of(request)
        self.words = words_in(self.language)

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "").strip()

    def number(self, name: str) -> int | None:
        return int(self[name]) if self[name].isdecimal() and len(self[name]) < 10 else None

    def offset(self, name: str = "page") -> int:
        return max((self.number(name) or 1) - 1, 0) * PAGE_SIZE

    def page_of(self, items: Sequence[T]) -> Sequence[T]:
        return items[self.offset() :][:PAGE_SIZE]

    def here(self, **changes: object) -> str:
        """This page's address, with some fields changed."""
        return _changed(f"{self.request.url.path}?{self.request.url.query}", banner=None, **changes)

    def page(self, template: str, status: int = 200, /, **context: object) -> Response:
        common = {
            "visit": self,
            "banner": self.shared.banners.get(self["banner"]) if self.may_read else None,
            "has_trips": self._has_trips(),
            "page_size": PAGE_SIZE,
        }
        response = HTMLResponse(templates_in(self.language).get_template(template).render(common | context), status)
        if self["lang"] in LANGUAGES:
            response.set_cookie(_LANGUAGE_COOKIE, self.language, _YEAR)
        return response

    def go(self, address: str, text: str | None = None, undo: str | None = None) -> Response:
        return self._redirect(address, Banner(text, undo) if text else None)

    def refuse(self, error: Exception | str) -> Response:
        """Return to the form, and say what is wrong with it."""
        failed = {"action": self.request.url.path, "fields": self.fields.multi_items()}
        return self._redirect(self.came_from, Banner(self.words.said(error), failed=failed))

    @property
    def came_from(self) -> str:
        return own_address(self.request.headers.get("referer", ""))

    def _redirect(self, address: str, banner: Banner | None) -> Response:
        return RedirectResponse(_changed(address, banner=banner and self.shared.banners.keep(banner)), 303)

    def _has_trips(self) -> bool:
        with suppress(KbError):
            return self.may_read and self.workspace.has_timetables()
        return False


def own_address(url: str) -> str:
    """The path and query alone, so that it cannot lead to another site."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return "/"
    return "/" + parts.path.lstrip("/\\") + (parts.query and f"?{parts.query}")


def _changed(address: str, /, **changes: object) -> str:
    parts = urlsplit(address)
    kept = [pair for pair in parse_qsl(parts.query, keep_blank_values=True) if pair[0] not in (*changes, "lang")]
    added = [(name, str(value)) for name, value in changes.items() if value not in (None, "")]
    return parts._replace(query=urlencode(kept + added)).geturl()


def _language_of(request: Request) -> str:
    accepted = [part.strip()[:2].lower() for part in request.headers.get("accept-language", "").split(",")]
    asked = (request.query_params.get("lang", ""), request.cookies.get(_LANGUAGE_COOKIE, ""), *accepted, "en")
    return next(language for language in asked if language in LANGUAGES)


async def _arrive(request: Request) -> Visit:
    if request.method == "POST":
        posted = (await request.form(max_files=0, max_fields=MAX_FIELDS, max_part_size=MAX_BODY_BYTES)).multi_items()
        request.state.fields = ImmutableMultiDict([(name, str(value)) for name, value in posted])
    return Visit(request)


Visiting = Annotated[Visit, Depends(_arrive)]
