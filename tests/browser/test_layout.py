"""The plot comes first, and every control is on screen together with what it changes."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from support import Widget, scrolls_sideways

SIZES = [{"width": 1280, "height": 720}, {"width": 360, "height": 640}]
LESSONS = ["pca.html", "index.html", "svd.html", "variants.html", "maps.html", "lab.html"]
PANELS = "learn,code,decode,components,rows,data,edit,network"


@pytest.fixture
def page(page):
    page.add_init_script(path=Path(__file__).with_name("together.js"))
    page.set_viewport_size(SIZES[0])
    return page


def controls_apart(page, widget):
    """Operates each control, and gives their number, and those that are apart from their effect."""
    widget.root.scroll_into_view_if_needed()
    effects = widget.ready().root.evaluate("root => together.findEffects(root)")
    apart = []
    for size in reversed(SIZES):
        page.set_viewport_size(size)
        found = widget.root.evaluate("(root, effects) => together.apart(root, effects)", effects)
        apart += [(widget.root.get_attribute("data-figure"), size["width"], each) for each in found]
        assert not scrolls_sideways(page)
    return len(effects), apart


@pytest.mark.parametrize("dataset", ["parabola", "mpg", "saddle", "penguins", "digits"])
@pytest.mark.slow
def test_each_control_of_the_widget_meets_its_effect(page, host, dataset):
    # Moving the perplexity back to 0 takes its effect away, so it has the next test.
    page.goto(f"{host.url}embed.html#dataset={dataset}&steps=10&hide=perplexity&panels={PANELS}")
    count, apart = controls_apart(page, Widget(page))
    assert apart == [] and count > 15


def test_the_perplexity_meets_its_map(visit, page):
    widget = visit()
    for dataset, slot in (("parabola", "codes"), ("saddle", "codes"), ("iris", "plot")):
        widget.follow(dataset=dataset, steps=10, points=40, perplexity=5, panels="network")
        for size in SIZES:
            page.set_viewport_size(size)
            effects = [["perplexity", [slot]]]
            assert widget.root.evaluate("(root, e) => together.apart(root, e)", effects) == []
            widget("[name=perplexity]").scroll_into_view_if_needed()
            tsne = widget(f"[data-slot={slot}] .graph").last.element_handle()
            page.wait_for_function(
                "plot => together.shareInView(plot) >= 0.8", arg=tsne, timeout=5000
            )


def test_each_control_of_share_meets_its_snippet(page, host):
    page.goto(f"{host.url}embed.html#steps=10&panels=share")
    count, apart = controls_apart(page, Widget(page))
    assert apart == [] and count > 15


@pytest.mark.parametrize("lesson", LESSONS)
@pytest.mark.slow
def test_each_control_of_a_lesson_meets_its_effect(page, host, lesson):
    page.goto(host.url + lesson)
    page.locator(".why").evaluate_all("all => all.map(block => block.open = true)")
    figures = range(page.locator("[data-widget]").count())
    counts, apart = zip(*(controls_apart(page, Widget(page, i)) for i in figures), strict=True)
    assert [each for found in apart for each in found] == [] and sum(counts) > 0


@pytest.mark.parametrize("size", SIZES, ids=["wide", "narrow"])
def test_each_lesson_button_shows_its_note_with_what_it_is_about(page, host, size):
    page.set_viewport_size(size)
    hidden, count = [], 0
    for lesson in LESSONS:
        page.goto(host.url + lesson)
        page.locator(".why").evaluate_all("all => all.map(block => block.open = true)")
        page.locator("[data-explanation]").evaluate_all("all => all.map(e => e.hidden = false)")
        for button in page.locator("button[data-sets]").all():
            button.click()
            root = page.locator(f"[data-first][data-figure={button.get_attribute('data-sets')}]")
            expect(root).to_have_attribute("aria-busy", "false")
            parts = root.evaluate("root => together.outOfView(root)")
            hidden += [(lesson, button.text_content(), part) for part in parts]
            count += 1
    assert hidden == [] and count > 15


def test_the_code_plots_are_large_and_on_the_first_screen_with_the_verdict(page, host):
    page.goto(host.url + "embed.html")
    widget = Widget(page).ready()
    for dataset in ("penguins", "digits", "swiss-roll"):
        widget.follow(dataset=dataset, steps=10, panels="data")
        plots = widget(".square-form").all()
        assert len(plots) == 2 and min(plot.bounding_box()["width"] for plot in plots) >= 400
        for part in (*plots, widget("[data-slot=verdict]")):
            expect(part).to_be_in_viewport(ratio=0.99)
        expect(widget("[data-slot=scree]")).to_be_hidden()
    widget.follow(dataset="penguins", steps=10, panels="components,rows,data")
    for part in ("[data-part=components].panel", "[data-slot=worst]", ".preview"):
        assert widget(part).bounding_box()["width"] > 1200
    expect(widget.follow(dataset="iris", show="scree")("[data-slot=scree]")).to_be_visible()


@pytest.mark.parametrize("size", SIZES, ids=["wide", "narrow"])
def test_a_panel_comes_into_view_and_a_worst_row_stays_with_its_ring(page, host, size):
    page.set_viewport_size(size)
    page.goto(host.url + "embed.html#dataset=wine&steps=10&arrows=yes&panels=components")
    widget = Widget(page).ready().open("rows")
    expect(widget("[data-part=rows] .panel-title")).to_be_in_viewport()
    button = widget("[data-slot=worst] button").last
    button.click()
    expect(widget("[data-slot=row]")).not_to_be_empty()
    for part in (button, widget(".square-form").first):
        assert part.evaluate("part => together.shareInView(part)") >= 0.8


def test_no_figure_is_cut_off_on_a_slide(page, host):
    cut = []
    for lesson in LESSONS[:-1]:
        page.goto(host.url + lesson)
        names = page.locator("[data-linked]").evaluate_all("all => all.map(e => e.dataset.figure)")
        frame = f'<iframe src="{lesson}#figure={names[0]}" width="960" height="500"></iframe>'
        page.goto(host.page(frame))
        for name in names:
            page.frames[1].evaluate("name => { location.hash = `figure=${name}` }", name)
            root = page.frames[1].locator(f".alone[data-figure={name}]")
            expect(root).to_be_visible()
            shares = root.evaluate(
                """async root => {
                    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
                    const plots = root.querySelectorAll(":is(.stage, .whole) .graph");
                    return [...plots].map(together.shareInView);
                }"""
            )
            cut += [name for share in shares if share < 1]
    assert cut == []
