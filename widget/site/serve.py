"""A server for trying a site on this machine."""

import re
import sys
from collections.abc import Callable
from functools import partial
from http.client import HTTPMessage
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from ..errors import BuildError

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8000
ANY_FREE_PORT = 0
# The pages that may read the site, as <dimred-widget> must: those served from this machine.
# A draft can hold unreleased work and private data, so no site on the web may. Nor may the origin
# "null" of a page opened from disk, since any site can take that on in a sandboxed frame.
LOCAL_ORIGIN = re.compile(r"https?://(localhost|127\.0\.0\.1|\[::1\])(:[0-9]+)?")


class Handler(SimpleHTTPRequestHandler):
    """Serves a folder's files without logging, and lets a browser keep only the assets."""

    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    extensions_map = {".js": "text/javascript"}  # noqa: RUF012  (Windows may say otherwise.)
    # These stand in when a request is too malformed to have its own.
    path = ""
    headers = HTTPMessage()

    def end_headers(self) -> None:
        if "/assets/" not in self.path:  # A page may be rebuilt within the second that dates it.
            self.send_header("Cache-Control", "no-store")
        origin = self.headers.get("Origin", "")
        if LOCAL_ORIGIN.fullmatch(origin):
            self.send_header("Access-Control-Allow-Origin", origin)
        self.send_header("Vary", "Origin")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


class Server(ThreadingHTTPServer):
    """A server that takes only a port that is free."""

    request_queue_size = 64  # A page asks for more files at once than the usual 5.

    def server_bind(self) -> None:
        # Elsewhere, reuse only lets a restart have its port at once. On Windows, it would also
        # bind a port that another program is listening on.
        self.allow_reuse_address = sys.platform != "win32"
        super().server_bind()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # A page that reloads hangs up.
            super().handle_error(request, client_address)

    @property
    def address(self) -> str:
        return f"http://{LOOPBACK}:{self.server_port}/"


def open_server(
    folder: Path, port: int | None, make_handler: Callable[..., Handler] = Handler
) -> Server:
    """Open a server for this machine alone. With no port, it takes the usual or any free one."""
    handler = partial(make_handler, directory=folder)
    try:
        return Server((LOOPBACK, USUAL_PORT if port is None else port), handler)
    except (OSError, OverflowError) as error:
        if port is None:
            return Server((LOOPBACK, ANY_FREE_PORT), handler)
        raise BuildError(f"Port {port} cannot be used ({error}). Choose another.") from None
