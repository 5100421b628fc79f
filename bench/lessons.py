"""Each lesson's sliders, turning, pointing, and the lab's first Run."""

import time
from statistics import median

from dimred_widget.course.config import read_config
from dimred_widget.lab.exercises import Exercise
from dimred_widget.site.drafts import draft_pages
from dimred_widget.site.templating import templates_for

from .rig import Rig, Rows


def measure(rig: Rig) -> Rows:
    """Measure the lessons' figures, and then the lab with its own solutions."""
    yield from sliders(rig)
    yield mapping(rig)
    yield turning(rig)
    yield decoding(rig)
    pca = next(each for each in lab_exercises() if each.name == "pca")
    yield from lab_runs(rig, pca.solution)


def sliders(rig: Rig) -> Rows:
    """Time one step of every slider in each lesson."""
    for name in ("pca", "index", "svd", "variants", "maps"):
        with rig.ready(f"{name}.html") as page:
            steps = page.evaluate("probe.everySlider()")
        feedback = max(step["feedback"] for step in steps)
        slowest = max(steps, key=lambda step: step["picture"])
        results = [step["ms"] for step in steps]
        yield (
            f"The {len(steps)} sliders of {name}.html",
            f"feedback within {feedback:.0f} ms; "
            f"a picture within {slowest['picture']:.0f} ms ({slowest['name']}); "
            f"result {median(results):.0f} ms, slowest {max(results):.0f} ms",
        )


def mapping(rig: Rig) -> tuple[str, ...]:
    """Time t-SNE on 500 digits, from a move of its slider to the scored map."""
    with rig.ready("maps.html#figure=neighbours") as page:
        first, *later = (
            page.evaluate(f"probe.move('perplexity', {value})")["ms"] for value in (31, 32, 33, 34)
        )
    return (
        "t-SNE of 500 digits, in the page",
        f"{median(later):.0f} ms; the first move, which also trains a network, {first:.0f} ms",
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


def lab_exercises() -> list[Exercise]:
    config = read_config(None)
    drafts = draft_pages(config, config.course, templates_for(config.course), None, [])
    return list(drafts["lab.html"].page.exercises.values())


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
