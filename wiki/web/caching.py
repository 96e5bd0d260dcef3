"""Rendered pages, kept in memory until anything in the store changes.

A page depends on much besides its own row: which links exist, what links to it, what is
quarantined. So nothing is tracked; SQLite is asked on each request whether anyone has written.
"""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from typing import Any, NamedTuple

from django.db import connection
from django.http import HttpRequest, HttpResponse, HttpResponseNotModified

from corpus.store.read_only import one_snapshot

View = Callable[..., HttpResponse]

_MOST_BYTES = 64 * 2**20


class Entry(NamedTuple):
    content: bytes
    etag: str


class Shelf:
    """The pages of one state of the store. The least recently read make room for new ones."""

    def __init__(self, most_bytes: int = _MOST_BYTES) -> None:
        self._entries: OrderedDict[str, Entry] = OrderedDict()
        self._room = most_bytes
        self._lock = threading.Lock()

    def get(self, address: str) -> Entry | None:
        with self._lock:
            if address in self._entries:
                self._entries.move_to_end(address)
            return self._entries.get(address)

    def put(self, address: str, entry: Entry) -> None:
        with self._lock:
            if address in self._entries:
                return
            self._entries[address] = entry
            self._room -= len(address) + len(entry.content)
            while self._room < 0:
                oldest, dropped = self._entries.popitem(last=False)
                self._room += len(oldest) + len(dropped.content)


class Cache:
    def __init__(self) -> None:
        self._shelf = Shelf()
        self._seen = threading.local()

    def current_shelf(self) -> Shelf:
        """Return a shelf that holds nothing older than the store.

        A change replaces the shelf and does not empty it, so a thread that is still rendering
        from older rows puts its page where nobody will look.
        """
        connection.ensure_connection()
        database = connection.connection
        # `data_version` counts the commits of other connections, `total_changes` this one's
        # writes. Both are private to a connection, so each thread compares with its own last.
        (version,) = database.execute("PRAGMA data_version").fetchone()
        state = (database, version, database.total_changes)
        if getattr(self._seen, "state", None) != state:
            self._seen.state = state
            self._shelf = Shelf()
        return self._shelf


_CACHE = Cache()


def cached(view: View) -> View:
    """Serve a view's HTML from memory. It must be the same for every reader."""

    @wraps(view)
    def cached_view(request: HttpRequest, **arguments: Any) -> HttpResponse:
        # An open transaction sees rows that may yet be rolled back.
        shelf = Shelf() if connection.in_atomic_block else _CACHE.current_shelf()
        address = f"{request.path}\0{request.META.get('QUERY_STRING', '')}"
        entry = shelf.get(address)
        if entry is None:
            # Begun after the shelf was chosen, so that the page is no older than its shelf.
            with one_snapshot():
                response = view(request, **arguments)
            if response.status_code != 200:
                return response
            entry = Entry(response.content, f'"{hashlib.sha256(response.content).hexdigest()}"')
            shelf.put(address, entry)
        return revalidated(request, entry)

    return cached_view


def revalidated(
    request: HttpRequest, entry: Entry, content_type: str | None = None
) -> HttpResponse:
    """Answer so that a browser keeps the content, but asks each time whether it still holds."""
    headers = {"ETag": entry.etag, "Cache-Control": "private, no-cache"}
    if entry.etag in request.META.get("HTTP_IF_NONE_MATCH", ""):
        return HttpResponseNotModified(headers=headers)
    return HttpResponse(entry.content, content_type, headers=headers)
