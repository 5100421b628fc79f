"""What a column of cells holds: numbers with perhaps a few bad cells, or text."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from dimred.checks import LARGEST, Array

from .cells import MISSING, USUAL_NUMBER, Exact, bare, is_missing, looks_numeric, tidy, to_number
from .decimals import SURELY_DECIMAL, column_mark

# Leading zeros, or more digits than a float keeps: such a cell's spelling must be kept.
CODE = re.compile(r"(?m)^ *(?:0\d+|\d{16,}) *$")
NUMBER_AND_UNIT = re.compile(r"[-+−]?[\d.,]+( ?(?:[^\W\d]|°)\D{0,7})")
WORD = re.compile(r"[A-Za-z]")  # No number starts with a letter.
FEW_CLASSES = 12  # A column with no more different values than this may be classes.
LONG_COLUMN = 500  # From this length, it pays to set the odd cells apart,
MOST_ODD = 0.05  # if they are no more than this share.
BLANK_AS_NAN = {"": "nan"}
GAPS_AS_NAN = dict.fromkeys(["", "-", ":", "?", *MISSING, *map(str.upper, MISSING), "None"], "nan")


class Marks(NamedTuple):
    """How a file punctuates its numbers."""

    decimal: str  # The file's decimal mark, or empty if it shows none
    certain: bool  # The user gave it.
    delimiter: str


class Column(NamedTuple):
    numbers: Array | None  # None for text. NaN is a missing value, and infinity a bad cell.
    texts: Sequence[str] | None = None  # None for plain numbers
    ambiguous: str | None = None  # A cell that could be read in two ways


def read_column(cells: Sequence[str], marks: Marks) -> Column:
    """Read a column, by the quickest of three ways that suits it."""
    numbers = plain_numbers(cells, marks)
    if numbers is not None:
        return Column(numbers)
    return nearly_plain(cells, marks, len(cells)) or read_each_cell(cells, marks)


def read_each_cell(written: Sequence[str], marks: Marks) -> Column:
    """Read any column, by matching each different cell against the patterns of numbers."""
    cells = without_unit(written)
    counts = Counter(cells)
    tidied = {cell: tidy(cell) for cell in set(written)}
    texts = [tidied[cell] for cell in written]
    if are_words(counts):
        return Column(None, texts)
    mark, ambiguous = marks.decimal, None
    if not marks.certain:
        mark, ambiguous = column_mark(counts, mark, marks.delimiter)
    values = {cell: to_number(cell, mark) for cell in counts} | open_bands(counts)
    if is_text(values, counts):
        return Column(None, texts)
    return Column(np.array([values[cell] for cell in cells]), texts, ambiguous)


def are_words(counts: Counter[str]) -> bool:
    """A short cut for a column of names, which spares matching each against the patterns."""
    return len(counts) > LONG_COLUMN and all(map(WORD.match, counts))


def plain_numbers(cells: Sequence[str], marks: Marks) -> Array | None:
    """Read the usual column with `float`, which is many times faster than the patterns are."""
    joined = "\n".join(cells)
    if "_" in joined:  # `float` would take 1_000.
        return None
    if "." in joined:
        if not has_decimal_points(cells, joined, marks):
            return None
        return floats(cells, GAPS_AS_NAN)
    if "," in joined:
        joined = joined.replace(",", ".")
        pointed = joined.split("\n")
        if marks.decimal != "," or not SURELY_DECIMAL.search(joined) or len(pointed) != len(cells):
            return None
        return floats(pointed, GAPS_AS_NAN)
    if CODE.search(joined):
        return None
    return floats(cells, BLANK_AS_NAN)  # Among whole numbers, "None" may be a class.


def has_decimal_points(cells: Sequence[str], joined: str, marks: Marks) -> bool:
    """Whether the points in a column certainly mark decimals. `joined` is its cells as one text."""
    if marks.decimal == "." and marks.certain:
        return True
    may_be_european = marks.decimal == "," or (not marks.decimal and marks.delimiter == ";")
    if not may_be_european and joined.count(".") == len(cells):
        return True
    if not marks.certain and SURELY_DECIMAL.search(joined):
        return True
    return all(type(cell) is Exact or not cell for cell in cells)


def floats(cells: Sequence[str], gaps: dict[str, str]) -> Array | None:
    """The cells as numbers, or None unless each is a usable float or one of the gaps."""
    for texts in (cells, map(gaps.get, cells, cells)):  # Most columns have no gaps to look up.
        with suppress(ValueError):
            numbers = np.fromiter(map(float, texts), float, len(cells))
            return None if (np.abs(numbers) > LARGEST).any() else numbers
    return None


def nearly_plain(cells: Sequence[str], marks: Marks, length: int) -> Column | None:
    """Read a long column of decimals with `float`, and only its few odd cells by the patterns.

    The column has `length` cells. After its first LONG_COLUMN, usual numbers may be left out.
    """
    mark = marks.decimal
    if length < LONG_COLUMN or not mark:
        return None
    odd = [i for i, usual in enumerate(map(USUAL_NUMBER[mark].fullmatch, cells)) if not usual]
    if len(odd) > MOST_ODD * length:
        return None
    plain, texts = list(cells), list(cells)
    for i in odd:
        plain[i], texts[i] = "", tidy(cells[i])
    if mark not in "".join(plain[:LONG_COLUMN]):
        return None
    numbers = plain_numbers(plain, marks)
    if numbers is None:
        return None
    numbers[odd] = [to_number(cells[i], mark) for i in odd]
    return Column(numbers, texts)


def without_unit(cells: Sequence[str]) -> Sequence[str]:
    """Drop the unit from 39.1 mm, 40.3 mm and so on. A few values, such as doses, are classes."""
    first = next((cell for cell in cells if not is_missing(cell)), "")
    match = NUMBER_AND_UNIT.fullmatch(first.strip())
    if not match:
        return cells
    unit = match[1]
    distinct = {cell for cell in cells if not is_missing(cell)}
    if len(distinct) <= FEW_CLASSES or not all(cell.strip().endswith(unit) for cell in distinct):
        return cells
    is_suffix = unit.isalpha() and (len(unit) == 1 or unit.isupper())
    if is_suffix and all(cell.strip().removesuffix(unit).isdecimal() for cell in distinct):
        return cells  # Names, such as the wells 1A and 2A
    return [cell.strip().removesuffix(unit) for cell in cells]


def open_bands(counts: Counter[str]) -> dict[str, float]:
    """Mark `50-` as no number, unless the column shows that it is an accountant's minus."""
    open_ended = [c for c in counts if c.rstrip().endswith(("-", "–")) and looks_numeric(c)]
    digits = [bare(cell)[1:] for cell in open_ended]
    if not all(each.isdecimal() and len(each) < 4 for each in digits):
        return {}  # A band of ages is a whole number, and a small one.
    has_ranges = any(re.search(r"\d *[-–] *\d|^ *[-<]", cell) for cell in counts)
    are_round = not any(int(each) % 5 for each in digits)
    if len(digits) > 1 and not are_round and not has_ranges:
        return {}
    return dict.fromkeys(open_ended, np.inf)


def is_text(values: dict[str, float], counts: Counter[str]) -> bool:
    """Whether a column is text, given each different cell's value and how often it occurs."""
    words = [cell for cell, value in values.items() if value == np.inf]
    bad = sum(counts[cell] for cell in words)
    good = sum(counts[cell] for cell, value in values.items() if abs(value) < np.inf)
    if not good:  # Signs alone, such as + and -, may be classes. One sign is an empty column.
        return bool(words) or sum(bool(cell.strip()) for cell in counts) > 1
    has_digits = any(re.search(r"\d", cell) for cell in words)
    repeats_few_values = len(counts) <= FEW_CLASSES and 2 * len(counts) <= counts.total()
    if has_digits and repeats_few_values and bad > 1:
        return True  # Bands, such as 1, 2, 3 and 4+
    if not has_digits and len(words) <= 2 and len(counts) > FEW_CLASSES + 2:
        return False  # A word or two for "no value", however often
    return bad >= good or bad > max(2, good // 4)  # More than one cell in five
