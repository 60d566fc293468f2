"""A page's forms, and what a browser would send for them."""

from collections.abc import Collection
from dataclasses import dataclass, field

from kb_builder.model import Page
from kb_builder.pages.text import Element, text_of
from kb_builder.pages.tree import Document, original
from kb_builder.sites.urls import absolute, encode_fields

_BUTTONS = ("submit", "image", "button", "reset")


@dataclass(frozen=True, slots=True)
class Control:
    name: str
    kind: str
    """An input's type, "select" or "textarea"."""
    values: tuple[str, ...]
    """What it holds if nobody touches it."""
    element: Element

    @property
    def is_button(self) -> bool:
        return self.kind in _BUTTONS

    @property
    def pressed(self) -> dict[str, str]:
        """What a button adds to the form when it is the one pressed."""
        if not self.name:
            return {}
        if self.kind == "image":
            return {f"{self.name}.x": "0", f"{self.name}.y": "0"}
        return {self.name: self.element.get("value", "")}


@dataclass(frozen=True, slots=True)
class Form:
    action: str
    is_post: bool
    controls: list[Control] = field(default_factory=list)

    @property
    def names(self) -> set[str]:
        return {control.name for control in self.controls}

    def untouched(self, but: Collection[str]) -> list[tuple[str, str]]:
        """Return the fields that the form sends by itself, hidden ones included."""
        return [(one.name, value) for one in self.controls if one.name and one.name not in but for value in one.values]

    def submit(self, fields: dict[str, str], encoding: str) -> tuple[str, str | None]:
        """Return the URL and the body."""
        encoded = encode_fields([*self.untouched(fields), *fields.items()], encoding)
        return (self.action, encoded) if self.is_post else (f"{self.action.partition('?')[0]}?{encoded}", None)


def forms_of(page: Page) -> list[Form]:
    root = original(page)
    base = Document(page, root).base_url or ""
    forms: dict[Element, Form] = {}
    emptied = None
    for element in root.iter("form", "input", "select", "textarea", "button"):
        if element.tag == "form":
            written = element.get("action", "").strip()
            action = absolute(written, base if written else page.source, page.charset) or page.source
            forms[element] = Form(action, element.get("method", "").lower() == "post")
            # Repair closes a form that opens between a table and its rows, yet browsers give it the fields that follow.
            emptied = None if len(element) else element
        elif element.get("disabled") is None:
            owner = next(element.iterancestors("form"), emptied)
            if owner is not None:
                forms[owner].controls.append(_control(element))
    return list(forms.values())


def _control(element: Element) -> Control:
    default = {"input": "text", "button": "submit"}.get(str(element.tag))
    kind = (element.get("type") or default).lower() if default else str(element.tag)
    values: list[str]
    if kind == "select":
        options = list(element.iter("option"))
        chosen = [option for option in options if option.get("selected") is not None]
        first = options[:1] if element.get("multiple") is None else []
        values = [option.get("value", text_of(option)) for option in chosen or first]
    elif kind in ("checkbox", "radio"):
        values = [] if element.get("checked") is None else [element.get("value", "on")]
    elif kind in (*_BUTTONS, "file"):
        values = []
    else:
        values = [element.text or "" if kind == "textarea" else element.get("value", "")]
    return Control(element.get("name", ""), kind, tuple(values), element)
