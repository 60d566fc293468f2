"""Changing settings in a site config's text, and leaving the rest as its author wrote it."""

import re
from collections.abc import Mapping
from pathlib import Path

import yaml

from kb_builder.errors import ConfigError
from kb_builder.files.saving import replace_file
from kb_builder.files.text import read_bytes, unicode_text
from kb_builder.ontology.schema import Schema
from kb_builder.sites.load import parse_site


def save_settings(path: Path, schema: Schema, settings: Mapping[str, str | None]) -> None:
    """Set top-level keys, or for None remove them. Nothing is written if one is wrong, or another would change."""
    text = unicode_text(read_bytes(path), path, ConfigError)
    before = parse_site(text, path, schema)
    for key, value in settings.items():
        text = _with_setting(text, key, value)
    after = parse_site(text, path, schema)
    is_left = any(getattr(after, key) for key, value in settings.items() if not value)
    if is_left or after.model_copy(update={key: getattr(before, key) for key in settings}) != before:
        raise ConfigError("This config is written in a way that only an edit of the file can change.", path)
    replace_file(path, text.encode())


def _with_setting(text: str, key: str, value: str | None) -> str:
    root = yaml.compose(text, yaml.BaseLoader)
    assert isinstance(root, yaml.MappingNode)  # It has been parsed as a site config.
    pairs = {name.value: (name, node) for name, node in root.value}
    newline = "\r\n" if "\r\n" in text else "\n"
    written = yaml.safe_dump([value], default_flow_style=root.flow_style, allow_unicode=True, width=10**6).strip()
    entry = f"{key}: {written[1:-1] if root.flow_style else written[2:]}"
    if key not in pairs:
        at = (pairs["queries"] if "queries" in pairs else root.value[0])[0].start_mark
        gap = ", " if root.flow_style else newline + " " * at.column
        return text[: at.index] + entry + gap + text[at.index :] if value else text
    name, node = pairs[key]
    start, end = name.start_mark.index, len(text[: node.end_mark.index].rstrip())
    if value:
        return text[:start] + entry + text[end:]
    return text[:start] + re.sub(r"^\s*," if root.flow_style else r"^.*\n? *", "", text[end:])
