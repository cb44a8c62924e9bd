"""The product's settings, with a data folder and a database that are private to one test run."""

import atexit
import gc
import os
import shutil
import tempfile
import uuid

gc.set_threshold(100_000)  # Here, since this is loaded before Django's apps and the tests.

_data = tempfile.mkdtemp(prefix="roundkeeper-test-")
atexit.register(shutil.rmtree, _data, ignore_errors=True)
os.environ["ROUNDKEEPER_DATA"] = _data
# Commands that a test starts run as a user's would.
os.environ["DJANGO_SETTINGS_MODULE"] = "tabletop.settings"
# Tests that want Redis start their own.
os.environ.pop("REDIS_URL", None)

from tabletop.settings import *  # noqa: E402, F403
from tabletop.settings import DATABASES  # noqa: E402

_default = DATABASES["default"]
if "sqlite" in _default["ENGINE"]:
    # A file, since a server thread and the test share it.
    _default["TEST"] = {"NAME": f"{_data}/test.sqlite3"}
    # Nothing here outlives the run. Tests of durability start real servers, which do wait for the disk.
    _default["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    # A server keeps these small, since each of its many threads has its own.
    _default["OPTIONS"]["init_command"] += "; PRAGMA cache_size=-16000; PRAGMA temp_store=MEMORY"
    _default["OPTIONS"]["cached_statements"] = 4000
else:
    _default["TEST"] = {"NAME": f"test_roundkeeper_{uuid.uuid4().hex[:12]}"}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# No test may post to Discord. Those that post at all allow their own stand-in.
WEBHOOK_HOSTS = ["hooks.invalid"]
