"""How the page feels once it runs: slider steps, playback, long tasks and memory."""

import subprocess
from statistics import median

from .rig import Rig, Rows, baseline_ms

COLLECT = "gc({type: 'major', execution: 'sync', flavor: 'last-resort'})"


def measure(rig: Rig) -> Rows:
    with rig.ready("index.html#seed=4711") as page:
        page.locator("#widget").scroll_into_view_if_needed()
        steps = []
        for name, value in [("curvature", 1 - i / 20) for i in range(1, 16)] + [
            ("noise", 0.05 + i / 100) for i in range(1, 16)
        ]:
            page.wait_for_timeout(300)
            steps.append(page.evaluate(f"probe.move('{name}', {value})"))
        box = page.locator("#widget [name=curvature]").bounding_box()
        assert box is not None
        page.mouse.move(box["x"] + 5, box["y"] + 10)
        page.mouse.down()
        page.mouse.move(box["x"] + box["width"], box["y"] + 10, steps=120)
        page.mouse.up()
        page.evaluate("probe.follow('panels=learn&seed=77')")
        fps, long_tasks = page.evaluate("probe.play()"), page.evaluate("probe.longTasks")
        baseline = baseline_ms(page)

    ms, cached = median(s["ms"] for s in steps), sum(s["source"] != "live" for s in steps)
    told = f"{ms:.1f} ms, {ms / baseline:.2f}x baseline.js; {cached} of {len(steps)} steps cached"
    yield "Slider step to result, 300 ms apart", told
    yield "Playback", f"{fps:.0f} frames a second"
    told = ", ".join(f"{ms:.0f} ms" for ms in long_tasks) or "none"
    yield "Tasks over 50 ms in the lesson's load, a drag and playback", told

    with rig.ready("svd.html#figure=picture") as page:
        times = [page.evaluate(f"probe.move('rank', {k})")["ms"] for k in range(3, 256, 7)][1:]
    told = f"{median(times):.0f} ms; slowest {max(times):.0f} ms"
    yield "Rank slider on 256 x 256", told
    yield memory(rig)


def memory(rig: Rig) -> tuple[str, ...]:
    """Every move is to new settings, and trains for fewer steps so that the run is short."""
    sizes = []
    with rig.ready("embed.html") as page:
        system = rig.browser.new_browser_cdp_session()
        for seed in range(1, 101):
            page.evaluate(f"probe.follow('steps=50&seed={seed}')")
            page.evaluate(
                "async () => { for (let i = 0; i < 20; i++) await probe.move('noise', i / 100) }"
            )
            if seed % 25 == 0:
                page.evaluate(COLLECT)
                page.workers[0].evaluate(COLLECT)
                page.wait_for_timeout(1000)  # For the freed pages to go back to the system
                processes = system.send("SystemInfo.getProcessInfo")["processInfo"]
                ids = ",".join(str(p["id"]) for p in processes if p["type"] == "renderer")
                listed = subprocess.check_output(["ps", "-o", "rss=", "-p", ids])
                sizes.append(max(map(int, listed.split())) / 1000)
    told = ", ".join(f"{size:.0f}" for size in sizes) + " MB"
    what = "The page's process after 500, 1,000, 1,500 and 2,000 moves"
    return what, told
