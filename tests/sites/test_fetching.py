import asyncio
import gzip
import time
from email.utils import formatdate
from itertools import count, pairwise

import pytest

from kb_builder.errors import ConfigError, PageError
from kb_builder.pages.tree import parse
from kb_builder.sites.fetching import Fetcher, FetchError, fetch_page
from kb_builder.sites.load import load_sites
from kb_builder.sites.paging import way_on
from tests.servers import Reply, free_port
from tests.sites.library import request_of, schema, site_at


def fetch_all(*asked, **validators):
    """Fetch (site, name) pairs at once, each with its next pages, and give each one's last answer or error."""

    async def chain(fetcher, site, request):
        async with fetcher.chain(request):
            while request:
                answer = await fetcher.fetch(request, **validators)
                request = answer.page and way_on(site, request, parse(answer.page)).request
        return answer

    async def work():
        async with Fetcher({site.name: site for site, _ in asked}.values()) as fetcher:
            chains = [chain(fetcher, site, request_of(site, name)) for site, name in asked]
            return await asyncio.gather(*chains, return_exceptions=True)

    return asyncio.run(work())


def fetch(site, name=None, **validators):
    return fetch_all((site, name), **validators)[0]


def gaps(server):
    return [later.at - earlier.at for earlier, later in pairwise(server.hits)]


def moved(to, status=302):
    return Reply(status=status, headers={"Location": to})


def test_a_page_comes_with_its_final_url_charset_and_time(server):
    server.routes = {
        "/": moved("/new"),
        "/new": Reply("北京".encode("gbk"), headers={"Content-Type": "text/html;charset=gb2312"}),
    }
    page = fetch(site_at(server.url)).page
    assert (page.source, page.text, page.fetched_at.tzinfo is None) == (f"{server.url}/new", "北京", False)


@pytest.mark.parametrize(
    ("reply", "message", "retry"),
    [
        (Reply(status=503), "answered 503", True),
        (Reply(status=403), "answered 403", False),
        (Reply("<p>rows" * 99, cut_short=True), "cut short", True),
        (Reply("not gzip", headers={"Content-Encoding": "gzip"}), "damaged", True),
        (Reply(delay=30), "time limit of 1 s", True),
        (moved("/"), "redirects more than 10", False),
        (moved("file:///notes.txt"), "not an http or https address", False),
        (Reply(gzip.compress(bytes(2**20)) * 51, headers={"Content-Encoding": "gzip"}), "limit of 50 MB", False),
    ],
)
def test_a_failure_says_why_and_whether_to_retry(server, reply, message, retry):
    server.routes["/"] = reply
    error = fetch(site_at(server.url, timeout="1s" if reply.delay else "30s"))
    assert str(error).startswith(f"{server.url}/: ")
    assert message in str(error)
    assert error.retry == retry


def test_a_dead_host_is_named():
    error = fetch(site_at(f"http://127.0.0.1:{free_port()}"))
    assert error.retry
    assert "Cannot connect to 127.0.0.1" in str(error)


def test_gone_and_unchanged_are_answers(server):
    fresh = Reply("<p>x", headers={"ETag": '"1"', "Last-Modified": "then"})
    server.routes["/"] = lambda hit: Reply(status=304) if hit.headers["If-None-Match"] == '"1"' else fresh
    first = fetch(site_at(server.url))
    again = fetch(site_at(server.url), etag=first.etag, last_modified=first.last_modified)
    assert (again.status, again.etag, server.hits[-1].headers["If-Modified-Since"]) == (304, '"1"', "then")
    assert fetch(site_at(server.url, "/absent")).status == 404


