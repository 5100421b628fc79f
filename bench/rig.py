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
Rows = Iterator[tuple[str, ...]]


class Counting(Handler):
    sent = 0

    def copyfile(self, source: Any, to: Any) -> None:
        while chunk := source.read(16_384):
            Counting.sent += len(chunk)
            self.wait_for(len(chunk))
            to.write(chunk)

    def wait_for(self, size: int) -> None:
        pass


class Throttled(Counting):
    """10 Mbit/s shared by all connections, and 40 ms for each request."""

    free_at, lock = 0.0, threading.Lock()

    def send_head(self) -> Any:
        time.sleep(0.04)
        return super().send_head()

    def wait_for(self, size: int) -> None:
        with self.lock:
            Throttled.free_at = done = max(Throttled.free_at, time.monotonic()) + size / 1.25e6
        time.sleep(max(0, done - time.monotonic()))


class Quiet(Server):
    def handle_error(self, *_: object) -> None:
        """A page may close in mid-download."""


class Rig(NamedTuple):
    browser: Browser
    folder: Path
    url: str
    slow_url: str

    @contextmanager
    def page(self, address: str, slow: bool = False) -> Iterator[Page]:
        """With an empty cache, and with probes.js."""
        with self.browser.new_context(viewport={"width": 1280, "height": 900}) as context:
            page = context.new_page()
            page.set_default_timeout(120_000)
            page.add_init_script(path=HERE / "probes.js")
            page.wait_for_timeout(2000)  # A new window loads pages of its own, on the same cores.
            page.goto((self.slow_url if slow else self.url) + address, wait_until="commit")
            yield page

    @contextmanager
    def ready(self, address: str, slow: bool = False) -> Iterator[Page]:
        with self.page(address, slow) as page:
            page.wait_for_selector("[data-python=ready][aria-busy=false]:visible")
            yield page

    def upload_ms(self, file: Path, site: str = "") -> float:
        with self.ready(f"{site}embed.html#{NO_IDLE_WORK}") as page:
            page.evaluate("void (window.opened = probe.nextFile())")
            page.set_input_files("input[type=file]", file)
            took = float(page.evaluate("opened")["ms"])
            assert page.locator("[data-problems]").text_content() == ""
            return took


def command(*arguments: object) -> None:
    program = Path(sys.executable).with_name("dimred-widget")
    subprocess.run([program, *map(str, arguments)], check=True, capture_output=True)


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    def once() -> float:
        began = time.perf_counter()
        work()
        return time.perf_counter() - began

    return median(once() for _ in range(repeats))


def peer_timer(page: Page) -> Callable[[str], float]:
    """Loads peers.js into a page. The result times one training by the named peer, in ms."""
    page.add_script_tag(path=HERE / "baseline.js")
    page.add_script_tag(path=HERE / "peers.js")
    points = make_points().tolist()
    return lambda name: float(page.evaluate("given => timePeer(...given)", [name, points]))


def baseline_ms(page: Page) -> float:
    time_peer = peer_timer(page)
    return median([time_peer("baseline") for _ in range(12)][3:])


@contextmanager
def open_rig() -> Iterator[Rig]:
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
