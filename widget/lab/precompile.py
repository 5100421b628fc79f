"""A script for Pyodide that compiles what every run of the lab imports, to /stage/out.

That saves most of the lab's start. library.py passes this file's text and does not import it,
since the modules that an import of this package brings would be compiled too.
"""

import importlib._bootstrap_external as bootstrap
import sys
from importlib import import_module
from pathlib import Path

ALWAYS_IMPORTED = (
    "ast",
    "contextlib",
    "dataclasses",
    "html",
    "importlib.abc",
    "json",
    "numpy._core._exceptions",
    "numpy.fft",
    "numpy.random",
    "string",
    "symtable",
    "traceback",
)


def main() -> None:
    for name in ALWAYS_IMPORTED:
        import_module(name)
    for module in list(sys.modules.values()):
        origin = getattr(getattr(module, "__spec__", None), "origin", None) or ""
        name = origin.partition(".zip/")[2] or origin.partition("/site-packages/")[2]
        if name.endswith(".py"):
            save_compiled(name, module.__loader__.get_data(origin))  # type: ignore[union-attr]


def save_compiled(name: str, source: bytes) -> None:
    """Write a module's .pyc. It keeps its docstrings, for a student who calls `help`."""
    code = compile(source, name, "exec", dont_inherit=True)
    file = Path("/stage/out", name + "c")
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(bootstrap._code_to_hash_pyc(code, bytes(8), checked=False))  # type: ignore[attr-defined]


if __name__ == "__main__":
    main()
