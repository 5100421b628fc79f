import re
from itertools import cycle

import pytest
from playwright.sync_api import expect

from support import ROOT, Widget, native


def test_the_first_picture_needs_no_script(new_page, host):
    page = new_page(java_script_enabled=False)
    page.goto(host.url + "embed.html")
    expect(page.locator("[data-cell=pca-train]")).to_have_text("0.0921")
    expect(page.locator("[data-slot=curve] .graph")).to_be_visible()
    assert "Scripts are off" in page.locator("body").inner_text()


def test_browser_and_native_agree_across_the_sliders(visit, page):
    widget, layers = visit(), cycle(["tanh", "tanh", "linear"])
    for i in range(30):
        settings = {"curvature": (i * 7 % 31) / 20, "noise": (i * 8 % 21) / 100, "seed": 3 + i}
        widget.follow(**settings, layers=(kind := next(layers)))
        assert widget.source == "live"
        assert widget.errors == native(**settings, layers=kind), settings
    assert float(widget.root.get_attribute("data-train-ms")) > 0


def test_the_link_holds_the_state_and_opens_it_again(visit, page):
    widget = visit().set(curvature=0.35, noise=0.12, layers="relu", errors="pca").press("seed")
    assert page.url.endswith("#curvature=0.35&errors=pca&layers=relu&noise=0.12&seed=2")
    errors = widget.errors
    page.reload()
    assert widget.ready().errors == errors
    widget.press("reset")
    assert "#" not in page.url
    assert widget.errors == native()


def test_a_stored_link_opens_whole(visit):
    stored = "dataset=arc&seed=4&curvature=0.5&edits=3:0.5,0.2;7:;1001:0,1&units=4&steps=300"
    widget = visit(f"embed.html#{stored}&panels=learn&step=100&hide=noise&theme=dark")
    assert widget.errors == native(**dict(pair.split("=") for pair in stored.split("&")), step=100)
    expect(widget("[name=noise]")).to_be_hidden()
    expect(widget.root).to_have_css("color-scheme", "dark")


def test_a_bad_value_gets_a_message_and_the_default(visit):
    widget = visit("embed.html#noise=<img src=x>&curvature=0.5&hide=nothing")
    expect(widget.problems).to_contain_text("“Noise” is “<img src=x>”; it must be a number")
    expect(widget.problems).to_contain_text("hide cannot be “nothing”")
    expect(widget("[name=noise]")).to_have_value("0.05")
    assert widget.errors == native(curvature=0.5)


def test_the_latest_request_wins_and_the_axes_hold_still(visit):
    widget = visit("embed.html#seed=7")
    ticks = widget(".tick").all_text_contents()
    for stop in range(30, 5, -1):
        widget.move("curvature", f"{stop / 20:g}")
    assert widget.settled().errors == native(seed=7, curvature=0.3)
    assert widget(".tick").all_text_contents() == ticks


def test_error_lines_meet_pcas_line_at_right_angles_on_screen(visit):
    widget = visit("embed.html#errors=pca&dataset=cloud")
    measure = """path => {
        const [{x: a, y: b}, {x: c, y: d}] = [0, 0.2].map(along => path.getPointAtLength(along));
        const m = path.getScreenCTM();
        return Math.atan2((d - b) * m.d, (c - a) * m.a) * 180 / Math.PI;
    }"""
    line, miss = (
        widget(f'[data-slot=plot] [class="{k}"]').evaluate(measure) for k in ("pca", "miss pca")
    )
    assert (line - miss) % 180 == pytest.approx(90, abs=1)


def test_points_follow_the_hand_while_the_curve_trains_and_stop_ends_it(visit):
    widget = visit("embed.html#units=128&depth=3&steps=10&panels=network").move("steps", 20000)
    before = widget("[data-slot=plot] .dot").get_attribute("d")
    widget.move("curvature", 0.2)
    expect(widget("[data-slot=plot] .dot")).not_to_have_attribute("d", before)
    expect(widget.root).to_have_attribute("aria-busy", "true")
    expect(widget("progress")).to_be_visible()
    assert re.match(r"At step \d+ of 20000", widget.press("stop").text("verdict"))


