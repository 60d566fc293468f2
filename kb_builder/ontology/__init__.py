"""OWL in and out, the compiled schema and the lexicon."""
