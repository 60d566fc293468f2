import re
import signal
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection

import httpx
import pytest

from kb_builder.errors import KbError
from kb_builder.web.access import Access
from kb_builder.web.app import _PARTS
from tests.web.shop import press, texts, value

READ, EDIT = "reading-secret-0123", "editing-secret-0123"
ASK = {"query": "ASK { ?book a :Book }"}


def addresses(method):
    routes = (route for part in _PARTS for route in part.router.routes if method in route.methods)
    return sorted({re.sub(r"\{\w+\}", "1", route.path) for route in routes} - {"/login", "/logout"})


def bearer(token):
    return {"Authorization": f"Bearer {token}"}


@pytest.fixture
def guarded(shop, serve):
    return serve(shop, Access(READ, EDIT, ("kb.test",)))


def test_without_a_token_nothing_can_be_read_and_a_reader_can_change_nothing(guarded):
    assert len(addresses("GET")) > 20 and len(addresses("POST")) > 15
    for address in [*addresses("GET"), "/sparql"]:
        assert guarded.get(address).status_code == 401, address
        assert guarded.get(address, headers=bearer(READ[:-1])).status_code == 401, address
    for address in addresses("POST"):
        assert guarded.post(address).status_code == 401, address
        assert guarded.post(address, headers=bearer(READ)).status_code == 403, address
    assert guarded.get("/ontology/preview?edit=remove&term=price", headers=bearer(READ)).status_code == 403


def test_a_reader_sees_pages_without_their_editing_forms_and_may_query(guarded, shop):
    book = shop.find("Book", "Salt Roads").id
    for address in ("/", "/sites", "/suggestions", "/pages/1?pick=6", "/ontology/classes/Book", f"/entities/{book}"):
        assert texts(guarded.get(address, headers=bearer(READ)), "//main//button") == [], address
        assert texts(guarded.get(address, headers=bearer(EDIT)), "//main//button") != [], address
    assert guarded.post("/sparql", data=ASK, auth=("anyone", READ), headers={"Accept": "*/*"}).json()["boolean"]


def test_logging_in_leads_on_to_the_page_asked_for_until_logging_out(guarded, shop):
    asked = guarded.get(f"/entities/{shop.find('Book', 'Salt Roads').id}")
    wrong = press(guarded, asked, "Log in", token="密码")
    assert (wrong.status_code, texts(wrong, "//*[@role='alert']")) == (403, ["That token is not right."])
    page = press(guarded, wrong, "Log in", token=EDIT)
    cookie = page.history[0].headers["set-cookie"]
    assert "HttpOnly" in cookie and EDIT not in cookie
    press(guarded, page, "Save", property="price", value="9")
    assert value(shop, "Salt Roads", "price") == ["9"]
    press(guarded, page, "Log out")
    assert guarded.get("/").status_code == 401


def test_logging_in_never_leads_to_another_site(guarded, server):
    for target in (f"{server.url}/x", f"//{server.host}/x", f"/\\{server.host}/x", f"///{server.host}/x"):
        sent = guarded.post("/login", data={"token": READ, "next": target}, follow_redirects=False)
        assert re.match(r"/[^/\\]", sent.headers["location"]), target


def test_it_answers_only_to_its_own_names(client, guarded):
    statuses = {
        host: client.get("/", headers={"Host": host}).status_code
        for host in ("localhost:1", "[::1]:1", "kb.test", "192.0.2.1")
    }
    assert statuses == {"localhost:1": 200, "[::1]:1": 200, "kb.test": 400, "192.0.2.1": 400}
    assert client.get("/sparql", params=ASK, headers={"Host": "localhost.kb.test"}).status_code == 400
    for host, status in {"KB.test": 200, "192.0.2.1:8000": 200, "other.test": 400}.items():
        assert guarded.get("/", headers={"Host": host, **bearer(READ)}).status_code == status


@pytest.mark.parametrize(
    "headers", [{"Origin": "http://127.0.0.1:1"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"}], ids=str
)
def test_a_request_from_another_site_is_refused(client, shop, headers):
    assert client.post("/classes/Author", data={"name": "Stranger"}, headers=headers).status_code == 403
    assert client.get("/sparql", params=ASK, headers=headers).status_code == 403
    assert client.get("/", headers=headers | {"Sec-Fetch-Dest": "document"}).status_code == 200
    assert shop.browse("Author", "Stranger").total == 0


def test_a_malformed_host_or_token_is_refused_without_a_crash(guarded):
    for host in ("[", "localhost:99999", "localhost:x", ""):
        assert guarded.get("/", headers={"Host": host}).status_code in (400, 401)
    assert guarded.get("/", headers={"Authorization": b"Basic \xff"}).status_code == 401
    assert guarded.head("/", headers=bearer(READ)).status_code == 200


def test_one_field_may_fill_most_of_a_form(client):
    query = "ASK {} # " + "书" * 200_000
    assert client.post("/query/saved", data={"name": "long", "query": query}, follow_redirects=False).status_code == 303


@pytest.mark.parametrize(
    ("padding", "answer"),
    [
        ("&x=" + "a" * (2**20 - 200), "true"),
        ("&x=" + "a" * 2**20, "limit of 1 MB"),
        ("&x=" + "a" * 3 * 2**20, "limit of 1 MB"),
        ("&x=" * 999, "true"),
        ("&x=" * 1000, "limit of 1,000 fields"),
    ],
    ids=lambda text: str(len(text)),
)
def test_an_address_is_answered_up_to_its_limits_and_refused_past_them(client, padding, answer):
    with closing(HTTPConnection(client.base_url.host, client.base_url.port)) as connection:  # httpx stops at 64 kB.
        connection.request("GET", "/sparql?query=ASK%7B%7D" + padding)
        response = connection.getresponse()
        assert response.status == (200 if answer == "true" else 414)
        assert answer in response.read().decode()


def test_an_oversized_form_is_refused(client):
    assert client.post("/classes/Author", content=iter([b"name=Ann"])).status_code == 413


@pytest.mark.parametrize(
    ("settings", "complaint"),
    [
        ({"names": ("0.0.0.0",)}, "needs a token"),
        ({"names": ("",)}, "needs a token"),
        ({"names": ("127.0.0.1", "kb.test"), "edit_token": ""}, "needs a token"),
        ({"read_token": "short"}, "at least 16"),
        ({"read_token": READ, "edit_token": READ}, "must differ"),
    ],
)
def test_unsafe_settings_are_refused(settings, complaint):
    with pytest.raises(KbError, match=complaint):
        Access(**settings)


def test_the_command_serves_on_loopback_until_it_is_stopped(shop, kb):
    command = [sys.executable, "-m", "kb_builder", "-C", shop.root, "serve", "--port", "0", "--read-token", READ]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            url, port = re.search(r"(http://127.0.0.1:(\d+))/", process.stderr.readline()).groups()
            assert httpx.get(url, trust_env=False).status_code == 401
            assert httpx.get(f"{url}/sparql", params=ASK, headers=bearer(READ), trust_env=False, timeout=60).json()[
                "boolean"
            ]
            assert f"Port {port} is in use" in kb("serve", "--port", port, code=1).stderr
        finally:
            process.send_signal(signal.SIGTERM)
        assert "Traceback" not in process.stderr.read()
    assert process.returncode == 0
