"""The Chromium that every install is measured in. An older install's test helpers would find another."""

import shutil

NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, NAMES)), None)  # With None, Playwright starts its own.
