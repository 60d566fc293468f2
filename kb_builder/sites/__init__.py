"""Site configs and polite HTTP."""