def test_divergence_is_told_and_never_drawn(visit):
    widget = visit("embed.html#layers=linear&depth=4&units=64&steps=10&panels=network")
    before = widget.errors
    widget.set(rate=10)
    expect(widget.problems).to_contain_text("Training diverged")
    expect(widget("[name=rate]")).to_have_value("0.0012")
    assert widget.errors == before


def test_sliders_answer_before_python_and_other_changes_wait_for_it(page, serve, site):
    host = serve(site, faults={"wasm": "held"})
    page.goto(host.url + "embed.html")
    widget = Widget(page)
    expect(widget("[data-activity]")).to_have_text(
        re.compile(r"Downloading Python: [1-9]\.\d of \d\.\d MB")
    )
    assert widget.set(curvature=0.4).errors == native(curvature=0.4)
    assert widget.source == "build"

    widget.move("noise", 0.1)
    expect(widget.root).to_have_attribute("aria-busy", "true")
    expect(widget("[data-slot=table]")).to_have_css("opacity", "0.3")
    host.released.set()
    assert widget.ready().errors == native(curvature=0.4, noise=0.1)


def test_a_control_moved_before_the_scripts_arrive_is_honoured(page, serve, site):
    host = serve(site, faults={"assets/page-": "held"})
    page.goto(host.url + "embed.html#seed=4", wait_until="commit")
    widget = Widget(page).move("noise", 0.1).move("layers", "linear")
    expect(widget.root).to_have_attribute("aria-busy", "true")
    host.released.set()
    assert widget.ready().errors == native(seed=4, noise=0.1, layers="linear")


def test_built_results_equal_live_ones(visit):
    widget = visit("embed.html#netseed=1")
    for move in ({"curvature": 0.15}, {"noise": 0.2}, {"layers": "relu"}):
        widget.follow().set(**move)
        built = widget.source, widget.errors, widget.text("verdict")
        widget.follow(**move, netseed=1)  # The same network, under a key that nothing has filled
        assert (widget.source, built[0]) == ("live", "build"), move
        assert built[1:] == (pytest.approx(widget.errors, abs=1e-6), widget.text("verdict"))


SPY = """
    window.idle = [];
    window.Worker = class extends Worker {
        asked = new Set();
        constructor(...given) {
            super(...given);
            this.addEventListener("message", ({data}) => {
                if (this.asked.has(data.id) && data.reply.type === "result") idle.push(data.id);
            });
        }
        postMessage(message) {
            if (message.request?.channel === "idle") this.asked.add(message.request.id);
            super.postMessage(message);
        }
    };
"""


def test_idle_python_fills_the_cache_with_the_neighbouring_stops(visit, page):
    page.add_init_script(SPY)
    widget = visit("embed.html#seed=9")
    page.wait_for_function("idle.length === 4")
    assert widget.set(noise=0.06).source == "cache"
    assert widget.errors == native(seed=9, noise=0.06)


def test_idle_work_waits_until_the_widget_is_on_screen(page, host):
    page.add_init_script(SPY)
    page.set_viewport_size({"width": 800, "height": 300})
    page.goto(host.url + "index.html#seed=9")
    page.locator("#the-maths").scroll_into_view_if_needed()
    widget = Widget(page).ready()
    page.evaluate("idle.length = 0")
    widget.follow(seed=10).follow(seed=11)
    assert page.evaluate("idle") == []
    widget.root.scroll_into_view_if_needed()
    page.wait_for_function("idle.length === 4")


def test_the_cache_forgets_what_was_least_recently_used(page, serve):
    page.goto(serve(ROOT / "static/js").page(""))
    kept = page.evaluate(
        """async url => {
            const results = new (await import(url)).Results();
            for (let seed = 0; seed < 100; seed++) {
                results.put("compare", {seed}, {slots: {plot: "x".repeat(100_000)}});
                results.get("compare", {seed: 0});
            }
            return [0, 1, 99].map(seed => Boolean(results.get("compare", {seed})));
        }""",
        "./figure/results.js",
    )
    assert kept == [True, False, True]


def test_larger_networks_give_the_native_numbers(visit):
    widget = visit()
    networks = {
        "parabola": (32, 3),
        "s-curve": (128, 1),
        "circle": (64, 2),
        "v": (12, 4),
        "arc": (10, 1),
    }
    for dataset, (units, depth) in networks.items():
        settings = {"dataset": dataset, "units": units, "depth": depth}
        assert widget.follow(**settings).errors == native(**settings), settings
        assert widget.source == "live"
