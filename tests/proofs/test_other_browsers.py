"""The folder and the single file, in Firefox and WebKit, give Chromium's numbers."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.support.wait import WebDriverWait

from support import DATA, Widget

ERRORS = """
    const root = document.querySelector("[data-python=ready][aria-busy=false][data-source=live]");
    const cells = [...(root?.querySelectorAll("[data-cell]") ?? [])];
    return Object.fromEntries(cells.map(({dataset}) => [dataset.cell, Number(dataset.value)]));
"""
SLIDE = """
    const slider = document.querySelector("[name=curvature]");
    slider.value = 0.3;
    slider.dispatchEvent(new Event("input", {bubbles: true}));
"""
DROP = """
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([arguments[0]], "iris.csv"));
    document.querySelector("[data-widget]").dispatchEvent(new DragEvent("drop", {dataTransfer}));
"""


def program(name):
    path = shutil.which(name)
    assert path, f"{name} is not on PATH: see .ci/run"
    return path


@pytest.fixture(scope="module")
def screen():
    with subprocess.Popen(
        [program("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE, text=True
    ) as xvfb:
        yield {**os.environ, "DISPLAY": ":" + xvfb.stdout.readline().strip()}
        xvfb.terminate()


@pytest.fixture(params=["firefox", "webkit"])
def driver(request, screen):
    if request.param == "firefox":
        options = webdriver.FirefoxOptions()
        options.binary_location = program("firefox-esr")
        service = webdriver.FirefoxService(program("geckodriver"), env=screen)
        driver = webdriver.Firefox(options, service)
    else:
        options = webdriver.WebKitGTKOptions()
        options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
        options.add_argument("--automation")
        driver = webdriver.WebKitGTK(
            options, webdriver.WebKitGTKService(program("WebKitWebDriver"), env=screen)
        )
    yield driver
    driver.quit()


@pytest.mark.parametrize("build", ["folder", "single file"])
def test_the_same_numbers_as_chromium(driver, build, page, host, single):
    address = (
        host.url + "embed.html" if build == "folder" else (single / "embed.html").as_uri()
    ) + "#seed=5"
    page.goto(address)
    chromium = Widget(page).ready()
    driver.get(address)

    def agrees():
        found = WebDriverWait(driver, 90).until(lambda _: driver.execute_script(ERRORS))
        return found == pytest.approx(chromium.errors, abs=1e-9)

    assert agrees()
    driver.execute_script(SLIDE)
    chromium.set(curvature=0.3)
    assert agrees()
    driver.execute_script(DROP, (DATA / "iris.csv").read_text("utf-8"))
    chromium.upload("iris.csv", (DATA / "iris.csv").read_bytes())
    assert agrees()
