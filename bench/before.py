"""The page against another release's, in turns. BEFORE names the folder of that one's site."""

import os
import shutil
from collections.abc import Callable
from functools import partial
from statistics import median

from .rig import NO_IDLE_WORK, Rig, Rows
from .tables import write_table

TABLES = [(2_000, 500, "csv"), (100_000, 20, "csv"), (10_000, 20, "xlsx")]


def measure(rig: Rig) -> Rows:
    """Time a training on the digits, and the opening of each table, in both releases."""
    if "BEFORE" not in os.environ:
        yield ("Set BEFORE to the folder of a site that another release built.",)
        return
    shutil.copytree(os.environ["BEFORE"], rig.folder / "before")

    yield "Digits", compare_releases(partial(digits_ms, rig))
    for rows, columns, kind in TABLES:
        file = write_table(rig.folder, rows, columns, kind)
        yield f"{rows:,} x {columns} {kind}", compare_releases(partial(rig.upload_ms, file))


def compare_releases(time_ms: Callable[[str], float]) -> str:
    """Time both sites in turns, since the machine's speed drifts. `time_ms` takes a site's path."""
    turns = [(time_ms(""), time_ms("before/")) for _ in range(3)]
    now, before = map(median, zip(*turns, strict=True))
    return f"{now:,.0f} ms, {before / now:.2f}x as fast as {before:,.0f} ms"


def digits_ms(rig: Rig, site: str) -> float:
    """Time a new seed on the digits, once they have been downloaded."""
    with rig.ready(f"{site}embed.html#{NO_IDLE_WORK}&dataset=digits&seed=6") as page:
        return float(page.evaluate("probe.follow('dataset=digits&seed=7')")["ms"])
