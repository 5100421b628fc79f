"""What one cell means: a number as people write it, a missing value, or text."""

import re
import unicodedata
from functools import lru_cache

import numpy as np

from dimred.checks import LARGEST

# As programs write it. Any other word for it is named as a bad cell, and costs the same row.
MISSING = {"na", "nan", "n/a", "#n/a", "<na>", "null", "none"}
DECORATION = str.maketrans({"−": "-", "–": "-", "’": "'"} | dict.fromkeys("$€£¥\u200b\ufeff"))
# Statistics offices mark a value as estimated, provisional and so on: 3010 e, 12.5 [p], 7*.
# Surveys name the ends of a scale: 1 - Never.
FLAG = re.compile(
    r"(?<=[\d%:.])(?: +(?:[bcdefnprsuz]{1,3}|[EP])| *[(\[][a-zA-Z][)\]]| *[*†‡]+)$"
    r"|(?:(?<=^\d)|(?<=^\d\d)) [-=] [^\W\d].*$"
)


class Exact(str):
    """A number that a workbook holds as one, so that no decimal mark is in doubt."""


def number_pattern(mark: str, separator: str) -> re.Pattern[str]:
    """Matches a number with this decimal mark, and perhaps this separator between thousands."""
    whole = rf"(?:\d+|[1-9]\d{{0,2}}(?:[{separator} ']\d{{2,3}})*[{separator} ']\d{{3}})"
    return re.compile(rf"[+-]?(?:{whole}(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?%?")


NUMBER = {".": number_pattern(".", ","), ",": number_pattern(",", ".")}  # By decimal mark
USUAL = re.compile(r"-?[0-9]+([.,])(?:[0-9]{4,}|[0-9]{1,2})")  # A short cut, for most cells
USUAL_NUMBER = {mark: re.compile(rf"-?+[0-9]++(?:[{mark}][0-9]++)?+") for mark in ".,"}
WHOLE_NUMBER = re.compile(r"-?+(?:0|[1-9][0-9]{0,14}+)")  # Not a code such as 007, and exact


def tidy(cell: str) -> str:
    """Text on one line, with single spaces and nothing unprintable."""
    text = " ".join(unicodedata.normalize("NFC", cell).split())
    return text if text.isprintable() else "".join(filter(str.isprintable, text))


@lru_cache(maxsize=4096)
def bare(cell: str) -> str:
    """A cell without its currency sign or flag, and with an ordinary minus in front."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell)
    cell = FLAG.sub("", cell.translate(DECORATION).strip().lstrip("'"))
    cell = cell.replace(" %", "%").replace("- ", "-")
    # Accountants write a negative number as 12- or (12).
    if cell.endswith("-") or (cell.startswith("(") and cell.endswith(")")):
        return "-" + cell[:-1].removeprefix("(")
    return cell


def is_missing(cell: str) -> bool:
    """Whether a cell is blank, a word such as NA, or a sign such as : or .. or ?"""
    return cell.strip().lower() in MISSING or not any(map(str.isalnum, bare(cell)))


@lru_cache(maxsize=4096)  # Finding the layout asks about the same cells again and again.
def marks_that_fit(cell: str) -> str:
    """The decimal marks under which a cell is a number: ".", ",", both or neither."""
    if usual := USUAL.fullmatch(cell):
        return usual[1]
    cell = bare(cell)
    return "".join(mark for mark, pattern in NUMBER.items() if pattern.fullmatch(cell))


def looks_numeric(cell: str) -> bool:
    return bool(marks_that_fit(cell))


def to_number(cell: str, mark: str) -> float:
    """A cell's value: NaN if it is missing, and infinity if it is not a usable number."""
    usual = USUAL.fullmatch(cell)
    if isinstance(cell, Exact) or (usual and usual[1] == mark):
        value = float(cell.replace(",", "."))
    else:
        plain = bare(cell)
        if not NUMBER[mark].fullmatch(plain):
            return np.nan if is_missing(cell) else np.inf
        separators = r"[. '%]" if mark == "," else r"[, '%]"
        value = float(re.sub(separators, "", plain).replace(",", "."))
        if plain.endswith("%"):
            value /= 100
    return value if abs(value) <= LARGEST else np.inf
