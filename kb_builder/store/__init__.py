"""The database: observations, and the entities derived from them."""
