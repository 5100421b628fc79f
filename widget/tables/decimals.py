"""Whether a point or a comma marks the decimals, and when a file does not say."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from statistics import median

from ..engine.words import InputError, shorten
from .cells import Exact, bare, marks_that_fit

MARKS = {"point": ".", "comma": ","}
# A point that cannot be between thousands
SURELY_DECIMAL = re.compile(r"\.(?!\d{3}(?![\deE]))|(?<![\d.])0?\.|\d{4}\.")
PRICE = re.compile(r"\s*-?[$£¥]\d+,\d{3}\s*")


def mark_needed(cells: Iterable[str]) -> str:
    """The mark that most cells need. Empty if every cell can be read either way."""
    written = (cell for cell in cells if not isinstance(cell, Exact))
    votes = Counter(
        # These currencies go with decimal points, and a price has no three decimals.
        "." if PRICE.fullmatch(cell) else marks_that_fit(cell)
        for cell in written
        if "." in cell or "," in cell
    )
    return "" if votes["."] == votes[","] == 0 else max(".,", key=lambda mark: votes[mark])


def doubtful(cells: Iterable[str], sign: str) -> list[str]:
    """The cells such as 1.234, whose sign could mark decimals or thousands."""
    return [c for c in cells if sign in c and marks_that_fit(c) == ".," and type(c) is not Exact]


def groups_thousands(cells: Iterable[str], sign: str) -> bool:
    """Whether a column mixes cells such as 12.500 with cells such as 850.

    A program that wrote decimals would have written 850.000 or 12.5.
    """
    cells = set(cells)
    marked = [bare(cell).lstrip("+-") for cell in doubtful(cells, sign)]
    wholes = [
        int(c) for cell in cells if (c := bare(cell).lstrip("+-")).isdecimal() and len(c) < 99
    ]
    if not marked or not any(wholes) or max(wholes) >= 1000:
        return False
    leading = median(int(re.sub(r"\D", "", cell.partition(sign)[0])) for cell in marked)
    return any(cell.endswith("0") for cell in marked) or median(wholes) > max(99, 3 * leading)


def file_mark(columns: Sequence[Sequence[str]], delimiter: str) -> str:
    """From a sample of the number columns. Empty if they leave it open."""
    if mark := mark_needed(cell for column in columns for cell in column):
        return mark
    if delimiter != ";":
        return ""
    # Semicolons go with decimal commas, so one more sign of thousands settles it.
    return "," if any(groups_thousands(column, ".") for column in columns) else ""


def column_mark(cells: Iterable[str], usual: str, delimiter: str) -> tuple[str, str | None]:
    """A column's mark, given the file's, and a cell that is ambiguous if there is one."""
    if own := mark_needed(cells):
        return own, None
    points, commas = doubtful(cells, "."), doubtful(cells, ",")
    if commas and (not usual or (usual == "," and groups_thousands(cells, ","))):
        return ".", commas[0]
    if (
        points
        and usual != ","
        and (groups_thousands(cells, ".") or (not usual and delimiter == ";"))
    ):
        return ".", points[0]
    return usual or ".", None


def ambiguous(name: str, line: int, cell: str) -> InputError:
    key = "problem.ambiguous" if "," in cell else "problem.ambiguous_dot"
    return InputError(key, row=line, name=shorten(name), value=shorten(cell.strip()))
