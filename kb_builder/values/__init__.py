"""Text as pages show it, read as typed values."""
