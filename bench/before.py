"""This release against another, in turns.

BEFORE names the folder of that one's site, and BEFORE_PYTHON an interpreter that has it installed.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from .rig import NO_IDLE_WORK, Rig, Rows
from .startup import ready_ms
from .tables import write_table

TIME_READING = """
import sys, time
from pathlib import Path
from dimred_widget.tables.options import Reading
from dimred_widget.tables.reader import read_file
read_file(Path(sys.argv[1]), Reading())
began = time.process_time()
read_file(Path(sys.argv[1]), Reading())
print(1000 * (time.process_time() - began))
"""
WATCH_MEMORY = """() => {
  const { grow } = WebAssembly.Memory.prototype;
  globalThis.peakBytes = 0;
  WebAssembly.Memory.prototype.grow = function (pages) {
    const result = grow.call(this, pages);
    globalThis.peakBytes = this.buffer.byteLength;
    return result;
  };
}"""
SITES = ("", "before/")  # The paths of this release's site and the other's
TRAININGS = {
    "Digits": "dataset=digits",
    "Circle, 500 points, 2 layers of 32": "dataset=circle&points=500&units=32&depth=2",
}
TABLES = [(2_000, 500, "csv"), (100_000, 20, "csv"), (10_000, 20, "xlsx")]


def measure(rig: Rig) -> Rows:
    """Compare the releases in Python, and then in the page."""
    yield from in_python(rig.folder)
    yield from in_page(rig)


def in_python(folder: Path) -> Rows:
    """Time the reading of a tidy and an untidy table, by the processor's time."""
    if "BEFORE_PYTHON" not in os.environ:
        yield ("Set BEFORE_PYTHON to an interpreter that has another release installed.",)
        return
    for kind in ("csv", "untidy"):
        file = write_table(folder, 100_000, 20, kind)
        yield f"Reading 100,000 x 20 {kind}, in Python", compare_releases(partial(reading_ms, file))


def in_page(rig: Rig) -> Rows:
    """Time the start, some trainings and the opening of each table, and measure one's memory."""
    if "BEFORE" not in os.environ:
        yield ("Set BEFORE to the folder of a site that another release built.",)
        return
    shutil.copytree(os.environ["BEFORE"], rig.folder / "before")

    yield "Python ready", compare_releases(lambda site: ready_ms(rig, f"{site}embed.html"), 5)
    yield "One uncached training", compare_releases(partial(training_ms, rig), 5)
    for name, fragment in TRAININGS.items():
        yield name, compare_releases(partial(new_seed_ms, rig, fragment))
    for rows, columns, kind in TABLES:
        file = write_table(rig.folder, rows, columns, kind)
        yield f"{rows:,} x {columns} {kind}", compare_releases(partial(rig.upload_ms, file))
    file = write_table(rig.folder, 100_000, 20, "csv")
    now, before = (peak_megabytes(rig, file, site) for site in SITES)
    yield "100,000 x 20 csv, peak memory", f"{now:.0f} MB, {now / before:.2f} of {before:.0f} MB"


def compare_releases(time_ms: Callable[[str], float], count: int = 3) -> str:
    """Time both in turns, since the machine's speed drifts. `time_ms` takes one of SITES."""
    turns = [[time_ms(site) for site in SITES] for _ in range(count)]
    now, before = map(median, zip(*turns, strict=True))
    return f"{now:,.0f} ms, {before / now:.2f}x as fast as {before:,.0f} ms"


def reading_ms(file: Path, site: str) -> float:
    """Time the reading of a file, in a new process of the release that built the site.

    The second reading is timed, since the first also imports what it needs.
    """
    python = os.environ["BEFORE_PYTHON"] if site else sys.executable
    return float(subprocess.check_output([python, "-I", "-c", TIME_READING, file]))


def peak_megabytes(rig: Rig, file: Path, site: str) -> float:
    """The size of Python's WebAssembly memory once a table is drawn.

    That memory grows and never shrinks, so its last size is its peak. It holds Python, the file
    and all that is made of it, but not the browser's own memory.
    """
    with rig.ready(f"{site}embed.html#{NO_IDLE_WORK}") as page:
        for worker in page.workers:
            worker.evaluate(WATCH_MEMORY)
        page.evaluate("() => { window.opened = probe.nextFile() }")
        page.set_input_files("input[type=file]", file)
        page.evaluate("opened")
        sizes = [worker.evaluate("globalThis.peakBytes") for worker in page.workers]
        return float(max(sizes)) / 1e6


def training_ms(rig: Rig, site: str) -> float:
    """The median time of the opening view's training, over curvatures that nothing has cached."""
    with rig.ready(f"{site}embed.html#{NO_IDLE_WORK}&seed=4711") as page:
        moves = [page.evaluate(f"probe.move('curvature', {i / 20})") for i in range(15)]
    return float(median(move["train"] for move in moves[3:]))


def new_seed_ms(rig: Rig, fragment: str, site: str) -> float:
    """Time a new seed from input to result, once any table has been downloaded."""
    with rig.ready(f"{site}embed.html#{NO_IDLE_WORK}&{fragment}&seed=6") as page:
        return float(page.evaluate(f"probe.follow('{NO_IDLE_WORK}&{fragment}&seed=7')")["ms"])
