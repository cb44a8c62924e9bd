"""Chases: a track that is laid over a fight. A game gives only `Ruleset.chase_check`."""
