"""Serving the app with waitress."""

import logging
from typing import Any

from flask import Flask
from waitress.server import BaseWSGIServer, MultiSocketServer, create_server

from tutor.settings import Settings
from tutor.web.app import LARGEST_REQUEST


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
