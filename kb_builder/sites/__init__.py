"""Site configs, the requests that they describe, and polite HTTP."""
