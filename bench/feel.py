"""How the page feels once it runs: slider steps, playback, long tasks and memory."""

import subprocess
from statistics import median

from playwright.sync_api import Page

from .rig import Rig, Rows, baseline_ms

COLLECT_GARBAGE = "gc({type: 'major', execution: 'sync', flavor: 'last-resort'})"
TWENTY_MOVES = "async () => { for (let i = 0; i < 20; i++) await probe.move('noise', i / 100) }"
PAUSE_MS = 300  # Between a reader's steps. The page prefetches meanwhile.


def measure(rig: Rig) -> Rows:
    """Measure the main widget in use, the picture's rank slider, and memory."""
    yield from main_widget(rig)
    yield rank_slider(rig)
    yield memory(rig)


def main_widget(rig: Rig) -> Rows:
    """Step two sliders, drag one and play a training, all on one page."""
    moves = [("curvature", 1 - i / 20) for i in range(1, 16)]
    moves += [("noise", 0.05 + i / 100) for i in range(1, 16)]
    with rig.ready("index.html#seed=4711") as page:
        page.locator("#widget").scroll_into_view_if_needed()
        steps = []
        for name, value in moves:
            page.wait_for_timeout(PAUSE_MS)
            steps.append(page.evaluate(f"probe.move('{name}', {value})"))
        drag_across(page, "#widget [name=curvature]")
        page.evaluate("probe.follow('panels=learn&seed=77')")
        fps = page.evaluate("probe.play()")
        long_tasks = page.evaluate("probe.longTasks")
        baseline = baseline_ms(page)

    ms = median(step["ms"] for step in steps)
    cached = [step for step in steps if step["source"] != "live"]
    speed = f"{ms:.1f} ms, {ms / baseline:.2f}x baseline.js"
    yield (
        f"Slider step to result, {PAUSE_MS} ms apart",
        f"{speed}; {len(cached)} of {len(steps)} steps cached",
    )
    yield "Playback", f"{fps:.0f} frames a second"
    durations = ", ".join(f"{duration:.0f} ms" for duration in long_tasks)
    yield "Tasks over 50 ms in the lesson's load, a drag and playback", durations or "none"


def drag_across(page: Page, selector: str) -> None:
    """Drag a slider from its left end to its right."""
    box = page.locator(selector).bounding_box()
    assert box is not None
    page.mouse.move(box["x"] + 5, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"] + 10, steps=120)
    page.mouse.up()


def rank_slider(rig: Rig) -> tuple[str, ...]:
    """Time the picture at many ranks. The first move warms up, and is left out."""
    with rig.ready("svd.html#figure=picture") as page:
        times = [page.evaluate(f"probe.move('rank', {k})")["ms"] for k in range(3, 256, 7)][1:]
    return "Rank slider on 256 x 256", f"{median(times):.0f} ms; slowest {max(times):.0f} ms"


def memory(rig: Rig) -> tuple[str, ...]:
    """Track the page's memory over 2,000 moves, each to new settings with a short training."""
    sizes = []
    with rig.ready("embed.html") as page:
        session = rig.browser.new_browser_cdp_session()
        for seed in range(1, 101):
            page.evaluate(f"probe.follow('steps=50&seed={seed}')")
            page.evaluate(TWENTY_MOVES)
            if seed % 25 == 0:
                page.evaluate(COLLECT_GARBAGE)
                page.workers[0].evaluate(COLLECT_GARBAGE)
                page.wait_for_timeout(1000)  # For the freed pages to go back to the system
                processes = session.send("SystemInfo.getProcessInfo")["processInfo"]
                renderers = [each["id"] for each in processes if each["type"] == "renderer"]
                sizes.append(largest_megabytes(renderers))
    return (
        "The page's process after 500, 1,000, 1,500 and 2,000 moves",
        ", ".join(f"{size:.0f}" for size in sizes) + " MB",
    )


def largest_megabytes(process_ids: list[int]) -> float:
    """The resident memory of the largest of these processes."""
    kilobytes = subprocess.check_output(["ps", "-o", "rss=", "-p", ",".join(map(str, process_ids))])
    return max(map(int, kilobytes.split())) / 1000
