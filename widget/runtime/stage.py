"""Runs our own Python in Pyodide under Deno, at build time.

A stage is a temporary folder with Pyodide, the libraries and this project. Pyodide sees it as
/stage, and may read and write it. Students' code never runs in one: see lab/sandbox.py.
"""

import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZipFile

from . import deno
from .fetch import WHEELS, pyodide_files, wheel
from .stubs import DEFERRED, stubbed

PACKAGES = ("dimred", "dimred_widget", "chardet", "markupsafe")  # These need no WebAssembly wheel.


@contextmanager
def stage(modules: Iterable[str] = (), stubs: bool = True) -> Iterator[Path]:
    """Lay out a stage, with the packages of a course's own `modules`, and give its folder.

    With `stubs`, the libraries are trimmed as the figures' are.
    """
    pyodide = pyodide_files()
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve()
        write_files(root / "pyodide", pyodide)
        write_files(root, {"run.js": Path(__file__).with_name("run.js").read_bytes()})
        sources = package_sources(modules)
        if stubs:
            sources = {name: stubbed(name, data) for name, data in sources.items()}
        write_files(root / "site-packages", wheel_modules(stubs) | sources)
        copy_standard_library(root / "pyodide/python_stdlib.zip", root / "stdlib.zip", stubs)
        yield root


def run(root: Path, code: str) -> str:
    """Run Python in a stage, and return what it prints."""
    flags = ["--no-config", "--no-prompt", "--allow-read=.", "--allow-write=."]
    return deno.run(root, "run Pyodide", "run", *flags, "run.js", code)


def package_sources(modules: Iterable[str] = ()) -> dict[str, bytes]:
    """Read the installed Python files, so that the page and the command line run the same code."""
    sources = {}
    top_level_names = [module.partition(".")[0] for module in modules]
    for name in dict.fromkeys([*PACKAGES, *top_level_names]):
        spec = find_spec(name)
        assert spec is not None and spec.origin is not None
        origin = Path(spec.origin)
        if spec.submodule_search_locations is None:  # A single file, and no package
            sources[origin.name] = origin.read_bytes()
            continue
        # chardet keeps its models in .bin files.
        for file in sorted([*origin.parent.rglob("*.py"), *origin.parent.rglob("*.bin")]):
            sources[f"{name}/{file.relative_to(origin.parent).as_posix()}"] = file.read_bytes()
    return sources


def wheel_modules(stubs: bool) -> dict[str, bytes]:
    """Read the modules of the WebAssembly wheels, without their tests."""
    modules = {}
    for library in WHEELS:
        with wheel(library) as archive:
            for name in archive.namelist():
                if name.endswith((".py", ".so")) and "/tests/" not in name:
                    data = archive.read(name)
                    modules[name] = stubbed(name, data) if stubs else data
                    if stubs and name in DEFERRED:
                        modules[DEFERRED[name]] = data
    return modules


def copy_standard_library(source: Path, target: Path, stubs: bool) -> None:
    with ZipFile(source) as original, ZipFile(target, "w") as copy:
        for name in original.namelist():
            data = original.read(name)
            copy.writestr(name, stubbed(name, data) if stubs else data)


def write_files(root: Path, files: Mapping[str, bytes]) -> None:
    """Write files by their paths under `root`, and make the folders that they need."""
    for name, data in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(data)


def read_files(root: Path) -> dict[str, bytes]:
    """Read every file under `root`, in an order that is the same on every system."""
    names = sorted(file.relative_to(root).as_posix() for file in root.rglob("*") if file.is_file())
    return {name: (root / name).read_bytes() for name in names}
