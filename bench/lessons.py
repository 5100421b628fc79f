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
    for name in ("pca", "index", "svd", "variants"):
        with rig.ready(f"{name}.html") as page:
            found = page.evaluate("probe.everySlider()")
        feedback, result = ([each[key] for each in found] for key in ("feedback", "ms"))
        told = f"feedback within {max(feedback):.0f} ms; result {median(result):.0f} ms"
        yield f"The {len(found)} sliders of {name}.html", f"{told}, slowest {max(result):.0f} ms"

    with rig.ready("embed.html#dataset=saddle&fresh=yes") as page:
        yield "Turning a saddle", f"{page.evaluate('probe.turn()'):.0f} frames a second"
    with rig.ready("embed.html#dataset=digits&panels=decode") as page:
        times = [page.evaluate(f"probe.decode({i / 30})") for i in range(30)]
        yield (
            "A move through the digits' codes",
            f"{median(times):.0f} ms; slowest {max(times):.0f} ms",
        )

    config = read_config(None)
    drafts = draft_pages(config, config.course, templates_for(config.course), None, [])
    code = {name: each.solution for name, each in drafts["lab.html"].page.exercises.items()}
    with rig.ready("lab.html") as page:
        root = page.locator("[data-exercise=pca]")
        for turn in ("first", "second"):
            root.get_by_role("textbox").fill(f"{code['pca']}# {turn}")
            began = time.perf_counter()
            root.get_by_role("button", name="Run").click()
            page.wait_for_function("document.querySelector('[data-state=passed]')")
            yield f"The lab's {turn} Run", f"{1000 * (time.perf_counter() - began):.0f} ms"

    (pile := rig.folder / "pile").mkdir()
    for i in range(HAND_INS):
        own = {name: f"{text}# {i}" for name, text in code.items()}
        work = {"format": 1, "name": f"Student {i}", "answers": {}, "code": own}
        (pile / f"{i}.json").write_text(json.dumps(work))
    yield (
        f"Grading {HAND_INS} complete hand-ins",
        f"{seconds(lambda: command('grade', pile), 1):.0f} s",
    )
