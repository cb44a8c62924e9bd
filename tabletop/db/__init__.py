"""All that knows which database is in use."""
