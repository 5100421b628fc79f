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
    "Penguins, with t-SNE": {"dataset": "penguins", "perplexity": 30},
    "Digits, with t-SNE": {"dataset": "digits", "perplexity": 30},
}
PANELS = {
    "Recording for playback": "panels=learn",
    "Four seeds": "panels=seeds",
    "Error against k, on wine": "dataset=wine&panels=sweep",
}
TABLES = [  # Rows, columns, and the kind that `write_table` takes
    (300, 5, "csv"),
    (300, 5, "untidy"),
    (10_000, 20, "csv"),
    (10_000, 20, "untidy"),
    (10_000, 20, "xlsx"),
    (100_000, 20, "csv"),
    (100_000, 20, "untidy"),
    (2_000, 500, "csv"),
    (2_000, 500, "untidy"),
    (12, 25_000, "csv"),
]


def measure(rig: Rig) -> Rows:
    """Time each of the settings, panels and tables, in every interface that has it."""
    yield "Milliseconds", "Page", "Command line", "Notebook", "Python"
    for name, settings in SETTINGS.items():
        yield name, page_time(rig, urlencode(settings)), *native_times(None, settings)
    for name, fragment in PANELS.items():
        yield name, page_time(rig, fragment), "", "", ""
    for rows, columns, kind in TABLES:
        file = write_table(rig.folder, rows, columns, kind)
        name = f"{rows:,} x {columns:,} {kind}"
        yield name, f"{rig.upload_ms(file):,.0f}", *native_times(file, {})


def page_time(rig: Rig, fragment: str) -> str:
    """The milliseconds that the page takes to follow a link, as the median of three seeds."""
    with rig.ready(f"embed.html#{NO_IDLE_WORK}") as page:
        follow = f"seed => probe.follow('{NO_IDLE_WORK}&{fragment}&seed=' + seed)"
        return f"{median(page.evaluate(follow, seed)['ms'] for seed in (50, 51, 52)):,.0f}"


def native_times(data: Path | None, settings: dict[str, Any]) -> list[str]:
    """The milliseconds that the command line, the notebook's widget and `compare` each take."""
    flags = [f"--{name}={value}" for name, value in settings.items()]
    if data:
        flags.append(f"--data={data}")
    interfaces = (
        partial(command, "compare", *flags),
        partial(widget, data, **settings),
        partial(compare, data, **settings),
    )
    repeats = 1 if data else 3  # The large tables are slow.
    return [f"{1000 * seconds(run, repeats):,.0f}" for run in interfaces]
