"""The game's data: rule citations, tables, the starter catalogue and the demo."""
