from tabletop.journal import log  # noqa: F401 - registers the log's panel
