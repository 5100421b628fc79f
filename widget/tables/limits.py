"""The limits on a table's size. docs/tables.md states them."""

from ..engine.words import InputError

MAX_SHORT_SIDE, MAX_LONG_SIDE, MAX_CELLS = 1_024, 200_000, 10_000_000
SPARE_ROWS, SPARE_COLUMNS = 100, 20  # For the titles, names and notes around a table's numbers


def check_size(rows: int, columns: int) -> None:
    """Refuse a table with too many rows or columns of numbers."""
    if rows > MAX_LONG_SIDE:
        raise InputError("problem.rows", limit=f"{MAX_LONG_SIDE:,}")
    if columns > MAX_LONG_SIDE:
        raise InputError("problem.columns", limit=f"{MAX_LONG_SIDE:,}")
    if min(rows, columns) > MAX_SHORT_SIDE:
        raise InputError("problem.sides", limit=f"{MAX_SHORT_SIDE:,}")
    if rows * columns > MAX_CELLS:
        raise InputError("problem.cells", limit=f"{MAX_CELLS:,}")


def is_within_limits(rows: int, columns: int) -> bool:
    """Whether `check_raw_size` lets a file of this size pass."""
    try:
        check_raw_size(rows, columns)
    except InputError:
        return False
    return True


def check_raw_size(rows: int, columns: int) -> None:
    """Refuse a file that is clearly too large, before it is known which of its cells are data."""
    check_size(max(rows - SPARE_ROWS, 0), max(columns - SPARE_COLUMNS, 1))
