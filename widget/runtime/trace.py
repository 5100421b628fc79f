"""Runs inside Pyodide at build time: uses every feature, and compiles the modules that it took.

The modules go to /stage/out/PACK. Each pack holds what its feature needs beyond the core.
"""

import importlib._bootstrap_external as bootstrap
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

STAGE = "/stage"


def main() -> None:
    packs: dict[str, dict[str, Any]] = {}

    @contextmanager
    def tracing(pack: str, forget: bool = False) -> Iterator[None]:
        before = set(sys.modules) if packs else set()  # The first pack has Python's start too.
        yield
        packs[pack] = {n: m for n, m in sys.modules.items() if n not in before}
        for name in packs[pack] if forget else ():
            del sys.modules[name]

    def use(figure: str, state: dict[str, str], upload: Any = None, action: Any = None) -> None:
        *_, last = respond(figure, state, Context(course, upload), action=action)
        if last["type"] == "refusal" or (last["type"] == "result" and last["drawing"]["problems"]):
            raise RuntimeError(last)

    def use_lesson(pack: str) -> None:
        for name in (name for name in course.figure_modules if course.packs[name] == pack):
            figure = find_figure(course, name)
            for state in figure.samples:
                use(name, state)
                for action, (_, samples) in figure.actions.items():
                    for values in samples:
                        use(name, state, action=(action, values))

    with tracing("core"):
        import importlib.machinery  # For finder.py

        import numpy._core._exceptions  # noqa: F401  (NumPy imports it only to raise an error.)

        from ..browser import start_scheduler
        from ..engine.figure import Context, Upload
        from ..engine.registry import find_figure
        from ..engine.respond import respond

        course = start_scheduler(f"{STAGE}/course.json").course
        use_lesson("core")

    for pack in dict.fromkeys(course.packs[name] for name in course.figure_modules):
        if pack != "core":
            with tracing(pack, forget=True):
                use_lesson(pack)

    quickly = {"steps": "10", "panels": "data"}
    with tracing("reader"):
        from pathlib import Path

        from ..tables.options import ENCODINGS

        text = "größe;名;имя\n" + "".join(f"{i},5;{i * i};é\n" for i in range(9))
        for codec in ENCODINGS.values():
            use("compare", quickly, Upload("a.csv", text.encode(codec, "replace")))
        for codec in ("utf_8_sig", "utf_32_le", "utf_32_be", "utf_7", "ascii", "latin_1", "cp437"):
            importlib.import_module(f"encodings.{codec}")
        importlib.import_module("importlib.readers")  # With it, finder.py reads chardet's models.
        for model in Path(STAGE, "site-packages/chardet/models").glob("*.bin"):
            save(f"reader/chardet/models/{model.name}", model.read_bytes())

    with tracing("workbook"), open(f"{STAGE}/sample.ods", "rb") as book:  # noqa: PTH123
        use("compare", quickly, Upload("a.ods", book.read()))
        import datetime  # noqa: F401  (calamine imports it for a cell that holds a date.)

    for pack, modules in packs.items():
        save(f"{pack}/{pack}.txt", b"")  # A pack exists even if the core has all its modules.
        for module in modules.values():
            origin = getattr(getattr(module, "__spec__", None), "origin", None) or ""
            name = origin.partition(".zip/")[2] or origin.partition("/site-packages/")[2]
            if name and not name.startswith("dimred_widget/runtime/"):
                save(f"{pack}/{name}", module.__loader__.get_data(origin))
    with open(__file__.replace("trace.py", "finder.py"), "rb") as finder:  # noqa: PTH123
        save("core/sitecustomize.py", finder.read())


def save(path: str, data: bytes) -> None:
    from pathlib import Path

    if path.endswith(".py"):
        # Docstrings and asserts are dropped. Pyodide's own core reads its docstrings, though.
        name = path.partition("/")[2]
        level = 0 if name.startswith("_pyodide/") else 2
        code = compile(data, name, "exec", dont_inherit=True, optimize=level)
        path, data = path + "c", bootstrap._code_to_hash_pyc(code, bytes(8), checked=False)  # type: ignore[attr-defined]
    file = Path(STAGE, "out", path)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(data)
