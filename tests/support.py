"""A web host that misbehaves on request, and a handle on a widget in a page."""

import mimetypes
import re
import subprocess
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from dimred_widget import compare
from dimred_widget.course.config import read_config
from dimred_widget.lab.runner.harness import attempt
from dimred_widget.site.drafts import draft_pages
from dimred_widget.site.templating import templates_for

ROOT = Path(__file__).parent.parent
DATA = ROOT / "static" / "data"
expect.set_options(timeout=40_000)


class Host:
    """`faults` maps part of a file's name to "missing", "corrupt", "cut" or "held"."""

    def __init__(self, folder, prefix="/", headers=None, wrong_types=False, faults=None):
        self.faults, self.pages, self.requests, self.sent = faults or {}, {}, [], 0
        self.released = threading.Event()
        host = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                name = unquote(urlsplit(self.path).path).removeprefix(prefix)
                host.requests.append(name)
                fault = next((f for part, f in host.faults.items() if part in name), None)
                file = Path(folder) / name
                body = host.pages[name].encode() if name in host.pages else None
                if body is None and not name.startswith("/") and file.is_file():
                    body = file.read_bytes()
                if body is None or fault == "missing":
                    return self.send_error(404)
                middle = len(body) // 2
                if fault == "corrupt":
                    body = body[:middle] + bytes(64) + body[middle + 64 :]
                kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
                if wrong_types and not name.endswith((".html", ".js", ".css")):
                    kind = "text/plain; charset=latin-1"
                self.send_response(200)
                for header in {"Content-Type": kind, **(headers or {})}.items():
                    self.send_header(*header)
                self.end_headers()
                host.sent += len(body)
                self.wfile.write(body[:middle])
                if fault == "held":
                    host.released.wait()
                return fault == "cut" or self.wfile.write(body[middle:])

            def log_message(self, *_):
                pass

        class Server(ThreadingHTTPServer):
            request_queue_size = 64

            def handle_error(self, *_):
                pass  # A browser may hang up at any time.

        self.server = Server(("127.0.0.1", 0), Handler)
        self.origin = f"http://127.0.0.1:{self.server.server_port}"
        self.url = self.origin + prefix
        threading.Thread(target=self.server.serve_forever, args=[0.02], daemon=True).start()

    def page(self, body, name="host.html"):
        head = '<!doctype html><html lang="en"><meta charset="utf-8"><title>Host</title>'
        self.pages[name] = head + body
        return self.url + name

    def close(self):
        self.released.set()
        self.server.shutdown()
        self.server.server_close()


class Widget:
    def __init__(self, scope, index=0):
        self.root = scope.locator("[data-widget]").nth(index)

    def __call__(self, selector):
        return self.root.locator(selector)

    def ready(self):
        expect(self.root).to_have_attribute("data-python", "ready")
        return self.settled()

    def settled(self):
        expect(self.root).to_have_attribute("aria-busy", "false")
        return self

    def follow(self, **settings):
        """Changes the link, as a reader might in the address bar."""
        self.root.evaluate(
            """(_, fragment) => new Promise(done => {
                addEventListener("hashchange", done, {once: true});
                location.hash = fragment;
            })""",
            urlencode(settings),
        )
        return self.settled()

    def move(self, name, value):
        control = self(f"[name={name}]")
        if control.evaluate("control => control.tagName") == "SELECT":
            control.select_option(str(value))
        else:
            control.fill(str(value))
            control.blur()
        return self

    def set(self, **settings):
        for name, value in settings.items():
            self.move(name, value)
        return self.settled()

    def open(self, panel):
        self(f"[name=panels][value={panel}]").check()
        return self.settled()

    def press(self, action):
        self(f"[data-do={action}]").click()
        return self.settled()

    def upload(self, name, data):
        self("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": data})
        return self.settled()

    def text(self, slot):
        return self(f"[data-slot={slot}]").text_content()

    def cells(self, slot="table"):
        rows = self(f"[data-slot={slot}] tbody tr").all()
        return [row.locator("td").all_text_contents() for row in rows]

    def values(self, slot):
        """At full precision."""
        read = "all => all.map(one => Number(one.dataset.value))"
        return self(f"[data-slot={slot}] [data-value]").evaluate_all(read)

    @property
    def problems(self):
        return self("[data-problems]")

    @property
    def source(self):
        return self.root.get_attribute("data-source")

    @property
    def errors(self):
        read = "cells => cells.map(({dataset}) => [dataset.cell, Number(dataset.value)])"
        return dict(self("[data-cell]").evaluate_all(read))


def native(data=None, **settings):
    """What `Widget.errors` should be."""
    errors = compare(data, **settings).errors.items()
    cells = {f"{m}-{part}": v for m, e in errors for part, v in e._asdict().items()}
    return pytest.approx(cells, abs=1e-6, rel=1e-6)


def printed_errors(printed):
    """A downloaded program's output as `Widget.errors`: the page's, and those of training again."""
    blocks = [{}, {}]
    for errors, block in zip(blocks, printed.split("Trained again"), strict=False):
        for method, train, fresh in re.findall(r"(?m)^(\w+) (\S+) (\S+)$", block):
            errors |= {f"{method}-train": float(train), f"{method}-fresh": float(fresh)}
    return blocks


def violations(page):
    page.evaluate((ROOT / "node_modules/axe-core/axe.min.js").read_text("utf-8"))
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
    found = page.evaluate("tags => axe.run({runOnly: tags})", tags)["violations"]
    return [(v["id"], [node["html"][:150] for node in v["nodes"][:3]]) for v in found]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")


@contextmanager
def serving(*command, cwd):
    """Runs `dimred-widget serve`, and gives its address and its process."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen([*command, "--port=0"], cwd=cwd, **pipes) as server:
        try:
            yield wait_for_line(server, "Serving at").split()[2], server
        finally:
            server.terminate()


def wait_for_line(process, start):
    lines = []
    for line in process.stdout:
        if line.startswith(start):
            return line
        lines.append(line)
    raise AssertionError("".join(lines))


def marked(job, show=lambda text: None):
    """A job's final result, from tries in this Python."""
    result = attempt(job, show)
    while not result["final"]:
        result = attempt({**job, "previous": result}, show)
    return result


def lab_exercises():
    """The shipped lab's exercises, by name."""
    config = read_config(None)
    config = config._replace(chosen=[each for each in config.lessons if each.name == "lab"])
    drafts = draft_pages(config, config.course, templates_for(config.course), None, [])
    return drafts["lab.html"].page.exercises
