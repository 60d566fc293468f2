import pytest

from kb_builder.errors import ConfigError
from kb_builder.sites.editing import save_settings
from kb_builder.sites.load import load_site
from tests.sites.library import schema

URL, QUERIES = "base_url: http://a.example", "queries: {all: {url: /书, extract: Book}}"


@pytest.mark.parametrize("when", ["6小时", "*/5 3,4 * * *", "@daily", "90", None])
@pytest.mark.parametrize(
    "text",
    [
        f"# mine\n{URL}\n{QUERIES}",
        f"\ufeff---\r\n  {URL} # mine\r\n  schedule: '1h'\r\n  {QUERIES}\r\n",
        f"{URL} # mine\n{QUERIES}\nschedule:",
        f"{URL} # mine\nschedule: >-\n  0 3\n  * * *\n{QUERIES}",
        f"# mine\n{{{URL}, {QUERIES}}}",
        f'# mine\n{{{URL}, "schedule": "1h", {QUERIES}}}',
    ],
)
def test_a_setting_changes_and_comments_and_line_ends_stay(tmp_path, text, when):
    path = tmp_path / "a.yaml"
    path.write_bytes(text.encode())
    save_settings(path, schema(), {"schedule": when})
    assert load_site(path, schema()).schedule == when
    assert b"# mine" in path.read_bytes()
    assert path.read_bytes().count(b"\r\n") == path.read_bytes().count(b"\n") * ("\r" in text)


def test_a_setting_that_other_keys_share_is_left_alone(tmp_path):
    path, text = tmp_path / "a.yaml", f"{URL}\n<<: {{schedule: 1h}}\n{QUERIES}"
    path.write_text(text, "utf-8")
    with pytest.raises(ConfigError, match="only an edit of the file"):
        save_settings(path, schema(), {"schedule": None})
    assert path.read_text("utf-8") == text
