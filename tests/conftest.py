import shutil

import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from dimred_widget.cli.main import main
from dimred_widget.site import build_cache
from support import Host, Widget

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")

# Chromium heeds only the last --disable-features, so the first group repeats Playwright's own.
FEATURES_OFF = """
    AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades PaintHolding
    HttpsFirstBalancedModeAutoEnable ThirdPartyStoragePartitioning LensOverlay MediaRouter
    AvoidCorsURLLoaderRestartOnRedirect OptimizationHints NetworkTimeServiceQuerying AimEnabled
    PreconnectToSearch

    WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup InitialWebUI WebUIReloadButton
    PreloadTopChromeWebUI SpareRendererForSitePerProcess
"""
# Every test has a new window and a new Python, and starting them is most of the suite's time.
CHROMIUM_FLAGS = [
    f"--disable-features={','.join(FEATURES_OFF.split())}",  # The window's own toolbar, in HTML
    "--disable-gpu",  # An emulated GPU is slower than drawing without one.
    "--in-process-gpu",
    # A page lives for seconds, so only the code that runs longest repays optimising.
    "--js-flags=--wasm-tiering-budget=900000000 --wasm-lazy-validation --no-wasm-inlining"
    " --single-threaded-gc",
]


@pytest.fixture(scope="session", autouse=True)
def roomy_build_cache():
    """The tests make many courses, which would push the shipped one's drawings out of the cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(build_cache, "FOLDERS_KEPT", 200)
        yield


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
        yield playwright.chromium.launch(executable_path=next(found, None), args=CHROMIUM_FLAGS)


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


@pytest.fixture
def visit_live(visit, host):
    """As `visit`, but the host lacks the build's drawings of other data sets, so Python draws."""
    host.faults["drawing-"] = "missing"
    return visit
