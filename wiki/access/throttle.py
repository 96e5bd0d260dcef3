"""An allowance of requests for each anonymous caller, kept in memory since reading never writes."""

import ipaddress
import threading
import time
from collections import OrderedDict
from collections.abc import Callable

REQUESTS_PER_MINUTE = 120
_PER_SECOND = REQUESTS_PER_MINUTE / 60
_CALLERS_REMEMBERED = 50_000


class Throttle:
    """A token bucket for each caller, which holds one minute's requests."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()
        self._lock = threading.Lock()

    def charge(self, address: str, cost: int) -> float:
        """Take `cost` from the caller's allowance, or return the seconds until it has that much."""
        caller, now = _caller(address), self._clock()
        with self._lock:
            left, then = self._buckets.pop(caller, (REQUESTS_PER_MINUTE, now))
            left = min(REQUESTS_PER_MINUTE, left + (now - then) * _PER_SECOND)
            self._buckets[caller] = (left - cost if left >= cost else left, now)
            if len(self._buckets) > _CALLERS_REMEMBERED:
                self._buckets.popitem(last=False)
        return max(0.0, (cost - left) / _PER_SECOND)


def _caller(address: str) -> str:
    """One IPv6 subscriber holds a whole /64, so its addresses count as one caller."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))
