"""The WSGI server: waitress, which runs on every platform."""

import copy
import signal
import socket
import sys

from django.conf import settings
from django.core.servers.basehttp import get_internal_wsgi_application
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import create_server

from corpus.errors import SourcefoldError
from wiki.access.exposure import Exposure
from wiki.access.middleware import ADMIN

# Waitress spools a whole body to disk before Django sees it. Below this size Django refuses it
# with a message; above it waitress hangs up at once, except on the admin's uploads.
SPOOLED_BYTES = 64 * 2**20


class _Parser(HTTPRequestParser):
    path: str

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.command == "POST" and self.path.startswith(ADMIN):
            self.adj = copy.copy(self.adj)
            self.adj.max_request_body_size = settings.SOURCEFOLD_UPLOAD_BYTES


class _Channel(HTTPChannel):
    parser_class = _Parser


def bind(host: str, port: int) -> socket.socket:
    """Claim the address without answering yet, so that a busy port is told before a long ingest."""
    try:
        family, kind, _, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
        listener = socket.socket(family, kind)
        if sys.platform != "win32":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
    except OSError as error:
        raise SourcefoldError(
            f"Cannot serve on {host} port {port}: {error.strerror}. Try another --host or --port."
        ) from None
    return listener


class Server:
    """Accepts connections from its creation, and answers them once `run` is called."""

    def __init__(self, listener: socket.socket, exposure: Exposure, proxy: str) -> None:
        behind_proxy = {"trusted_proxy": proxy, "trusted_proxy_headers": {"x-forwarded-for"}}
        self._waitress = create_server(
            get_internal_wsgi_application(),
            sockets=[listener],
            ident="Sourcefold",
            url_scheme=exposure.scheme,
            max_request_body_size=SPOOLED_BYTES,
            **(behind_proxy if exposure.url else {}),  # type: ignore[arg-type]
        )
        self._waitress.channel_class = _Channel  # type: ignore[union-attr]

    def run(self) -> None:
        """Serve until Ctrl-C or SIGTERM."""
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        self._waitress.run()
