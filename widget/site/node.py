"""Running Python in Pyodide under Node, with this project's code and libraries in reach."""

import os
import subprocess
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from zipfile import ZipFile

from .errors import BuildError
from .fetch import WHEELS, node_program, pyodide_files, wheel
from .hollow import hollowed

PACKAGES = ("dimred", "dimred_widget", "charset_normalizer")


def package_sources() -> dict[str, bytes]:
    """The installed Python files, so that the page and the command line run the same code."""
    sources = {}
    for name in PACKAGES:
        spec = find_spec(name)
        assert spec is not None and spec.origin is not None
        root = Path(spec.origin).parent
        for file in sorted(root.rglob("*.py")):
            sources[f"{name}/{file.relative_to(root).as_posix()}"] = file.read_bytes()
    return sources


def write_files(root: Path, files: Mapping[str, bytes]) -> None:
    for name, data in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(data)


@contextmanager
def stage() -> Iterator[Path]:
    """A folder that Pyodide sees as /stage. It has the same modules hollowed as the browser's."""
    node_program("node")
    pyodide = pyodide_files()
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch)
        write_files(root / "pyodide", pyodide)
        libraries = {
            n: hollowed(n, archive.read(n))
            for archive in map(wheel, WHEELS)
            for n in archive.namelist()
            if n.endswith((".py", ".so")) and "/tests/" not in n
        }
        write_files(root / "site-packages", libraries | package_sources())
        with (
            ZipFile(root / "pyodide/python_stdlib.zip") as stock,
            ZipFile(root / "stdlib.zip", "w") as ours,
        ):
            for name in stock.namelist():
                ours.writestr(name, hollowed(name, stock.read(name)))
        yield root


def run(root: Path, code: str) -> str:
    """Run Python in a stage, and return what it prints."""
    command = [node_program("node"), str(Path(__file__).with_name("run.mjs")), str(root), code]
    env = {k: v for k, v in os.environ.items() if k != "NODE_OPTIONS"}
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=env, check=False)
    if done.returncode:
        raise BuildError(
            f"Pyodide failed under Node (it needs Node 20 or later): {done.stderr.strip()[-1500:]}"
        )
    return done.stdout
