"""Each feature through each interface, on inputs that nothing was tuned to."""

from functools import partial
from pathlib import Path
from statistics import median
from typing import Any
from urllib.parse import urlencode

from dimred_widget import compare, widget

from .rig import NO_IDLE_WORK, Rig, Rows, command, seconds
from .tables import write_table

SETTINGS: dict[str, dict[str, Any]] = {
    "S-curve": {"dataset": "s-curve"},
    "S-sheet": {"dataset": "s-sheet"},
    "Circle, 500 points, 2 layers of 32": {
        "dataset": "circle",
        "points": 500,
        "units": 32,
        "depth": 2,
    },
    "Penguins, denoising and variational": {"dataset": "penguins", "corrupt": 0.2, "beta": 0.1},
    "Cars, with kernel PCA": {"dataset": "mpg", "gamma": 0.1},
    "Digits, k = 8": {"dataset": "digits", "k": 8},
}
PANELS = {
    "Recording for playback": "panels=learn",
    "Four seeds": "panels=seeds",
    "Error against k, on wine": "dataset=wine&panels=sweep",
}
TABLES = [
    *((300, 5, kind) for kind in ("csv", "untidy")),
    *((10_000, 20, kind) for kind in ("csv", "untidy", "xlsx")),
    *((100_000, 20, kind) for kind in ("csv", "untidy")),
    *((2_000, 500, kind) for kind in ("csv", "untidy")),
    (12, 25_000, "csv"),
]


def natively(data: Path | None, settings: dict[str, Any]) -> list[str]:
    flags = [f"--{name}={value}" for name, value in settings.items()] + [f"--data={data}"] * bool(
        data
    )
    ways = (
        partial(command, "compare", *flags),
        *(partial(f, data, **settings) for f in (widget, compare)),
    )
    return [f"{1000 * seconds(way, 1 if data else 3):,.0f}" for way in ways]


def measure(rig: Rig) -> Rows:
    yield "Milliseconds", "Page", "Command line", "Notebook", "Python"

    def in_page(fragment: str) -> str:
        """The median of three seeds."""
        with rig.ready(f"embed.html#{NO_IDLE_WORK}") as page:
            follow = f"seed => probe.follow('{NO_IDLE_WORK}&{fragment}&seed=' + seed)"
            return f"{median(page.evaluate(follow, 50 + i)['ms'] for i in range(3)):,.0f}"

    for name, settings in SETTINGS.items():
        yield name, in_page(urlencode(settings)), *natively(None, settings)
    for name, fragment in PANELS.items():
        yield name, in_page(fragment), "", "", ""
    for rows, columns, kind in TABLES:
        file = write_table(rig.folder, rows, columns, kind)
        yield f"{rows:,} x {columns:,} {kind}", f"{rig.upload_ms(file):,.0f}", *natively(file, {})
