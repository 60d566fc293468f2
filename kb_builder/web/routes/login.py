"""Giving a token, and taking it back."""

from fastapi import APIRouter, Response

from kb_builder.web.access import session_cookie, session_of
from kb_builder.web.visit import Visiting, own_address

router = APIRouter()


@router.get("/login")
def form(visit: Visiting) -> Response:
    return visit.page("login.html")


@router.post("/login")
def log_in(visit: Visiting) -> Response:
    session = session_of(visit["token"])
    if not visit.shared.access.right_of(session):
        return visit.page("login.html", 403, is_wrong=True)
    response = visit.go(own_address(visit["next"]))
    is_secure = visit.request.url.scheme == "https"
    response.set_cookie(session_cookie(visit.request), session, httponly=True, samesite="lax", secure=is_secure)
    return response


@router.post("/logout")
def log_out(visit: Visiting) -> Response:
    response = visit.go("/login")
    response.delete_cookie(session_cookie(visit.request))
    return response
