"""Whatever the reader does, the picture belongs to the controls and no action is dropped."""

import random
import re
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from support import DATA, Widget, native

IRIS = (DATA / "iris.csv").read_bytes()
SEEN = """root => ({
    controls: [...root.querySelectorAll("input[name], select[name]")]
        .filter(c => c.checkVisibility() && !/^(point|share_)/.test(c.name))
        .map(c => [c.name, c.type === "checkbox" ? c.value + c.checked : c.value]),
    words: ["verdict", "legend", "table", "introduction", "program", "moment", "seeds", "sweep"]
        .map(slot => root.querySelector(`[data-slot=${slot}]`).textContent),
    plot: ["plot", "curve"].map(slot => root.querySelector(`[data-slot=${slot}]`).innerHTML)
        .map(html => html.replace(/(class="ring") d="[^"]*"/g, "$1")), // No link holds a selection.
    stale: root.matches(".stale"),
})"""
ACT = """(root, [pick, share]) => {
    const slow = /^(share_|copy|download|units|depth|points|rate)/;
    const usable = [...root.querySelectorAll("input[name], select[name], button[data-do]")]
        .filter(c => c.checkVisibility() && !c.disabled && !slow.test(c.name || c.dataset.do))
        .filter(c => !c.closest("[data-chooser]"));
    const control = usable[Math.floor(pick * usable.length)];
    if (control.matches("button, [type=checkbox]")) return control.click();
    if (control.options) {
        const options = [...control.options].filter(o => !o.disabled && o.value !== "digits");
        control.value = options[Math.floor(share * options.length)].value;
    } else {
        const [low, high] = [Number(control.min || -1), Math.min(Number(control.max || 1), 400)];
        const step = Number(control.step) || 0.1;
        const value = low + Math.round(share * (high - low) / step) * step;
        control.value = share < 0.1 ? -99 : Number(value.toFixed(2));
    }
    for (const type of ["input", "change"]) control.dispatchEvent(new Event(type, {bubbles: true}));
}"""


def link(page):
    return dict(parse_qsl(page.url.partition("#")[2]))


@pytest.mark.slow
@pytest.mark.parametrize("seed", [0, 1, 2])
def test_after_random_acts_the_page_equals_a_new_window_on_its_link(visit, page, seed):
    widget, rng = visit("embed.html#steps=300&panels=learn,data,edit,network"), random.Random(seed)
    for _ in range(6):
        for _ in range(rng.randint(3, 9)):
            widget.root.evaluate(ACT, [rng.random(), rng.random()])
            for _ in range(rng.choice([0, 0, 1, 5])):  # So that some acts fall in mid-training
                page.evaluate("new Promise(requestAnimationFrame)")
        widget("[data-do=play]").evaluate("b => b.closest('[data-playing]') && b.click()")
        widget.settled()
        with page.context.new_page() as other:
            other.goto(page.url)
            assert Widget(other).ready().root.evaluate(SEEN) == widget.root.evaluate(SEEN), page.url


def test_a_link_that_diverges_keeps_the_rest_of_itself(visit, page):
    rest = {"curvature": "0.3", "noise": "0.15", "layers": "linear", "depth": "4"}
    widget = visit(
        "embed.html#panels=network&curvature=0.3&noise=0.15&layers=linear&depth=4&rate=1"
    )
    expect(widget.problems).to_contain_text("diverged")
    assert (widget.errors, link(page)) == (native(**rest), rest | {"panels": "network"})


def test_a_download_is_told_and_fades_the_old_plot(page, serve, site):
    host = serve(site, faults={"data-iris": "held", "drawing-": "missing"})
    page.goto(host.url + "embed.html#panels=data")
    widget = Widget(page).ready().move("dataset", "iris")
    expect(widget("[data-activity]")).to_contain_text("Downloading")
    expect(widget("[data-slot=plot]")).to_have_css("opacity", "0.3")
    host.released.set()
    assert widget.settled().errors == native(dataset="iris")


