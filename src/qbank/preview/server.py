"""A server for one page, on this machine alone."""

import errno
import secrets
import sys
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from urllib.parse import urlsplit

from qbank.model.findings import QbankError

HOST = "127.0.0.1"
DEFAULT_PORT = 8700
_PORTS_TO_TRY = 20
_OWN_NAMES = (HOST, "localhost")
# Windows refuses a reserved port with EACCES.
_TAKEN = (errno.EADDRINUSE, errno.EACCES)
_LONGEST_POST = 2**16


@dataclass(frozen=True, kw_only=True)
class Request:
    name: str
    """What follows the page's own path. Empty for the page."""
    query: str
    posted: bytes | None


Respond = Callable[[Request], tuple[str, bytes] | None]
"""Gives a media type and the content, or None if there is no such thing."""


class Server(ThreadingTCPServer):
    daemon_threads = True
    # On Windows this would take over a port that is in use.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, respond: Respond, port: int, secret: bool) -> None:
        super().__init__((HOST, port), _Handler)
        self.respond = respond
        # Every user of this computer can reach the port, but can't guess the path.
        self.page_path = f"/{secrets.token_urlsafe(16)}/" if secret else "/"

    @property
    def url(self) -> str:
        return f"http://{HOST}:{self.server_address[1]}{self.page_path}"


def listen(respond: Respond, port: int | None, *, secret: bool) -> Server:
    """On `port`; without one, on the first free port from the default."""
    ports = [*range(DEFAULT_PORT, DEFAULT_PORT + _PORTS_TO_TRY), 0] if port is None else [port]
    for candidate in ports:
        try:
            return Server(respond, candidate, secret)
        except OSError as error:
            if error.errno not in _TAKEN:
                raise
    raise QbankError(
        f"port {port} is in use or reserved; choose another, or leave out --port to get a free one"
    )


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Server

    def handle(self) -> None:
        # A browser hangs up whenever it reloads.
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self) -> None:
        self._answer(None)

    def do_POST(self) -> None:
        length = self.headers.get("Content-Length", "")
        if not (length.isdecimal() and int(length) <= _LONGEST_POST):
            return self.send_error(HTTPStatus.BAD_REQUEST)
        posted = self.rfile.read(int(length))
        # A form on another site can post here, but its browser then names that site.
        own = f"http://{self.headers.get('Host')}"
        if self.headers.get("Origin", own) != own:
            return self.send_error(HTTPStatus.FORBIDDEN)
        return self._answer(posted)

    def _answer(self, posted: bytes | None) -> None:
        # Another site can point a name of its own at this address, and would then read the answers.
        if self.headers.get("Host", "").partition(":")[0].lower() not in _OWN_NAMES:
            return self.send_error(HTTPStatus.FORBIDDEN)
        address, root = urlsplit(self.path), self.server.page_path
        request = Request(name=address.path.removeprefix(root), query=address.query, posted=posted)
        if address.path.startswith(root) and (found := self.server.respond(request)):
            return self._send(*found)
        return self.send_error(HTTPStatus.NOT_FOUND)

    def _send(self, kind: str, content: bytes) -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("X-Frame-Options", "DENY")
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: object) -> None:
        """The page asks for news several times a second."""
