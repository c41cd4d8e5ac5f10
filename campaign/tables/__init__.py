"""The read tables: every game as rows for SQL, in a SQLite file that can always be rebuilt."""
