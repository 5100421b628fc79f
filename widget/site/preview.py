"""What `serve` adds to a site, so that an open page follows each build. See static/js/reload.js."""

import json
from collections.abc import Callable
from http import HTTPStatus
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urlsplit

from ..assets import STATIC
from ..draw.markup import tag
from ..runtime.cache import digest
from .serve import Handler

SCRIPT_PATH = "/_serve/reload.js"
STATUS_PATH = "/_serve/status"
NO_PAGE = b"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>No such page yet</title>
<link rel="icon" href="data:,">
</head>
<body>
<main style="margin-top: 52vh">
<p>This page has not been built. It will appear here once it is. <a href="/">Front page</a></p>
</main>
</body>
</html>
"""


class PreviewHandler(Handler):
    """Serves each page with the script that reloads it, and answers that script."""

    def __init__(self, *arguments: Any, problem: Callable[[], str], **keywords: Any) -> None:
        """`problem` gives the message of the last build if that failed, and otherwise ""."""
        self._problem = problem
        super().__init__(*arguments, **keywords)  # This handles the request, so it comes last.

    def do_GET(self) -> None:
        address = urlsplit(self.path)
        if address.path == SCRIPT_PATH:
            self._send((STATIC / "js" / "reload.js").read_bytes(), "text/javascript")
        elif address.path == STATUS_PATH:
            page = self._read_page(parse_qs(address.query).get("page", ["/"])[0])
            status = {"version": digest([page]), "problem": self._problem()}
            self._send(json.dumps(status).encode(), "application/json")
        elif address.path.endswith((".html", "/")):
            page = self._read_page(address.path)
            code = HTTPStatus.NOT_FOUND if page is NO_PAGE else HTTPStatus.OK
            self._send(with_script(page), "text/html; charset=utf-8", code)
        else:
            super().do_GET()

    def _read_page(self, path: str) -> bytes:
        """Return the built page at the path of an address, or one that stands in for it."""
        file = Path(self.translate_path(path))
        if path.endswith("/"):
            file /= "index.html"
        try:
            return file.read_bytes()
        except (OSError, ValueError):  # No such file, or no name that a file could have
            return NO_PAGE

    def _send(self, body: bytes, media_type: str, code: HTTPStatus = HTTPStatus.OK) -> None:
        self.send_response(code)
        self.send_header("Content-Type", media_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)


def with_script(page: bytes) -> bytes:
    """Add the script to a page. Assets are named by content, so the page's digest covers them."""
    script = tag(
        "script", "", src=SCRIPT_PATH, data_status=STATUS_PATH, data_version=digest([page])
    )
    before, end, after = page.rpartition(b"</body>")
    return before + script.encode() + end + after
