"""Serving the app with waitress."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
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


@contextmanager
def settling(app: Flask, seconds: float = 5) -> Iterator[None]:
    """Meanwhile, finish quiz attempts that run out with nobody at the browser."""
    stop = threading.Event()

    def keep_settling() -> None:
        with app.app_context():
            while not stop.wait(seconds):
                try:
                    settle(store(), now())
                except Exception:
                    app.logger.exception("Quiz attempts could not be settled. Trying again soon.")

    thread = threading.Thread(target=keep_settling, name="settling", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
