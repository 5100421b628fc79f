import json
import re

import pytest
from playwright.sync_api import expect

from dimred_widget import compare
from dimred_widget.explorer.parts import PARTS
from dimred_widget.explorer.settings import PANELS
from support import Widget, native


def test_rewind_step_play_and_pause(visit):
    widget = visit().open("learn").press("rewind")
    assert widget.errors == native(step=0)
    assert widget.press("forward").errors == native(step=1)
    widget("[data-do=play]").click()
    expect(widget("[data-shows=step]")).to_have_text(re.compile(r"\d\d"))
    widget.press("play")
    assert widget.errors == native(step=int(widget("[name=step]").input_value()))
    widget.set(step=1100)("[data-do=play]").click()
    expect(widget("[data-do=play]")).to_have_text("Play")
    assert widget.settled().errors == native()
    assert widget.press("rewind").errors == native(step=0)


def test_reduced_motion_plays_a_few_stills(new_page, host):
    page = new_page(reduced_motion="reduce")
    page.goto(host.url + "embed.html#panels=learn&step=0")
    widget = Widget(page).ready()
    widget("[data-do=play]").click()
    expect(widget("[data-shows=step]")).not_to_have_text("0")
    assert int(widget("[name=step]").input_value()) >= 150


def test_hover_reads_out_the_errors_and_the_best_step_is_marked(visit):
    widget = visit("embed.html#panels=learn&curvature=0&noise=0.2&seed=3")
    widget("[data-slot=history] svg.graph").hover()
    expect(widget("[data-slot=moment]")).to_have_text(re.compile(r"Step (59|60)\d: training 0\.03"))
    assert int(re.search(r"at step (\d+)", widget.text("learnt"))[1]) < 600


def test_the_angle_to_pca_closes_with_linear_layers(visit):
    widget = visit("embed.html#panels=learn&layers=linear&step=0")
    assert float(widget("[data-angle]").get_attribute("data-angle")) > 1
    assert float(widget.set(step=1200)("[data-angle]").get_attribute("data-angle")) < 1e-4


def test_the_strip_is_linked_to_the_plot_and_the_decoder_walks(visit, page):
    widget = visit().open("code")
    widget("[data-slot=strip] [tabindex='0']").focus()
    page.keyboard.press("ArrowRight")
    point = widget("[data-slot=strip] [data-point]").nth(1).get_attribute("data-point")
    expect(widget(".spot.lit")).to_have_attribute("data-point", point)

    page.mouse.move(*centre(widget(".spot[data-point='1'] circle")))
    expect(widget("[data-slot=strip] .lit")).to_have_attribute("data-point", "1")
    ends = [centre(widget.set(walk=walk)(".layers .walker"))[0] for walk in (0, 1)]
    assert abs(ends[1] - ends[0]) > 250


def centre(mark):
    box = mark.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def edits(page):
    return re.search("edits=([^&]*)", page.url)[1]


def test_points_are_dragged_added_and_undone_by_mouse(visit, page):
    widget = visit().open("edit")
    middle = centre(widget(".layers .ground").first)
    page.mouse.move(*centre(widget("[data-handle='1']")))
    page.mouse.down()
    page.mouse.move(*middle, steps=5)
    page.mouse.up()
    widget.settled()
    assert list(map(float, edits(page).removeprefix("1:").split(","))) == pytest.approx(
        [0, 0.2], abs=0.01
    )
    page.mouse.click(middle[0], middle[1] - 100)
    expect(widget.settled()("[data-handle]")).to_have_count(81)
    assert widget.errors == native(edits=edits(page))
    assert widget.press("undo").press("undo").errors == native()


def test_points_are_edited_by_keyboard(visit, page):
    widget = visit().open("edit").set(point=3)
    x, y = map(float, widget("[data-key=handle]").get_attribute("data-at").split(","))
    widget("[data-key=handle]").focus()
    for key in ("ArrowUp", "ArrowUp"):
        page.keyboard.press(key)
    widget.settled()
    assert edits(page) == f"3:{x:g},{y + 0.1:g}"
    page.keyboard.press("Delete")
    widget.settled()
    assert edits(page) == "3:"
    page.keyboard.press("Control+z")
    expect(widget.press("add")("[data-handle]")).to_have_count(81)


def test_points_are_dragged_by_touch(new_page, host):
    page = new_page(360, 640, has_touch=True, is_mobile=True)
    page.goto(host.url + "embed.html#panels=edit")
    widget, touch = Widget(page).ready(), page.context.new_cdp_session(page)
    x, y = centre(widget("[data-handle='1']"))
    for kind, up in [("touchStart", 0), ("touchMove", 30), ("touchMove", 60)]:
        touch.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - up}]}
        )
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.wait_for_url(re.compile(r"edits=1:-0\.7\d*,0\.[89]"))


def test_every_download(visit, page):
    widget, saved = visit("embed.html#panels=save&noise=0.1"), {}
    for kind in ("svg", "csv", "json", "py"):
        with page.expect_download() as download:
            widget(f"[data-format={kind}]").click()
        saved[kind] = download.value.path().read_text("utf-8-sig")
    assert saved["svg"].startswith("<svg")
    assert len(saved["csv"].splitlines()) == 161
    assert json.loads(saved["json"])["pca"]["mean"] == pytest.approx(compare(noise=0.1).pca.mean)
    assert saved["py"].endswith(widget.text("program").partition("weights here.")[2])
    assert "noise=0.1" in widget.text("program")


def test_the_shared_snippet_works_in_another_page(visit, page, host):
    widget = visit().set(curvature=0.5).open("share").set(share_theme="dark")
    widget("[name=share_hide][value=noise]").check()
    snippets = [widget.settled().text("snippet"), widget.set(share_for="element").text("snippet")]
    page.goto(host.page("".join(snippets)))
    for shared in Widget(page.frame_locator("iframe")), Widget(page):
        shared.root.scroll_into_view_if_needed()
        assert shared.ready().errors == native(curvature=0.5)
        expect(shared("[name=noise]")).to_be_hidden()
        expect(shared.root).to_have_css("color-scheme", "dark")


def test_sharing_starts_from_the_present_look(visit):
    widget = visit("embed.html#hide=noise&theme=dark").open("share").set(share_for="link")
    assert widget.text("snippet").endswith("#theme=dark&hide=noise,share")
    widget("[name=share_hide][value=noise]").uncheck()
    assert widget.settled().text("snippet").endswith("hide=share")


def test_a_single_file_shows_its_snippet_as_text(page, single):
    page.goto((single / "embed.html").as_uri())
    assert Widget(page).ready().open("share").text("snippet").startswith("<iframe src=")
    assert len(page.frames) == 1


def test_hiding_one_thing_hides_no_other(visit):
    widget, seen = visit(), set()
    visible = "parts => parts.filter(p => p.checkVisibility()).map(p => p.dataset.part)"
    for dataset in ("parabola", "iris", "saddle", "digits"):
        state = {"dataset": dataset, "panels": ",".join(PANELS), "steps": 10, "scale": "standard"}
        everything = set(widget.follow(**state)("[data-part]").evaluate_all(visible))
        new, seen = everything - seen, seen | everything
        for part in new:
            own = widget(f"[data-part={part}] [data-part]").evaluate_all(
                "ps => ps.map(p => p.dataset.part)"
            )
            left = set(widget.follow(**state, hide=part)("[data-part]").evaluate_all(visible))
            held = {name for name, parents in PARTS.items() if part in parents}
            assert everything - left == {part, *held} & everything
            assert set(own) <= held
    assert seen == set(PARTS) - {"tries", "suggestions", "pca", "autoencoder", "kernel"}
