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

OWN, CHECK = "your code", "the check"
SHOWN, FLOOD = 20_000, 2_000_000  # Characters of output


class Job(TypedDict):
    code: str
    check: str
    uses: NotRequired[dict[str, str]]  # Earlier exercises' code, by their names
    core: NotRequired[dict[str, str]]  # Edited modules of the core, by their names
    css: NotRequired[str]  # With it, a check's plots are drawn.


class RunResult(TypedDict):
    state: Literal["passed", "failed", "stopped"]
    reason: str  # A key under `lab` in the strings
    message: str
    plots: list[tuple[str, str]]  # Each one's SVG and description


class Flood(BaseException):
    """Not an Exception, so that a student's `except Exception` lets it through."""


class Output(io.TextIOBase):
    def __init__(self, say: Callable[[str], None]) -> None:
        self.say, self.count = say, 0

    def write(self, text: str) -> int:
        if self.count < SHOWN:
            room = SHOWN - self.count
            self.say(text[:room] + "\n[The rest of the output is cut off.]" * (len(text) >= room))
        self.count += len(text)
        if self.count > FLOOD:
            raise Flood
        return len(text)


class EditedCore(MetaPathFinder, Loader):
    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = {f"dimred.{name}": source for name, source in sources.items()}

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self.sources else None

    def exec_module(self, module: ModuleType) -> None:
        run(self.sources[module.__name__], module.__name__.replace(".", "/") + ".py", vars(module))


def run(source: str, file: str, names: dict[str, Any]) -> None:
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    exec(compile(source, file, "exec", dont_inherit=True), names)


def forget_core() -> None:
    for name in [name for name in sys.modules if name.partition(".")[0] == "dimred"]:
        del sys.modules[name]


def called_on(job: Job) -> dict[str, str]:
    """The earlier exercises whose functions this one calls. A fault in any other does no harm."""

    def defined(code: str) -> set[str]:
        return {a or b for a, b in re.findall(r"(?m)^def +(\w+)|^(\w+) *= *lambda", code)}

    def calls(code: str) -> set[str]:
        return set(re.findall(r"(?<![\w.])(\w+)\(", code))

    wanted, found = calls(job["code"] + "\n" + job["check"]) - defined(job["code"]), []
    for name, code in reversed(job.get("uses", {}).items()):
        if wanted & defined(code):
            wanted = (wanted | calls(code)) - defined(code)
            found.append((name, code))
    return dict(reversed(found))


def attempt(job: Job, say: Callable[[str], None]) -> RunResult:
    from . import checking, plots

    outcome = RunResult(state="failed", reason="error", message="", plots=[])
    uses, core, output = called_on(job), job.get("core", {}), Output(say)
    earlier = {f"your code for {name}": code for name, code in uses.items()}
    files = {OWN, *earlier, *(f"dimred/{name}.py" for name in core)}
    drawn = plots.Plots(job.get("css"), outcome["plots"])
    sys.meta_path.insert(0, finder := EditedCore(core))
    try:
        with redirect_stdout(output), redirect_stderr(output), np.errstate():
            if core:
                forget_core()
            names: dict[str, Any] = {"__name__": "__main__", "np": np}
            for file, code in (earlier | {OWN: job["code"]}).items():
                run(code, file, names)
            helpers = {"np": np, "dimred": import_module("dimred"), "plot": drawn}
            run(job["check"], CHECK, names | helpers | checking.HELPERS)
        outcome.update({"state": "passed", "reason": "passed"})
    except (Flood, MemoryError) as error:
        reason = "flood" if isinstance(error, Flood) else "memory"
        outcome.update({"state": "stopped", "reason": reason})
    except BaseException as error:
        outcome["reason"], message = explain(error, files)
        outcome["message"] = message[-4000:]
    finally:
        sys.meta_path.remove(finder)
        if core:
            forget_core()
    return outcome


def explain(error: BaseException, files: set[str]) -> tuple[str, str]:
    """A traceback holds only the student's own lines."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename in files]
    if not own and isinstance(error, AssertionError):
        return "wrong", str(error) or f"This does not hold: {frames[-1].line}"
    if not own and isinstance(error, NameError):
        return "wrong", f"The check looks for {error.name}, which your code does not define."
    lines = [*traceback.format_list(own), *traceback.format_exception_only(error)]
    return "error" if own or isinstance(error, SyntaxError) else "unusable", "".join(lines).rstrip()


def answer(job: str, say: Callable[[str], None]) -> str:
    """The way in from JavaScript."""
    return json.dumps(attempt(json.loads(job), say))
