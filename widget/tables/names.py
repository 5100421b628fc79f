"""The names that the rows above a table's data give to its columns."""

from itertools import pairwise

from .cells import is_missing, looks_numeric, tidy
from .grid import Grid

SAMPLE_COLUMNS = 100  # Only among the first so many is it known which columns hold numbers.


def name_rows(grid: Grid, lines: list[int], numeric: list[int]) -> tuple[list[int], list[str]]:
    """Which of the lines above the data hold names, and those names. The rest are titles."""
    rows = {line: names_in_row(grid, line) for line in lines}
    used: list[int] = []
    names: list[str] = []
    for line in lines:
        if is_complete(names, numeric):
            break  # What follows is units, questions or codes.
        if not is_title(grid, rows, line, numeric):
            used.append(line)
            names = join_tiers(names, rows[line], numeric, bool(grid.merged))
    named = sum(bool(names[j]) for j in numeric if j < len(names))
    if 2 * named < len(numeric):
        return [], []
    return used, names


def names_in_row(grid: Grid, line: int) -> list[str]:
    first, *rest = map(tidy, grid.with_merges_across(line))
    return [first.removeprefix("# "), *rest]


def is_complete(names: list[str], numeric: list[int]) -> bool:
    """Whether every number column has a name of its own. The first may be an unnamed index."""
    if not names:
        return False
    own = [names[j] if j < len(names) else "" for j in numeric]
    needed = own[1:] if numeric[0] == 0 else own
    return all(needed) and len(set(own)) == len(own)


def is_title(grid: Grid, rows: dict[int, list[str]], line: int, numeric: list[int]) -> bool:
    """Whether one of the rows above the data is a title or remark, and no tier of the names."""
    row, lines = rows[line], list(rows)
    if not any(row[1:]):
        return True
    complete = [n for n in lines if n > line and is_complete(rows[n], numeric)]
    if not complete:
        return False
    # An instrument's settings, such as "slit,2,5", may be complete too. So words are preferred.
    header = next((n for n in complete if not any(map(looks_numeric, rows[n]))), complete[0])
    between = [n for n in lines if line <= n <= header]
    stands_apart = any(b - a > grid.spacing for a, b in pairwise(between))
    is_remark = grid.rows[line][0].startswith(("# ", "//", "##")) or row[0].endswith((":", "="))
    # A few cells from the left, above a row that starts at the left too: "Made by, Ana".
    is_short = all(row) and len(row) < len(rows[header]) and not is_missing(rows[header][0])
    is_key_and_value = len(row) == 2 and len(lines) > 2
    says_one_thing = len(set(row) - {""}) == 1
    return stands_apart or is_remark or is_short or is_key_and_value or says_one_thing


def join_tiers(
    upper: list[str], lower: list[str], numeric: list[int], merges_known: bool
) -> list[str]:
    """Join two rows of names into one: `Petal` over `len` gives `Petal len`.

    Unless the file has said which cells are merged, a blank in the upper row belongs to the
    heading on its left.
    """
    width = max(len(upper), len(lower))
    upper, lower = (row + [""] * (width - len(row)) for row in (upper, lower))
    if not merges_known:
        numbers = set(numeric)
        for j in range(1, width):
            after_numbers = j - 1 in numbers or j > SAMPLE_COLUMNS
            if after_numbers and lower[j] and lower[j - 1] and not upper[j]:
                upper[j] = upper[j - 1]
    return [a if a == b else f"{a} {b}".strip() for a, b in zip(upper, lower, strict=True)]
