"""Reading the files that people save or type."""
