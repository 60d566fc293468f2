"""The pages. Each module is one page or job, and only calls the workspace."""
