"""The service's socket."""

import errno
import ipaddress
import logging
import os
import socket
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError
from yarl import URL

from cartwise_backend.settings import Settings
from cartwise_models.errors import SetupError

STOP_PATIENCE_S = 3


def bind(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server((settings.host, settings.port), family=family, backlog=1024)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise SetupError(
                f"Port {settings.port} on {settings.host} is already in use. "
                "Stop the program that has it, or choose another with --port."
            ) from None
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such address"
        raise SetupError(f"Cannot listen on {settings.host}, port {settings.port}: {cause}.") from None


def is_loopback(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def tls_context(settings: Settings) -> ssl.SSLContext | None:
    if settings.tls_cert is None:
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(settings.tls_cert, settings.tls_key)
    except OSError as error:
        raise SetupError(f"--tls-cert and --tls-key are not a PEM certificate and its key: {error}") from None
    return context


def _is_our_fault(record: logging.LogRecord) -> bool:
    """aiohttp logs a client's fault with its address, and quotes its headers, where a token may stand."""
    return not (record.exc_info and isinstance(record.exc_info[1], HttpProcessingError | ConnectionError))


@asynccontextmanager
async def listening(
    app: web.Application, listener: socket.socket, tls: ssl.SSLContext | None
) -> AsyncIterator[str]:
    """Serve the app, and give its address as this machine reaches it."""
    # No access log, since addresses of clients are never kept, and no decompression, so no bombs.
    logging.getLogger("aiohttp.server").addFilter(_is_our_fault)
    runner = web.AppRunner(app, access_log=None, auto_decompress=False, shutdown_timeout=STOP_PATIENCE_S)
    await runner.setup()
    try:
        host, port, *_ = listener.getsockname()
        await web.SockSite(runner, listener, ssl_context=tls, backlog=1024).start()
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
        yield str(URL.build(scheme="https" if tls else "http", host=host, port=port))
    finally:
        await runner.cleanup()
