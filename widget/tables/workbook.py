"""The cells of one sheet of an xlsx, xls or ods workbook."""

import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from python_calamine import (
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from dimred.checks import Array, Mask

from ..engine.words import InputError, Note, listing, not_a_choice, note, shorten
from .bulk import FEWEST_ROWS, Bulk, Layout, guess_layout, spread_sample
from .cells import Exact, looks_numeric
from .grid import Grid, Merge, Rows, Sliced, gather
from .limits import check_raw_size
from .package import Block, Package
from .table import Found

SAMPLE_ROWS, SAMPLE_COLUMNS = 200, 100  # Enough of a sheet to see whether it holds a table
NUMBER_TYPES = (float, int)
LARGEST_WHOLE = 1e15  # A whole number with more digits is a code, whose spelling is kept.


class OpenSheet(NamedTuple):
    sheet: CalamineSheet
    unsaved: dict[int, str]  # By row, a cell whose formula has no saved value
    merged: Sequence[Block]


class SheetRows(Bulk):
    """A sheet's rows, whose numbers need not be spelt out only to be parsed again."""

    def __init__(self, rows: list[list[Any]], layout: Layout) -> None:
        super().__init__(layout, len(rows))
        self._rows = rows

    def cut(self, line: int) -> list[str]:
        return list(map(spell, self._rows[line - 1]))

    def whole_cells(self, values: list[float]) -> list[str]:
        return list(map(spell, values))

    def unusual_lines(self) -> Mask:
        return self.is_regular

    def parse(self, block: range) -> None:
        columns = list(zip(*self._rows[block.start - 1 : block.stop - 1], strict=True))
        numbers = {j: as_floats(columns[j]) for j in self.numbers}
        for j in self.layout.wholes:
            is_whole = (numbers[j] == numbers[j].round()) & (abs(numbers[j]) < LARGEST_WHOLE)
            numbers[j][~is_whole] = np.nan
        texts = (np.array(list(map(spell, columns[j])), object) for j in self.texts)
        self.store(np.arange(block.start, block.stop), numbers.values(), texts)


def as_floats(values: Sequence[Any]) -> Array:
    """The values that are numbers, and NaN in place of the others."""
    if not set(map(type, values)).issubset(NUMBER_TYPES):
        values = [value if type(value) in NUMBER_TYPES else np.nan for value in values]
    return np.array(values, float)


def sheet_grid(data: bytes, wanted: str, found: Found, notes: list[Note]) -> Sliced[Grid]:
    """The cells of the wanted sheet, or else of the first visible one that holds a table."""
    try:
        sheet, unsaved, merged = yield from open_sheet(data, wanted, found, notes)
    except PasswordError:
        raise InputError("problem.password") from None
    except (InputError, GeneratorExit, KeyboardInterrupt, MemoryError):
        raise
    except BaseException as error:  # Damage can make Rust panic, which is no Exception.
        raise InputError("problem.workbook", reason=shorten(str(error), 80)) from None

    grid = Grid(merged=merges_in(sheet, merged))
    try:
        yield from fill_grid(grid, sheet)
    finally:  # A sheet may look empty only because its formulas have no values.
        check_formulas(unsaved, grid, notes)
    return grid


def fill_grid(grid: Grid, sheet: CalamineSheet) -> Sliced[Grid]:
    """Put a sheet's rows in the grid: in bulk where they are regular, and else as text."""
    rows: Iterable[tuple[int, list[str]]] = enumerate(rows_of(sheet), 1)
    if sheet.height >= FEWEST_ROWS and not grid.merged:
        values: list[Any] = list(sheet.iter_rows(preserve_errors=True))
        sample = [list(map(spell, row)) for row in spread_sample(values)]
        layout = guess_layout(sample, ".")
        if layout and all(len(row) == layout.width for row in values):
            bulk = SheetRows(values, layout)
            for block in bulk.blocks():
                bulk.parse(block)
                yield 0
            grid.rows = Rows(bulk)
            rows = ((line, bulk.cut(line)) for line in bulk.irregular_lines())
    return (yield from gather(grid, rows, sheet.height + 1))


def open_sheet(data: bytes, wanted: str, found: Found, notes: list[Note]) -> Sliced[OpenSheet]:
    package = Package(data)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [each for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet]
    if not sheets:
        raise InputError("problem.empty")
    found.sheets = [each.name for each in sheets]
    visible = [each.name for each in sheets if each.visible == SheetVisibleEnum.Visible]
    candidates = [find_sheet(wanted, found.sheets)] if wanted else visible or found.sheets
    for name in candidates:
        found.sheet = name
        unsaved = package.inspect(name)
        yield 0
        sheet = book.get_sheet_by_name(name, load_merged_cells=not package.is_ods)
        check_raw_size(sheet.height, sheet.width)
        if has_numbers(sheet) or len(unsaved) > 1:
            break
    if len(visible) > 1:
        notes.append(note("data.sheet", name=shorten(found.sheet), count=len(visible)))
    merged = package.merged(found.sheet) if package.is_ods else sheet.merged_cell_ranges
    return OpenSheet(sheet, unsaved, merged)


def find_sheet(wanted: str, names: list[str]) -> str:
    """The name of the sheet that is wanted by its name, or else by its place from 1."""
    known = {str(i): name for i, name in enumerate(names, 1)} | {n.strip(): n for n in names}
    if wanted not in known:
        allowed = listing(names, 30)
        raise not_a_choice("sheet", wanted, allowed)
    return known[wanted]


def rows_of(sheet: CalamineSheet) -> Iterator[list[str]]:
    """The sheet's rows as text, from its first row and its first column in use."""
    if not sheet.height:
        return
    for row in sheet.iter_rows(preserve_errors=True):
        yield list(map(spell, row))


def spell(value: Any) -> str:
    if type(value) in NUMBER_TYPES:
        return Exact(repr(value).removesuffix(".0"))
    return value.value if isinstance(value, CellError) else str(value)


def has_numbers(sheet: CalamineSheet) -> bool:
    rows = islice(rows_of(sheet), SAMPLE_ROWS)
    return sum(sum(map(looks_numeric, row[:SAMPLE_COLUMNS])) >= 2 for row in rows) >= 2


def check_formulas(unsaved: dict[int, str], grid: Grid, notes: list[Note]) -> None:
    """Refuse formulas with no value in the data. They may make up a line of totals."""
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
