"""From bytes to a simplified tree."""