@pytest.mark.parametrize(
    "rules",
    [
        "User-agent: *\nDisallow: /\nAllow: /data/",
        "\ufeffUser-agent: *\r\nDisallow: /*s/x$",
        "User-agent: *\nDisallow: /data/\n\nUser-agent: KB-Builder\nDisallow: /others",
    ],
)
def test_robots_txt_is_obeyed(server, rules):
    server.routes = {"/robots.txt": rules, "*": "<p>x"}
    site = site_at(server.url, "/{Author.name}/x")
    allowed, refused = fetch_all((site, "data"), (site, "others"))
    assert (allowed.status, refused.disallowed) == (200, True)
    assert [hit.target for hit in server.hits] == ["/robots.txt", "/data/x"]


def test_a_redirect_cannot_pass_robots_txt(server):
    server.routes = {"/robots.txt": "User-agent: *\nDisallow: /private", "/": moved("/private")}
    assert fetch(site_at(server.url)).disallowed


def test_nothing_is_fetched_while_robots_txt_fails(server):
    server.routes = {"/robots.txt": [Reply(status=503), ""], "*": "<p>x"}
    site = site_at(server.url)
    failed, answered = fetch_all((site, ""), (site, ""))
    assert (failed.retry, answered.status, server.targets) == (True, 200, ["/"])


def test_the_slowest_config_sets_a_hosts_pace(server):
    server.routes["*"] = "<p>x"
    fast, slow = site_at(server.url, name="fast"), site_at(server.url, name="slow", rate=10)
    start = time.time()
    fetch_all(*[(fast, ""), (slow, "")] * 2)
    assert all(hit.at >= start + 0.1 * turn for turn, hit in enumerate(server.hits))


def test_a_site_that_runs_alone_keeps_the_pace_of_a_slower_config_for_its_host(tmp_path):
    settings = {
        "fast": "base_url: http://a.example\nrate: 50\nconcurrency: 9\nhosts: [cdn.example, '*.b.example']",
        "slow": "base_url: http://a.example/shop\nrate: 2",
        "slower": "base_url: http://www.b.example\nrate: 0.5",
        "apart": "base_url: http://c.example\nrate: 0.1",
    }
    for name, text in settings.items():
        (tmp_path / f"{name}.yaml").write_text(text + "\nqueries: {all: {url: /, extract: Book}}")
    fetcher = Fetcher([load_sites(tmp_path, schema())["fast"]])
    paces = [fetcher.pace(host) for host in ("a.example", "www.b.example", "cdn.example")]
    assert [(pace.interval, pace.concurrency) for pace in paces] == [(0.5, 2), (2, 2), (0.02, 9)]


def test_a_slower_crawl_delay_wins(server):
    server.routes = {"/robots.txt": "User-agent: *\nCrawl-delay: 0.2", "*": "<p>x"}
    fetch_all(*[(site_at(server.url), "")] * 2)
    assert server.hits[2].at - server.hits[0].at >= 0.4


def test_concurrency_is_bounded(server):
    server.routes["*"] = Reply("<p>x", delay=0.1)
    fetch_all(*[(site_at(server.url, concurrency=2), "")] * 6)
    assert all(third.at - first.at >= 0.1 for first, third in zip(server.hits[1:], server.hits[3:], strict=False))


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_holds_that_host_and_no_other(make_server, as_date):
    def busy(_):
        return Reply(
            status=429,
            headers={"Retry-After": formatdate(1001, usegmt=True) if as_date else 1, "Date": formatdate(1000)},
        )

    held, free = make_server({"/": [busy, "<p>x"]}), make_server({"/": "<p>x"})
    sites = [site_at(held.url, name="held"), site_at(free.url, name="free")]
    assert fetch_all(*[(site, "") for site in sites] * 2)[0].retry
    assert gaps(held)[-1] >= 1
    assert free.hits[-1].at < held.hits[-1].at


def test_a_long_retry_after_is_not_waited_for(server):
    server.routes["/"] = Reply(status=503, headers={"Retry-After": 3600})
    _, second = fetch_all(*[(site_at(server.url), "")] * 2)
    assert ("asked not to be called before" in str(second), second.retry, server.targets) == (True, False, ["/"])


