"""Parsing the regular lines of delimited text with NumPy's parser, which is written in C."""

import csv
import re
from collections.abc import Callable
from contextlib import suppress
from itertools import compress, groupby
from typing import Any

import numpy as np

from dimred.checks import Indices, Mask

from .bulk import Bulk, Layout
from .cells import USUAL_NUMBER, WHOLE_NUMBER


class Lines(Bulk):
    """The lines of a text in which each line is one row."""

    def __init__(
        self, lines: list[str], layout: Layout, delimiter: str, cut: Callable[[str], list[str]]
    ) -> None:
        super().__init__(layout, len(lines))
        self._lines = lines
        self._delimiter = delimiter
        self._cut = cut
        self._matches = line_pattern(layout, delimiter).fullmatch
        self._is_matched: Mask = np.zeros_like(self.is_regular)

    def cut(self, line: int) -> list[str]:
        return self._cut(self._lines[line - 1])

    def whole_cells(self, values: list[float]) -> list[str]:
        return [f"{value:.0f}" for value in values]  # The pattern allows no other spelling.

    def unusual_lines(self) -> Mask:
        unchecked = np.flatnonzero(self.is_regular & ~self._is_matched)
        self._match(unchecked, [self._lines[line - 1] for line in unchecked.tolist()])
        return self.is_regular & ~self._is_matched

    def parse(self, block: range) -> None:
        """Parse a block's regular lines: all at once, or else those that match the pattern."""
        lines = np.arange(block.start, block.stop)
        texts = self._lines[block.start - 1 : block.stop - 1]
        if max(map(len, texts)) > csv.field_size_limit():
            return  # It may hold a cell that is to be refused.
        if self._parser_is_check_enough(texts):
            with suppress(ValueError):  # Some line is not regular.
                self._load(lines, texts)
                return
        matched = self._match(lines, texts)
        if any(matched):
            self._load(lines[matched], list(compress(texts, matched)))

    def _parser_is_check_enough(self, texts: list[str]) -> bool:
        """Whether NumPy's parser would refuse each of these lines that is not regular.

        It passes over blank lines, reads 007 as 7, and has its own ways with quotes and spaces.
        """
        if self.layout.wholes or self._delimiter == " " or not all(texts):
            return False
        joined = "".join(texts)
        return '"' not in joined and (self.layout.mark == "." or "." not in joined)

    def _match(self, lines: Indices, texts: list[str]) -> list[bool]:
        matched = list(map(bool, map(self._matches, texts)))
        self._is_matched[lines] = matched
        return matched

    def _load(self, lines: Indices, texts: list[str]) -> None:
        pointed = [text.replace(",", ".") for text in texts] if self._has_commas else texts
        records = self._records(pointed)
        numbers = [records[str(j)] for j in self.numbers]
        if self._has_commas and self.texts:  # Text keeps its commas.
            columns = self._loadtxt(texts, dtype=object, usecols=list(self.texts), ndmin=2).T
        else:
            columns = [records[str(j)] for j in self.texts]
        self.store(lines, numbers, ([cell.lstrip(" ") for cell in cells] for cells in columns))

    @property
    def _has_commas(self) -> bool:
        return self.layout.mark == ","

    def _records(self, texts: list[str]) -> Any:
        fields = [(str(j), object if j in self.texts else float) for j in range(self.layout.width)]
        return self._loadtxt(texts, dtype=fields, ndmin=1)

    def _loadtxt(self, texts: list[str], **options: Any) -> Any:
        delimiter = None if self._delimiter == " " else self._delimiter
        return np.loadtxt(texts, delimiter=delimiter, comments=None, quotechar='"', **options)


def line_pattern(layout: Layout, delimiter: str) -> re.Pattern[str]:
    """Matches a regular line whose numbers are spelt as usual, and that both parsers cut alike."""
    if delimiter == " ":
        start, between = r"[ \t]*+", r"[ \t]++"
        text = r'(?:[^\s"]++|"[^\s"][^\t"]*+")'
    else:
        start, between = "", re.escape(delimiter)
        text = rf'(?:"(?! )[^"]*+"|[^"{between}]*+)'
    cells = [text] * layout.width
    for columns, number in (
        (layout.decimals, USUAL_NUMBER[layout.mark]),
        (layout.wholes, WHOLE_NUMBER),
    ):
        for j in columns:
            cells[j] = f'(?:{number.pattern}|"{number.pattern}")'
    # A pattern that spelt out each of a thousand cells would be slow to compile.
    runs = (f"(?:{between}{cell}){{{len(list(run))}}}+" for cell, run in groupby(cells[1:]))
    return re.compile(start + cells[0] + "".join(runs))
