"""What the routes do, with no HTTP or SQL. The server and `browser.py` are its two hosts."""
