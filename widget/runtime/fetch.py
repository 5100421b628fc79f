"""Pyodide and the WebAssembly wheels: pinned, downloaded once, verified and cached."""

import io
import shutil
import tempfile
from pathlib import Path
from zipfile import ZipFile

from ..errors import BuildError
from . import cache, deno
from .download import download_error, download_wheel, verify

PYODIDE = "314.0.8"
PYODIDE_FILES = (
    "pyodide-lock.json",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "pyodide.mjs",
    "python_stdlib.zip",
)
WHEELS = {"numpy": "2.6.0", "python-calamine": "0.12.0"}
SHA256 = {  # Pyodide's is of its files, joined in order of name.
    "Pyodide": "9fb9f2a7964a10b45ce11c23488b84b88eab67e03d996949a45164e5322aeebb",
    "numpy": "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
    "python-calamine": "5ecb19e9637f41008c670023bf54615478f03dc78a356f096ed91fca21ddb603",
}
WASM_TAGS = ["--python-version", "3.14", "--platform", "pyemscripten_2026_0_wasm32"]


def pyodide_files() -> dict[str, bytes]:
    """Give Pyodide's files as its makers publish them."""
    return cache.entry(f"pyodide-files-{PYODIDE}", download_pyodide)


def download_pyodide(out: Path) -> None:
    """Have Deno fetch the npm package, and copy the files that we use from it."""
    deno.program()  # First, so that having no Deno is not reported as having no network
    announce("Pyodide", PYODIDE)
    with tempfile.TemporaryDirectory() as scratch:
        deno_dir = Path(scratch, "deno")
        arguments = ["cache", "--no-config", f"npm:pyodide@{PYODIDE}"]
        try:
            deno.run(Path(scratch), "fetch it", *arguments, deno_dir=deno_dir)
        except BuildError as error:
            raise download_error("Pyodide", str(error)) from None
        for name in PYODIDE_FILES:
            shutil.copy(next(deno_dir.rglob(f"pyodide/{PYODIDE}/{name}")), out)
    verify("Pyodide", out, SHA256["Pyodide"])


def wheel(name: str) -> ZipFile:
    """Open the WebAssembly wheel of one of the libraries in WHEELS."""
    version = WHEELS[name]

    def make(out: Path) -> None:
        announce(name, version)
        download_wheel(name, version, WASM_TAGS, out)
        verify(name, out, SHA256[name])

    (data,) = cache.entry(f"{name}-{version}", make).values()
    return ZipFile(io.BytesIO(data))


def announce(name: str, version: str) -> None:
    cache.progress(f"Downloading {name} {version} for the browser (once) ...")
