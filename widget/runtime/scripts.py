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
}


def scripts() -> dict[str, bytes]:
    sources = sorted((STATIC / "js").rglob("*.js"))
    key = cache.digest([Path(__file__).read_bytes(), *(file.read_bytes() for file in sources)])
    files = cache.entry(f"scripts-{key}", partial(bundle, ENTRIES))
    cache.forget_old("scripts-")
    return files


def notebook_script() -> bytes:
    """It is kept in static/ ready made, since a notebook may have no network to fetch a bundler."""
    with tempfile.TemporaryDirectory() as out:
        bundle({"notebook.js": "page/notebook.js"}, Path(out))
        return b"// Made by `make notebook`, from js/.\n" + Path(out, "notebook.js").read_bytes()


def bundle(entries: dict[str, str], out: Path) -> None:
    doing = "bundle the scripts (the first build needs a network)"
    with tempfile.TemporaryDirectory() as scratch:  # Away from any project's own configuration
        folder = shutil.copytree(STATIC / "js", Path(scratch, "js"))
        for name, source in entries.items():
            options = ["--no-config", "--platform=browser", "--minify", "--output", out / name]
            deno.run(folder, doing, "bundle", *options, source)


if __name__ == "__main__":
    (STATIC / "notebook.js").write_bytes(notebook_script())
