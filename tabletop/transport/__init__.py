"""Where the server departs from the defaults of Channels, for speed. docs/performance.md has the figures."""
