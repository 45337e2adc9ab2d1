"""Serving the app with waitress."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from flask import Flask
from waitress.server import BaseWSGIServer, MultiSocketServer, create_server

from tutor.settings import Settings
from tutor.store.attempts import settle
from tutor.web.app import LARGEST_REQUEST
from tutor.web.context import now, store


def listen(
    app: Flask, settings: Settings, host: str, port: int
) -> BaseWSGIServer | MultiSocketServer:
    """Bind the port. Raises OSError if it cannot be had."""
    # A queue of a few requests is a class answering together, not a fault.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    proxy: dict[str, Any] = {}
    if settings.trusted_proxy:
        proxy = {
            "trusted_proxy": settings.trusted_proxy,
            "trusted_proxy_headers": "x-forwarded-for x-forwarded-proto x-forwarded-host",
        }
    return create_server(
        app,
        host=host,
        port=port,
        threads=8,
        connection_limit=1000,
        asyncore_use_poll=True,
        # Past the app's own limit, so that a file somewhat too big still gets a friendly page.
        max_request_body_size=20 * LARGEST_REQUEST,
        ident="cribbage-tutor",
        **proxy,
    )


def settling(app: Flask, seconds: float = 5) -> AbstractContextManager[None]:
    """Meanwhile, finish quiz attempts that run out with nobody at the browser."""
    return repeating(app, lambda: settle(store(), now()), seconds)


@contextmanager
def repeating(app: Flask, chore: Callable[[], None], seconds: float) -> Iterator[None]:
    """Meanwhile, do a chore every so often on a thread of its own."""
    stop = threading.Event()

    def keep_at_it() -> None:
        with app.app_context():
            while not stop.wait(seconds):
                try:
                    chore()
                except Exception:
                    app.logger.exception("Work in the background failed. Trying again soon.")

    thread = threading.Thread(target=keep_at_it, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
