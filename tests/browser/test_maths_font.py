"""The maths font arrives under a strict policy and in a single file, and after Python."""

import pytest

HAS_FONT = "() => [...document.fonts].some(font => font.status === 'loaded')"
POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; "
    "connect-src 'self'; style-src 'self'; img-src data:"
)


def has_font_request(host):
    return any(name.startswith("assets/maths-font") and ".bin" in name for name in host.requests)


def test_the_font_waits_for_python_unless_a_formula_is_in_view(site, serve, page):
    host = serve(site, headers={"Content-Security-Policy": POLICY}, faults={"wasm": "held"})
    with page.context.expect_event("request", lambda request: "wasm" in request.url):
        page.goto(host.url + "index.html")
    assert not has_font_request(host)
    page.locator(".math.block").first.scroll_into_view_if_needed()
    page.wait_for_function(HAS_FONT)
    assert has_font_request(host)


def test_a_single_file_loads_the_font_once_python_is_ready(single, page):
    page.goto((single / "index.html").as_uri())
    page.wait_for_function(HAS_FONT, timeout=90_000)
    assert page.locator("[data-python=ready]").count() > 0


@pytest.mark.parametrize("lesson", ["pca", "index", "svd", "variants", "maps", "lab"])
def test_no_shipped_formula_is_cut_off_on_a_phone(new_page, host, lesson):
    page = new_page(360, 640)
    page.goto(f"{host.url}{lesson}.html")
    page.locator(".why").evaluate_all("all => all.map(block => block.open = true)")
    page.locator(".math.block").first.scroll_into_view_if_needed()
    page.wait_for_function("[...document.fonts].some(font => font.status === 'loaded')")
    cut = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent)"
    assert page.locator(".math.block").evaluate_all(cut) == []
