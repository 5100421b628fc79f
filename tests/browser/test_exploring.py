"""Three dimensions, and asking a plot about its rows."""

import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from dimred_widget import compare
from support import DATA, Widget, native


def pairs(text):
    return np.array(re.findall(r"(-?[\d.]+),(-?[\d.]+)", text), float)


@pytest.mark.parametrize("shape", ["saddle", "s-sheet", "helix"])
@pytest.mark.slow
def test_a_sheet_or_curve_bends_through_a_solid(visit_live, shape):
    widget = visit_live(f"embed.html#dataset={shape}")
    assert (widget.errors, widget.source) == (native(dataset=shape), "live")
    assert widget.errors["autoencoder-fresh"] < 0.2 * widget.errors["pca-fresh"]
    expect(widget("[data-slot=codes] .ramp-5")).to_have_count(2)
    bent = widget(".space-form .autoencoder").get_attribute("data-xyz")
    assert (
        widget.open("learn").set(step=5)(".space-form .autoencoder").get_attribute("data-xyz")
        != bent
    )


def test_the_roll_is_not_unrolled():
    result = compare(dataset="swiss-roll", points=150)
    Z, t = result.autoencoder.encode(result.train), result.comparison.data.along
    fitted = np.column_stack([Z, np.ones(len(Z))])
    assert result.outcome == "autoencoder"
    assert abs(np.corrcoef(fitted @ np.linalg.lstsq(fitted, t)[0], t)[0, 1]) < 0.9


def test_turning_asks_nothing_of_python_and_agrees_with_it(visit, page):
    widget = visit("embed.html#dataset=saddle&steps=20")
    page.evaluate("() => { Worker.prototype.postMessage = () => { throw Error('asked') } }")
    box = widget(".space-form").bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2 + 100, box["y"] + box["height"] / 2 - 60)
    expect(page).to_have_url(re.compile("tilt=-10&turn=75"))
    drawn = compare(dataset="saddle", steps=20, turn=75, tilt=-10).svg()
    wanted = re.search(r'class="dot ramp-0" d="([^"]*)', drawn)[1]
    shown = widget(".space-form .ramp-0").get_attribute("d")
    assert pairs(shown) == pytest.approx(pairs(wanted), abs=1.4)


def test_a_mark_tells_its_row_by_touch_and_by_keyboard(new_page, host):
    page = new_page(360, has_touch=True)
    page.goto(host.url + "embed.html#dataset=1982-cars")
    widget, result = Widget(page).ready(), compare(dataset="1982-cars")
    codes = result.pca.encode(result.train)[:, 0]
    widget(".square-form").first.focus()
    page.keyboard.press("End")
    reading = widget("[data-slot=row]")
    expect(reading).to_contain_text("Buick Century Limited (Row 20)")
    row = result.row("Buick Century Limited")
    assert row.codes["pca"][0] == pytest.approx(codes.max())
    assert widget.cells("row")[3] == ["2945", *(f"{v[3]:.4g}" for v in row.rebuilt.values())]
    expect(widget("[data-rows] .ring[d^=M]")).to_have_count(2)

    box = widget("[data-rows] .ring").last.bounding_box()
    page.keyboard.press("Home")
    expect(reading).not_to_contain_text("Buick")
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(reading).to_contain_text("Buick")

    widget.open("rows")("button[data-row]").first.click()
    expect(reading).to_contain_text(result.summary()["worst_rows"]["pca"][0]["name"])
    expect(widget.press("seed")("[data-slot=row]")).to_be_empty()


def test_other_components_their_arrows_and_their_file(visit, page):
    widget, result = visit("embed.html#dataset=wine&panels=components"), compare(dataset="wine")
    widget.set(axes="1,3")("[name=arrows]").check()
    expect(widget("[data-slot=plot] .loading")).to_have_count(1)
    assert f"PC3 ({result.pca.variance_shares[2]:.1%})" in widget.text("plot")
    with page.expect_download() as saved:
        widget("[data-format=loadings]").click()
    table = pd.read_csv(saved.value.path(), index_col=0)
    assert table.to_numpy() == pytest.approx(result.pca.components)
    expect(widget.follow(dataset="iris", axes="1,9").problems).to_contain_text("only 4 components")


def test_each_decoder_draws_where_the_reader_points(visit):
    digits = pd.read_csv(DATA / "digits.csv").head(300)
    widget = visit("embed.html#panels=data,decode&steps=50")
    widget.upload("mine.csv", digits.to_csv(index=False).encode())
    expect(widget("[data-slot=atlas] img")).to_have_count(2)
    for picture in widget("[data-slot=decoded] img").all():
        before = picture.get_attribute("src")
        widget("[data-place=across]").press(
            "End" if picture.evaluate("i => !i.parentNode.previousSibling") else "Home"
        )
        expect(picture).not_to_have_attribute("src", before)