@pytest.mark.parametrize("framed", [False, True])
def test_on_a_phone_stop_and_the_time_left_are_in_reach(new_page, host, framed):
    page, address = new_page(360, 640), "embed.html#units=128&depth=3&steps=10&panels=network,save"
    frame = (
        f'<body style="margin: 0"><iframe src="{address}" width=360 height=2000 style="border: 0">'
    )
    page.goto(host.page(frame) if framed else host.url + address)
    widget = Widget(page.frame_locator("iframe") if framed else page).ready().move("steps", 20000)
    expect(widget("[data-activity]")).to_contain_text(re.compile(r"About \d+ (s|min) left"))
    expect(widget("[data-do=stop]")).to_be_in_viewport(ratio=1)
    box = widget("[data-do=stop]").bounding_box()
    page.mouse.click(box["x"] + 9, box["y"] + 9)
    assert widget.settled().text("verdict").startswith("At step")


def test_copy_gives_the_present_settings_in_mid_training_and_never_another_table(new_page, host):
    page = new_page(permissions=["clipboard-read", "clipboard-write"])
    page.goto(host.url + "embed.html#units=128&depth=3&steps=10&panels=network,share")
    widget = Widget(page).ready().move("steps", 20000).move("curvature", 0.2)
    widget("[data-do=copy]").click()
    expect(widget("[data-copied]")).to_have_text("Copied.")
    assert re.search("curvature=0.2.*steps=20000", page.evaluate("navigator.clipboard.readText()"))
    widget.set(steps=10).upload("a.csv", IRIS)
    expect(widget("[data-slot=unshared]")).to_contain_text("no link can show it")
    expect(widget("[data-do=copy]")).to_be_hidden()


def test_a_note_goes_when_what_it_describes_changes(visit, page):
    widget = visit("index.html")
    page.get_by_role("button", name="Try it: linear layers").click()
    place = widget.settled().set(errors="pca")("[name=noise]").bounding_box()
    expect(widget(".hint p")).to_be_visible()
    expect(widget.set(noise=0.1)(".hint p")).to_be_hidden()
    assert widget("[name=noise]").bounding_box() == place


def test_stop_during_other_seeds_says_how_many_there_are(visit):
    widget = visit("embed.html#units=48&depth=2")
    widget("[name=panels][value=seeds]").check()
    assert "Stopped after" in widget.press("stop").text("seeds")
    assert "all four" not in widget.root.inner_text()


def test_reset_returns_to_the_link_that_was_opened(visit, page):
    given = {"curvature": "0.5", "noise": "0.15", "hide": "noise"}
    widget = (
        visit("embed.html#curvature=0.5&noise=0.15&hide=noise").set(curvature=1.2).press("seed")
    )
    assert (widget.press("reset").errors, link(page)) == (native(**given), given)
    widget.set(layers="relu")
    page.reload()
    assert widget.ready().press("reset").errors == native(**given)


@pytest.mark.parametrize("name", ["layers", "errors", "fresh", "panels"])
def test_the_first_change_during_play_counts(visit, page, name):
    widget = visit("embed.html#panels=learn")
    widget("[data-do=play]").click()
    expect(widget("[data-shows=step]")).to_have_text(re.compile(r"^\d\d$"))
    if name in ("layers", "errors"):
        widget(f"[name={name}]").press("ArrowDown")
    else:
        widget(f"[name={name}]").last.click()
    widget.settled()
    assert link(page)[name] == {"layers": "linear", "errors": "pca", "fresh": "yes"}.get(
        name, "learn,share"
    )


def test_edits_during_training_go_to_the_right_point_and_a_bad_one_costs_no_other(visit, page):
    widget = visit("embed.html#panels=edit,code,network&edits=2:;3:0.5,0.2")
    widget.root.evaluate(
        "r => ['add', 'add', 'remove'].forEach(a => r.querySelector(`[data-do=${a}]`).click())"
    )
    widget.settled()
    assert link(page)["edits"] == "2:;3:0.5,0.2;1001:0,0"
    widget.set(point=3, point_x=99)
    expect(widget.problems).to_contain_text("within ±10")
    assert link(page)["edits"] == "2:;3:0.5,0.2;1001:0,0"
    expect(widget("[name=point_x]")).to_have_value("0.5")
    for mark in ("[data-handle='3']", "[data-slot=strip] [data-point='3']"):
        expect(widget(mark).first).to_have_attribute(
            "aria-label", re.compile(r"Point 3 at \(0.50?, 0.20?\)")
        )
    expect(widget.set(units=9).set(units=999)("[name=units]")).to_have_value("9")


