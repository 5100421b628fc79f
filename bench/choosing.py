"""Choosing a data set, pressing a lesson's button, and the first picture after other changes."""

from statistics import median
from typing import Any

from .rig import NO_IDLE_WORK, Rig, Rows
from .tables import write_table

LESSONS = ("pca", "index", "svd", "variants", "maps")
CHANGES = ("seed=2", "k=3", "scale=none", "layers=relu", "gamma=0.1", "perplexity=20")
TABLES = ((300, 5), (100_000, 20), (2_000, 500), (12, 25_000))


def measure(rig: Rig) -> Rows:
    """Time the results that the build made, with and without Python, and then those it did not."""
    for has_python in (True, False):
        when = "with Python ready" if has_python else "before Python is ready"
        choices = timed_in(rig, "embed.html#panels=data", "everyDataSet", has_python)
        yield f"Choosing each of {len(choices)} data sets, {when}", summary(choices)
        presses = [
            press
            for name in LESSONS
            for press in timed_in(rig, f"{name}.html", "everyButton", has_python)
        ]
        yield f"Pressing each of {len(presses)} buttons, {when}", summary(presses)
    yield first_pictures(rig, "digits")
    for rows, columns in TABLES:
        yield first_pictures(rig, "", rows, columns)


def timed_in(rig: Rig, address: str, probe: str, has_python: bool) -> list[dict[str, Any]]:
    """Run a probe in a new page. Without Python, its runtime cannot be fetched."""
    with rig.page(address, without="" if has_python else "**/wasm-*") as page:
        state = "[data-python=ready]" if has_python else "[data-wired]"
        page.wait_for_selector(f"{state}[aria-busy=false]:visible")
        page.wait_for_timeout(500)
        timings: list[dict[str, Any]] = page.evaluate(f"probe.{probe}()")
        return timings


def summary(timings: list[dict[str, Any]]) -> str:
    slowest = max(timings, key=lambda timing: timing["ms"])
    middle = median(timing["ms"] for timing in timings)
    return f"{middle:.0f} ms; slowest {slowest['ms']:.0f} ms ({slowest['name']})"


def first_pictures(rig: Rig, dataset: str, rows: int = 0, columns: int = 0) -> tuple[str, ...]:
    """Time the first picture after each of some changes, to a shipped table or else to a file."""
    start = f"{NO_IDLE_WORK}&dataset={dataset}" if dataset else NO_IDLE_WORK
    with rig.ready(f"embed.html#{start}") as page:
        if not dataset:
            page.evaluate("() => { window.opened = probe.nextFile() }")
            page.set_input_files("input[type=file]", write_table(rig.folder, rows, columns, "csv"))
            page.evaluate("opened")
        changes = [each for each in CHANGES if rows != 12 or "perplexity" not in each]
        times = [page.evaluate(f"probe.firstPicture('{start}&{each}')") for each in changes]
    name = dataset or f"{rows:,} x {columns:,}"
    pairs = zip(changes, times, strict=True)
    return f"First picture on {name}", "; ".join(f"{c} {t['picture']:.0f} ms" for c, t in pairs)
