"""Pyodide and the WebAssembly wheels: pinned, fetched once, verified and cached."""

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

PYODIDE = "314.0.8"
WHEELS = {"numpy": "2.6.0", "python-calamine": "0.12.0"}
SHA256 = {
    "Pyodide": "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb",
    "python-calamine": "5ecb19e9637f41008c670023bf54615478f03dc78a356f096ed91fca21ddb603",
    "numpy": "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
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


def wheel(name: str) -> ZipFile:
    version = WHEELS[name]

    def make(out: Path) -> None:
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        download(name, version, [*command, "--retries=1", *WASM_TAGS, f"{name}=={version}"], out)

    (data,) = cache.entry(f"{name}-{version}", make).values()
    return ZipFile(io.BytesIO(data))


def download(name: str, version: str, command: list[str], out: Path) -> None:
    cache.progress(f"Downloading {name} {version} for the browser (once) ...")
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
