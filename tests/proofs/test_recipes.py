"""Each recipe in docs/embedding.md: a small real project, built by the real tool."""

import shutil
import subprocess
import sys

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from support import ROOT, Widget, native


@pytest.fixture
def snippet(command):
    def make(target, url="dimred"):
        status, text, _ = command("snippet", "--url", url, "--for", target, "--noise", "0.1")
        assert status == 0
        return text

    return make


@pytest.fixture
def project(tmp_path, site):
    """Writes files, copies the built site in among them, and runs the tool."""

    def build(files, widget_at, *command):
        shutil.copytree(site, tmp_path / widget_at)
        for name, text in files.items():
            (tmp_path / name).write_text(text, "utf-8")
        if command:
            subprocess.run(command, cwd=tmp_path, check=True)
        return tmp_path

    return build


def slider_moves(scope):
    widget = Widget(scope)
    widget.root.scroll_into_view_if_needed()
    widget.ready()("[name=curvature]").press("ArrowLeft")
    expect(widget("[name=curvature]")).to_have_value("0.95")
    return widget.settled().errors == native(noise=0.1, curvature=0.95)


@pytest.mark.parametrize("target", ["html", "element"])
def test_plain_html(page, serve, project, snippet, target):
    folder = project({"notes.html": "<!doctype html>" + snippet(target)}, "dimred")
    page.goto(serve(folder).url + "notes.html")
    assert slider_moves(page if target == "element" else page.frame_locator("iframe"))


def test_mkdocs(page, serve, project, snippet):
    text = "# Week 4\n\n" + snippet("mkdocs", "../dimred")
    config = "site_name: Course\ntheme: {name: mkdocs, highlightjs: false}"
    files = {"mkdocs.yml": config, "docs/week4.md": text}
    folder = project(files, "docs/dimred", sys.executable, "-m", "mkdocs", "build")
    page.goto(serve(folder / "site").url + "week4/index.html")
    assert slider_moves(page.frame_locator("iframe"))


def test_sphinx(page, serve, project, snippet):
    files = {
        "conf.py": "html_extra_path = ['extra']",
        "index.rst": "Week 4\n======\n\n" + snippet("sphinx"),
    }
    folder = project(files, "extra/dimred", sys.executable, "-m", "sphinx", "-W", ".", "out")
    page.goto(serve(folder / "out").url + "index.html")
    assert slider_moves(page.frame_locator("iframe"))


@pytest.mark.parametrize("embed_resources", ["false", "true"])
def test_quarto(page, serve, project, snippet, embed_resources):
    files = {
        "_quarto.yml": "project:\n  output-dir: out\n  resources: [dimred]\n",
        "index.qmd": f"---\ntitle: Week 4\nembed-resources: {embed_resources}\n---\n\n"
        + snippet("quarto"),
    }
    folder = project(files, "dimred", "quarto", "render")
    page.goto(serve(folder / "out").url + "index.html")
    assert slider_moves(page.frame_locator("iframe"))


@pytest.mark.parametrize("target", ["revealjs", "element"])
def test_reveal_js_keeps_its_slide_on_arrows_and_turns_it_on_page_down(
    page, serve, project, snippet, target
):
    slide = snippet(target) if target == "revealjs" else f"<section>{snippet(target)}</section>"
    deck = f"""<!doctype html><link rel="stylesheet" href="reveal/reveal.css">
        <div class="reveal"><div class="slides">
        <section>Before</section>{slide}<section>After</section></div></div>
        <script src="reveal/reveal.js"></script><script>Reveal.initialize()</script>"""
    folder = project({"deck.html": deck}, "dimred")
    shutil.copytree(ROOT / "node_modules/reveal.js/dist", folder / "reveal")
    page.goto(serve(folder).url + "deck.html#/1")
    scope = page if target == "element" else page.frame_locator("iframe")
    assert slider_moves(scope)
    assert page.evaluate("Reveal.getIndices().h") == 1
    page.keyboard.press("PageDown")
    page.wait_for_function("Reveal.getIndices().h === 2")
    expect(Widget(scope)("[name=curvature]")).to_have_value("0.95")


def test_jupyter(page, host, serve, snippet, tmp_path):
    sources = ["from dimred_widget import compare\ncompare()", snippet("jupyter", host.url)]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook).execute()
    page.goto(serve(tmp_path).page("".join(c.outputs[0].data["text/html"] for c in notebook.cells)))
    expect(page.locator("img")).to_be_visible()
    expect(page.locator("[data-cell=pca-train]")).to_have_text("0.0921")
    assert slider_moves(page.frame_locator("iframe"))


@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768)])
@pytest.mark.parametrize("target", ["revealjs", "element"])
def test_a_tables_view_fits_its_slide(new_page, serve, project, command, target, size):
    slide = command("snippet", "--url=dimred", "--for", target, "--dataset=wine")[1]
    slide = slide if target == "revealjs" else f"<section>{slide}</section>"
    deck = f"""<!doctype html><link rel="stylesheet" href="reveal/reveal.css">
        <div class="reveal"><div class="slides">{slide}</div></div>
        <script src="reveal/reveal.js"></script><script>Reveal.initialize()</script>"""
    folder, page = project({"deck.html": deck}, "dimred"), new_page(*size)
    shutil.copytree(ROOT / "node_modules/reveal.js/dist", folder / "reveal")
    page.goto(serve(folder).url + "deck.html")
    widget = Widget(page if target == "element" else page.frame_locator("iframe")).ready()
    for part in (".status", "[data-slot=plot]", "[data-slot=verdict]", ".legend"):
        expect(widget(part)).to_be_in_viewport(ratio=0.99)
