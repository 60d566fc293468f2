"""Sample sites on loopback, with generated data."""
