"""The loop: entities make requests, pages make entities."""
