"""SQLite: the only package with SQL in it."""
