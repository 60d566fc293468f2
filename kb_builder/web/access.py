"""Who may ask what: host names, cross-site requests, tokens, and the size of a request."""

import hmac
from base64 import b64decode
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from ipaddress import ip_address
from itertools import chain

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from kb_builder.errors import KbError
from kb_builder.web.words import later

MIN_TOKEN_LENGTH = 16
MAX_BODY_BYTES = 4 * 2**20
MAX_HEAD_BYTES = 2**20
"""A SPARQL client may send its whole query in the URL."""
MAX_FIELDS = 1000

_SAFE_METHODS = ("GET", "HEAD")
_PUBLIC = ("/login", "/logout", "/static/app.css", "/static/app.js", "/static/icon.svg")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "private, no-cache",
}


class Right(IntEnum):
    NONE = 0
    READ = 1
    EDIT = 2


@dataclass(frozen=True)
class Access:
    """With no token, whoever can reach the server may edit, so it must be reachable from this machine only."""

    read_token: str | None = None
    edit_token: str | None = None
    names: tuple[str, ...] = ()
    """The host names that the server goes by, besides its addresses and localhost."""

    def __post_init__(self) -> None:
        if any(len(token) < MIN_TOKEN_LENGTH for token in self._tokens.values()):
            raise KbError(f"A token needs at least {MIN_TOKEN_LENGTH} characters.")
        if self.read_token and self.read_token == self.edit_token:
            raise KbError("The tokens for reading and for editing must differ.")
        if self.is_open and not all(map(is_loopback, self.names)):
            raise KbError(
                "Other machines could reach this server, so it needs a token. Set KB_BUILDER_READ_TOKEN, "
                f"KB_BUILDER_EDIT_TOKEN or both to a secret of {MIN_TOKEN_LENGTH} characters or more."
            )

    @property
    def is_open(self) -> bool:
        return not self._tokens

    @property
    def _tokens(self) -> dict[Right, str]:
        tokens = {Right.READ: self.read_token, Right.EDIT: self.edit_token}
        return {right: token for right, token in tokens.items() if token}

    def knows_host(self, name: str) -> bool:
        """Any other name may be a stranger's, pointed at this server to read it from a visitor's browser."""
        named = name in map(str.lower, self.names)
        return named or is_loopback(name) or (not self.is_open and _is_address(name))

    def right_of(self, session: str) -> Right:
        if self.is_open:
            return Right.EDIT
        held = (
            r for r, token in self._tokens.items() if hmac.compare_digest(session_of(token).encode(), session.encode())
        )
        return max(held, default=Right.NONE)


def session_of(token: str) -> str:
    """What a browser keeps, so that the token itself is in no cookie."""
    return hmac.new(token.encode(errors="replace"), b"kb-builder session", "sha256").hexdigest()


def session_cookie(request: Request) -> str:
    """Cookies know no ports, and two workspaces may be served from one machine."""
    return f"kb_session_{request.scope['server'][1]}"


def is_loopback(host: str) -> bool:
    return host == "localhost" or (_is_address(host) and ip_address(host).is_loopback)


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


class Gate:
    """Stands before every route, so that a new one is guarded without asking. Only a POST may change anything."""

    def __init__(self, app: ASGIApp, access: Access, refuse: Callable[[Request, HTTPException], Response]) -> None:
        self._app, self._access, self._refuse = app, access, refuse

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        request, app = Request(scope), self._app
        request.state.right = Right.NONE
        try:
            _check_head(scope)
            self._check_source(request)
            self._check_right(request)
            _check_body(request)
        except HTTPException as refusal:
            app = self._refuse(request, refusal)
        # The server leaves the body out of an answer to HEAD.
        return await app({**scope, "method": "GET"} if request.method == "HEAD" else scope, receive, send_guarded)

    def _check_source(self, request: Request) -> None:
        host = request.headers.get("host", "").lower()
        name, _, port = host.rpartition(":")
        if not self._access.knows_host((name if port.isdecimal() and len(port) < 6 else host).strip("[]")):
            raise HTTPException(400, later("This server does not go by that name. Start it with --allow-host NAME."))
        site, origin = request.headers.get("sec-fetch-site"), request.headers.get("origin")
        is_own = site in ("same-origin", "none") if site else not origin or origin.lower().partition("://")[2] == host
        is_link = request.method in _SAFE_METHODS and request.headers.get("sec-fetch-dest") == "document"
        if not is_own and not is_link:
            raise HTTPException(403, later("The request came from another site, so it was refused."))

    def _check_right(self, request: Request) -> None:
        token = _token_in(request.headers.get("authorization", ""))
        session = session_of(token) if token else request.cookies.get(session_cookie(request), "")
        right = request.state.right = self._access.right_of(session)
        path = request.scope["path"]
        if path in _PUBLIC:
            return
        if not right:
            raise HTTPException(401, later("This server needs a token."), {"WWW-Authenticate": "Bearer"})
        if request.method not in _SAFE_METHODS and path != "/sparql":
            check_may_edit(request)


def check_may_edit(request: Request) -> None:
    if request.state.right < Right.EDIT:
        raise HTTPException(403, later("Your token lets you read, but not edit."))


def _check_head(scope: Scope) -> None:
    parts = [scope["raw_path"], scope["query_string"], *chain.from_iterable(scope["headers"])]
    if sum(map(len, parts)) > MAX_HEAD_BYTES:
        raise HTTPException(414, later("The address is longer than the limit of 1 MB. Post a long query to /sparql."))
    if scope["query_string"].count(b"&") >= MAX_FIELDS:
        raise HTTPException(414, later("The address has more than the limit of 1,000 fields."))


def _check_body(request: Request) -> None:
    """The endpoint counts its own bodies, which SPARQL clients may send in chunks."""
    if request.scope["path"] == "/sparql":
        return
    if "transfer-encoding" in request.headers or int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES:
        raise HTTPException(413, later("A form must state its length, which may be up to 4 MB."))


def _token_in(authorization: str) -> str:
    """A bearer token, or the password of clients that know only Basic."""
    scheme, _, given = authorization.partition(" ")
    try:
        return b64decode(given).decode().partition(":")[2] if scheme.lower() == "basic" else given.strip()
    except ValueError:
        return ""
