import threading
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from playwright.sync_api import sync_playwright

from kb_builder.web.app import create_app
from kb_builder.web.server import Server
from tests.web.shop import stocked

OFFLINE = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


@contextmanager
def running(workspace, access=None):
    server = Server(create_app(workspace, access), "127.0.0.1", 0)
    thread = threading.Thread(target=server.run)
    thread.start()
    headers = {"Accept": "text/html"}
    try:
        with httpx.Client(
            base_url=server.url, headers=headers, follow_redirects=True, trust_env=False, timeout=60
        ) as client:
            yield client
    finally:
        server.stop()
        thread.join()


@pytest.fixture
def serve():
    """Serve a workspace on loopback, and give a client of it."""
    with ExitStack() as stack:
        yield lambda workspace, access=None: stack.enter_context(running(workspace, access))


@pytest.fixture
def shop(tmp_path, server):
    with stocked(tmp_path, server) as workspace:
        yield workspace


@pytest.fixture
def client(shop, serve):
    return serve(shop)


@pytest.fixture(scope="module")
def browser(chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def tab(browser):
    """A page of Chromium, on which no script of the app may fail."""
    with browser.new_context(locale="en-GB") as context:
        page, errors = context.new_page(), []
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: errors.append(error))
        yield page
    assert errors == []
