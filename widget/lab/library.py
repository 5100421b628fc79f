"""The Python that students get: all of the standard library and NumPy, with nothing stubbed."""

from functools import lru_cache
from pathlib import Path
from zipfile import ZipFile

from ..runtime import cache, stage
from ..runtime.fetch import pyodide_files, wheel
from ..runtime.packs import engine_files, is_shared, pack

OURS = ("dimred/", "markupsafe/", "dimred_widget/lab/runner/", "dimred_widget/draw/")
PARENTS = ("dimred_widget/__init__.py", "dimred_widget/lab/__init__.py")  # Shipped empty
FINDER = "dimred_widget/runtime/finder.py"
FOR_BUILDING = ("/tests/", "/f2py/", "/_pyinstaller/", "/_examples/", "_tests.", "/_simd.")
# What every run imports is compiled in advance, which saves most of the start.
COMPILE = """
import sys, numpy.random, json, traceback, importlib.abc, contextlib, dataclasses, html, string
import importlib._bootstrap_external as bootstrap, numpy._core._exceptions, pathlib
for module in list(sys.modules.values()):
    origin = getattr(getattr(module, "__spec__", None), "origin", None) or ""
    name = origin.partition(".zip/")[2] or origin.partition("/site-packages/")[2]
    if name.endswith(".py"):
        code = compile(module.__loader__.get_data(origin), name, "exec", dont_inherit=True)
        (file := pathlib.Path("/stage/out", name + "c")).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(bootstrap._code_to_hash_pyc(code, bytes(8), checked=False))
"""


@lru_cache(1)
def lab_files() -> dict[str, bytes]:
    sources = stage.package_sources()
    ours = {name: data for name, data in sources.items() if name.startswith(OURS)}
    recipe = [sources[f"dimred_widget/{name}.py"] for name in ("runtime/fetch", "lab/library")]
    recipe.append(sources[FINDER])
    library = cache.entry(f"library-{cache.digest(recipe)}", make_library)
    cache.forget_old("library-")
    return library | {
        "numpy.bin": engine_files()["numpy.bin"],
        "lab.bin": pack(ours | dict.fromkeys(PARENTS, b""), 6),
    }


def make_library(out: Path) -> None:
    pyodide_files()
    cache.progress("Packing Python's library for the lab (about 10 s, once) ...")
    with stage.stage(whole=True) as root, ZipFile(root / "stdlib.zip") as standard:
        stage.run(root, COMPILE)
        files = {name: standard.read(name) for name in standard.namelist()}
        with wheel("numpy") as numpy:
            wanted = (n for n in numpy.namelist() if n.endswith((".py", ".so")))
            files |= {
                n: numpy.read(n)
                for n in wanted
                if not any(f in n for f in FOR_BUILDING) and not is_shared(n)
            }
        for compiled in sorted((root / "out").rglob("*.pyc")):
            name = compiled.relative_to(root / "out").as_posix()
            del files[name.removesuffix("c")]
            files[name] = compiled.read_bytes()
    files["sitecustomize.py"] = stage.package_sources()[FINDER]
    (out / "library.bin").write_bytes(pack(files))
