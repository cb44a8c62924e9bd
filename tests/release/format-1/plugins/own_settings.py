"""An operator's own settings module, begun as the manual says."""

from tabletop.settings import *  # noqa: F403
from tabletop.settings import STORAGES

STORAGES["default"] = {"BACKEND": "django.core.files.storage.FileSystemStorage"}
# The saved sessions must outlive the usual year.
SESSION_COOKIE_AGE = 100 * 365 * 24 * 60 * 60
