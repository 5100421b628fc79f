"""Pyodide and NumPy's WebAssembly wheel: pinned, fetched once, verified and cached."""

import hashlib
import io
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from zipfile import ZipFile

from . import cache
from .errors import BuildError

PYODIDE, NUMPY = "314.0.8", "2.6.0"
SHA256 = {
    "Pyodide": "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    "NumPy": "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
}
WASM_TAGS = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]


def node_program(name: str) -> str:
    if found := shutil.which(name):
        return found
    raise BuildError(
        f"This needs Node 20 or later, and `{name}` is not on PATH. Install Node.js and try again."
    )


def pyodide_files() -> dict[str, bytes]:
    def make(out: Path) -> None:
        command = [node_program("npm"), "pack", f"pyodide@{PYODIDE}", "--fetch-retries=0"]
        download("Pyodide", PYODIDE, [*command, "--loglevel=error"], out)

    (packed,) = cache.entry(f"pyodide-{PYODIDE}", make).values()
    with tarfile.open(fileobj=io.BytesIO(packed)) as archive:
        return {Path(m.name).name: f.read() for m in archive if (f := archive.extractfile(m))}


def numpy_wheel() -> ZipFile:
    def make(out: Path) -> None:
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        download("NumPy", NUMPY, [*command, "--retries=1", *WASM_TAGS, f"numpy=={NUMPY}"], out)

    (wheel,) = cache.entry(f"numpy-{NUMPY}", make).values()
    return ZipFile(io.BytesIO(wheel))


def download(name: str, version: str, command: list[str], out: Path) -> None:
    cache.progress(f"Downloading {name} {version} for the browser (about 6 MB, once) ...")
    done = subprocess.run(command, cwd=out, capture_output=True, text=True, check=False)
    if done.returncode:
        reason = next((line for line in done.stderr.splitlines() if "error" in line.lower()), "")
        raise BuildError(
            f"Could not download {name} {version} ({reason.strip()}). The first build needs "
            f"a network; or copy the folder {cache.folder()} from a machine that has built it."
        )
    (file,) = out.iterdir()
    if hashlib.sha256(file.read_bytes()).hexdigest() != SHA256[name]:
        raise BuildError(
            f"The download of {name} {version} has the wrong SHA-256, so it was discarded. "
            "Check your package mirror."
        )
