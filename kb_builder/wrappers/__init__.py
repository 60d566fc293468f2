"""The wrapper language and its interpreter."""
