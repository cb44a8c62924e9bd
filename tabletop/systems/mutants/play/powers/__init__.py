"""What powers do in play: a module for each procedure, listed in `registry`."""
