"""Safe defaults for a laptop. docs/hosting.md lists the environment variables that change them."""

import os
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from tabletop.db.config import database
from tabletop.server import data_folder, environment

# Read when Pillow is imported. The system takes one large block back as soon as it is freed, whereas each
# thread would keep the default blocks of 16 MB for itself, and so as much as its largest picture.
os.environ.setdefault("PILLOW_BLOCK_SIZE", "1024m")
# Read when numpy is imported, which would start a spinning thread on each core for algebra that we never do.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS_DIR = PACKAGE_DIR / "_assets" if (PACKAGE_DIR / "_assets").is_dir() else PACKAGE_DIR.parent
DATA_DIR = data_folder.location()

DEBUG = environment.flag("ROUNDKEEPER_DEBUG")
SECRET_KEY_FILE = DATA_DIR / data_folder.SECRET_FILE
SECRET_KEY = os.environ.get("ROUNDKEEPER_SECRET_KEY") or data_folder.secret_key()

INSTALLED_APPS = [
    "tabletop.server",
    "tabletop.accounts",
    "tabletop.campaigns",
    "tabletop.journal",
    "tabletop.lobby",
    "tabletop.characters",
    "tabletop.chat",
    "tabletop.random_tables",
    "tabletop.clocks",
    "tabletop.handouts",
    "tabletop.maps",
    "equipment",
    "combat",
    "tabletop.effects",
    "tabletop.music",
    "tabletop.front",
    "tabletop.broadcast",
    "tabletop.lab",
    "tabletop.adventures",
    "tabletop.archive",
    "tabletop.api",
    *environment.plugin_apps(),
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "servestatic",
]

MIDDLEWARE = [
    "tabletop.server.requests.HttpsMiddleware",
    "tabletop.server.middleware.CompressPagesMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "tabletop.server.middleware.content_security_policy",
    "axes.middleware.AxesMiddleware",
    "tabletop.server.refusals.RefusalMiddleware",
    "tabletop.handouts.budget.for_each_request",
    "tabletop.db.snapshots.SnapshotMiddleware",
]

ROOT_URLCONF = "tabletop.urls"
ASGI_APPLICATION = "tabletop.asgi.application"

# With no loaders named, Django wraps these in its cached loader.
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.static",
                "tabletop.ui.faces",
                "tabletop.ui.tags",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [ASSETS_DIR / "templates" / "jinja2"],
        "OPTIONS": {"environment": "tabletop.ui.jinja.environment"},
    },
]
FORM_RENDERER = "tabletop.forms.rendering.Renderer"

LANGUAGE_CODE = "en"
USE_I18N = False
TIME_ZONE = "UTC"

# Storage

