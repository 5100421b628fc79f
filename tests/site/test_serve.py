"""Which pages may read what `serve` serves, and when it builds again."""

import threading
from base64 import b64encode
from contextlib import closing
from http.client import HTTPConnection

import pytest

from dimred_widget.site import watch
from dimred_widget.site.output import write_site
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


@pytest.fixture
def watcher(tmp_path):
    (tmp_path / "mine.md").write_text(
        "![A picture](a.svg) {{ compare(dataset='mine').train | length }} rows"
    )
    (tmp_path / "a.svg").write_text("one")
    (tmp_path / "mine.csv").write_text(table_of(8))
    (tmp_path / "course.toml").write_text(
        'format = 1\nlessons = []\n[[lesson]]\nfile = "mine.md"\n[datasets.mine]\nfile = "mine.csv"'
    )
    return watch.Watcher(tmp_path / "course.toml", tmp_path / "site")


def table_of(rows):
    return "a,b\n" + "".join(f"{i * i % 7}.5,{i * 3 % 11}.25\n" for i in range(rows))


def test_files_that_are_saved_during_a_build_are_built_next(watcher, tmp_path, monkeypatch):
    def save_and_write(out, files):
        monkeypatch.undo()
        (tmp_path / "a.svg").write_text("two")
        write_site(out, files)

    monkeypatch.setattr(watch, "write_site", save_and_write)
    watcher.start()
    page = tmp_path / "site/mine.html"
    assert b64encode(b"one").decode() in page.read_text("utf-8")
    watcher.rebuild_if_changed()
    assert b64encode(b"two").decode() in page.read_text("utf-8")

    (tmp_path / "mine.csv").write_text(table_of(40))
    watcher.rebuild_if_changed()
    assert "30 rows" in page.read_text("utf-8")

    monkeypatch.setattr(watch, "Site", None)  # With no change there is no build, which would fail.
    watcher.rebuild_if_changed()
    assert watcher.problem == ""
    for file in (tmp_path / "site").rglob("*.*"):
        assert b"_serve/" not in file.read_bytes()


def test_a_fault_of_the_program_does_not_end_the_watch(watcher, monkeypatch, capsys):
    monkeypatch.setattr(watch, "read_config", lambda _: {}["oops"])
    watcher.start()
    assert watcher.problem == watch.OWN_FAULT
    assert "KeyError" in capsys.readouterr().err


def test_serve_stops_if_there_is_no_course_to_watch(command, tmp_path):
    status, _, errors = command("serve", "--port=0", "--config", tmp_path / "none.toml")
    assert status == 2 and "none.toml" in errors
