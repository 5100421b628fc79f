"""What users have stored or written keeps working. The recorded numbers are never edited."""

import json

import pytest
from playwright.sync_api import expect

from support import ROOT, Widget

LINKS = json.loads((ROOT / "tests/stored/format-1/links.json").read_text("utf-8"))


@pytest.mark.parametrize("link", LINKS)
def test_a_stored_link_gives_its_recorded_numbers(visit_live, page, link):
    widget, recorded = visit_live(link), LINKS[link]
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    expect(page.locator("[data-problems]:not(:empty)")).to_have_count(0)
    if isinstance(recorded, dict):
        assert widget.errors == pytest.approx(recorded, abs=1e-6, rel=1e-6, nan_ok=True)
    else:
        cells = page.locator("[data-widget]:visible tbody td").all_text_contents()
        assert cells[:: 2 if "precision" in link else 1] == recorded


@pytest.mark.parametrize(("faults", "source"), [({}, "build"), ({"drawing-": "missing"}, "live")])
def test_the_elements_event(page, serve, site, faults, source):
    host = serve(site, faults=faults)
    page.goto(
        host.page(
            "<script>addEventListener('dimred-result', e => window.told = e.detail)</script>"
            '<script type="module" src="dimred-widget.js"></script>'
            '<dimred-widget dataset="mpg"></dimred-widget>'
        )
    )
    Widget(page).ready()
    told = page.evaluate("told")
    assert told["errors"] == pytest.approx(LINKS["embed.html#dataset=mpg"], abs=1e-6)
    assert (told["settings"]["dataset"], told["settings"]["curvature"]) == ("mpg", "1")
    assert (told["verdict"][:20], told["source"]) == ("The autoencoder wins", source)
