"""The folder that holds everything Sourcefold stores."""

import os
import secrets
import tempfile
from functools import cache
from pathlib import Path

import platformdirs


def find_home() -> Path:
    named = os.environ.get("SOURCEFOLD_HOME")
    return Path(named or platformdirs.user_data_dir("sourcefold", False)).expanduser().absolute()


@cache
def secret_key(home: Path) -> str:
    """Return the home folder's key, generating it on first use."""
    path = home / "secret-key"
    if not path.exists():
        home.mkdir(parents=True, exist_ok=True)
        # mkstemp makes the file private, and the rename keeps readers from seeing half a key.
        descriptor, draft = tempfile.mkstemp(dir=home)
        with os.fdopen(descriptor, "w", encoding="ascii") as file:
            file.write(secrets.token_urlsafe(48))
        Path(draft).replace(path)
    return path.read_text("ascii").strip()
