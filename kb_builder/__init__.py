"""Grow a knowledge base from websites, given an ontology and one seed."""
