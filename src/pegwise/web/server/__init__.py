"""The host of `pegwise serve`: HTTP, SQLite, and processes for the engine."""
