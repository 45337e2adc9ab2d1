"""The visitor's own calendar. Their browser names its time zone in a cookie."""

from datetime import date, datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from flask import request

from tutor.web.context import now

_zone_names = cache(available_timezones)


def local(moment: datetime) -> datetime:
    """Without the cookie, the server's zone is the best guess: it is usually in the same town."""
    name = request.cookies.get("zone")
    return moment.astimezone(ZoneInfo(name) if name and name in _zone_names() else None)


def today() -> date:
    return local(now()).date()
