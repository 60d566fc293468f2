"""What an expert does to a base."""
