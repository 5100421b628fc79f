"""Which pages may read what `serve` serves."""

import threading
from contextlib import closing
from http.client import HTTPConnection

import pytest

from dimred_widget.site.serve import open_server


@pytest.mark.parametrize(
    ("origin", "may_read"),
    [
        ("http://localhost:4000", True),
        ("http://127.0.0.1:8001", True),
        ("https://localhost", True),
        ("http://[::1]:8888", True),
        ("https://example.org", False),
        ("http://localhost.example.org", False),
        ("http://127.0.0.1.example.org:80", False),
        ("null", False),
    ],
)
def test_only_pages_of_this_machine_may_read_the_site(origin, may_read, tmp_path):
    (tmp_path / "embed.html").write_text("A draft")
    with open_server(tmp_path, 0) as server:
        assert server.server_address[0] == "127.0.0.1"
        threading.Thread(target=server.handle_request, daemon=True).start()
        with closing(HTTPConnection(*server.server_address)) as connection:
            connection.request("GET", "/embed.html", headers={"Origin": origin})
            response = connection.getresponse()
            assert response.read() == b"A draft"
    assert response.headers["Access-Control-Allow-Origin"] == (origin if may_read else None)
    assert response.headers["Vary"] == "Origin"
