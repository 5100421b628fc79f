"""A server for trying a site on this machine."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from ..errors import BuildError

USUAL_PORT = 8000


class Handler(SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    extensions_map = {".js": "text/javascript"}  # noqa: RUF012  (Windows may say otherwise.)

    def end_headers(self) -> None:
        if "/assets/" not in self.path:  # A page may be rebuilt within the second that dates it.
            self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 64

    @property
    def address(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/"


def open_server(folder: Path, port: int | None) -> Server:
    """On loopback. With no port given, the usual one or else any that is free."""
    handler = partial(Handler, directory=folder)
    try:
        return Server(("127.0.0.1", USUAL_PORT if port is None else port), handler)
    except (OSError, OverflowError) as error:
        if port is None:
            return Server(("127.0.0.1", 0), handler)
        raise BuildError(f"Port {port} cannot be used ({error}). Choose another.") from None