DATABASES = {"default": database(os.environ.get("DATABASE_URL", "").strip(), DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# How many campaigns each process keeps ready in memory, at about a megabyte each.
CACHED_CAMPAIGNS = environment.count("ROUNDKEEPER_CACHED_CAMPAIGNS", default=128)

BACKUPS_KEPT = environment.count("ROUNDKEEPER_BACKUPS", default=7)

# Pictures have no public URL: views check who is asking and read them through the storage API.
MEDIA_ROOT = DATA_DIR / "pictures"
STORAGES = {
    "default": {"BACKEND": "tabletop.server.storage.DiskStorage"},
    "staticfiles": {"BACKEND": "tabletop.server.static_files.VersionedStorage"},
}

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
# `serve` switches to a compressed copy in the data folder; anything else reads the files where they lie.
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_ALLOW_ALL_ORIGINS = False
SERVESTATIC_MAX_AGE = 0  # For addresses with no version in them. The others are cached for good.

# What apps add to the journal

# Every command ends with these, in this order.
JOURNAL_CONSEQUENCES = [
    "combat.consequences.bring_back_the_restored",
    "tabletop.maps.optics.follow_optics",
    "tabletop.maps.consequences.update_visibility",  # Early, since it decides whom a card may name.
    "combat.consequences.drop_the_deleted",  # It may change the turn, so it precedes all that follows one.
    "combat.consequences.settle_what_changed",
    "combat.riders.carry",
    "combat.consequences.end_scene_on_moving",
    "combat.consequences.follow_zones",
    "combat.consequences.see_off_the_dismissed",
    "tabletop.maps.sizes.follow_sizes",
    "tabletop.maps.optics.follow_optics_again",
    "tabletop.maps.consequences.follow_concealment",
    "combat.consequences.close_when_over",
    "combat.consequences.note_who_left",
    "tabletop.maps.consequences.start_afresh_each_turn",
    "tabletop.maps.consequences.note_former_watchers",
    "equipment.catalogue.stock",
    "equipment.consequences.hold_back_gear",
    "tabletop.effects.consequences.keep_to_the_limits",
    "tabletop.handouts.backlinks.follow_renames",
    "tabletop.api.tokens.end_with_the_seat",
    "tabletop.music.playback.follow",
    "tabletop.clocks.consequences.note_any",
]
JOURNAL_STAGING = "tabletop.archive.holding.hold"
JOURNAL_PANELS = [
    "tabletop.journal.log.pushed_cards",
    "tabletop.lobby.panels.heading",
    "tabletop.chat.panels.roster",
    "tabletop.clocks.panels.widget",
    "tabletop.handouts.panels.shown_now",
    "tabletop.maps.panels.patch",
    "tabletop.music.present.started",
    "combat.panels.roster",
    "combat.panels.whose_turn",
    "combat.panels.chase_track",
    "combat.panels.undo_buttons",
    "combat.panels.topics",
]
# What the search box finds and notes link to. An earlier kind has first claim on a name.
SEARCH_KINDS = [
    "tabletop.handouts.search.PAGES",
    "tabletop.characters.search.CHARACTERS",
    "equipment.search.ITEMS",
    "tabletop.maps.search.SCENES",
    "combat.search.ENCOUNTERS",
    "tabletop.random_tables.search.TABLES",
    "tabletop.effects.search.RULES",
    "tabletop.chat.search.LOG",
]
NOTE_BUTTONS = [
    "tabletop.chat.search.ROLL",
    "tabletop.random_tables.search.DRAW",
    "combat.search.CHECK",
    "combat.search.START",
    "combat.search.STAGE",
]
# By the word after the slash. Each runs inside the command that sends the line.
CHAT_COMMANDS = dict.fromkeys(("table", "gtable", "gmtable"), "tabletop.random_tables.actions.from_chat")
SOCKET_HANDLERS = {
    "map.move": "tabletop.maps.panels.move",
    "map.ping": "tabletop.maps.panels.ping",
    "presence": "tabletop.chat.panels.report",
}

# Live delivery

REDIS_URL = environment.redis_url()
CHANNEL_LAYERS: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "tabletop.transport.layers.LocalChannelLayer"}
}
# Presence keeps a key for each member online, and the default of 300 would forget most of a busy server.
CACHES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}
if REDIS_URL:
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [REDIS_URL], "prefix": "roundkeeper"},
    }
    CACHES = {
        "default": {
            "BACKEND": "django.core.cache.backends.redis.RedisCache",
            "LOCATION": REDIS_URL,
            "KEY_PREFIX": "roundkeeper",
            "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
        }
    }

# Limits

COMMANDS_IN_10_SECONDS = 600  # for each member: twice what a held arrow key sends
API_REQUESTS_IN_10_SECONDS = 300  # for each token
WEBSOCKET_MAX_FRAME_BYTES = 64 * 1024
UPLOAD_MAX_BYTES = 512 * 1024 * 1024  # a whole request; each kind of upload has its own, lower, limit
DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * 1024 * 1024  # a form's fields, not counting its files
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2000
DATA_UPLOAD_MAX_NUMBER_FILES = 20
CAMPAIGN_PICTURE_MEGABYTES = environment.count("ROUNDKEEPER_PICTURE_MB", default=4096)

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "tabletop.accounts.backends.PasswordBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "/signin/"
LOGIN_REDIRECT_URL = "/"
OPEN_SIGNUP = environment.flag("ROUNDKEEPER_OPEN_SIGNUP")
SESSION_ENGINE = "django.contrib.sessions.backends.db"
# A guest has nothing but this cookie, and campaigns pause for months.
SESSION_COOKIE_AGE = int(timedelta(days=365).total_seconds())

AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=10)
# By the pair, so that nobody can lock the GM out from elsewhere, nor one housemate another.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False
AXES_LOCKOUT_TEMPLATE = "accounts/throttled.html"

# Addresses and transport security

PUBLIC_URL = environment.public_url()
LAN_URL = ""  # `serve` fills it in when it listens beyond this computer
OTHER_LAN_URLS: list[str] = []
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *environment.words("ROUNDKEEPER_HOSTS")]
CSRF_TRUSTED_ORIGINS: list[str] = []
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname or "")
    CSRF_TRUSTED_ORIGINS.append(PUBLIC_URL)
if PUBLIC_URL.startswith("https://"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^health$"]
    SECURE_HSTS_SECONDS = int(timedelta(days=365).total_seconds())
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

WEBHOOK_HOSTS = environment.webhook_hosts()

CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'self'"
)
# The table's side panel frames the campaign's other pages.
X_FRAME_OPTIONS = "SAMEORIGIN"
SILENCED_SYSTEM_CHECKS = ["security.W019", "security.W001"]  # W001 does not know a subclass.

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {
            "class": "tabletop.server.logs.WithoutTokens",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "tabletop": {"level": "INFO"},
        "combat": {"level": "INFO"},
        "equipment": {"level": "INFO"},
    },
}
