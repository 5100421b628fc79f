"""Runs a student's code and then its check, and says what came of it."""

import io
import json
import linecache
import re
import sys
import traceback
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any, Literal, NotRequired, TypedDict

import numpy as np

STUDENT_FILE = "your code"  # As a traceback names it
CHECK_FILE = "the check"
SHOWN_CHARACTERS = 20_000  # More output than this would slow the page, and go unread.
FLOOD_CHARACTERS = 2_000_000  # So much output means an endless loop, and ends the run.
LONGEST_MESSAGE = 4000  # Characters, from the end of a traceback, where its cause is


class Job(TypedDict):
    """A student's code, and the check to run after it."""

    code: str
    check: str
    uses: NotRequired[dict[str, str]]  # Earlier exercises' code, by their names
    core: NotRequired[dict[str, str]]  # Edited modules of the core, by their names
    css: NotRequired[str]  # With it, a check's plots are drawn.


class RunResult(TypedDict):
    """What came of a job."""

    state: Literal["passed", "failed", "stopped"]
    reason: str  # A key under `lab` in the strings
    message: str
    plots: list[tuple[str, str]]  # Each one's SVG and description


class Flood(BaseException):
    """Too much was printed. It is no Exception, so a student's `except Exception` misses it."""


class Output(io.TextIOBase):
    """Passes on what a student prints, up to a limit."""

    def __init__(self, show: Callable[[str], None]) -> None:
        self.show = show
        self.count = 0

    def write(self, text: str) -> int:
        room = SHOWN_CHARACTERS - self.count
        if len(text) < room:
            self.show(text)
        elif room > 0:
            self.show(text[:room] + "\n[The rest of the output is cut off.]")
        self.count += len(text)
        if self.count > FLOOD_CHARACTERS:
            raise Flood
        return len(text)


class EditedCore(MetaPathFinder, Loader):
    """Imports a student's edited modules in place of those of `dimred`."""

    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = {f"dimred.{name}": source for name, source in sources.items()}

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self.sources else None

    def exec_module(self, module: ModuleType) -> None:
        run(self.sources[module.__name__], module.__name__.replace(".", "/") + ".py", vars(module))


def run(source: str, file: str, names: dict[str, Any]) -> None:
    """Run source in a namespace, so that a traceback can show its lines under the name `file`."""
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    exec(compile(source, file, "exec", dont_inherit=True), names)


def forget_core() -> None:
    """Make the next import of `dimred` start afresh."""
    for name in [name for name in sys.modules if name.partition(".")[0] == "dimred"]:
        del sys.modules[name]


def called_on(job: Job) -> dict[str, str]:
    """Pick the earlier exercises that this one calls, so a fault in any other does no harm."""

    def defined(code: str) -> set[str]:
        return {a or b for a, b in re.findall(r"(?m)^def +(\w+)|^(\w+) *= *lambda", code)}

    def calls(code: str) -> set[str]:
        return set(re.findall(r"(?<![\w.])(\w+)\(", code))

    wanted = calls(job["code"] + "\n" + job["check"]) - defined(job["code"])
    found = []
    for name, code in reversed(job.get("uses", {}).items()):
        if wanted & defined(code):
            wanted = (wanted | calls(code)) - defined(code)
            found.append((name, code))
    return dict(reversed(found))


def attempt(job: Job, show: Callable[[str], None]) -> RunResult:
    """Run a job in this Python. `show` is given what it prints."""
    from . import checking, plots

    result = RunResult(state="failed", reason="error", message="", plots=[])
    core = job.get("core", {})
    output = Output(show)
    earlier = {f"your code for {name}": code for name, code in called_on(job).items()}
    files = {STUDENT_FILE, *earlier, *(f"dimred/{name}.py" for name in core)}
    drawn = plots.Plots(job.get("css"), result["plots"])
    finder = EditedCore(core)
    sys.meta_path.insert(0, finder)
    try:
        with redirect_stdout(output), redirect_stderr(output), np.errstate():
            if core:
                forget_core()
            names: dict[str, Any] = {"__name__": "__main__", "np": np}
            for file, code in (earlier | {STUDENT_FILE: job["code"]}).items():
                run(code, file, names)
            helpers = {"np": np, "dimred": import_module("dimred"), "plot": drawn}
            run(job["check"], CHECK_FILE, names | helpers | checking.HELPERS)
        result.update({"state": "passed", "reason": "passed"})
    except (Flood, MemoryError) as error:
        reason = "flood" if isinstance(error, Flood) else "memory"
        result.update({"state": "stopped", "reason": reason})
    except BaseException as error:
        result["reason"], message = explain(error, files)
        result["message"] = message[-LONGEST_MESSAGE:]
    finally:
        sys.meta_path.remove(finder)
        if core:
            forget_core()
    return result


def explain(error: BaseException, files: set[str]) -> tuple[str, str]:
    """Give a failure's reason and its message, whose traceback has only the student's lines."""
    frames = traceback.extract_tb(error.__traceback__)
    student_frames = [frame for frame in frames if frame.filename in files]
    if not student_frames and isinstance(error, AssertionError):
        return "wrong", str(error) or f"This does not hold: {frames[-1].line}"
    if not student_frames and isinstance(error, NameError):
        return "wrong", f"The check looks for {error.name}, which your code does not define."
    lines = [*traceback.format_list(student_frames), *traceback.format_exception_only(error)]
    reason = "error" if student_frames or isinstance(error, SyntaxError) else "unusable"
    return reason, "".join(lines).rstrip()


def answer(job: str, show: Callable[[str], None]) -> str:
    """Run a job for JavaScript, which gives it and takes its result as JSON."""
    return json.dumps(attempt(json.loads(job), show))