def test_a_redirect_goes_only_to_named_hosts_and_takes_no_secret(make_server, monkeypatch):
    monkeypatch.setenv("TOKEN", "open-sesame")
    other = make_server({"/": "<p>x"})
    own = make_server({"/": moved(other.url)})
    headers = {"X-Key": "${TOKEN}", "Accept-Language": "zh"}
    assert 'add it to "hosts"' in str(fetch(site_at(own.url, headers=headers)))
    assert other.hits == []
    assert fetch(site_at(own.url, headers=headers, cookies={"key": "${TOKEN}"}, hosts=[other.host])).status == 200
    assert (own.hits[-1].headers["X-Key"], own.hits[-1].headers["Cookie"]) == ("open-sesame", "key=open-sesame")
    assert other.hits[-1].headers["Accept-Language"] == "zh"
    assert not any("open-sesame" in str(hit.headers) for hit in other.hits)


def test_a_secret_is_sent_but_never_given_back(server, monkeypatch):
    monkeypatch.setenv("TOKEN", "open sesame&1")
    server.routes = {
        "/": lambda hit: moved(hit.target.replace("/", "/first")),
        "/first": "<p>Your key: open sesame&amp;1 <a href='last?key=open+sesame%261'>Next</a>",
        "/last": lambda hit: f"<p>{hit.fields()['key']}",
        "/away": lambda hit: moved("ftp:" + hit.target),
    }
    page = fetch(site_at(server.url, "/?key=${TOKEN}")).page
    assert server.hits[-1].fields() == {"key": "open sesame&1"}
    assert (page.source, page.text) == (server.url + "/last?key=${TOKEN}", "<p>${TOKEN}")
    assert "sesame" not in str(fetch(site_at(server.url, "/away?key=${TOKEN}")))


def test_a_missing_secret_is_named_before_anything_is_sent():
    with pytest.raises(ConfigError, match="variable NEVER_SET, which is not set"):
        Fetcher([site_at(headers={"X-Key": "${NEVER_SET}"})])


def test_a_proxy_carries_the_requests(make_server, monkeypatch):
    monkeypatch.setenv("PROXY_PASSWORD", "p@ss")
    origin, proxy = make_server(), make_server({"*": "<p>x"})
    assert fetch(site_at(origin.url, proxy="http://me:${PROXY_PASSWORD}@" + proxy.host)).status == 200
    assert (origin.hits, proxy.targets) == ([], [f"{origin.url}/"])
    assert proxy.hits[-1].headers["Proxy-Authorization"] == "Basic bWU6cEBzcw=="


def test_a_form_is_posted_with_its_hidden_fields_and_cookie(server):
    form = (
        "<form><input name=mail></form><form method=post><input type=hidden name=token value=票><input name=q></form>"
    )
    server.routes = {"/": Reply(form, headers={"Set-Cookie": "visit=7"}), "/find": "<p>x"}
    fetch(site_at(server.url, "/find", {"form": {"q": "{Author.name}"}, "form_page": "/"}, encoding="gbk"), "北京")
    posted = server.hits[-1]
    assert (posted.method, posted.fields("gbk"), posted.headers["Cookie"]) == (
        "POST",
        {"q": "北京", "token": "票"},
        "visit=7",
    )
    fetch(site_at(server.url, "/find?q={Author.name}", {"form_page": "/"}), "Ann")
    assert (server.hits[-1].method, server.hits[-1].fields()) == ("GET", {"q": "Ann", "token": "票"})


