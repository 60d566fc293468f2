"""Carrying a rename into the files that use the name: site configs, wrappers and saved queries."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import yaml

from kb_builder.ontology.schema import Schema
from kb_builder.ontology.vocabulary import local_name
from kb_builder.query.tokens import declared_prefixes, tokens


@dataclass(frozen=True)
class Renaming:
    schema: Schema
    """As it was before."""
    iris: Mapping[str, str]

    def pairs(self) -> list[tuple[str, str]]:
        return [(local_name(old), local_name(new)) for old, new in self.iris.items()]

    def in_sparql(self, text: str) -> str:
        prefixes = {**self.schema.prefixes, **declared_prefixes(text)}
        for token in reversed(list(tokens(text))):
            prefix, colon, name = token[0].partition(":")
            is_name = token.lastgroup == "word" and colon and prefix in prefixes
            if new := self.iris.get(
                prefixes[prefix] + name if is_name else token[0][1:-1] * (token.lastgroup == "iri")
            ):
                short = is_name and new == prefixes[prefix] + local_name(new)
                text = (
                    text[: token.start()]
                    + (f"{prefix}:{local_name(new)}" if short else f"<{new}>")
                    + text[token.end() :]
                )
        return text

    def in_yaml(self, text: str) -> str:
        """For a site config or a wrapper that is known to be valid. All but the names stays as it was typed."""
        scalars = {
            node.start_mark.index: (node, role, owners) for node, role, owners in _scalars(yaml.compose(text), "", [])
        }
        for start, (node, role, owners) in sorted(scalars.items(), reverse=True):
            end = node.end_mark.index
            text = text[:start] + self._in_scalar(text[start:end], node.value, role, owners) + text[end:]
        return text

    def _in_scalar(self, typed: str, value: str, role: str, owners: list[str]) -> str:
        if role == "sparql":
            quote = typed[0] if typed[0] in "\"'" else ""
            return quote + self.in_sparql(typed.removeprefix(quote).removesuffix(quote)) + quote
        if role in ("extract", "class"):
            return typed.replace(value, self._class(value))
        if role in ("set key", "labels value", "fields key", "required") and value:
            return typed.replace(value, self._dotted(value) if "." in value else self._property(owners, value))
        return re.sub(r"(?<!\$)(\{\s*(?:[\w-]+:)?)([\w-]+\.[\w.-]+)", lambda m: m[1] + self._dotted(m[2]), typed)

    def _dotted(self, written: str) -> str:
        class_name, _, name = written.partition(".")
        return f"{self._class(class_name)}.{self._property([class_name], name)}"

    def _class(self, name: str) -> str:
        found = self.schema.classes.get(name)
        return local_name(self.iris[found.iri]) if found and found.iri in self.iris else name

    def _property(self, owners: list[str], name: str) -> str:
        held = [self.schema.classes[owner].properties.get(name) for owner in owners if owner in self.schema.classes]
        return next((local_name(self.iris[one.iri]) for one in held if one and one.iri in self.iris), name)


def _scalars(node: yaml.Node | None, role: str, owners: list[str]) -> Iterator[tuple[yaml.ScalarNode, str, list[str]]]:
    """Each scalar, with the key that it stands under and the classes that its query or rule reads."""
    if isinstance(node, yaml.ScalarNode):
        yield node, role, owners
    elif isinstance(node, yaml.SequenceNode):
        for item in node.value:
            yield from _scalars(item, role, owners)
    elif node is not None:
        is_free = role in ("set", "labels", "fields", "form", "queries")  # its keys are the user's own words
        named = [value for key, value in node.value if key.value in ("extract", "class") and not is_free]
        owners = [one.value for value in named for one, _, _ in _scalars(value, "", [])] or owners
        for key, value in node.value:
            yield from _scalars(key, f"{role} key", owners)
            yield from _scalars(value, f"{role} value" if is_free else str(key.value), owners)
