"""Filling in a form as a visitor would: open its page first, and send its hidden fields back."""

from collections.abc import Collection
from urllib.parse import parse_qsl

from kb_builder.errors import PageError
from kb_builder.sites.client import Client, FetchError, Response
from kb_builder.sites.config import Login, Query
from kb_builder.sites.forms import Form, forms_of
from kb_builder.sites.requests import make_url
from kb_builder.sites.templates import fill
from kb_builder.sites.urls import encode_fields


async def with_hidden_fields(client: Client, query: Query, url: str, body: str | None) -> tuple[str, str | None]:
    """Add to a request the fields that its form now holds. A next page has its own, and is left as it is."""
    encoding = client.site.encoding
    address, _, fields = url.partition("?")
    sent = {name for name, _ in parse_qsl(fields if body is None else body, True, encoding=encoding)}
    template = make_url(client.site, query.url, {one.text: "" for one in query.placeholders}).partition("?")[2]
    own = set(query.form or (name for name, _ in parse_qsl(template, True, encoding=encoding)))
    if sent != own or (body is None) != (query.form is None):
        return url, body
    form = _holding(await _open(client, query.form_page or ""), own)
    added = encode_fields(form.untouched(own), encoding) if form else ""
    if not added:
        return url, body
    return (f"{address}?{fields}&{added}", None) if body is None else (url, f"{body}&{added}")


async def log_in(client: Client, login: Login) -> None:
    forms = await _open(client, login.url)
    if not login.form:
        return
    form = _holding(forms, login.form)
    if form is None:
        raise FetchError(f"The login page has no form with the fields {', '.join(login.form)}.")
    fields = {name: client.secrets.reveal(fill(text, {})) for name, text in login.form.items()}
    url, body = form.submit(fields, client.site.encoding)
    response = await client.send(url, None if body is None else body.encode())
    if response.status != 200:
        raise response.failure("Logging in failed.")
    if any(one.kind == "password" for form in _forms(client, response) for one in form.controls if one.name in fields):
        raise FetchError("Logging in failed. The site asks for the password again.")


async def _open(client: Client, template: str) -> list[Form]:
    response = await client.send(client.secrets.reveal_escaped(make_url(client.site, template, {})))
    if response.status != 200:
        raise response.failure(f"The page {template} cannot be opened.")
    return _forms(client, response)


def _forms(client: Client, response: Response) -> list[Form]:
    try:
        return forms_of(response.page(client.site.page_encoding))
    except PageError as error:
        raise FetchError(str(error)) from None


def _holding(forms: list[Form], names: Collection[str]) -> Form | None:
    """Return the form that has most of the fields."""
    holders = [form for form in forms if form.names.intersection(names)]
    return max(holders, key=lambda form: len(form.names.intersection(names)), default=None)
