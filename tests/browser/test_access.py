import pytest
from playwright.sync_api import expect

from dimred_widget.explorer.panels import PANELS
from support import Widget, scrolls_sideways, violations

EVERYTHING = f"panels={','.join(PANELS)}&fresh=yes&errors=pca&steps=50"
VIEWS = [
    "embed.html#noise=9",
    f"index.html#{EVERYTHING}&layers=linear",
    f"embed.html#{EVERYTHING}&dataset=wine&k=4&arrows=yes",
    f"embed.html#{EVERYTHING}&dataset=digits",
    f"embed.html#{EVERYTHING}&dataset=helix",
    "pca.html#angle=20&reveal=yes",
    "variants.html#network=linear",
    "maps.html",
    "svd.html#offset=2&keep=4",
]
AT_REST = """async () => {
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    await Promise.allSettled(document.getAnimations().map(animation => animation.finished));
}"""


@pytest.mark.parametrize("view", VIEWS)
def test_no_violation_and_no_sideways_scroll(new_page, host, view):
    page = new_page(320, color_scheme="dark")
    page.goto(host.url + view)
    Widget(page).ready()
    page.locator("details").evaluate_all("all => all.forEach(one => one.open = true)")
    for width, scheme in [(320, "dark"), (1280, "light")]:
        page.set_viewport_size({"width": width, "height": 800})
        page.emulate_media(color_scheme=scheme)
        page.evaluate(AT_REST)
        expect(page.locator("[aria-busy=true]")).to_have_count(0)
        assert violations(page) == [], scheme
        assert not scrolls_sideways(page), width


def test_the_keyboard_reaches_everything_and_the_verdict_is_announced(visit, page):
    widget = visit()
    assert page.evaluate("document.activeElement === document.body")
    for key in ("Tab", "Home"):
        page.keyboard.press(key)
    expect(widget("[aria-live=polite]")).to_contain_text("A tie")
    expect(widget("[data-slot=plot] [role=img]")).to_have_accessible_name(
        "Scatter plot of 80 training points. PCA's dashed line slopes at 0 degrees "
        "and keeps 99.3% of the variance."
    )
    for _ in range(widget(":is(input, select, button):visible").count()):
        page.keyboard.press("Tab")
    expect(page.locator("footer a")).to_be_focused()
