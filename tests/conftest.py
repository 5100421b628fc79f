import shutil

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from dimred_widget.cli.main import main
from support import Host, Widget

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture
def command(capsys):
    """Runs the command line, and gives its exit status, output and errors."""

    def run(*arguments):
        try:
            status = main([str(a) for a in arguments])
        except SystemExit as exit:
            status = exit.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    out = tmp_path_factory.mktemp("built") / "site"
    assert main(["build", "--out", str(out)]) == 0
    return out


@pytest.fixture(scope="session")
def single(tmp_path_factory):
    out = tmp_path_factory.mktemp("built") / "single"
    assert main(["build", "--single-file", "--out", str(out)]) == 0
    return out


@pytest.fixture
def serve():
    hosts = []

    def start(folder, **behaviour):
        hosts.append(Host(folder, **behaviour))
        return hosts[-1]

    yield start
    for host in hosts:
        host.close()


@pytest.fixture
def host(serve, site):
    return serve(site)


@pytest.fixture(scope="session")
def browser():
    found = filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome")))
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=next(found, None))


@pytest.fixture
def new_page(browser):
    """Opens pages, and fails the test on an uncaught error in any of them."""
    contexts, errors = [], []

    def make(width=1280, height=800, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(40_000)
        page.on("pageerror", lambda error: errors.append(error))
        return page

    yield make
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def visit(page, host):
    """Opens a page of the site, and gives its first widget once Python has answered."""

    def go(address="embed.html"):
        page.goto(host.url + address)
        return Widget(page).ready()

    return go
