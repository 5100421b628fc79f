import pytest
from playwright.sync_api import expect

from support import Widget, native

LISTEN = (
    "<script>results = []; addEventListener('dimred-result', e => results.push(e.detail))</script>"
)


@pytest.fixture
def embed(page, serve, site, tmp_path):
    """Opens a course page whose widgets come from another origin."""
    assets = serve(site, headers={"Access-Control-Allow-Origin": "*"})

    def go(body):
        script = f'<script type="module" src="{assets.url}dimred-widget.js"></script>'
        page.goto(serve(tmp_path).page(LISTEN + script + body))
        return assets

    return go


def test_attributes_are_live_and_results_are_announced(embed, page):
    embed('<dimred-widget curvature="0.5" hide="noise" class="mine"></dimred-widget>')
    widget, element = Widget(page).ready(), page.locator("dimred-widget")
    assert widget.errors == native(curvature=0.5)
    expect(widget("[name=noise]")).to_be_hidden()

    element.evaluate("e => { e.setAttribute('seed', 4); e.removeAttribute('hide') }")
    page.wait_for_function("results.at(-1).settings.seed === '4'")
    assert page.evaluate("results.at(-1).errors") == native(curvature=0.5, seed=4)
    expect(widget("[name=noise]")).to_be_visible()
    assert widget.set(curvature=1).press("reset").errors == native(curvature=0.5, seed=4)
    assert "#" not in page.url

    element.evaluate("e => e.setAttribute('layers', '<b>x</b>')")
    expect(widget.problems).to_contain_text("“<b>x</b>”")


def test_styles_leak_neither_way(embed, page):
    embed(
        "<style>html {font-size: 5px} td {display: none}"
        "* {color: lime !important; letter-spacing: 9px}</style>"
        '<dimred-widget></dimred-widget><p class="widget verdict">Mine</p>'
    )
    cell = Widget(page).ready()("[data-cell=pca-train]")
    expect(cell).to_be_visible()
    for style, value in {
        "color": "rgb(29, 33, 41)",
        "letter-spacing": "normal",
        "font-size": "15px",
    }.items():
        expect(cell).to_have_css(style, value)
    expect(page.get_by_text("Mine")).to_have_css("font-weight", "400")


def test_ten_widgets_and_a_figure_share_one_python_that_starts_when_they_are_near(embed, page):
    ten = "".join(f'<dimred-widget seed="{seed}"></dimred-widget>' for seed in range(3, 13))
    assets = embed(
        f'<p style="height: 3000px"></p>{ten}'
        '<dimred-widget figure="picture" rank="7"></dimred-widget>'
    )
    expect(page.locator("[data-widget]")).to_have_count(11)
    page.wait_for_load_state("networkidle")
    assert not page.workers

    for i in range(11):
        widget = Widget(page, i)
        widget.root.scroll_into_view_if_needed()
        widget.ready()
        assert widget.errors == native(seed=3 + i) if i < 10 else "Rank 7" in widget.text("verdict")
    assert len(page.workers) == sum("wasm" in name for name in assets.requests) == 1


def test_a_widget_that_is_moved_keeps_working(embed, page):
    embed("<dimred-widget></dimred-widget>")
    widget = Widget(page).ready()
    page.evaluate("""async () => {
        const element = document.querySelector("dimred-widget");
        element.remove();
        await new Promise(requestAnimationFrame);
        document.body.append(element);
    }""")
    assert widget.set(curvature=0.5, noise=0.1).errors == native(curvature=0.5, noise=0.1)


def test_a_figure_of_the_other_lesson_can_join_later(embed, page):
    embed("<dimred-widget></dimred-widget>")
    Widget(page).ready()
    late = '<dimred-widget figure="picture" rank="7"></dimred-widget>'
    page.evaluate("html => document.body.insertAdjacentHTML('afterbegin', html)", late)
    expect(Widget(page)("[data-slot=verdict]")).to_contain_text("Rank 7")


def test_arrows_move_the_slider_and_page_keys_reach_the_host(embed, page):
    embed(
        "<script>keys = []; onkeydown = e => keys.push(e.key)</script>"
        "<dimred-widget></dimred-widget>"
    )
    slider = Widget(page).ready()("[name=curvature]")
    slider.press("ArrowRight")
    slider.press("PageDown")
    expect(slider).to_have_value("1.05")
    assert page.evaluate("keys") == ["PageDown"]