def test_every_download_pressed_before_python_arrives(page, serve, site):
    host, names = serve(site, faults={"wasm": "held"}), []
    page.on("download", lambda download: names.append(download.suggested_filename))
    page.goto(host.url + "embed.html#panels=save")
    for kind in ("svg", "csv", "py"):
        page.locator(f"[data-format={kind}]").click()
    page.locator("[name=noise]").fill("0.1")
    with page.expect_download(lambda _: len(names) == 3):
        host.released.set()
    assert sorted(names) == ["figure.svg", "points.csv", "repeat.py"]


def test_try_it_pressed_before_the_scripts_arrive(page, serve, site):
    host = serve(site, faults={"assets/page-": "held"})
    page.goto(host.url + "index.html", wait_until="commit")
    page.get_by_role("button", name="Try it: linear layers").click()
    host.released.set()
    assert Widget(page).ready().errors == native(layers="linear")


def test_stop_holds_while_watching_it_learn(visit):
    widget = visit("embed.html#units=128&depth=3&steps=10&panels=learn,network").move(
        "steps", 20000
    )
    expect(widget("[data-activity]")).to_contain_text("left")
    stopped = widget.press("stop")("[name=step]").input_value()
    widget("[data-slot=history] svg.graph").hover()
    expect(widget("[data-slot=moment]")).to_contain_text("Step")
    expect(widget.settled()("[name=step]")).to_have_value(stopped)
    assert widget.press("rewind").text("verdict").startswith("At step 0 of 20000")


def test_a_figure_opened_alone_keeps_its_settings(visit, page):
    visit("svd.html")
    Widget(page, 1).set(rank=33)
    page.locator("[data-alone=picture]").click()
    expect(page.locator("[data-widget]:visible")).to_have_count(1)
    assert "Rank 33" in Widget(page, 1).settled().text("verdict")


def test_the_readers_table_can_be_chosen_again(visit):
    widget = visit().upload("mine.csv", IRIS).set(k=3).set(dataset="wine").set(dataset="")
    assert widget.errors == native(DATA / "iris.csv", k=3)


