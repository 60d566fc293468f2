"""Wrappers from repeated patterns and the ontology."""
