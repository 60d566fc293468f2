"""Wrappers from examples."""