@pytest.mark.parametrize("password", ["open-sesame", "mistaken"])
def test_logging_in_is_tried_once(server, monkeypatch, password):
    monkeypatch.setenv("PASSWORD", password)
    form = "<form method=post action=/enter><input type=hidden name=t value=1><input type=password name=p></form>"
    welcome = Reply("<p>Welcome", headers={"Set-Cookie": "in=1"})
    server.routes = {
        "/login": form,
        "/enter": lambda hit: welcome if hit.fields() == {"t": "1", "p": "open-sesame"} else form,
        "/": lambda hit: f"<p>{hit.headers['Cookie']}",
    }
    site = site_at(server.url, login={"url": "/login", "form": {"p": "${PASSWORD}"}})
    for result in fetch_all((site, ""), (site, "")):
        assert "Logging in failed" in str(result) if password == "mistaken" else result.page.text == "<p>in=1"
    assert server.targets.count("/enter") == 1


def test_postbacks_never_send_a_stale_view_state(server):
    states, newest = count(), []

    def grid(hit):
        fields = hit.fields()
        if hit.method == "POST" and not fields["__VIEWSTATE"] == hit.headers["Cookie"][2:] == newest[-1]:
            return Reply(status=500)
        newest.append(str(next(states)))
        number = int(fields.get("__EVENTARGUMENT", 1))
        link = f"<a href=\"javascript:__doPostBack('grid','{number + 1}')\">下一页</a>" * (number < 3)
        html = f"<form method=post><input type=hidden name=__VIEWSTATE value={newest[-1]}>{fields['q']}{number}{link}"
        return Reply(html, headers={"Set-Cookie": f"s={newest[-1]}"})

    server.routes["/"] = grid
    site = site_at(server.url, "/?q={Author.name}", concurrency=4)
    assert [answer.page.text[-2:] for answer in fetch_all(*[(site, name) for name in "abc"])] == ["a3", "b3", "c3"]


def test_searches_kept_in_the_session_do_not_mix(server):
    server.routes = {
        "/find": lambda hit: Reply("<a href=/more>Next</a>", headers={"Set-Cookie": f"last={hit.fields()['q']}"}),
        "/more": lambda hit: f"<p>{hit.headers['Cookie']}",
    }
    site = site_at(server.url, "/find", {"form": {"q": "{Author.name}"}}, concurrency=4)
    assert [answer.page.text[-1] for answer in fetch_all(*[(site, name) for name in "abcd"])] == list("abcd")


def test_one_page_can_be_fetched_with_no_config(make_server):
    server = make_server({"/": moved(make_server({"/": "<p>here"}).url)})

    async def from_a_notebook():
        return fetch_page(server.url)

    assert fetch_page(server.url).text == asyncio.run(from_a_notebook()).text == "<p>here"
    with pytest.raises(PageError, match="/absent: The server answered 404"):
        fetch_page(f"{server.url}/absent")


def test_scripts_run_but_reach_only_the_sites_hosts(make_server, chromium, monkeypatch):
    monkeypatch.setenv("TOKEN", "open-sesame")
    other = make_server({"*": "x"})
    script = f"""
        fetch("{other.url}/beacon").catch(() => 0);
        new WebSocket("ws://{other.host}/socket");
        setTimeout(async () => document.body.append(await (await fetch("/rows" + location.search)).text()), 100)"""
    html = f"<meta charset=gbk><body>车次<img src={other.url}/i.png><script src=/app.js></script>"
    server = make_server(
        {
            "/": Reply(html.encode("gbk"), headers={"Content-Type": "text/html"}),
            "/app.js": Reply(script, headers={"Content-Type": "text/javascript"}),
            "/rows?q=good": Reply("北京", delay=0.7),
            "/rows?q=bad": Reply(status=503),
        }
    )
    site = site_at(server.url, "/?q={Author.name}", render=True, headers={"X-Key": "${TOKEN}"})
    good, bad = fetch_all((site, "good"), (site, "bad"))
    assert ("车次" in good.page.text, "北京" in good.page.text) == (True, True)
    assert isinstance(bad, FetchError) and bad.retry and "/rows?q=bad" in str(bad)
    assert (other.hits, server.targets.count("/app.js")) == ([], 1)
    assert {hit.headers["X-Key"] for hit in server.hits} == {"open-sesame"}
