"""Running Python in Pyodide under Deno, with this project's code and libraries in reach."""

import tempfile
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZipFile

from . import deno
from .fetch import WHEELS, pyodide_files, wheel
from .stubs import stubbed

PACKAGES = ("dimred", "dimred_widget", "chardet", "markupsafe")


def package_sources(modules: Iterable[str] = ()) -> dict[str, bytes]:
    """The installed Python files, so that the page and the command line run the same code."""
    sources = {}
    for name in dict.fromkeys([*PACKAGES, *(module.partition(".")[0] for module in modules)]):
        spec = find_spec(name)
        assert spec is not None and spec.origin is not None
        origin = Path(spec.origin)
        if spec.submodule_search_locations is None:
            sources[origin.name] = origin.read_bytes()
            continue
        # chardet keeps its models in .bin files.
        for file in sorted([*origin.parent.rglob("*.py"), *origin.parent.rglob("*.bin")]):
            sources[f"{name}/{file.relative_to(origin.parent).as_posix()}"] = file.read_bytes()
    return sources


def write_files(root: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(data)


@contextmanager
def stage(modules: Iterable[str] = (), whole: bool = False) -> Iterator[Path]:
    """A folder that Pyodide sees as /stage. Unless `whole`, it is stubbed as the browser's is."""
    pyodide = pyodide_files()
    trimmed = (lambda name, source: source) if whole else stubbed
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve()
        write_files(root / "pyodide", pyodide)
        write_files(root, {"run.js": Path(__file__).with_name("run.js").read_bytes()})
        libraries = {
            n: trimmed(n, archive.read(n))
            for archive in map(wheel, WHEELS)
            for n in archive.namelist()
            if n.endswith((".py", ".so")) and "/tests/" not in n
        }
        write_files(root / "site-packages", libraries | package_sources(modules))
        with (
            ZipFile(root / "pyodide/python_stdlib.zip") as stock,
            ZipFile(root / "stdlib.zip", "w") as ours,
        ):
            for name in stock.namelist():
                ours.writestr(name, trimmed(name, stock.read(name)))
        yield root


def run(root: Path, code: str) -> str:
    """Run Python in a stage, and return what it prints."""
    rights = ["--no-config", "--no-prompt", "--allow-read=.", "--allow-write=."]
    return deno.run(root, "run Pyodide", "run", *rights, "run.js", code)
