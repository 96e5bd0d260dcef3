"""How the wiki is reached, and the Django settings that follow from that."""

import ipaddress
import secrets
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from corpus.errors import SourcefoldError

LOOPBACK_NAMES = [".localhost", "127.0.0.1", "[::1]"]
ONE_YEAR = 365 * 24 * 60 * 60


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


@dataclass(frozen=True)
class Exposure:
    host: str = "127.0.0.1"
    """The address that the server is bound to."""
    url: str = ""
    """The address of a proxy in front."""
    public: bool = False
    read_only: bool = False

    def __post_init__(self) -> None:
        if self.url and not _is_origin(self.url):
            raise SourcefoldError(
                f"{self.url!r} is not the root of a site, such as https://wiki.example.org."
            )

    @property
    def is_local(self) -> bool:
        return is_loopback(self.host) and not self.url

    @property
    def needs_account(self) -> bool:
        return not (self.is_local or self.public)

    @property
    def scheme(self) -> str:
        return urlsplit(self.url).scheme or "http"

    @property
    def proxy_host(self) -> str:
        return urlsplit(self.url).netloc

    @property
    def host_in_url(self) -> str:
        return f"[{self.host}]" if ":" in self.host else self.host

    def settings(self) -> dict[str, Any]:
        secure = self.scheme == "https"
        values = {
            "SOURCEFOLD_EXPOSURE": self,
            "ALLOWED_HOSTS": self._allowed_hosts(),
            "CSRF_TRUSTED_ORIGINS": [self.url.rstrip("/")] if self.url else [],
            "CSRF_COOKIE_SECURE": secure,
            "SESSION_COOKIE_SECURE": secure,
            "SECURE_SSL_REDIRECT": secure,
            "SECURE_HSTS_SECONDS": ONE_YEAR if secure else 0,
            "SECURE_HSTS_INCLUDE_SUBDOMAINS": secure,
            "SECURE_HSTS_PRELOAD": secure,
        }
        if self.read_only:
            # Nobody logs in to a replica, and its folder may have no room for a key.
            values["SECRET_KEY"] = secrets.token_urlsafe(48)
        return values

    def _allowed_hosts(self) -> list[str]:
        own = [*LOOPBACK_NAMES, self.host_in_url]
        if self.url:
            name = urlsplit(self.url).hostname or ""
            return [*own, f"[{name}]" if ":" in name else name]
        # On loopback, refusing other names stops a web page from reading the wiki by DNS rebinding.
        return own if self.is_local else ["*"]


def _is_origin(url: str) -> bool:
    try:
        parts = urlsplit(url)
    except ValueError:
        return False
    beyond_root = parts.path.strip("/") or parts.query or parts.fragment or parts.username
    return parts.scheme in ("http", "https") and bool(parts.hostname) and not beyond_root
