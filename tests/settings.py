"""The real settings, with a home folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

os.environ["SOURCEFOLD_HOME"] = tempfile.mkdtemp(prefix="sourcefold-tests-")
atexit.register(shutil.rmtree, os.environ["SOURCEFOLD_HOME"], ignore_errors=True)

from config.settings import *  # noqa: E402, F403

WHITENOISE_AUTOREFRESH = True  # Spares every test client a scan of the static files.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
