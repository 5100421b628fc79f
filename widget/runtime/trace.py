"""Finds out which modules each feature imports, by using every feature inside Pyodide.

It runs at build time, and writes the modules, compiled, to /stage/out/PACK. Each pack holds what
its feature needs beyond the core pack. Whatever this file imports at its top joins the core pack,
which every reader downloads, so most imports are inside the functions.
"""

import importlib._bootstrap_external as bootstrap
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ..engine.course import Course
    from ..engine.figure import Upload

STAGE = "/stage"
# Codecs that no reader can choose, but that detection or zipfile may ask for
OTHER_CODECS = ("utf_8_sig", "utf_32_le", "utf_32_be", "utf_7", "ascii", "latin_1", "cp437")

Modules = dict[str, Any]  # Part of sys.modules


def main() -> None:
    course = start_core()
    use_figures(course, "core")
    packs: dict[str, Modules] = {"core": dict(sys.modules)}  # With what Python's own start imports

    for pack in dict.fromkeys(course.packs[name] for name in course.figure_modules):
        if pack == "core":
            continue
        with recording_imports() as packs[pack]:
            use_figures(course, pack)
        for name in packs[pack]:  # A page may load the next lesson's pack without this one.
            del sys.modules[name]

    with recording_imports() as packs["reader"]:
        use_text_reader(course)
    with recording_imports() as packs["workbook"]:  # It is always loaded with the reader's pack.
        use_workbook_reader(course)

    for pack, modules in packs.items():
        save_modules(pack, modules)
    save_other_files()


@contextmanager
def recording_imports() -> Iterator[Modules]:
    """Give a dictionary that, after the block, holds the modules that the block first imported."""
    before = set(sys.modules)
    imported: Modules = {}
    yield imported
    imported.update({name: module for name, module in sys.modules.items() if name not in before})


def start_core() -> "Course":
    """Start as the browser does, and give the course."""
    import importlib.machinery  # noqa: F401  (finder.py needs it.)

    import numpy._core._exceptions  # noqa: F401  (NumPy imports it only to raise an error.)

    from ..browser import start_scheduler

    return start_scheduler(f"{STAGE}/course.json").course


def use_figures(course: "Course", pack: str) -> None:
    """Draw each sample of each of a pack's figures, and try its actions on each."""
    from ..engine.registry import find_figure

    for name in course.figure_modules:
        if course.packs[name] != pack:
            continue
        figure = find_figure(course, name)
        for state in figure.samples:
            draw(course, name, state)
            for action, (_, samples) in figure.actions.items():
                for values in samples:
                    draw(course, name, state, action=(action, values))


def use_text_reader(course: "Course") -> None:
    """Upload a table in every encoding that a reader can choose."""
    from importlib import import_module

    from ..tables.bulk import FEWEST_ROWS
    from ..tables.options import ENCODINGS

    text = "größe;名;имя\n" + "".join(f"{i},5;{i * i};é\n" for i in range(9))
    for codec in ENCODINGS.values():
        upload_file(course, "a.csv", text.encode(codec, "replace"))
    long_text = "".join(f"{i / 8},{i % 7}.5\n" for i in range(FEWEST_ROWS))
    upload_file(course, "a.csv", long_text.encode())  # Only a long one is parsed by NumPy.
    for codec in OTHER_CODECS:
        import_module(f"encodings.{codec}")
    import_module("importlib.readers")  # With it, finder.py reads chardet's models.


def use_workbook_reader(course: "Course") -> None:
    import datetime  # noqa: F401  (calamine imports it for a cell that holds a date.)

    with open(f"{STAGE}/sample.ods", "rb") as workbook:  # noqa: PTH123
        upload_file(course, "a.ods", workbook.read())


def upload_file(course: "Course", name: str, data: bytes) -> None:
    """Give the main widget a file. It trains only briefly, since only its imports matter."""
    from ..engine.figure import Upload

    draw(course, "compare", {"steps": "10", "panels": "data"}, Upload(name, data))


def draw(
    course: "Course",
    figure: str,
    state: dict[str, str],
    upload: "Upload | None" = None,
    action: Any = None,
) -> None:
    """Answer one request. If it goes wrong the build stops, since imports would be missed."""
    from ..engine.figure import Context
    from ..engine.respond import respond

    *_, last = respond(figure, state, Context(course, upload), action=action)
    if last["type"] == "refusal" or (last["type"] == "result" and last["drawing"]["problems"]):
        raise RuntimeError(last)


def save_modules(pack: str, modules: Modules) -> None:
    """Save the modules that came from files, and not those built into Python."""
    save(pack, f"{pack}.txt", b"")  # A pack exists even if the core has all its modules.
    for module in modules.values():
        origin = getattr(getattr(module, "__spec__", None), "origin", None) or ""
        name = origin.partition(".zip/")[2] or origin.partition("/site-packages/")[2]
        if name and not name.startswith("dimred_widget/runtime/"):
            save(pack, name, module.__loader__.get_data(origin))


def save_other_files() -> None:
    """Save the files that the packs need and that no import reveals."""
    from pathlib import Path

    save("core", "sitecustomize.py", Path(__file__).with_name("finder.py").read_bytes())
    for model in Path(STAGE, "site-packages/chardet/models").glob("*.bin"):
        save("reader", f"chardet/models/{model.name}", model.read_bytes())


def save(pack: str, name: str, data: bytes) -> None:
    """Write a file of a pack. Python source is compiled first."""
    from pathlib import Path

    if name.endswith(".py"):
        data = compiled(name, data)
        name += "c"
    file = Path(STAGE, "out", pack, name)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_bytes(data)


def compiled(name: str, source: bytes) -> bytes:
    """Give a module's .pyc, with no docstrings, asserts or columns, and no date that could vary."""
    level = 0 if name.startswith("_pyodide/") else 2  # Pyodide's own core reads its docstrings.
    code = compile(source, name, "exec", dont_inherit=True, optimize=level)
    return bytes(bootstrap._code_to_hash_pyc(code, bytes(8), checked=False))  # type: ignore[attr-defined]
