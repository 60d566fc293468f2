"""The trip planner."""
