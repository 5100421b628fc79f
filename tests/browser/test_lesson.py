import re

import pytest
from playwright.sync_api import expect

from support import Widget, native


def ratio(errors, part):
    return errors[f"autoencoder-{part}"] / errors[f"pca-{part}"]


def longest_misses_are_at_the_ends(widget):
    path = widget("[data-slot=plot] .miss.pca").get_attribute("d")
    lines = [list(map(float, line)) for line in re.findall(r"M(\S+) (\S+)L(\S+) ([^M]+)", path)]
    across = sorted(x for x, *_ in lines)
    lines.sort(key=lambda line: abs(line[1] - line[3]))
    return all(not across[12] < x < across[-12] for x, *_ in lines[-5:])


CLAIMS = [
    lambda w: ratio(w.errors, "train") == pytest.approx(1) == ratio(w.errors, "fresh"),
    lambda w: ratio(w.errors, "fresh") < 1 / 20,
    lambda w: "99.3%" in w.text("legend") and w.text("verdict").startswith("A tie"),
    lambda w: ratio(w.errors, "train") < 1 < ratio(w.errors, "fresh"),
    longest_misses_are_at_the_ends,
]


@pytest.mark.parametrize("number", range(5))
def test_each_experiment_shows_its_claim_on_a_phone_before_python_arrives(
    number, new_page, serve, site
):
    page, host = new_page(360, 740), serve(site, faults={"wasm": "held"})
    page.goto(host.url + "index.html")
    button, widget = page.locator("[data-try]").nth(number), Widget(page)
    widget.set(noise=0.15)
    button.click()
    assert CLAIMS[number](widget.settled())
    for part in (".hint p", "[data-slot=plot]", "[data-slot=table]"):
        expect(widget(part)).to_be_in_viewport(ratio=0.99)
    widget("[data-do=back]").click()
    expect(button).to_be_focused()
    expect(button).to_be_in_viewport()


def test_watch_it_learn_plays_to_the_end(visit, page):
    widget = visit("index.html")
    page.get_by_role("button", name="Watch it learn").click()
    expect(widget.root).to_have_attribute("data-playing", "")
    expect(widget("[data-do=play]")).to_have_text("Play")
    assert widget.settled().errors == native()


@pytest.mark.slow
def test_a_lesson_that_opens_on_other_data_leads_back_to_the_parabola(
    page, serve, command, tmp_path
):
    (tmp_path / "course.toml").write_text("format = 1\nopening.dataset = 'mpg'")
    command("build", "--config", tmp_path / "course.toml", "--out", tmp_path / "site")
    page.goto(serve(tmp_path / "site").url + "index.html")
    assert Widget(page).ready().errors == native(dataset="mpg")
    page.get_by_role("button", name="Show the parabola").click()
    assert Widget(page).settled().errors == native()


def test_each_trap_springs_in_one_shared_worker(visit, page):
    visit("index.html")
    units, judging, deep, seeds, straight = (Widget(page, i) for i in range(1, 6))

    def slope():
        told = units("[data-slot=plot] svg.graph").get_attribute("aria-label")
        return int(re.search(r"slopes at (-?\d+)", told)[1])

    level = slope()
    assert abs(units.set(yunit="mm") and slope() - level) > 15
    assert abs(units.set(scale="standard") and slope() - level) < 5

    early, late = judging.set(step=170).errors, judging.set(step=1200).errors
    assert late["autoencoder-train"] < early["autoencoder-train"]
    assert late["autoencoder-fresh"] > early["autoencoder-fresh"]

    assert ratio(deep.set(depth=4).errors, "fresh") == pytest.approx(1, abs=1e-3)
    assert "undertrained" in deep.set(steps=10).text("verdict")

    rows = [
        row.locator("td").all_text_contents() for row in seeds("[data-slot=seeds] tbody tr").all()
    ]
    assert {float(first) > 0 for first, *_ in rows} == {True, False}
    assert all(float(error) < 0.004 for *_, error in rows)

    assert "PCA is enough" in straight.text("verdict")
    assert "autoencoder wins" in straight.set(curvature=0.5).text("verdict")
    assert len(page.workers) == 1
    assert Widget(page).errors == native()


@pytest.mark.parametrize("lesson", ["index.html", "svd.html"])
def test_the_printout_has_the_figures_and_no_buttons(visit, page, lesson):
    visit(lesson)
    page.emulate_media(media="print", color_scheme="dark")
    assert page.locator("button:visible:not([data-choice])").count() == 0
    expect(Widget(page).root).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(Widget(page)("table")).to_be_visible()
    assert len(page.pdf()) > 50_000


def test_the_first_lesson_downloads_at_most_6_4_mb_and_nothing_optional(visit, host, site, page):
    visit("index.html")
    page.wait_for_function("() => document.fonts.size > 0")
    # Nothing waits for the maths font, which is asked for once Python is ready.
    font = sum(file.stat().st_size for file in site.glob("assets/maths-font-*.bin"))
    assert host.sent <= 6_400_000 + font
    assert not [
        name
        for name in host.requests
        if re.search("data-|reader|workbook|lesson-|lab|library|editor", name)
    ]
