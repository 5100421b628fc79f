"""The live widget and the still result, in real JupyterLab and marimo."""

import os
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.request import urlopen

import nbformat
from nbclient import NotebookClient
from playwright.sync_api import expect

from dimred_widget import compare
from support import DATA, Widget, native

WANTED = f"{compare(curvature=0.95).errors['pca'].fresh:.6f}"


@contextmanager
def running(module, *arguments, cwd):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    env = os.environ | dict.fromkeys(
        ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "XDG_CONFIG_HOME"), str(cwd)
    )
    command = [sys.executable, "-m", module, *arguments, "--port", str(port)]
    with subprocess.Popen(
        command, cwd=cwd, env=env | {"MARIMO_SERVER_SKIP_UPDATE_CHECK": "1"}
    ) as server:
        try:
            for _ in range(300):
                try:
                    urlopen(url := f"http://127.0.0.1:{port}/")
                    break
                except OSError:
                    time.sleep(0.2)
            yield url
        finally:
            server.terminate()


def jupyterlab(folder):
    options = ["--no-browser", "--allow-root", "--ip=127.0.0.1", "--IdentityProvider.token="]
    options += [
        "--LabApp.news_url=",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    return running("jupyterlab", *options, cwd=folder)


def notebook(*sources):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    return nbformat.v4.new_notebook(
        cells=list(map(nbformat.v4.new_code_cell, sources)), metadata=kernel
    )


def test_jupyterlab(browser, tmp_path):
    cells = (
        "import dimred_widget, pandas\nw = dimred_widget.widget()\nw",
        "print('fresh', format(w.result.errors['pca'].fresh, '.6f'))",
        f"dimred_widget.widget(pandas.read_csv({str(DATA / 'iris.csv')!r}), k=3)",
    )
    nbformat.write(notebook(*cells), tmp_path / "a.ipynb")
    with (
        jupyterlab(tmp_path) as url,
        browser.new_page(viewport={"width": 1400, "height": 1800}) as page,
    ):
        page.goto(url + "lab/tree/a.ipynb")
        expect(page.get_by_text("| Idle")).to_be_visible()

        def run(cell):
            page.locator(".jp-Cell .cm-content").nth(cell).click()
            page.keyboard.press("Control+Enter")

        run(0)
        widget = Widget(page).ready()
        widget("[name=curvature]").press("ArrowLeft")
        expect(widget("[name=curvature]")).to_have_value("0.95")
        assert widget.settled().errors == native(curvature=0.95)
        run(1)
        expect(page.get_by_text(f"fresh {WANTED}")).to_be_visible()
        run(2)
        assert Widget(page, 1).ready().set(layers="linear").errors == native(
            DATA / "iris.csv", k=3, layers="linear"
        )
        assert not page.workers


def test_an_untrusted_notebook_keeps_the_result_and_a_link(browser, tmp_path):
    made = notebook(
        "import dimred_widget as d\nd.compare(dataset='iris')", "d.live('https://example.org/w')"
    )
    nbformat.write(NotebookClient(made).execute(), tmp_path / "a.ipynb")
    with (
        jupyterlab(tmp_path) as url,
        browser.new_page(viewport={"width": 1400, "height": 1800}) as page,
    ):
        page.goto(url + "lab/tree/a.ipynb")
        outputs = page.locator(".jp-OutputArea")
        expect(outputs.get_by_role("link")).to_have_attribute(
            "href", "https://example.org/w/embed.html"
        )
        expect(outputs.locator("iframe")).to_have_count(0)
        expect(outputs.locator("img")).to_have_count(2)
        page.wait_for_function(
            "[...document.querySelectorAll('.jp-OutputArea img')].every(i => i.naturalWidth > 300)"
        )
        expect(outputs.first).to_contain_text("petal_length")


def test_marimo(browser, tmp_path):
    (tmp_path / "a.py").write_text(
        "import marimo\napp = marimo.App()\n"
        "@app.cell\ndef _():\n    import marimo as mo, dimred_widget\n"
        "    w = mo.ui.anywidget(dimred_widget.widget())\n    w\n    return mo, w\n"
        "@app.cell\ndef _(mo, w):\n"
        "    mo.md(f\"fresh {w.result.errors['pca'].fresh:.6f}\")\n    return\n"
    )
    options = ["run", "a.py", "--headless", "--host=127.0.0.1", "--no-token"]
    with running("marimo", *options, cwd=tmp_path) as url, browser.new_page() as page:
        page.goto(url)
        widget = Widget(page).ready().set(curvature=0.95)
        assert widget.errors == native(curvature=0.95)
        expect(page.get_by_text(f"fresh {WANTED}")).to_be_visible()
