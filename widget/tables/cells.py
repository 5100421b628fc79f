"""What cells mean: numbers as people write them, missing values, or text."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np

from dimred.checks import LARGEST

from ..words import InputError, shorten
from .table import Column

MISSING = {"", "na", "nan", "?", "n/a", "#n/a", "<na>", "null", "none", "-", "–", "—", "."}
DECORATION = str.maketrans({"−": "-", "–": "-", "’": "'"} | dict.fromkeys("$€£¥\u200b\ufeff"))


def _pattern(mark: str, separator: str) -> re.Pattern[str]:
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{separator} ']\d{{2,3}})*[{separator} ']\d{{3}})"
    return re.compile(rf"[+-]?(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?%?")


NUMBER = {".": _pattern(".", ","), ",": _pattern(",", ".")}  # By decimal mark


def tidy(cell: str) -> str:
    """Text on one line, with single spaces and nothing unprintable."""
    text = " ".join(unicodedata.normalize("NFC", cell).split())
    return text if text.isprintable() else "".join(filter(str.isprintable, text))


def bare(cell: str) -> str:
    """A cell without the dress that spreadsheets give to numbers."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell)
    cell = cell.translate(DECORATION).strip().lstrip("'").replace(" %", "%").replace("- ", "-")
    if cell[-1:] == "-" or (cell[:1], cell[-1:]) == ("(", ")"):  # Negative, as accountants write it
        return "-" + cell[:-1].removeprefix("(")
    return cell


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING


@lru_cache(maxsize=4096)  # Finding the layout asks about the same cells again and again.
def marks_that_fit(cell: str) -> str:
    """The decimal marks under which a cell is a number: ".", ",", both or neither."""
    cell = bare(cell)
    return "".join(mark for mark, pattern in NUMBER.items() if pattern.fullmatch(cell))


def looks_numeric(cell: str) -> bool:
    return bool(marks_that_fit(cell))


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that most cells need. None if every cell can be read either way."""
    votes = Counter(marks_that_fit(cell) for cell in cells if "." in cell or "," in cell)
    return None if votes["."] == votes[","] == 0 else max(".,", key=lambda mark: votes[mark])


def to_number(cell: str, mark: str) -> float:
    """NaN for a missing value, and infinity for what is not a usable number."""
    if is_missing(cell):
        return np.nan
    cell = bare(cell)
    if not NUMBER[mark].fullmatch(cell):
        return np.inf
    digits = re.sub(r"[. '%]" if mark == "," else r"[, '%]", "", cell).replace(",", ".")
    value = float(digits) / (100 if cell.endswith("%") else 1)
    return value if abs(value) <= LARGEST else np.inf


def read_column(name: str, cells: Sequence[str], lines: list[int], mark: str | None) -> Column:
    """`mark` is the file's decimal mark. It settles what the column's own cells leave open."""
    if (plain := plain_numbers(cells, mark)) is not None:
        return Column(name, np.array(plain))

    distinct = dict.fromkeys(cells)
    mark = decimal_mark(distinct) or mark
    meaning = {cell: to_number(cell, mark or ".") for cell in distinct}
    numbers = np.array([meaning[cell] for cell in cells])
    odd, good = np.flatnonzero(np.isinf(numbers)), np.isfinite(numbers).sum()
    typo = (lines[odd[0]], cells[odd[0]].strip()) if 0 < len(odd) <= good else None

    if len(odd) > max(1, good // 20) or (len(odd) and not good):
        texts = {cell: "" if is_missing(cell) else tidy(cell) for cell in distinct}
        return Column(name, None, [texts[cell] for cell in cells], typo)
    if mark is None:
        for line, cell in zip(lines, cells, strict=True):
            if "," in cell and looks_numeric(cell):
                raise InputError("problem.ambiguous", row=line, name=name, value=shorten(cell))
    numbers[odd] = np.nan
    return Column(name, numbers, None, typo)


def plain_numbers(cells: Sequence[str], mark: str | None) -> list[float] | None:
    """The usual column, which `float` reads many times faster than the patterns do."""
    joined = "".join(cells)
    if "_" in joined or (mark == "," and "." in joined):
        return None
    try:
        numbers = (
            [float(cell or "nan") for cell in cells]
            if mark != ","
            else [float(cell.replace(",", ".") or "nan") for cell in cells]
        )
    except ValueError:
        return None
    return None if (np.abs(numbers) > LARGEST).any() else numbers
