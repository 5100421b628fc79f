"""What the figures and the lab both download: Pyodide itself, and NumPy's large extensions."""

import json
from pathlib import Path

from . import cache, stage
from .archives import compress, pack
from .fetch import WHEELS, pyodide_files, wheel

MADE_BY = ("archives.py", "fetch.py", "interpreter.py")  # A change to one renews the cache entry.


def interpreter_files() -> dict[str, bytes]:
    """Give the interpreter's files and the wheels' licences, from the cache."""
    key = cache.digest(Path(__file__).with_name(name).read_bytes() for name in MADE_BY)
    files = cache.entry(f"interpreter-{key}", make_interpreter)
    cache.forget_old("interpreter-")
    return files


def is_shared_extension(name: str) -> bool:
    """Tell whether a file of NumPy's travels in numpy.bin, and so in no other pack."""
    return name.endswith(".so") and ("/_multiarray_umath." in name or "/_umath_linalg." in name)


def make_interpreter(out: Path) -> None:
    pyodide = pyodide_files()
    with wheel("numpy") as numpy:
        extensions = {
            name: numpy.read(name) for name in numpy.namelist() if is_shared_extension(name)
        }
    files = {
        "numpy.bin": pack(extensions),
        "loader.js": loader_script(pyodide),
        # The glue is Emscripten's JavaScript. A page whose policy bars blob: takes it plain.
        "plain-glue.js": pyodide["pyodide.asm.mjs"],
        "glue.bin": compress(pyodide["pyodide.asm.mjs"]),
        "wasm.bin": compress(pyodide["pyodide.asm.wasm"]),
        **{f"{name}.txt": licences(name) for name in WHEELS},
    }
    stage.write_files(out, files)


def loader_script(pyodide: dict[str, bytes]) -> bytes:
    """Give Pyodide's loader, with a lock file of no packages inside it to spare a request."""
    loader = pyodide["pyodide.mjs"].partition(b"//# sourceMappingURL")[0]
    lock = {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}}
    return loader + f"export const lock = {json.dumps(lock)};\n".encode()


def licences(library: str) -> bytes:
    """Gather the licence files in a library's wheel, and list what is compiled into it."""
    texts = []
    with wheel(library) as archive:
        for name in sorted(archive.namelist()):
            if "/licenses/" in name and not name.endswith("/"):
                title = name.partition("/licenses/")[2]
                texts.append(title.encode() + b"\n\n" + archive.read(name))
        for name in archive.namelist():
            if name.endswith(".cyclonedx.json"):
                texts.append(crate_list(archive.read(name)).encode())
    return b"\n\n".join(texts)


def crate_list(bill_of_materials: bytes) -> str:
    """Name each Rust crate in a CycloneDX file, with its licence."""
    lines = ["It is compiled with these Rust crates:"]
    for crate in json.loads(bill_of_materials)["components"]:
        lines.append(f"{crate['name']} {crate['version']}: {crate['licenses'][0]['expression']}")
    return "\n".join(lines)
