"""A ladder's SQLite file: the schema, its migrations and all of the SQL."""
