"""Where a link, a button or an element with a script leads."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote, urlsplit

from kb_builder.model import Page
from kb_builder.pages.text import Element, text_of
from kb_builder.pages.tree import Document
from kb_builder.sites.forms import Form, forms_of
from kb_builder.sites.page_numbers import OFFSET_FIELD, PAGE_FIELD
from kb_builder.sites.scripted import Function, address_by_call, address_in, call_in, function_in
from kb_builder.sites.urls import absolute

_POSTBACK = re.compile(r"""(?:__doPostBack|WebForm_PostBackOptions)\(\s*['"]([^'"]*)['"]\s*,\s*['"]([^'"]*)['"]""")
_PAGING_FIELD = re.compile(r"page|^(?:p|pn|start|offset|skip|cursor|__VIEWSTATE)$", re.I)
_ADDRESS = re.compile(r"(?:https?://|[/?]|\.\.?/)\S+|\S+\.(?:s?html?|php|aspx?|jsp)(?:\?\S*)?")
_NOT_A_DESTINATION = re.compile(r"href|on.*|.*(?:src|img|image|icon|background).*")
_SET_FIELD = re.compile(r"""\.value\s*=\s*['"]?([0-9]{1,9})['"]?\s*;.*submit\(""")
_NUMBER = re.compile(r"[0-9]{1,9}")
_WRITTEN_IN = frozenset(("textarea", "email", "file"))
_LEAST_OFFSET = 5


class Target(NamedTuple):
    url: str
    body: str | None = None
    """To post."""
    is_guess: bool = False


def link_target(link: str, document: Document) -> Target | None:
    url = absolute(link, document.base_url or "", document.page.charset) if link.strip()[:1] not in "#" else None
    return Target(url) if url else None


def target_of(control: Element, document: Document) -> Target | None:
    script, page = script_of(control), document.page
    if postback := _POSTBACK.search(script):
        form = max(forms_of(page), key=lambda one: len(one.names & {"__VIEWSTATE", "__EVENTTARGET"}), default=None)
        event = {"__EVENTTARGET": postback[1], "__EVENTARGUMENT": postback[2]}
        return Target(*form.submit(event, page.charset)) if form else None
    if address := address_in(script):
        return link_target(address, document)
    is_button = control.tag in ("input", "button")
    plain = _pressing(control, page) if is_button else link_target(control.get("href", ""), document)
    return plain or _by_script(control, document)


def script_of(control: Element) -> str:
    link = control.get("href", "").lstrip()
    return unquote(f"{link[11:] if link[:11].lower() == 'javascript:' else ''};{control.get('onclick', '')}")


def number_sent(control: Element) -> int | None:
    """Return the page number that a control hands to its script, as `goPage(2)` does."""
    script = script_of(control)
    call = call_in(script)
    written = [*(call[1] if call else ()), *_SET_FIELD.findall(script[:500]), control.get("data-page", "")]
    numbers = [int(text) for text in written if _NUMBER.fullmatch(text)]
    return numbers[0] if len(set(numbers)) == 1 else None


def addresses_of(control: Element) -> Iterator[str]:
    """Yield those that a control holds for its script."""
    call = call_in(script_of(control))
    held = [value for name, value in control.items() if not _NOT_A_DESTINATION.fullmatch(name)]
    return (text for text in (*(call[1] if call else ()), *held) if len(text) < 2000 and _ADDRESS.fullmatch(text))


def _by_script(control: Element, document: Document) -> Target | None:
    page, script = document.page, script_of(control)
    name, arguments = call_in(script) or ("", [])
    function = function_in(page.text, name) if name else Function()
    if address := address_by_call(function, arguments):
        return link_target(address, document)
    if (address := next(addresses_of(control), None)) and re.search(r"\d", address):
        return (target := link_target(address, document)) and target._replace(is_guess=True)
    number = number_sent(control)
    return _through_form(number, page, "submit" in script + function.body) if number else None


def _through_form(number: int, page: Page, is_submitted: bool) -> Target | None:
    """A form to comment or to order may note the page too, so one is posted elsewhere only if the script submits it."""
    kinds = (PAGE_FIELD, OFFSET_FIELD) if number >= _LEAST_OFFSET else (PAGE_FIELD,)
    counting = [
        (form, name)
        for form in forms_of(page)
        if _is_harmless(form) and _WRITTEN_IN.isdisjoint(one.kind for one in form.controls)
        for name in [one.name for kind in kinds for one in form.controls if kind.fullmatch(one.name)][:1]
    ]
    for form, name in counting:
        if urlsplit(form.action).path == urlsplit(page.source).path or (is_submitted and len(counting) == 1):
            return Target(*form.submit({name: str(number)}, page.charset), is_guess=not is_submitted)
    return None


def _pressing(button: Element, page: Page) -> Target | None:
    for form in filter(_is_harmless, forms_of(page)):
        for one in form.controls:
            same = dict(one.element.attrib) == dict(button.attrib) and text_of(one.element) == text_of(button)
            if same and one.kind in ("submit", "image"):
                return Target(*form.submit(one.pressed, page.charset))
    return None


def _is_harmless(form: Form) -> bool:
    """A "Next" may also be a step of signing up or ordering, which must never be posted."""
    is_pager = not form.is_post or any(map(_PAGING_FIELD.search, form.names))
    return is_pager and "password" not in {one.kind for one in form.controls}
