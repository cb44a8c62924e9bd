"""For a real server in a test that is not about a first start: `Server.migrated` chooses these."""

import os
import random
import zlib

import jinja2

from tabletop.rules import registry
from tabletop.settings import *  # noqa: F403
from tabletop.settings import PACKAGE_DIR, TEMPLATES
from tests.prepared import KEPT

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

# Compiling the templates is a sixth of a start. Jinja notices a changed template, but no other change.
_compiler = zlib.crc32(jinja2.__version__.encode() + (PACKAGE_DIR / "ui" / "jinja.py").read_bytes())
(_compiled := KEPT.with_name("templates")).mkdir(parents=True, exist_ok=True)
TEMPLATES[1]["OPTIONS"]["bytecode_cache"] = jinja2.FileSystemBytecodeCache(_compiled, f"{_compiler}-%s")

if game := os.environ.get("TEST_ONLY_GAME"):
    registry.rulesets = lambda: [registry.ruleset(game)]

if seed := os.environ.get("TEST_DICE_SEED"):
    random.SystemRandom.randint = random.Random(seed).randint
