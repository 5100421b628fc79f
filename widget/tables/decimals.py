"""Whether a point or a comma marks the decimals, and when a file does not say."""

import re
from collections.abc import Iterable, Sequence
from statistics import median

from ..engine.words import InputError, named, option_named, shorten
from .cells import USUAL, Exact, bare, marks_that_fit

MARKS = {"point": ".", "comma": ","}
# A point that cannot be between thousands
SURELY_DECIMAL = re.compile(r"\.(?!\d{3}(?![\deE]))|(?<![\d.])0?\.|\d{4}\.")
# These currencies go with decimal points, and a price has no three decimals.
PRICE = re.compile(r"\s*-?[$£¥]\d+,\d{3}\s*")
LONGEST_NUMBER = 99  # Digits. `int` refuses a text that is very much longer.


def is_surely_decimal(cells: Sequence[str], mark: str) -> bool:
    """Whether some cell has this mark where it cannot be between thousands."""
    joined = "\n".join(cells)
    if mark == ",":
        joined = joined.replace(".", "_").replace(",", ".")
    return SURELY_DECIMAL.search(joined) is not None


def mark_needed(cells: Iterable[str]) -> str:
    """The decimal mark that most cells need. It is empty if every cell can be read either way."""
    marked = [cell for cell in cells if ("." in cell or "," in cell) and type(cell) is not Exact]
    votes = dict.fromkeys([".", ",", ".,", ""], 0)
    for cell in marked:
        if usual := USUAL.fullmatch(cell):  # A short cut, for most cells
            mark = usual[1]
        else:
            mark = "." if PRICE.fullmatch(cell) else marks_that_fit(cell)
        votes[mark] += 1
        if 2 * votes[mark] > len(marked) and len(mark) == 1:
            return mark  # The rest cannot outvote it.
    if votes["."] == votes[","] == 0:
        return ""
    return "." if votes["."] >= votes[","] else ","


def doubtful(cells: Iterable[str], sign: str) -> list[str]:
    """The cells such as 1.234, whose sign could mark decimals or thousands."""
    return [c for c in cells if sign in c and marks_that_fit(c) == ".," and type(c) is not Exact]


def groups_thousands(cells: Iterable[str], sign: str) -> bool:
    """Whether a column mixes cells such as 12.500 with cells such as 850.

    A program that wrote decimals would have written 850.000 or 12.5.
    """
    cells = set(cells)
    marked = [unsigned(cell) for cell in doubtful(cells, sign)]
    wholes = [int(c) for c in map(unsigned, cells) if c.isdecimal() and len(c) < LONGEST_NUMBER]
    if not marked or not any(wholes) or max(wholes) >= 1000:
        return False
    if any(cell.endswith("0") for cell in marked):
        return True
    # As decimals, 1.234 and 2.345 would be far smaller than the 850 beside them.
    leading = median(int(re.sub(r"\D", "", cell.partition(sign)[0])) for cell in marked)
    return median(wholes) > max(99, 3 * leading)


def unsigned(cell: str) -> str:
    return bare(cell).lstrip("+-")


def file_mark(columns: Sequence[Sequence[str]], delimiter: str) -> str:
    """A file's decimal mark, from a sample of its number columns. Empty if they leave it open."""
    if mark := mark_needed(cell for column in columns for cell in column):
        return mark
    # Semicolons go with decimal commas, so one more sign of thousands settles it.
    if delimiter == ";" and any(groups_thousands(column, ".") for column in columns):
        return ","
    return ""


def column_mark(cells: Iterable[str], usual: str, delimiter: str) -> tuple[str, str | None]:
    """A column's decimal mark, given the file's `usual` one, and any cell that is ambiguous."""
    if needed := mark_needed(cells):
        return needed, None
    points, commas = doubtful(cells, "."), doubtful(cells, ",")
    if commas and (not usual or (usual == "," and groups_thousands(cells, ","))):
        return ".", commas[0]
    may_be_european = not usual and delimiter == ";"
    if points and usual != "," and (may_be_european or groups_thousands(cells, ".")):
        return ".", points[0]
    return usual or ".", None


def ambiguous(name: str, line: int, cell: str) -> InputError:
    """The refusal of a cell whose sign could mark decimals or thousands."""
    key = "problem.ambiguous" if "," in cell else "problem.ambiguous_dot"
    return InputError(
        key,
        row=line,
        name=shorten(name),
        value=shorten(cell.strip()),
        decimal=named("decimal"),
        comma=option_named("decimal", "comma"),
        point=option_named("decimal", "point"),
    )
