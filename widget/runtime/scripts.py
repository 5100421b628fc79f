"""The site's scripts, each bundled into one file by Deno."""

import shutil
import tempfile
from functools import partial
from pathlib import Path

from ..assets import STATIC
from . import cache, deno

ENTRIES = {
    "page.js": "page/main.js",
    "element.js": "page/element.js",
    "worker.js": "backend/worker.js",
    "work.js": "lab/main.js",
    "lab-worker.js": "lab/worker.js",
}


def scripts() -> dict[str, bytes]:
    return cached("scripts", "js", ENTRIES)


def editor_script() -> dict[str, bytes]:
    """With CodeMirror, which Deno fetches and holds to the lock file."""
    return cached("editor", "editor", {"editor.js": "editor.js"})


def grader_script() -> dict[str, bytes]:
    return cached("grader", "js", {"grader.js": "lab/grader.js"})


def cached(kind: str, folder: str, entries: dict[str, str]) -> dict[str, bytes]:
    sources = [Path(__file__), *sorted((STATIC / folder).rglob("*.*"))]
    key = cache.digest(file.read_bytes() for file in sources)
    files = cache.entry(f"{kind}-{key}", partial(bundle, entries, within=folder))
    cache.forget_old(f"{kind}-")
    return files


def notebook_script() -> bytes:
    """It is kept in static/ ready made, since a notebook may have no network to fetch a bundler."""
    with tempfile.TemporaryDirectory() as out:
        bundle({"notebook.js": "page/notebook.js"}, Path(out))
        return b"// Made by `make notebook`, from js/.\n" + Path(out, "notebook.js").read_bytes()


def bundle(entries: dict[str, str], out: Path, within: str = "js") -> None:
    doing = "bundle the scripts (the first build needs a network)"
    with tempfile.TemporaryDirectory() as scratch:  # Away from any project's own configuration
        folder = shutil.copytree(STATIC / within, Path(scratch, within))
        pinned = ["--config=deno.json", "--frozen"] if within == "editor" else ["--no-config"]
        for name, source in entries.items():
            options = [*pinned, "--platform=browser", "--minify", "--output", out / name]
            deno.run(folder, doing, "bundle", *options, source)


if __name__ == "__main__":
    (STATIC / "notebook.js").write_bytes(notebook_script())
