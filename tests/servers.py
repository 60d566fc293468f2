"""Real servers for tests, all on loopback: scriptable HTTP, PostgreSQL, Redis, and the system's Chromium."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
import threading
import time
import uuid
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest


@dataclass
class Hit:
    """A request as the server saw it."""

    method: str
    target: str
    headers: Message
    body: bytes
    at: float

    @property
    def path(self):
        return urlsplit(self.target).path

    def fields(self, encoding="utf-8"):
        """The query string and the posted form together."""
        text = f"{urlsplit(self.target).query}&{self.body.decode('latin-1')}"
        return dict(parse_qsl(text, keep_blank_values=True, encoding=encoding))


@dataclass
class Reply:
    body: str | bytes = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0
    cut_short: bool = False


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        reply = self.server.answer(Hit(self.command, self.path, self.headers, sent, time.time()))
        self.server.closing.wait(reply.delay)
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        headers = {"Content-Type": "text/html; charset=utf-8", "Content-Length": len(body), **reply.headers}
        self.send_response_only(reply.status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body[: len(body) // 2] if reply.cut_short else body)
        self.close_connection |= reply.cut_short

    do_POST = do_GET

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    """`routes` maps a path, with or without its query string, or "*", to an answer.

    An answer is text, bytes, a Reply, a function of the Hit, or a list of those to give in turn (the last one stays).
    """

    request_queue_size = 128

    def __init__(self, routes=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.routes = dict(routes or {})
        self.hits = []
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}"
        self.closing = threading.Event()

    @property
    def targets(self):
        """What was asked for, robots.txt aside."""
        return [hit.target for hit in self.hits if hit.path != "/robots.txt"]

    def answer(self, hit):
        self.hits.append(hit)
        keys = (hit.target, hit.path, None if hit.path == "/robots.txt" else "*")
        answer = next((self.routes[key] for key in keys if key in self.routes), Reply("Not found", 404))
        if isinstance(answer, list):
            answer = answer.pop(0) if len(answer) > 1 else answer[0]
        if callable(answer):
            answer = answer(hit)
        return answer if isinstance(answer, Reply) else Reply(answer)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()


@pytest.fixture
def make_server():
    with ExitStack() as stack:
        yield lambda routes=None: stack.enter_context(Server(routes))


@pytest.fixture
def server(make_server):
    return make_server()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=60):
    """Return the condition's first true result."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still waiting after {seconds} s"
        time.sleep(0.05)
    return result


def program(name):
    # Debian keeps PostgreSQL's server programs off the PATH.
    folders = [os.environ.get("PATH", ""), *map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))]
    path = shutil.which(name, path=os.pathsep.join(folders))
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


@contextmanager
def _running(command, is_ready, **options):
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options) as process:
        try:
            wait_until(lambda: process.poll() is not None or is_ready())
            assert process.poll() is None, f"{command[0]} did not start"
            yield
        finally:
            process.send_signal(signal.SIGINT)


def _succeeds(*command):
    return subprocess.run(command, capture_output=True).returncode == 0


@contextmanager
def running_postgres():
    """Start a server, and give a function that makes an empty database on it and returns its URL."""
    initdb = Path(program("initdb")).resolve()
    port = str(free_port())
    client = ["-h", "127.0.0.1", "-p", port, "-U", "kb"]

    def new_database():
        name = f"kb_{uuid.uuid4().hex}"
        subprocess.run([initdb.with_name("createdb"), *client, name], check=True)
        return f"postgresql+psycopg://kb@127.0.0.1:{port}/{name}"

    # Each database is hundreds of files, which a disk is slow to delete.
    memory = Path("/dev/shm")
    is_roomy = memory.is_dir() and shutil.disk_usage(memory).free > 2 * 2**30
    with tempfile.TemporaryDirectory(dir=memory if is_roomy else None) as folder:
        options = {"cwd": folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root.
            options["user"] = "nobody"
            shutil.chown(folder, "nobody")
        create = [initdb, "-D", "data", "-U", "kb", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync"]
        subprocess.run(create, check=True, stdout=subprocess.DEVNULL, **options)
        start = [initdb.with_name("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", port, "-k", "", "-F"]
        with _running(start, lambda: _succeeds(initdb.with_name("pg_isready"), *client), **options):
            yield new_database


@contextmanager
def running_redis(port):
    command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(port), "--save", ""]
    with _running(command, lambda: _succeeds(program("redis-cli"), "-h", "127.0.0.1", "-p", str(port), "ping")):
        yield f"redis://127.0.0.1:{port}/0"


@pytest.fixture(scope="session")
def new_postgres_database():
    with running_postgres() as new_database:
        yield new_database


@pytest.fixture
def postgres_url(new_postgres_database):
    return new_postgres_database()


@pytest.fixture
def redis_url():
    with running_redis(free_port()) as url:
        yield url


@pytest.fixture(scope="session")
def chromium():
    """The path of the system's Chromium."""
    return program("chromium")
