"""Watching a network learn: as it trains, and in Play."""

import re

import pytest
from playwright.sync_api import expect

from support import Widget, native

LARGE = "units=128&depth=3&steps=10"

# Counts each slot's different contents while the verdict is withheld, and any loss of Stop.
WATCH_TRAINING = """(root, slots) => {
    const part = (name) => root.querySelector(`[data-slot=${name}]`);
    const seen = slots.map(() => new Set());
    return new Promise((resolve) => {
        let withoutStop = 0;
        new MutationObserver(() => {
            if (!part("verdict").textContent.includes("still learning")) return;
            slots.forEach((name, i) => seen[i].add(part(name).innerHTML));
            if (root.querySelector("[data-do=stop]").hidden) withoutStop += 1;
            if (seen.every((each) => each.size > 3)) resolve(withoutStop);
        }).observe(root, {childList: true, subtree: true});
    });
}"""

# With no delay before a fade, even a fast machine shows one if the styles ask for it.
NO_TRANSITIONS = "* { transition: none !important; }"
WATCH_PLAY = """(root) => new Promise((resolve) => {
    const faded = new Set();
    let waits = 0;
    new MutationObserver(() => {
        if (!("playing" in root.dataset) || root.ariaBusy !== "true") return;
        for (const slot of root.querySelectorAll("[data-slot]")) {
            if (getComputedStyle(slot).opacity !== "1") faded.add(slot.dataset.slot);
        }
        waits += 1;
        if (waits === 10) resolve([...faded]);
    }).observe(root, {attributeFilter: ["aria-busy"]});
    root.querySelector("[data-do=play]").click();
})"""


@pytest.mark.parametrize(
    ("dataset", "slots"),
    [("parabola", ["curve"]), ("saddle", ["plot", "codes"]), ("digits", ["plot", "pictures"])],
)
def test_training_is_drawn_as_it_goes_and_stop_keeps_it(visit, dataset, slots):
    widget = visit(f"embed.html#dataset={dataset}&{LARGE}&panels=network").move("steps", 20000)
    assert widget.root.evaluate(WATCH_TRAINING, [*slots, "table"]) == 0
    expect(widget("[data-slot=table]")).to_have_css("opacity", "1")
    step = re.match(r"At step (\d+) of 20000", widget.press("stop").text("verdict"))[1]
    assert int(step) > 0


def test_training_that_was_watched_ends_as_it_does_elsewhere(visit):
    settings = {"units": 128, "depth": 3, "steps": 100, "rate": 0.001}
    assert visit().follow(**settings).errors == native(**settings)


def test_a_second_stop_keeps_its_step(visit):
    widget = visit(f"embed.html#{LARGE}&panels=network").move("steps", 20000)
    widget.press("stop")("[name=panels][value=learn]").check()
    expect(widget("[data-slot=verdict]")).to_contain_text("still learning")
    stopped = int(widget.press("stop")("[name=step]").input_value())
    assert stopped > 0
    assert widget.text("moment").startswith(f"Step {stopped}:")


def test_a_lessons_own_figure_is_drawn_as_it_trains(visit, page):
    visit("variants.html#figure=cleaning")
    widget = Widget(page, 1)
    page.evaluate("location.hash = 'figure=cleaning&grain=6.1'")
    expect(widget("[data-slot=verdict]")).to_contain_text("still learning")
    assert "learning" not in widget.settled().text("verdict")


@pytest.mark.parametrize("dataset", ["parabola", "saddle", "digits"])
def test_nothing_fades_during_play(visit, page, dataset):
    widget = visit(f"embed.html#dataset={dataset}&steps=200&panels=learn,rows,share")
    page.add_style_tag(content=NO_TRANSITIONS)
    if dataset != "parabola":
        widget.press("next")
    assert widget.root.evaluate(WATCH_PLAY) == []


def test_turning_by_keyboard_does_not_pause_play(visit):
    widget = visit("embed.html#dataset=saddle&panels=learn")
    widget("[data-do=play]").click()
    for name in ("turn", "tilt"):
        slider = widget(f"[name={name}]")
        before = slider.input_value()
        slider.press("ArrowRight")
        expect(slider).not_to_have_value(before)
    expect(widget("[data-slot=moment]")).not_to_have_text(widget.text("moment"))
    expect(widget("[data-do=play]")).to_have_text("Pause")
