"""Running a student's code: what it prints, and what is said when it raises an error."""

import ast
import io
import linecache
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any

import numpy as np

from .jobs import RunResult
from .loading import load

SHOWN_CHARACTERS = 20_000  # More output than this would slow the page, and go unread.
LONGEST_MESSAGE = 4000  # Characters, from the end of a traceback, where its cause is
OURS = ("your code", "dimred/")  # How the names of a student's own files begin

NO_INPUT = "There is no input() here. Give the value in your code, as in k = 2."
MISSING_LIBRARIES = {
    "matplotlib": "matplotlib is not here. Use plot(y), plot(x, y) or plot(P), with no import.",
    "pandas": "pandas is not here. Tables are NumPy arrays, so X[:, 0] is the first column.",
    "scipy": "SciPy is not here. np.linalg has eigh, svd, solve and norm.",
    "sklearn": "scikit-learn is not here. Write it in NumPy, where np.linalg has eigh and svd.",
}


class NoInputError(Exception):
    """The code has asked for input, and there is nobody to give it."""


class Output(io.TextIOBase):
    """Passes on what a student prints, up to a limit."""

    def __init__(self, show: Callable[[str], None]) -> None:
        self._show = show
        self._room = SHOWN_CHARACTERS

    def write(self, text: str) -> int:
        if len(text) < self._room:
            self._show(text)
        elif self._room > 0:
            self._show(text[: self._room] + "\n[The rest of the output is cut off.]")
        self._room -= len(text)
        return len(text)

    def print(self, *values: object, **options: Any) -> None:
        """Python's `print`, but free once the output is cut off. Spelling out arrays is slow."""
        if self._room > 0 or options.get("file") not in (None, self):
            print(*values, **options)


def refuse_input(prompt: str = "") -> str:
    raise NoInputError


def new_namespace(output: Output, plot: object) -> dict[str, Any]:
    """The names that a student's code starts with."""
    names = {"np": np, "plot": plot, "load": load, "print": output.print, "input": refuse_input}
    return {"__name__": "__main__", **names}


def run(source: str, file: str, names: dict[str, Any], echo: bool = False) -> None:
    """Run source in a namespace. With `echo`, the value of a last bare expression is printed."""
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    module = ast.parse(source, file)
    last = module.body[-1] if module.body else None
    if not (echo and isinstance(last, ast.Expr)):
        exec(compile(module, file, "exec", dont_inherit=True), names)
        return
    module.body.pop()
    exec(compile(module, file, "exec", dont_inherit=True), names)
    value = eval(compile(ast.Expression(last.value), file, "eval", dont_inherit=True), names)
    if value is not None:
        print(repr(value))


@contextmanager
def recording(result: RunResult, output: Output) -> Iterator[None]:
    """Send what is printed to `output`, and write any error into `result`."""
    try:
        with redirect_stdout(output), redirect_stderr(output), np.errstate():
            yield
    except MemoryError:
        result["state"], result["reason"] = "stopped", "memory"
    except BaseException as error:
        result["state"] = "failed"
        result["reason"], message = explain(error)
        result["message"] = message[-LONGEST_MESSAGE:]


def explain(error: BaseException) -> tuple[str, str]:
    """Give a failure's reason and its message, whose traceback has only the student's lines."""
    if isinstance(error, NoInputError):
        return "error", NO_INPUT
    if isinstance(error, ModuleNotFoundError) and error.name in MISSING_LIBRARIES:
        return "error", MISSING_LIBRARIES[error.name]
    frames = traceback.extract_tb(error.__traceback__)
    student_frames = [frame for frame in frames if frame.filename.startswith(OURS)]
    if not student_frames and isinstance(error, AssertionError):
        return "wrong", str(error) or f"This does not hold: {frames[-1].line}"
    if not student_frames and isinstance(error, NameError):
        return "wrong", f"The check looks for {error.name}, which your code does not define."
    lines = [*traceback.format_list(student_frames), *traceback.format_exception_only(error)]
    reason = "error" if student_frames or isinstance(error, SyntaxError) else "unusable"
    return reason, "".join(lines).rstrip()
