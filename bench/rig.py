"""A built site, served plainly and through a slow link, and a browser to open it in."""

import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from dimred import make_points
from dimred_widget.site.serve import Handler, Server

HERE = Path(__file__).parent
NO_IDLE_WORK = "hide=curvature,noise"  # Hidden sliders have no neighbours to work out.
LINK_BYTES_PER_SECOND = 1.25e6  # 10 Mbit/s
LINK_LATENCY_SECONDS = 0.04
Rows = Iterator[tuple[str, ...]]  # Of a Markdown table


class Counting(Handler):
    """Serves files, and counts the bytes that it sends."""

    sent = 0

    def copyfile(self, source: Any, to: Any) -> None:
        while chunk := source.read(16_384):
            Counting.sent += len(chunk)
            self.wait_for(len(chunk))
            to.write(chunk)

    def wait_for(self, size: int) -> None:
        """Wait until this many bytes may be sent. With no throttle, that is at once."""


class Throttled(Counting):
    """Serves through a slow link, whose bandwidth all connections share."""

    free_at = 0.0  # When the link will have sent all that is queued
    lock = threading.Lock()

    def send_head(self) -> Any:
        time.sleep(LINK_LATENCY_SECONDS)
        return super().send_head()

    def wait_for(self, size: int) -> None:
        with self.lock:
            done = max(Throttled.free_at, time.monotonic()) + size / LINK_BYTES_PER_SECOND
            Throttled.free_at = done
        time.sleep(max(0, done - time.monotonic()))


class Quiet(Server):
    """A server that prints no errors."""

    def handle_error(self, *_: object) -> None:
        """Ignore the error, since a page may close in mid-download."""


class Rig(NamedTuple):
    """What each benchmark is given: a browser, and the site's folder and two addresses."""

    browser: Browser
    folder: Path
    url: str
    slow_url: str

    @contextmanager
    def page(self, address: str, slow: bool = False, without: str = "") -> Iterator[Page]:
        """Open a page with an empty cache and probes.js. Files that match `without` fail."""
        with self.browser.new_context(viewport={"width": 1280, "height": 900}) as context:
            page = context.new_page()
            page.set_default_timeout(120_000)
            if without:
                context.route(without, lambda route: route.abort())
            page.add_init_script(path=HERE / "probes.js")
            page.wait_for_timeout(2000)  # A new window loads pages of its own, on the same cores.
            page.goto((self.slow_url if slow else self.url) + address, wait_until="commit")
            yield page

    @contextmanager
    def ready(self, address: str, slow: bool = False) -> Iterator[Page]:
        """Open a page, and wait until Python is ready and the drawing is in place."""
        with self.page(address, slow) as page:
            page.wait_for_selector("[data-python=ready][aria-busy=false]:visible")
            yield page

    def upload_ms(self, file: Path, site: str = "") -> float:
        """Time a table from being chosen to being drawn."""
        with self.ready(f"{site}embed.html#{NO_IDLE_WORK}") as page:
            # The function returns nothing, or Playwright would wait for the promise.
            page.evaluate("() => { window.opened = probe.nextFile() }")
            page.set_input_files("input[type=file]", file)
            took = float(page.evaluate("opened")["ms"])
            assert page.locator("[data-problems]").text_content() == ""
            return took


def command(*arguments: object) -> None:
    """Run `dimred-widget` with these arguments."""
    program = Path(sys.executable).with_name("dimred-widget")
    subprocess.run([program, *map(str, arguments)], check=True, capture_output=True)


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The median time that `work` takes."""

    def once() -> float:
        began = time.perf_counter()
        work()
        return time.perf_counter() - began

    return median(once() for _ in range(repeats))


def peer_timer(page: Page, job: dict[str, object] | None = None) -> Callable[[str], float]:
    """Load peers.js into a page, and return a function that times a named peer's training in ms.

    `job` is as peers.js describes it. Without one, it is the opening view's training.
    """
    page.add_script_tag(path=HERE / "baseline.js")
    page.add_script_tag(path=HERE / "peers.js")
    if job is None:
        points = make_points().tolist()
        job = {"points": points, "sizes": [2, 6, 1, 6, 2], "batch": len(points), "steps": 1200}
    return lambda name: float(page.evaluate("given => timePeer(...given)", [name, job]))


def baseline_ms(page: Page) -> float:
    """The median time of baseline.js, after three runs to warm up."""
    time_peer = peer_timer(page)
    return median([time_peer("baseline") for _ in range(12)][3:])


@contextmanager
def open_rig() -> Iterator[Rig]:
    """Build the site in a temporary folder, serve it, and start a browser."""
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        command("build", "--out", folder)
        addresses = []
        for handler in (Counting, Throttled):
            server = Quiet(("127.0.0.1", 0), partial(handler, directory=folder))
            threading.Thread(target=server.serve_forever, daemon=True).start()
            addresses.append(server.address)
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--js-flags=--expose-gc"]
        )
        yield Rig(browser, Path(folder), *addresses)
