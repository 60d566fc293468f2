"""Wrappers from repeated patterns and the ontology. Nothing here does any I/O."""

from kb_builder.discovery.site import Discovery, discover, outgrown

__all__ = ["Discovery", "discover", "outgrown"]