@pytest.mark.parametrize("size", [(1280, 720), (360, 740)])
@pytest.mark.slow
def test_every_lesson_button_shows_its_note_and_what_the_note_names(visit, page, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    widget = visit("index.html")
    uncovered = """e => {
        const {left, top, width, height} = e.getBoundingClientRect();
        const at = down => document.elementFromPoint(left + width / 2, top + down);
        return e.contains(at(2)) && e.contains(at(height - 2));
    }"""
    for button in page.locator("[data-try], [data-open]").all():
        button.click()
        named = {
            "Watch it learn": "[data-do=play]",
            "Each point's code": "[data-slot=strip], [name=walk]",
        }
        widget.settled()
        for part in widget(
            ".hint p, " + named.get(button.text_content(), "[data-slot=table]")
        ).all():
            assert part.evaluate(uncovered), (button.text_content(), part)
        if button.get_attribute("data-try") is not None:
            assert widget.source == "build"


def test_pause_holds_still_and_the_verdict_fits(visit, page):
    widget = visit("embed.html#panels=learn&curvature=0&noise=0.2&seed=3")
    play, verdict = widget("[data-do=play]"), widget("[data-slot=verdict]")
    for width in (1280, 700, 360):
        page.set_viewport_size({"width": width, "height": 900})
        places = set()
        for step in (0, 20, 200, 1100, 1200):
            widget.set(step=step)
            places.add(play.evaluate("b => b.getBoundingClientRect().top + scrollY"))
            assert verdict.evaluate("v => v.scrollHeight <= v.clientHeight"), (width, step)
        assert len(places) == 1, width


def test_the_keyboard_goes_on_from_a_drag_and_only_a_press_in_the_plot_adds(visit, page):
    widget = visit("embed.html#panels=edit")
    handle, ground = (widget(s).first.bounding_box() for s in ("[data-handle='1']", ".ground"))
    x, y = ground["x"] + ground["width"] / 2, ground["y"] + 40
    for start in (handle["x"] + 7, handle["y"] + 7), (x + 60, y):  # A drag, and then a swipe
        page.mouse.move(*start)
        page.mouse.down()
        page.mouse.move(x, y + 20, steps=4)
        page.mouse.up()
        widget.settled()
    page.mouse.click(x, ground["y"] + ground["height"] + 15)
    page.mouse.click(x, y + 20)
    before = link(page)["edits"]
    assert before.count(":") == 1
    for key, edits in [("ArrowUp", r"\d+:[^;]+"), ("Delete", r"\d+:"), ("Control+z", r"\d+:[^;]+")]:
        page.keyboard.press(key)
        widget.settled()
        assert re.fullmatch(edits, link(page)["edits"]) and link(page)["edits"] != before
    widget.follow(panels="edit", hide="edit")
    page.mouse.click(x, y)
    assert "edits" not in link(page)


def test_small_things_are_in_order(visit, page):
    widget = visit("embed.html#steps=2500&panels=learn&step=0")
    widget("[name=step]").press("End")
    expect(widget.settled()("[name=step]")).to_have_value("2500")
    widget("[name=step]").press("ArrowLeft")
    expect(widget.settled()("[name=step]")).to_have_value("2499")
    widget.follow(hide="learn,code,data,edit,network,seeds,save,share")
    expect(widget(".more")).to_be_hidden()
    page.set_viewport_size({"width": 1920, "height": 1080})
    assert widget(".tick").first.evaluate("t => parseFloat(getComputedStyle(t).fontSize)") >= 18


def test_focus_stays_in_the_widget_after_retry(page, serve, site):
    host = serve(site, faults={"core": "missing"})
    page.goto(host.url + "embed.html")
    expect(retry := Widget(page)("[data-do=retry]")).to_be_visible()
    host.faults.clear()
    retry.press("Enter")
    expect(Widget(page).ready().root).to_be_focused()


@pytest.mark.parametrize(("scheme", "wash"), [("light", "246, 247, 249"), ("dark", "30, 33, 40")])
def test_colours_without_light_dark(new_page, host, site, scheme, wash):
    page, (sheet,) = new_page(color_scheme=scheme), site.glob("assets/styles-*.css")
    css = sheet.read_text("utf-8").replace("light-dark(", "unknown-function(")
    page.route("**/styles-*.css", lambda route: route.fulfill(body=css, content_type="text/css"))
    page.goto(host.url + "embed.html")
    expect(page.locator(".ground").first).to_have_css("fill", f"rgb({wash})")


def test_an_old_browser_is_told_so(page, host):
    page.add_init_script("delete window.DecompressionStream")
    page.goto(host.url + "embed.html")
    expect(Widget(page).problems).to_contain_text("too old")


@pytest.mark.parametrize(
    "sabotage",
    [
        "{ const real = WebAssembly.instantiate; WebAssembly.instantiate = async (code, to) => {"
        "if (to?.env) throw new RangeError('Out of memory: wasm'); return real(code, to) } }",
        "addEventListener('message', ({data}) => data.data && (data.data = {to_bytes() {"
        "throw new RangeError('Array buffer allocation failed') }}));",
    ],
    ids=["starting", "attaching"],
)
def test_running_out_of_memory_is_told(page, host, site, sabotage):
    (worker,) = site.glob("assets/worker-*.js")
    host.pages[f"assets/{worker.name}"] = sabotage + worker.read_text("utf-8")
    page.goto(host.url + "embed.html")
    Widget(page)("input[type=file]").set_input_files({"name": "a", "mimeType": "", "buffer": IRIS})
    expect(Widget(page).problems).to_contain_text("ran out of memory")
