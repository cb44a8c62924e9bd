"""Running a server: `serve`, the data folder, ASGI plumbing and the health route."""
