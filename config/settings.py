"""Django settings. `docs/serving.md` lists the environment variables that change them."""

import os
from pathlib import Path

from django.utils.functional import lazy

from config.home import find_home, secret_key
from wiki.access.exposure import Exposure
from wiki.slugs import PageKind

TREE = Path(__file__).resolve().parent.parent
SOURCEFOLD_HOME = find_home()
SOURCEFOLD_DATABASE = SOURCEFOLD_HOME / "sourcefold.sqlite3"

DEBUG = False
# Lazy, so that commands which sign nothing, such as `prose`, write nothing.
SECRET_KEY = lazy(secret_key, str)(SOURCEFOLD_HOME)

SOURCEFOLD_EXPOSURE = Exposure(
    url=os.environ.get("SOURCEFOLD_URL", ""),
    public=os.environ.get("SOURCEFOLD_PUBLIC") == "1",
)
# The allowed hosts, secure cookies and HSTS all follow from the exposure, as they do in `serve`.
globals().update(SOURCEFOLD_EXPOSURE.settings())

DATA_UPLOAD_MAX_MEMORY_SIZE = 2_500_000
SOURCEFOLD_UPLOAD_BYTES = 32 * 2**30

LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"

INSTALLED_APPS = [
    "wiki",
    "search",
    "corpus",
    "wiki.admin.apps.CuratorAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "rest_framework",
    "rest_framework.authtoken",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "wiki.access.middleware.AccessMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "config.urls"
WSGI_APPLICATION = "config.wsgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TREE / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": SOURCEFOLD_DATABASE,
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that later needs the write lock fails without waiting.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            # In a large store one transaction of an ingest passes the default 1,000 pages, and a
            # checkpoint after every commit cost a third of the run (bench/ingest_scale.py).
            "init_command": "PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 32000",
        },
    },
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]

TIME_ZONE = "UTC"
USE_I18N = False

STATIC_URL = "/static/"
# Serving straight from the apps spares users `collectstatic`.
WHITENOISE_USE_FINDERS = True

REST_FRAMEWORK = {
    # AccessMiddleware has already decided who may ask, and no route changes anything.
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "wiki.api.errors.handle_error",
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Sourcefold",
    "DESCRIPTION": "Read, search and cite a wiki whose every sentence traces to its source bytes.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1/",
    "SERVE_INCLUDE_SCHEMA": False,
    "ENUM_NAME_OVERRIDES": {"PageKind": [kind.value for kind in PageKind]},
    "APPEND_COMPONENTS": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}},
    "SECURITY": [{"token": []}],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}

# With DEBUG off, Django would only mail a failed request's traceback.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"stderr": {"class": "logging.StreamHandler"}},
    "loggers": {
        "django.request": {"handlers": ["stderr"], "level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
    },
}
