"""Finding a row, leaving it out and bringing it back, from beside the plots."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from support import native, violations


def towns(columns, count=1000):
    X = np.random.default_rng(0).uniform(1, 2, size=(count, columns))
    X[700] = 9
    head = ",".join(["name", *"abcd"[:columns]])
    lines = [f"Town {i:04}," + ",".join(f"{x:.3f}" for x in row) for i, row in enumerate(X)]
    return "\n".join([head, *lines]).encode()


def test_a_row_is_found_left_out_and_brought_back_by_keyboard(visit, page):
    widget = visit("embed.html#dataset=1982-cars")
    field, matches = widget.root.get_by_label("Find a row"), widget("[data-slot=matches]")
    reading = widget("[data-slot=row]")
    field.fill("zeppelin")
    expect(matches).to_contain_text("No row has “zeppelin”")
    field.fill("century lim")
    expect(reading).to_contain_text("Buick Century Limited (Row 20)")
    expect(widget("[data-rows] .ring[d^=M]")).to_have_count(2)
    assert not violations(page)

    reading.get_by_role("button", name="Leave out").press("Enter")
    expect(matches).to_contain_text("Buick Century Limited (Row 20) is left out.")
    expect(page).to_have_url(re.compile("skip=20"))
    assert widget.settled().errors == native(dataset="1982-cars", skip="20")
    expect(matches.get_by_role("button")).to_be_focused()
    page.keyboard.press("Enter")
    expect(reading).to_contain_text("Buick Century Limited (Row 20)")
    assert widget.settled().errors == native(dataset="1982-cars")


def test_a_pressed_row_is_held_on_the_way_to_its_button(visit, page):
    widget = visit("embed.html#dataset=1982-cars")
    ring = widget("[data-rows] .ring").first
    centres = []
    for key in ("Home", "End"):
        widget(".square-form").first.press(key)
        box = ring.bounding_box()
        centres.append((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
    page.mouse.click(*centres[0])
    held = ring.get_attribute("d")
    page.mouse.move(*centres[1], steps=10)
    assert ring.get_attribute("d") == held
    page.mouse.click(*centres[1])
    expect(widget("[data-slot=row]")).to_contain_text("Buick Century Limited")


@pytest.mark.parametrize(("columns", "plots"), [(2, 1), (3, 3), (4, 2)])
def test_a_row_that_is_not_drawn_is_ringed_in_every_plot(visit, columns, plots):
    widget = visit("embed.html#panels=data&steps=10&holdout=0.9")
    widget.upload("towns.csv", towns(columns))
    expect(widget("[data-slot=reading]")).to_contain_text("Town 0999")
    widget("[data-search]").fill("town 0700")
    expect(widget("[data-slot=row]")).to_contain_text("Town 0700 (Row 702) · fresh")
    rings = widget("[data-rows] .ring[d^=M]")
    expect(rings).to_have_count(plots)
    for ring in rings.all():
        assert ring.evaluate("""ring => {
            const {x, y, width, height} = ring.getBBox();
            const view = ring.closest("svg").viewBox.baseVal;
            return x >= 0 && y >= 0 && x + width <= view.width && y + height <= view.height;
        }""")
    widget("[data-slot=row] [data-changes]").click()
    expect(widget("[data-slot=matches]")).to_contain_text("Town 0700 (Row 702) is left out.")
    expect(widget(".extra")).to_have_count(0)


def test_a_refused_row_far_down_a_file_can_be_skipped(visit):
    lines = towns(4).split(b"\n")
    lines[499] += b",7,8"
    widget = visit("embed.html#panels=data&steps=10").upload("towns.csv", b"\n".join(lines))
    expect(widget.problems).to_contain_text("Row 500")
    widget.set(skip=500)
    expect(widget("[data-slot=account]")).to_contain_text("Left out as asked, by row number: 500")
    expect(widget.problems).to_be_empty()
