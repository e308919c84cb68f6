"""The game in the browser: a FastAPI server, its SQLite store, and the page."""
