"""The one write path and the one read path: commands, undo, secrecy and live frames."""
