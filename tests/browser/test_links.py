"""Links between lessons, and figures that are shown alone."""

import json
import re
from html import unescape

import pytest
from playwright.sync_api import expect

from support import Widget, native

LESSONS = ("pca.html", "index.html", "svd.html", "variants.html", "maps.html", "lab.html")
IN_VIEW = """() => [...document.querySelectorAll("body > :not(main), main > :not(.why), .why > *")]
    .filter(element => element.checkVisibility())
    .map(element => element.dataset.figure ?? element.outerHTML.slice(0, 60))"""
# The address follows the settings that are asked for, so no drawing need be waited for.
PRESS = """button => {
    button.click();
    document.querySelector("[data-playing] [data-do=play]")?.click();
    return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}"""


def wired(page, address):
    page.goto("about:blank")
    page.goto(address)
    expect(page.locator("[data-widget]:not([data-wired])")).to_have_count(0)


def test_a_figure_alone_has_nothing_around_it(page, host):
    formulas = 0
    for lesson in ("pca.html", "svd.html", "variants.html", "maps.html"):
        wired(page, host.url + lesson)
        formulas += page.locator("main > .math.block").count()
        for link in page.locator("a[data-alone]").all():
            name = link.get_attribute("data-alone")
            page.goto(f"{host.url}{lesson}#figure={name}")
            expect(page.locator(".alone")).to_have_attribute("data-figure", name)
            assert page.evaluate(IN_VIEW) == [name]
    assert formulas > 0


@pytest.mark.slow
def test_every_button_gives_what_it_describes_after_every_link(page, host, site):
    links = set()
    for lesson in LESSONS:
        found = re.findall(r'<a href="(\w+\.html[^"]*)"', (site / lesson).read_text("utf-8"))
        links |= {unescape(link) for link in found if link.startswith(LESSONS)}
    assert any("hide=autoencoder" in link for link in links)

    for link in sorted(links):
        wired(page, host.url + link)
        place = link.partition("#")[2]
        if place and "=" not in place:
            expect(page.locator(f'[id="{place}"]')).to_have_count(1)
        expect(page.locator("[data-problems]:not(:empty)")).to_have_count(0)
        for button in page.locator("button[data-sets]:visible").element_handles():
            described = json.loads(button.get_attribute("data-settings"))
            page.evaluate(
                """fragment => {
                    history.replaceState(null, "", "#" + fragment);
                    dispatchEvent(new Event("hashchange"));
                }""",
                place if "=" in place else "",
            )
            asked = button.evaluate(PRESS)
            left_over = asked.keys() - described.keys()
            assert not left_over, (link, button.text_content(), asked)


def test_a_button_brings_back_a_method_and_keeps_the_rest_of_the_look(visit, page):
    widget = visit("index.html#hide=autoencoder,noise&theme=dark")
    page.get_by_role("button", name="Try it: a straight line").click()
    assert "autoencoder-train" in widget.settled().errors
    expect(widget("[name=noise]")).to_be_hidden()
    expect(widget.root).to_have_attribute("data-theme", "dark")
    assert "autoencoder-train" not in widget.press("reset").errors


def test_a_button_leaves_out_a_method_that_its_lesson_hides(command, page, serve, tmp_path):
    (tmp_path / "mine.md").write_text(
        '{{ widget(hide="autoencoder") }}\n\n{{ try_it("Straighten", "Look.", curvature=0) }}\n'
    )
    (config := tmp_path / "course.toml").write_text(
        'format = 1\nlessons = []\n[[lesson]]\nfile = "mine.md"\n'
    )
    assert command("build", "--config", config, "--out", tmp_path / "site")[0] == 0
    page.goto(serve(tmp_path / "site").url + "mine.html")
    widget = Widget(page).ready()
    page.get_by_role("button", name="Straighten").last.click()
    assert widget.settled().errors == native(curvature=0, hide="autoencoder")
