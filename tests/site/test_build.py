import gzip
import re
import subprocess
import sys
from pathlib import Path

import pytest

from dimred_widget.errors import BuildError
from dimred_widget.runtime import cache, stage
from dimred_widget.site.output import write_site
from support import ROOT


def contents(folder):
    return {
        f.relative_to(folder).as_posix(): f.read_bytes() for f in folder.rglob("*") if f.is_file()
    }


@pytest.mark.slow
def test_a_build_is_reproducible_even_with_the_runtime_compiled_anew(
    site, command, tmp_path, monkeypatch
):
    (fresh := tmp_path / "cache").mkdir()
    for download in [*cache.folder().glob("*-[0-9]*.[0-9]*"), cache.folder() / "deno"]:
        (fresh / download.name).symlink_to(download)
    monkeypatch.setenv("DIMRED_CACHE", str(fresh))
    assert command("build", "--out", tmp_path / "again")[0] == 0
    again, first = contents(tmp_path / "again"), contents(site)
    assert again.keys() == first.keys()
    assert [name for name in first if again[name] != first[name]] == []


def test_names_suit_any_host(site):
    for name in contents(site):
        assert re.fullmatch(
            r"[a-z][\w-]*\.(html|js|json)|assets/[a-z][\w-]*-[0-9a-f]{12}\.(js|css|bin)", name
        )


@pytest.mark.parametrize("page", ["embed.html", "index.html"])
def test_the_first_picture_takes_at_most_60_kb(site, page):
    files = [site / page, *site.glob("assets/*.css")]
    assert sum(len(gzip.compress(f.read_bytes())) for f in files) <= 60_000


def test_single_files_stand_alone_within_11_mb(single):
    sizes = {name: len(data) for name, data in contents(single).items() if name.endswith(".html")}
    assert sizes.pop("lab.html") <= 18_000_000
    pages = ("index", "embed", "pca", "svd", "variants", "maps")
    assert sizes.keys() == {f"{name}.html" for name in pages}
    assert max(sizes.values()) <= 11_000_000
    assert "Mozilla Public License" in (single / "embed.html").read_text("utf-8")


def test_notices_cover_the_runtime_and_the_data(site):
    text = (site / "notices.html").read_text("utf-8")
    for part in (
        "Mozilla Public License",
        "NumPy Developers",
        "python-calamine",
        "removed",
        *("Meta Platforms", "Emscripten authors", "Rich Felker", "HACL* Contributors"),
        *("Daan Leijen", "Eric Wendelin", "creativecommons.org/licenses/by/4.0"),
        "Quinlan",
        "rin.contact",
    ):
        assert part in text
    assert "|release|" not in text


def test_the_lesson_shows_the_shipped_source_and_mathml(site):
    from html import unescape

    page = (site / "index.html").read_text("utf-8")
    assert "<mfrac>" in page
    assert "𝟏" in (site / "svd.html").read_text("utf-8")
    for module in ("pca", "layers", "network", "adam"):
        assert (ROOT / f"dimred/{module}.py").read_text("utf-8") in unescape(
            re.sub("<.*?>", "", page)
        )


def test_a_rebuild_replaces_only_its_own_files(tmp_path):
    write_site(tmp_path, {"index.html": b"1", "assets/a.js": b"1", "assets/edited.js": b"1"})
    (tmp_path / "assets/mine.js").write_bytes(b"mine")
    (tmp_path / "assets/edited.js").write_bytes(b"edited")
    write_site(tmp_path, {"index.html": b"2", "assets/b.js": b"2"})
    found = contents(tmp_path)
    del found["dimred-files.json"]
    assert found == {
        "index.html": b"2",
        "assets/b.js": b"2",
        "assets/mine.js": b"mine",
        "assets/edited.js": b"edited",
    }


@pytest.mark.parametrize("built_before", [False, True])
def test_someone_elses_page_stops_the_build(tmp_path, built_before):
    if built_before:
        write_site(tmp_path, {"index.html": b"1"})
    (tmp_path / "index.html").write_bytes(b"mine")
    before = contents(tmp_path)
    with pytest.raises(BuildError, match=r"index\.html is in the way"):
        write_site(tmp_path, {"assets/a.js": b"2", "index.html": b"2"})
    assert contents(tmp_path) == before


def test_a_full_disk_leaves_the_old_site_whole(tmp_path, monkeypatch):
    write_site(tmp_path, {"index.html": b"1", "assets/a.js": b"1"})
    before, write = contents(tmp_path), Path.write_bytes

    def fill_up(path, data):
        if path.name == "b.js":
            raise OSError("No space left on device")
        return write(path, data)

    monkeypatch.setattr(Path, "write_bytes", fill_up)
    with pytest.raises(OSError, match="No space"):
        write_site(tmp_path, {"index.html": b"2", "assets/b.js": b"2"})
    assert contents(tmp_path) == before


def test_a_damaged_cache_entry_is_made_again(tmp_path, monkeypatch):
    monkeypatch.setenv("DIMRED_CACHE", str(tmp_path))

    def make(out):
        (out / "a").write_bytes(b"whole")

    cache.entry("thing", make)
    (tmp_path / "thing/a").write_bytes(b"wh")
    assert cache.entry("thing", make) == {"a": b"whole"}


def test_a_file_managers_leavings_do_not_spoil_a_cache_entry(tmp_path, monkeypatch):
    monkeypatch.setenv("DIMRED_CACHE", str(tmp_path))
    cache.entry("thing", lambda out: (out / "a").write_bytes(b"whole"))
    for name in (".DS_Store", "._a", "Thumbs.db"):
        (tmp_path / "thing" / name).write_bytes(b"?")
    assert cache.entry("thing", None) == {"a": b"whole"}


def test_what_a_killed_build_left_is_swept_and_files_get_the_usual_rights(tmp_path):
    (tmp_path / "site/.dimred-k3j2h1g0").mkdir(parents=True)
    for out in (tmp_path / "site", tmp_path / "new"):
        write_site(out, {"assets/a.js": b"1"})
        assert sorted(file.name for file in out.iterdir()) == ["assets", "dimred-files.json"]
        assert out.stat().st_mode == (out / "assets").stat().st_mode


def test_workers_end_when_their_parent_is_killed():
    code = (
        "import os, time; from dimred_widget.workers import pool_of_workers\n"
        "pool = pool_of_workers(2); list(pool.map(abs, range(9))); os.kill(os.getpid(), 9)"
    )
    # A worker that lived on would hold the pipe open.
    assert (
        subprocess.run([sys.executable, "-c", code], stdout=subprocess.PIPE, timeout=30).returncode
        == -9
    )


def test_pyodide_runs_from_a_path_with_parentheses(tmp_path, monkeypatch):
    (odd := tmp_path / "My Files (x86), old").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(odd))
    with stage.stage() as root:
        assert (root.parent, stage.run(root, "print(6 * 7)")) == (odd, "42\n")


def test_a_page_with_nothing_to_hand_in_has_the_strings_that_its_scripts_name(site):
    scripts = ("main", "question", "core", "workbench")
    code = "".join((ROOT / f"static/js/lab/{name}.js").read_text("utf-8") for name in scripts)
    page = (site / "index.html").read_text("utf-8")
    keys = re.findall(r'"lab\.\w+"', code)
    assert len(keys) > 8 and [key for key in keys if key not in page] == []
