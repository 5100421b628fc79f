"""What a column of cells holds: numbers with perhaps a few bad cells, or text."""

import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from dimred.checks import LARGEST, Array

from .cells import MISSING, Exact, bare, is_missing, looks_numeric, tidy, to_number
from .decimals import SURELY_DECIMAL, column_mark

# Leading zeros, or more digits than a float keeps: the spelling is the value.
SPELT = re.compile(r"(?m)^ *(?:0\d+|\d{16,}) *$")
FEW_CLASSES, LONG = 12, 500
GAPS_ONLY_BLANK = {"": "nan"}
GAPS = dict.fromkeys(["", "-", ":", "?", *MISSING, *map(str.upper, MISSING), "None"], "nan")


class Marks(NamedTuple):
    decimal: str  # The file's, or empty
    certain: bool  # The user gave it.
    delimiter: str


class Column(NamedTuple):
    numbers: Array | None  # None for text. NaN is a missing value, and infinity a bad cell.
    texts: list[str] | None = None  # None for plain numbers
    ambiguous: str | None = None  # A cell that could be read in two ways


def read_column(cells: Sequence[str], marks: Marks) -> Column:
    if (plain := plain_numbers(cells, marks)) is not None:
        return Column(plain)
    if column := nearly_plain(cells, marks):
        return column
    written, cells = cells, without_unit(cells)
    counts = Counter(cells)
    mark, doubt = marks.decimal, None
    if not marks.certain:
        mark, doubt = column_mark(counts, mark, marks.delimiter)
    meaning = {cell: to_number(cell, mark) for cell in counts} | open_bands(counts)
    tidied = {cell: tidy(cell) if meaning[cell] % 1 else cell.strip() for cell in counts}
    texts = [tidied[cell] for cell in cells] if cells is written else list(map(tidy, written))
    if is_text(meaning, counts):
        return Column(None, texts)
    return Column(np.array([meaning[cell] for cell in cells]), texts, doubt)


def plain_numbers(cells: Sequence[str], marks: Marks) -> Array | None:
    """The usual column, which `float` reads many times faster than the patterns do."""
    joined = "\n".join(cells)
    if "." in joined:
        by_point = marks.decimal == "." if marks.certain else SURELY_DECIMAL.search(joined)
        all_marked = marks.decimal == "." and joined.count(".") == len(cells)
        if not (by_point or all_marked or all(type(c) is Exact or not c for c in cells)):
            return None
    elif "," in joined:
        if marks.decimal != "," or not SURELY_DECIMAL.search(joined := joined.replace(",", ".")):
            return None
        if len(pointed := joined.split("\n")) != len(cells):
            return None
        cells = pointed
    elif SPELT.search(joined):
        return None
    gaps = GAPS if "." in joined else GAPS_ONLY_BLANK  # Among whole numbers, None may be a class.
    for texts in (cells, map(gaps.get, cells, cells)):
        with suppress(ValueError):
            numbers = np.fromiter(map(float, texts), float, len(cells))
            return None if "_" in joined or (np.abs(numbers) > LARGEST).any() else numbers
    return None


def nearly_plain(cells: Sequence[str], marks: Marks) -> Column | None:
    """In a long column of decimals, only the few odd cells need the patterns."""
    if len(cells) < LONG or not (mark := marks.decimal):
        return None
    usual = re.compile(rf"-?[0-9]+(?:[{mark}][0-9]+)?").fullmatch
    odd = [i for i, found in enumerate(map(usual, cells)) if not found]
    plain, texts = list(cells), list(cells)
    if 20 * len(odd) > len(cells):
        return None
    for i in odd:
        plain[i], texts[i] = "", tidy(cells[i])
    if mark not in "".join(plain[:LONG]) or (numbers := plain_numbers(plain, marks)) is None:
        return None
    numbers[odd] = [to_number(cells[i], mark) for i in odd]
    return Column(numbers, texts)


def without_unit(cells: Sequence[str]) -> Sequence[str]:
    """39.1 mm, 40.3 mm and so on are numbers. A few values, such as doses, are classes."""
    first = next((cell for cell in cells if not is_missing(cell)), "")
    if not (found := re.fullmatch(r"[-+−]?[\d.,]+( ?(?:[^\W\d]|°)\D{0,7})", first.strip())):
        return cells
    unit, distinct = found[1], {cell for cell in cells if not is_missing(cell)}
    if len(distinct) <= FEW_CLASSES or not all(cell.strip().endswith(unit) for cell in distinct):
        return cells
    is_suffix = unit.isalpha() and (len(unit) == 1 or unit.isupper())
    if is_suffix and all(cell.strip().removesuffix(unit).isdecimal() for cell in distinct):
        return cells  # Names, such as the wells 1A and 2A
    return [cell.strip().removesuffix(unit) for cell in cells]


def open_bands(counts: Counter[str]) -> dict[str, float]:
    """Marks `50-` as no number, unless the column shows that it is an accountant's minus."""
    open_ended = [c for c in counts if c.rstrip().endswith(("-", "–")) and looks_numeric(c)]
    digits = [bare(cell)[1:] for cell in open_ended]
    if not all(d.isdecimal() and len(d) < 4 for d in digits):
        return {}
    ranges = any(re.search(r"\d *[-–] *\d|^ *[-<]", cell) for cell in counts)
    signs = len(digits) > 1 and any(int(d) % 5 for d in digits) and not ranges
    return {} if signs else dict.fromkeys(open_ended, np.inf)


def is_text(meaning: dict[str, float], counts: Counter[str]) -> bool:
    words = [cell for cell, value in meaning.items() if value == np.inf]
    bad = sum(counts[cell] for cell in words)
    good = sum(counts[cell] for cell, value in meaning.items() if abs(value) < np.inf)
    if not good:  # Signs alone, such as + and -, may be classes. One sign is an empty column.
        return bool(words) or sum(bool(cell.strip()) for cell in counts) > 1
    if any(re.search(r"\d", cell) for cell in words):
        if len(counts) <= FEW_CLASSES and 2 * len(counts) <= counts.total() and bad > 1:
            return True  # Bands, such as 1, 2, 3 and 4+
    elif len(words) <= 2 < len(counts) - FEW_CLASSES:
        return False  # One word for "no value", however often
    return bad >= good or bad > max(2, good // 4)
