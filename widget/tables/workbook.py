"""The cells of one sheet of an xlsx, xls or ods workbook."""

import io
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from ..engine.words import InputError, Note, listing, note, shorten
from .cells import Exact, looks_numeric
from .grid import Grid, Merge, Sliced, gather
from .package import Block, Package
from .table import Found, check_size


def sheet_grid(data: bytes, wanted: str, found: Found, notes: list[Note]) -> Sliced[Grid]:
    """Unless one is wanted, the first visible sheet that holds a table of numbers."""
    try:
        package = Package(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        found.sheets = [s.name for s in sheets]
        visible = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible]
        for name in [find_sheet(wanted, found.sheets)] if wanted else visible or found.sheets:
            found.sheet, unsaved = name, package.inspect(name)
            yield 0
            sheet = book.get_sheet_by_name(found.sheet, load_merged_cells=not package.is_ods)
            check_size(sheet.height, sheet.width, raw=True)
            if has_numbers(sheet) or len(unsaved) > 1:
                break
    except PasswordError:
        raise InputError("problem.password") from None
    except (InputError, GeneratorExit, KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # Damage can make Rust panic, which is no Exception.
        raise InputError("problem.workbook", reason=shorten(str(error), 80)) from None
    if not found.sheet:
        raise InputError("problem.empty")
    if len(visible) > 1:
        notes.append(note("data.sheet", name=shorten(found.sheet), count=len(visible)))

    grid = Grid()
    try:
        yield from gather(grid, rows_of(sheet), sheet.height + 1)
    finally:
        check_formulas(unsaved, grid, notes)
    blocks = package.merged(found.sheet) if package.is_ods else sheet.merged_cell_ranges
    grid.merged = merges_in(sheet, blocks)
    return grid


def find_sheet(wanted: str, names: list[str]) -> str:
    """By name, or else by place, from 1."""
    known = {str(i): name for i, name in enumerate(names, 1)} | {n.strip(): n for n in names}
    if wanted not in known:
        told = {"name": "sheet", "value": shorten(wanted), "allowed": listing(names, 30)}
        raise InputError("problem.choice", setting="sheet", **told)
    return known[wanted]


def rows_of(sheet: CalamineSheet) -> Iterator[list[str]]:
    """From the sheet's first row and its first column in use."""
    for row in sheet.iter_rows(preserve_errors=True) if sheet.height else ():
        yield list(map(spell, row))


def spell(value: Any) -> str:
    if type(value) in (float, int):
        return Exact(repr(value).removesuffix(".0"))
    return value.value if isinstance(value, CellError) else str(value)


def has_numbers(sheet: CalamineSheet) -> bool:
    rows = islice(rows_of(sheet), 200)
    return sum(sum(map(looks_numeric, row[:100])) >= 2 for row in rows) >= 2


def check_formulas(unsaved: dict[int, str], grid: Grid, notes: list[Note]) -> None:
    """Formulas with no value may make up one line of totals, but no part of the data."""
    among_data = [n for n in unsaved if any(map(looks_numeric, grid.rows.get(n, ())))]
    if among_data or 4 * len(unsaved) > len(grid.rows):
        raise InputError("problem.formula", cell=unsaved[min(among_data or unsaved)])
    if unsaved:
        notes.append(note("data.formula", rows=listing(list(unsaved), 8)))


def merges_in(sheet: CalamineSheet, blocks: Iterable[Block]) -> list[Merge]:
    """The merged blocks, in the grid's own numbering of lines and columns."""
    _, left = sheet.start or (0, 0)
    merges = [
        Merge(
            range(top + 1, min(bottom, sheet.total_height) + 2),
            range(max(first - left, 0), min(last - left + 1, sheet.width)),
        )
        for (top, first), (bottom, last) in blocks
        if first >= left
    ]
    return [merge for merge in merges if merge.lines and merge.columns]
