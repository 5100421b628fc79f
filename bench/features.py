"""Each feature through each interface, on inputs that nothing was tuned to."""

import tracemalloc
from functools import partial
from pathlib import Path
from statistics import median
from urllib.parse import urlencode

import numpy as np
from openpyxl import Workbook

from dimred_widget import compare

from .rig import Rig, Rows, command, seconds

SETTINGS: dict[str, dict[str, object]] = {
    "S-curve": {"dataset": "s-curve"},
    "Circle, 500 points, 2 layers of 32": {
        "dataset": "circle",
        "points": 500,
        "units": 32,
        "depth": 2,
    },
    "Penguins": {"dataset": "penguins"},
    "Digits, k = 8": {"dataset": "digits", "k": 8},
}
PANELS = {
    "Recording for playback": "panels=learn",
    "Four seeds": "panels=seeds",
    "Error against k, on wine": "dataset=wine&panels=sweep",
}
TABLES = [
    (300, 5, "csv"),
    (10_000, 20, "csv"),
    (100_000, 20, "csv"),
    (2_000, 500, "csv"),
    (10_000, 20, "xlsx"),
]


def ms(time_taken: float) -> str:
    return f"{1000 * time_taken:,.0f}"


def write_table(file: Path, rows: int, columns: int) -> None:
    rng = np.random.default_rng(rows)
    X = np.sin(rng.normal(size=(rows, 3)) @ rng.normal(size=(3, columns))).round(5)
    names = [f"c{j}" for j in range(columns)]
    if file.suffix == ".csv":
        np.savetxt(file, X, "%.5f", ",", header=",".join(names), comments="")
        return
    book = Workbook()
    for row in [names, *X.tolist()]:
        book.worksheets[0].append(row)
    book.save(file)


def measure(rig: Rig) -> Rows:
    yield "Milliseconds", "Page", "Page, throttled", "Command line", "Python", "Python's peak MB"

    def in_page(fragment: str, slow: bool) -> str:
        """On loopback, the median of three seeds. Throttled, the first use, with its download."""
        with rig.ready("embed.html#hide=curvature,noise", slow) as page:
            follow = f"seed => probe.follow('hide=curvature,noise&{fragment}&seed=' + seed)"
            return ms(
                median(page.evaluate(follow, 50 + i)["ms"] for i in range(1 if slow else 3)) / 1000
            )

    def upload(file: Path, slow: bool) -> str:
        with rig.ready("embed.html#hide=curvature,noise", slow) as page:
            page.evaluate("void (window.opened = probe.nextFile())")
            page.set_input_files("input[type=file]", file)
            return ms(page.evaluate("opened")["ms"] / 1000)

    def natively(data: Path | None, settings: dict[str, object]) -> tuple[str, ...]:
        flags = [f"--{name}={value}" for name, value in settings.items()] + [
            f"--data={data}"
        ] * bool(data)
        work = partial(compare, data, config=None, **settings)
        times = seconds(lambda: command("compare", *flags)), seconds(work)
        tracemalloc.start()
        work()
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return *map(ms, times), f"{peak / 1e6:.0f}"

    for name, settings in SETTINGS.items():
        yield (
            name,
            *(in_page(urlencode(settings), s) for s in (False, True)),
            *natively(None, settings),
        )
    for name, fragment in PANELS.items():
        yield name, *(in_page(fragment, slow) for slow in (False, True)), "", "", ""
    for rows, columns, kind in TABLES:
        write_table(file := rig.folder / f"table.{kind}", rows, columns)
        yield (
            f"{rows:,} x {columns} {kind}",
            upload(file, False),
            upload(file, True),
            *natively(file, {}),
        )
