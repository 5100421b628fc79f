"""The assignment that `new` writes, from the page to the grade book."""

import csv
import io
import json
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from support import scrolls_sideways, violations

MEAN = """from numpy import *
def mean_of(X, labels, label):
    return mean(X[labels == label], 0)
print(load("leaves").columns, load("iris").X.shape)"""
ONLY_FOR_LEAVES = """def first_share(X):
    v = np.linalg.eigvalsh(np.cov(load("leaves").X.T))
    return v[-1] / v.sum()"""


@pytest.mark.parametrize("single_file", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_from_the_page_to_the_grade_book(new_page, serve, command, tmp_path, single_file):
    command("new", tmp_path)
    config = tmp_path / "course.toml"
    shipped = '"pca", "autoencoders", "svd", "variants", "maps", "lab", '
    config.write_text(config.read_text().replace(shipped, ""))
    options = ["--single-file"] * single_file
    assert command("build", "--config", config, "--out", tmp_path / "site", *options)[0] == 0
    page = new_page(360)
    base = f"{(tmp_path / 'site').as_uri()}/" if single_file else serve(tmp_path / "site").url
    page.goto(base + "assignment1.html")
    expect(page.locator("[data-count]")).to_have_text("0 of 6 points")
    page.get_by_label("Your number").fill("97%")
    page.get_by_label("Your number").press("Enter")
    expect(page.locator("[data-count]")).to_have_text("1 of 6 points")
    page.locator("[data-exercise=mean-leaf]").get_by_role("textbox").fill(MEAN)
    page.locator("[data-exercise=first-share]").get_by_role("textbox").fill(ONLY_FOR_LEAVES)

    page.get_by_role("button", name="Hand in").click()
    expect(page.locator("[data-handed]")).to_contain_text("Type your name first")
    expect(page.get_by_label("Your name")).to_be_focused()
    page.keyboard.type("Jane Doe")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Hand in").click()
    expect(page.locator("[data-marks] td:nth-child(2)")).to_have_text(["2", "3", "1"])
    expect(page.locator("[data-marks]")).to_contain_text("hidden check is still to come")
    expect(page.locator("[data-output]").first).to_have_text("['length_cm', 'width_cm'] (150, 4)")
    assert (violations(page), scrolls_sideways(page)) == ([], False)
    hand_in = saved.value.path().read_bytes()
    assert json.loads(hand_in)["format"] == 2

    with ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr(f"doejane_101_1_{saved.value.suggested_filename}", hand_in)
    options = ["--config", config, "--lesson", "assignment1", "--feedback", tmp_path / "back"]
    (row,) = csv.DictReader(io.StringIO(command("grade", tmp_path / "all.zip", *options)[1]))
    assert list(row.values())[1:6] == ["Jane Doe", "2", "0", "3", "1"]
    assert row["remarks"].startswith("first-share passed in the page, but in its hidden check")
    for file in (tmp_path / "back").iterdir():
        page.goto(file.as_uri())
        expect(page.locator("main")).to_contain_text("3 of 6")
        assert (violations(page), scrolls_sideways(page)) == ([], False)
