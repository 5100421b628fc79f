"""Pyodide and the WebAssembly wheels: pinned, fetched once, verified and cached."""

import hashlib
import io
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from zipfile import ZipFile

from ..errors import BuildError
from . import cache, deno

PYODIDE = "314.0.8"
PYODIDE_FILES = (
    "pyodide-lock.json",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide.mjs",
    "python_stdlib.zip",
)
WHEELS = {"numpy": "2.6.0", "python-calamine": "0.12.0"}
SHA256 = {  # Of the files, one after another
    "Pyodide": "9fb9f2a7964a10b45ce11c23488b84b88eab67e03d996949a45164e5322aeebb",
    "numpy": "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    "python-calamine": "5ecb19e9637f41008c670023bf54615478f03dc78a356f096ed91fca21ddb603",
}
WASM_TAGS = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]


def pyodide_files() -> dict[str, bytes]:
    def make(out: Path) -> None:
        announce("Pyodide", PYODIDE)
        with tempfile.TemporaryDirectory() as scratch:
            store = Path(scratch, "store")
            try:
                deno.run(
                    Path(scratch),
                    "fetch it",
                    "cache",
                    "--no-config",
                    f"npm:pyodide@{PYODIDE}",
                    store=store,
                )
            except BuildError as error:
                raise offline("Pyodide", str(error)) from None
            for name in PYODIDE_FILES:
                shutil.copy(next(store.rglob(f"pyodide/{PYODIDE}/{name}")), out)
        verify("Pyodide", out)

    return cache.entry(f"pyodide-files-{PYODIDE}", make)


def wheel(name: str) -> ZipFile:
    def make(out: Path) -> None:
        announce(name, WHEELS[name])
        command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        command += ["--retries=1", *WASM_TAGS, f"{name}=={WHEELS[name]}"]
        done = subprocess.run(command, cwd=out, capture_output=True, text=True, check=False)
        if done.returncode:
            raise offline(name, done.stderr)
        verify(name, out)

    (data,) = cache.entry(f"{name}-{WHEELS[name]}", make).values()
    return ZipFile(io.BytesIO(data))


def announce(name: str, version: str) -> None:
    cache.progress(f"Downloading {name} {version} for the browser (once) ...")


def offline(name: str, output: str) -> BuildError:
    reason = next((line for line in output.splitlines() if "error" in line.lower()), "")
    return BuildError(
        f"Could not download {name} ({reason.strip()[-300:]}). The first build needs a network; "
        f"or copy the folder {cache.folder()} from a machine that has built the site."
    )


def verify(name: str, out: Path) -> None:
    whole = b"".join(file.read_bytes() for file in sorted(out.iterdir()))
    if hashlib.sha256(whole).hexdigest() != SHA256[name]:
        raise BuildError(
            f"The download of {name} has the wrong SHA-256, so it was discarded. "
            "Check your package mirror."
        )
