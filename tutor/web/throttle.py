"""Slowing down guesses at passwords and codes, without locking anyone out for long."""

import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Limit:
    """So many failures are free; after that, one more is allowed every so many seconds."""

    free: int
    seconds: float


# A browser's allowance comes back more slowly than an account's, so one child who keeps trying
# another's name runs out first and cannot keep that account shut. An address may be a whole school.
BROWSER = Limit(free=8, seconds=30)
ACCOUNT = Limit(free=20, seconds=10)
ADDRESS = Limit(free=600, seconds=0.5)

Key = tuple[Limit, str]


class Throttle:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        #: When each key's failures will all have been forgiven.
        self._clear_at: dict[Key, float] = {}

    def charge(self, keys: Sequence[Key], now: float) -> int:
        """Count a try against every key and return 0, or else return the seconds to wait."""
        with self._lock:
            self._clear_at = {key: at for key, at in self._clear_at.items() if at > now}
            after = {key: self._clear_at.get(key, now) + key[0].seconds for key in keys}
            wait = max(at - now - limit.free * limit.seconds for (limit, _), at in after.items())
            if wait > 0:
                return math.ceil(wait)
            self._clear_at |= after
            return 0

    def refund(self, keys: Sequence[Key]) -> None:
        """A try that succeeded costs nothing."""
        with self._lock:
            for key in self._clear_at.keys() & keys:
                self._clear_at[key] -= key[0].seconds
