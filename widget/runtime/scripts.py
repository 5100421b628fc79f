"""The site's scripts, each bundled into one file by Deno."""

import shutil
import tempfile
from functools import partial
from pathlib import Path

from ..assets import STATIC
from . import cache, deno

ENTRY_POINTS = {  # Each bundle's name, and its source in static/js/
    "page.js": "page/main.js",
    "element.js": "page/element.js",
    "worker.js": "backend/worker.js",
    "work.js": "lab/main.js",
    "lab-worker.js": "lab/worker.js",
}


def scripts() -> dict[str, bytes]:
    """Give the bundles that every site has."""
    return cached_bundles("scripts", "js", ENTRY_POINTS)


def editor_script() -> dict[str, bytes]:
    """Give the lab's editor, with the CodeMirror that its lock file pins."""
    return cached_bundles("editor", "editor", {"editor.js": "editor.js"})


def grader_script() -> dict[str, bytes]:
    """Give the scripts that run students' code under Deno."""
    names = ("grader.js", "grader-worker.js", "grader-setup.js")
    return cached_bundles("grader", "js", {name: f"lab/{name}" for name in names})


def notebook_script() -> bytes:
    """Bundle static/notebook.js, which is committed, since a notebook may have no Deno."""
    with tempfile.TemporaryDirectory() as out:
        bundle("js", {"notebook.js": "page/notebook.js"}, Path(out))
        return b"// Made by `make notebook`, from js/.\n" + Path(out, "notebook.js").read_bytes()


def cached_bundles(kind: str, folder: str, entry_points: dict[str, str]) -> dict[str, bytes]:
    """Give bundles from the cache. They are made anew when any file in their folder changes."""
    sources = [Path(__file__), *sorted((STATIC / folder).rglob("*.*"))]
    key = cache.digest(file.read_bytes() for file in sources)
    files = cache.entry(f"{kind}-{key}", partial(bundle, folder, entry_points))
    cache.forget_old(f"{kind}-")
    return files


def bundle(folder: str, entry_points: dict[str, str], out: Path) -> None:
    """Write to `out` a minified bundle for each entry point in a folder of static/."""
    purpose = "bundle the scripts (the first build needs a network)"
    config = ["--config=deno.json", "--frozen"] if folder == "editor" else ["--no-config"]
    with tempfile.TemporaryDirectory() as scratch:  # Away from any project's own configuration
        copy = shutil.copytree(STATIC / folder, Path(scratch, folder))
        for name, source in entry_points.items():
            options = [*config, "--platform=browser", "--minify", "--output", out / name]
            deno.run(copy, purpose, "bundle", *options, source)


if __name__ == "__main__":
    (STATIC / "notebook.js").write_bytes(notebook_script())
