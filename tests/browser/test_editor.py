"""The editor's keys, completions and layout."""

import keyword
import re

import numpy as np
import pytest
from playwright.sync_api import expect

from support import ROOT, scrolls_sideways, violations

STRICT = "default-src 'none'; script-src 'self'; style-src 'self'"
EARLIER = """import math as maths
def centre(X):
    hidden_inside = 1
centre_of_mass, centre_line = 1, 2
"""
WORST_MISALIGNMENT = """editors => Math.max(...editors.flatMap(editor => {
    const numbers = editor.querySelectorAll(".cm-lineNumbers .cm-gutterElement");
    const top = element => element.getBoundingClientRect().top;
    return [...editor.querySelectorAll(".cm-line")].map(
        (line, i) => Math.abs(top(line) - top(numbers[i + 1])));
}))"""
OVERFLOWS = "all => all.map(one => one.scrollWidth - one.clientWidth)"


@pytest.fixture
def lone_editor(new_page, serve, site):
    """Opens a page that has one empty editor and a button, under a strict policy."""

    def make(width=1280, **options):
        host = serve(site, headers={"Content-Security-Policy": STRICT})
        (script,), (sheet,) = site.glob("assets/editor*.js"), site.glob("assets/styles*.css")
        host.pages["start.js"] = f"""import {{ makeEditor }} from "./assets/{script.name}";
            makeEditor(document.querySelector(".editor"), "",
                code => {{ window.code = code }}, () => {{}}, () => `{EARLIER}`);"""
        host.pages["editor.html"] = f"""<!doctype html><html lang="en" class="dimred">
            <meta charset="utf-8"><title>Editor</title>
            <link rel="stylesheet" href="assets/{sheet.name}">
            <div class="editor" data-label="Code" data-help="keys"></div>
            <p id="keys">Tab indents.</p><script type="module" src="start.js"></script>
            <p class="buttons"><button>Next</button></p>"""
        page = new_page(width, **options)
        page.goto(host.url + "editor.html")
        page.get_by_role("textbox").focus()
        return page

    return make


def type_afresh(page, text):
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("Delete")
    page.keyboard.type(text)


def option(page, name):
    return page.get_by_role("option", name=name, exact=True)


def test_tab_indents_and_escape_then_tab_leaves(lone_editor):
    page = lone_editor()
    editor = page.get_by_role("textbox")
    expect(editor).to_have_accessible_description("Tab indents.")
    page.keyboard.type("1")
    for key, code in [("Tab", "    1"), ("Shift+Tab", "1")]:
        page.keyboard.press(key)
        assert page.evaluate("code") == code

    def leave():
        page.keyboard.press("Escape")
        page.keyboard.press("Tab")
        expect(page.get_by_role("button")).to_be_focused()
        editor.focus()

    leave()
    page.keyboard.press("ControlOrMeta+a")
    leave()
    type_afresh(page, "pri")
    expect(option(page, "print")).to_be_visible()
    leave()
    assert page.evaluate("code") == "pri"


def test_names_of_every_kind_are_offered(lone_editor):
    page = lone_editor()
    for typed, name in [
        ("weights = 1\nwei", "weights"),
        ("größe = 1\ngrö", "größe"),
        ("def f(samples):\nreturn sam", "samples"),
        ("self.bias = 1\nself.", "bias"),
        ("enum", "enumerate"),
        ("retu", "return"),
        ("np.zer", "zeros_like"),
        ("np.linalg.ei", "eigh"),
        ("X.sh", "shape"),
        ("(X - 1).me", "mean"),
        ("cen", "centre"),
        ("cen", "centre_line"),
        ("mat", "maths"),
    ]:
        type_afresh(page, typed)
        expect(option(page, name)).to_be_visible()
    type_afresh(page, "hidden_here = 1\nhidden")
    expect(page.get_by_role("option")).to_have_text(["hidden_here"])


def test_only_a_chosen_completion_is_accepted(lone_editor):
    page = lone_editor()
    for keys, last_line in [
        (["Enter"], "X\n"),
        (["Tab"], "    X"),
        (["ArrowDown", "Enter"], "Xc"),
        (["ArrowDown", "Tab"], "Xc"),
    ]:
        type_afresh(page, "Xc = 1\nX")
        expect(option(page, "Xc")).to_be_visible()
        for key in keys:
            page.keyboard.press(key)
        assert page.evaluate("code") == "Xc = 1\n" + last_line


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_list_of_completions_is_accessible(lone_editor, scheme):
    page = lone_editor(360, color_scheme=scheme)
    page.keyboard.type("a_long_name_for_a_result = np.")
    expect(option(page, "abs")).to_be_visible()
    page.keyboard.press("ArrowDown")
    assert (violations(page), scrolls_sideways(page)) == ([], False)
    expect(option(page, "abs")).to_have_attribute("aria-selected", "true")


def test_the_listed_names_exist():
    source = (ROOT / "static/editor/names.js").read_text("utf-8")
    lists = {
        name: set(text.split()) for name, text in re.findall(r"(\w+) = words\(`([^`]*)", source)
    }
    assert lists["KEYWORDS"] <= set(keyword.kwlist)
    for name, owner in [("NUMPY", np), ("LINALG", np.linalg), ("ARRAY", np.ndarray)]:
        assert lists[name] <= set(dir(owner))


def test_starters_fit_and_numbers_line_up_even_off_screen(page, host):
    page.goto(host.url + "lab.html")
    editors = page.locator(".cm-editor")
    expect(editors).to_have_count(page.locator("[data-exercise]").count())
    expect(editors.last).not_to_be_in_viewport()
    assert set(page.locator(".cm-scroller").evaluate_all(OVERFLOWS)) == {0}
    assert editors.evaluate_all(WORST_MISALIGNMENT) < 1
    for size in ("24px", "12px", "16px"):
        page.evaluate("size => { document.documentElement.style.fontSize = size }", size)
        assert editors.evaluate_all(WORST_MISALIGNMENT) < 1
    page.set_viewport_size({"width": 360, "height": 700})
    assert not scrolls_sideways(page)


def test_the_cores_files_fit_and_line_up_when_made_in_closed_details(page, host):
    page.goto(host.url + "index.html")
    files, editors = page.locator("[data-core]"), page.locator("[data-core] .cm-editor")
    files.locator("[data-do=edit]").evaluate_all("all => all.forEach(one => one.click())")
    expect(editors).to_have_count(files.count())
    files.evaluate_all("all => all.forEach(one => { one.open = true })")
    assert editors.evaluate_all(WORST_MISALIGNMENT) < 1
    assert set(editors.locator(".cm-scroller").evaluate_all(OVERFLOWS)) == {0}
    page.set_viewport_size({"width": 360, "height": 700})
    assert not scrolls_sideways(page)
