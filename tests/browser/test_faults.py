"""Touch, editing, views of space, sharing and the downloaded program, as a reader meets them."""

import re
import subprocess
import sys
import threading

import pytest
from playwright.sync_api import expect

from dimred_widget.site.serve import open_server
from support import Widget, native, printed_errors


def point_in(locator, across, down):
    box = locator.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def swipe(page, start, dx, dy):
    touch, steps = page.context.new_cdp_session(page), 20
    for i in range(steps + 1):
        point = {"x": start[0] + dx * i / steps, "y": start[1] + dy * i / steps}
        kind = "touchMove" if i else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize(
    ("plot", "settings"), [("[data-picks=angle]", ["angle"]), (".space-form", ["turn", "tilt"])]
)
def test_a_scroll_leaves_a_plot_alone_and_a_sideways_drag_moves_it(plot, settings, new_page, host):
    page = new_page(360, 640, has_touch=True, is_mobile=True)
    page.goto(host.url + "pca.html")
    Widget(page).ready()
    area, sliders = page.locator(plot).first, [page.locator(f"[name={name}]") for name in settings]
    before = [slider.input_value() for slider in sliders]
    area.evaluate("area => area.scrollIntoView({block: 'center'})")
    swipe(page, point_in(area, 0.3, 0.3), 100, 0)
    expect(sliders[0]).not_to_have_value(before[0])

    before, top = [slider.input_value() for slider in sliders], page.evaluate("scrollY")
    swipe(page, point_in(area, 0.3, 0.4), 10, -120)
    page.wait_for_function("top => scrollY > top", arg=top)
    assert [slider.input_value() for slider in sliders] == before


def test_a_tap_still_picks(new_page, host):
    page = new_page(360, 640, has_touch=True, is_mobile=True)
    page.goto(host.url + "pca.html#figure=line&angle=35")
    widget = Widget(page).ready()
    page.touchscreen.tap(*point_in(widget("[data-picks]"), 0.3, 0.3))
    expect(widget("[name=angle]")).not_to_have_value("35")


def test_editing_adds_one_point_to_a_spot_and_undoes_within_one_shape(visit, page):
    widget = visit("embed.html#panels=edit,data")
    page.mouse.dblclick(*point_in(widget(".layers .ground").first, 0.5, 0.2))
    expect(widget.settled()("[data-handle]")).to_have_count(81)
    widget("[data-do=add]").dblclick()
    expect(widget.settled()("[data-handle]")).to_have_count(83)
    expect(page).to_have_url(re.compile(r"1002:0,0;1003:0\.1,0"))

    widget.set(point_x=50)
    expect(widget.problems).to_contain_text("x and y must each be within ±10, and 50 is not")
    expect(widget("[name=point_x]")).to_have_value("0.1")

    assert widget.set(dataset="arc").press("undo").errors == native(dataset="arc")
    assert widget.press("add").press("seed").press("undo").errors == native(dataset="arc", seed=2)


def test_each_solid_opens_at_its_own_view_and_keeps_its_controls(visit, page):
    widget = visit("embed.html#dataset=saddle&points=60&steps=100&panels=data")
    expect(widget("[name=turn]")).to_have_value("25")
    widget.set(turn=200).set(dataset="swiss-roll")
    expect(widget("[name=turn]")).to_have_value("6")
    expect(widget("[data-slot=verdict]")).to_contain_text("has not unrolled")
    opening = widget(".space-form .edge").get_attribute("d")
    widget.set(turn=25)
    expect(page).to_have_url(re.compile("turn=25"))
    expect(widget("[name=turn]")).to_have_value("25")
    assert widget(".space-form .edge").get_attribute("d") != opening
    assert widget.set(turn=6)(".space-form .edge").get_attribute("d") == opening

    widget.set(k=3)
    for name in ("curvature", "noise", "turn", "k"):
        expect(widget(f"[name={name}]")).to_be_visible()
    for name in ("holdout", "log", "colour"):
        expect(widget(f"[name={name}]")).to_be_hidden()


def test_share_lists_only_what_there_is_to_hide(visit):
    def listed():
        boxes = widget("[name=share_hide]:visible")
        return set(boxes.evaluate_all("boxes => boxes.map(box => box.value)"))

    of_shapes = {"curvature", "noise", "edit", "point", "walk", "yunit"}
    of_tables = {"columns", "holdout", "log", "rows", "axes", "scree", "kernel"}
    always = {"pca", "autoencoder", "plot", "table", "verdict", "units", "step", "file", "share"}
    never = {"turn", "tilt", "decode"}
    everything = of_shapes | of_tables | always | never
    widget = visit("embed.html#panels=share")
    assert listed() & everything == of_shapes | always
    widget.follow(panels="share", dataset="iris", steps=10, gamma=0.1)
    assert listed() & everything == of_tables | always


@pytest.mark.parametrize("network", ["units=64&depth=2&rate=0.03", "rate=0.9"])
def test_the_program_prints_the_pages_errors_after_chaotic_training(network, visit, page):
    widget = visit(f"embed.html#panels=save&{network}")
    expect(widget.problems).to_be_empty()
    with page.expect_download() as download:
        widget("[data-format=py]").click()
    printed = subprocess.check_output([sys.executable, download.value.path()], text=True)
    assert printed_errors(printed)[0] == pytest.approx(widget.errors, rel=1e-9)


def test_the_element_works_against_serve_from_another_local_page(page, site, serve, tmp_path):
    with open_server(site, 0) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            script = f'<script type="module" src="{server.address}dimred-widget.js"></script>'
            page.goto(serve(tmp_path).page(f"{script}<dimred-widget seed=77></dimred-widget>"))
            assert Widget(page).ready().errors == native(seed=77)
        finally:
            server.shutdown()
