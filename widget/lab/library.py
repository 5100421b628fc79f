"""The Python that students get: all of the standard library and NumPy, with nothing stubbed."""

from functools import lru_cache
from pathlib import Path
from zipfile import ZipFile

from ..runtime import cache, stage
from ..runtime.archives import QUICK, pack
from ..runtime.fetch import pyodide_files, wheel
from ..runtime.interpreter import interpreter_files, is_shared_extension

# What runs beside a student's code: the core, the harness, and what draws a check's plots
LAB_PACKAGES = ("dimred/", "markupsafe/", "dimred_widget/lab/runner/", "dimred_widget/draw/")
# These are shipped empty, since what the real ones import is not in the lab.
PARENT_PACKAGES = ("dimred_widget/__init__.py", "dimred_widget/lab/__init__.py")
# f2py stays, since `from numpy import *` imports it.
NUMPY_DEVELOPER_FILES = ("/tests/", "/_pyinstaller/", "/_examples/", "_tests.", "/_simd.")

FINDER = "dimred_widget/runtime/finder.py"
PRECOMPILE = "dimred_widget/lab/precompile.py"
# A change to one of these renews the library's cache entry.
MADE_BY = ("dimred_widget/runtime/fetch.py", "dimred_widget/lab/library.py", FINDER, PRECOMPILE)


@lru_cache(1)
def lab_files() -> dict[str, bytes]:
    """Give the lab's three packs: the libraries, NumPy's large extensions, and our own code."""
    sources = stage.package_sources()
    key = cache.digest(sources[name] for name in MADE_BY)
    library = cache.entry(f"library-{key}", make_library)
    cache.forget_old("library-")
    lab_code = {name: data for name, data in sources.items() if name.startswith(LAB_PACKAGES)}
    return library | {
        "numpy.bin": interpreter_files()["numpy.bin"],
        "lab.bin": pack(lab_code | dict.fromkeys(PARENT_PACKAGES, b""), QUICK),
    }


def make_library(out: Path) -> None:
    """Pack the standard library and NumPy: as source, except for what every run imports."""
    pyodide_files()  # So that any download is announced before the packing is
    cache.progress("Packing Python's library for the lab (about 10 s, once) ...")
    sources = stage.package_sources()
    with stage.stage(stubs=False) as root, ZipFile(root / "stdlib.zip") as standard:
        files = {name: standard.read(name) for name in standard.namelist()} | numpy_modules()
        stage.run(root, sources[PRECOMPILE].decode())
        for name, compiled in stage.read_files(root / "out").items():
            del files[name.removesuffix("c")]
            files[name] = compiled
    files["sitecustomize.py"] = sources[FINDER]
    (out / "library.bin").write_bytes(pack(files))


def numpy_modules() -> dict[str, bytes]:
    """Read the modules of NumPy that a student could use, and that are not in numpy.bin."""
    modules = {}
    with wheel("numpy") as numpy:
        for name in numpy.namelist():
            for_developers = any(part in name for part in NUMPY_DEVELOPER_FILES)
            if for_developers or is_shared_extension(name):
                continue
            if name.endswith((".py", ".so")):
                modules[name] = numpy.read(name)
    return modules
