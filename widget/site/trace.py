"""Runs inside Pyodide at build time: uses every feature, and compiles the modules that it took.

The modules go to /stage/out/PACK. Each pack holds what its feature needs beyond the packs that
the browser will have loaded by then.
"""

import importlib._bootstrap_external as bootstrap
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

STAGE = Path("/stage")


def main() -> None:
    packs: dict[str, dict[str, Any]] = {}

    @contextmanager
    def tracing(pack: str, forget: bool = False) -> Iterator[None]:
        before = set(sys.modules) if packs else set()  # The first pack has Python's start too.
        yield
        packs[pack] = {n: m for n, m in sys.modules.items() if n not in before}
        for name in packs[pack] if forget else ():
            del sys.modules[name]

    def use(figure: str, upload: Any = None, **state: str) -> None:
        session = Session(door.course, upload)
        *_, last = respond(figure, state, session)
        if "error" in last or last["result"]["problems"]:
            raise RuntimeError(last)

    with tracing("core"):
        from ..browser import Door
        from ..comparison.settings import PANELS
        from ..engine import respond
        from ..figure import Session, Upload

        door = Door(str(STAGE / "course.json"))
        everything = {
            "panels": ",".join(PANELS),
            "steps": "10",
            "url": "https://a/",
            "fresh": "yes",
        }
        for dataset in ("arc", *door.course.datasets):
            use("compare", dataset=dataset, layers="linear", errors="pca", **everything)
        for kind in ("svg", "csv", "json", "py"):
            use("compare", download=kind, steps="10")
        import numpy._core._exceptions  # noqa: F401  (NumPy imports it only to raise an error.)

    with tracing("svd", forget=True):
        from ..svd.figures import FIGURES

        for name in FIGURES:
            use(name)

    with tracing("reader"):
        from ..tables.options import ENCODINGS

        text = "größe;名;имя\n" + "".join(f"{i},5;{i * i};é\n" for i in range(9))
        for codec in ENCODINGS.values():
            use(
                "compare", Upload("a.csv", text.encode(codec, "replace")), steps="10", panels="data"
            )
        for codec in ("utf_8_sig", "utf_32_le", "utf_32_be", "utf_7", "ascii", "latin_1", "cp437"):
            __import__(f"encodings.{codec}")

    with tracing("workbook"):
        use("compare", Upload("a.ods", (STAGE / "sample.ods").read_bytes()), steps="10")
        import datetime  # noqa: F401  (calamine imports it for a cell that holds a date.)

    for pack, modules in packs.items():
        for module in modules.values():
            save(module, STAGE / "out" / pack)


def save(module: Any, out: Path) -> None:
    origin = getattr(getattr(module, "__spec__", None), "origin", None) or ""
    name = origin.partition(".zip/")[2] or origin.partition("/site-packages/")[2]
    if not name or name.startswith("dimred_widget/site/"):
        return  # It is built into the interpreter, or only serves this trace.
    data = module.__loader__.get_data(origin)
    if name.endswith(".py"):
        # Docstrings and asserts are dropped. Pyodide's own core reads its docstrings, though.
        level = 0 if name.startswith("_pyodide/") else 2
        code = compile(data, name, "exec", dont_inherit=True, optimize=level)
        name, data = name + "c", bootstrap._code_to_hash_pyc(code, bytes(8), checked=False)  # type: ignore[attr-defined]
    file = out / name
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(data)
