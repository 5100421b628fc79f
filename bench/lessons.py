"""Each lesson's sliders, turning, pointing, the lab's first Run, and grading."""

import json
import time
from statistics import median

from dimred_widget.course.config import read_config
from dimred_widget.site.drafts import draft_pages
from dimred_widget.site.templating import templates_for

from .rig import Rig, Rows, command, seconds

HAND_INS = 100


def measure(rig: Rig) -> Rows:
    """Measure the lessons' figures, and then the lab with its own solutions."""
    yield from sliders(rig)
    yield turning(rig)
    yield decoding(rig)
    solutions = lab_solutions()
    yield from lab_runs(rig, solutions["pca"])
    yield grading(rig, solutions)


def sliders(rig: Rig) -> Rows:
    """Time one step of every slider in each lesson."""
    for name in ("pca", "index", "svd", "variants"):
        with rig.ready(f"{name}.html") as page:
            steps = page.evaluate("probe.everySlider()")
        feedback = max(step["feedback"] for step in steps)
        results = [step["ms"] for step in steps]
        yield (
            f"The {len(steps)} sliders of {name}.html",
            f"feedback within {feedback:.0f} ms; "
            f"result {median(results):.0f} ms, slowest {max(results):.0f} ms",
        )


def turning(rig: Rig) -> tuple[str, ...]:
    """Measure the frame rate while a 3-D chart turns."""
    with rig.ready("embed.html#dataset=saddle&fresh=yes") as page:
        return "Turning a saddle", f"{page.evaluate('probe.turn()'):.0f} frames a second"


def decoding(rig: Rig) -> tuple[str, ...]:
    """Time the decoder's picture at places across the plot of codes."""
    with rig.ready("embed.html#dataset=digits&panels=decode") as page:
        times = [page.evaluate(f"probe.decode({i / 30})") for i in range(30)]
    return (
        "A move through the digits' codes",
        f"{median(times):.0f} ms; slowest {max(times):.0f} ms",
    )


def lab_solutions() -> dict[str, str]:
    """The solution of each of the lab's exercises, by name."""
    config = read_config(None)
    drafts = draft_pages(config, config.course, templates_for(config.course), None, [])
    return {name: each.solution for name, each in drafts["lab.html"].page.exercises.items()}


def lab_runs(rig: Rig, solution: str) -> Rows:
    """Time two Runs of the PCA exercise. The first also starts the lab's Python."""
    with rig.ready("lab.html") as page:
        root = page.locator("[data-exercise=pca]")
        for turn in ("first", "second"):
            root.get_by_role("textbox").fill(f"{solution}# {turn}")
            began = time.perf_counter()
            root.get_by_role("button", name="Run").click()
            page.wait_for_function("document.querySelector('[data-state=passed]')")
            yield f"The lab's {turn} Run", f"{1000 * (time.perf_counter() - began):.0f} ms"


def grading(rig: Rig, solutions: dict[str, str]) -> tuple[str, ...]:
    """Time `grade` on a class's hand-ins, of which no two have the same code."""
    folder = rig.folder / "pile"
    folder.mkdir()
    for i in range(HAND_INS):
        code = {name: f"{solution}# {i}" for name, solution in solutions.items()}
        work = {"format": 1, "name": f"Student {i}", "answers": {}, "code": code}
        (folder / f"{i}.json").write_text(json.dumps(work))
    took = seconds(lambda: command("grade", folder), repeats=1)
    return f"Grading {HAND_INS} complete hand-ins", f"{took:.0f} s"
