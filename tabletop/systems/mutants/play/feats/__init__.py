"""The feats that are procedures. Those that only change a number are in content/feats.json."""
