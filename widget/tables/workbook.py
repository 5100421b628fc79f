"""Rows of cells from an xlsx workbook."""

import io
import warnings
from collections.abc import Iterator
from itertools import islice
from typing import Any
from zipfile import ZipFile

from openpyxl import load_workbook

from ..words import InputError, Note, note, shorten
from .cells import looks_numeric
from .table import MAX_BYTES


def sheet_rows(data: bytes, notes: list[Note]) -> Iterator[list[str]]:
    """The first visible sheet that holds a table of numbers."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise InputError("problem.unpacked", limit=MAX_BYTES // 10**6)
        with warnings.catch_warnings(action="ignore"):  # About styles, which are not read
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        sheet = next(filter(has_numbers, sheets), sheets[0])
        if len(sheets) > 1:
            notes.append(note("data.sheet", name=shorten(sheet.title), count=len(sheets)))
        yield from rows_of(sheet)
    except InputError:
        raise
    except Exception as error:  # A damaged workbook fails in the zip, XML or openpyxl layer.
        raise InputError("problem.workbook", reason=shorten(str(error), 80)) from None


def rows_of(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # Some programs record a wrong size, which would cut the table short.
    for row in sheet.iter_rows(values_only=True):
        yield ["" if value is None else str(value) for value in row]


def has_numbers(sheet: Any) -> bool:
    return sum(sum(map(looks_numeric, row)) >= 2 for row in islice(rows_of(sheet), 100)) >= 2
