"""The `count` and `biplot` figures with a course's own table, and the biplot's names."""

import pytest
from playwright.sync_api import expect

from support import Widget

WEEK = """
{{ figure("count", dataset="leaves") }}

{{ figure("biplot", dataset="leaves") }}

{{ explore("Cars", "Look.", figure="biplot", dataset="mpg", row=2) }}
"""
SHOWN_NAMES = """names => names
    .map(name => [name.textContent, name.getBoundingClientRect().toJSON()])
    .filter(([, box]) => box.width > 0)"""


def test_a_single_file_carries_the_tables_and_each_figure_keeps_its_link(command, page, tmp_path):
    course, out = tmp_path / "course", tmp_path / "site"
    command("new", course)
    config = course / "course.toml"
    config.write_text(config.read_text().replace("lessons = [", 'lessons = ["week1"] # '))
    build = ("build", "--config", config, "--out", out, "--single-file")

    (course / "week1.md").write_text(WEEK.replace("leaves", "leafs"))
    status, _, errors = command(*build)
    assert status != 0 and "week1.md" in errors and "“leafs”" in errors and "leaves" in errors

    (course / "week1.md").write_text(WEEK)
    assert command(*build)[0] == 0
    page.goto((out / "week1.html").as_uri() + "#kept=1&row=7")
    count, biplot = Widget(page, 0).ready(), Widget(page, 1).ready()
    expect(count("[data-slot=verdict]")).to_contain_text("Keeping 1 of 2 holds 93.7%")
    expect(biplot("[data-slot=verdict]")).to_contain_text("Row 7 lies")
    assert biplot.set(row=9).text("verdict").startswith("Row 9 lies") and biplot.source == "live"
    assert "row=9" in page.url and "dataset" not in page.url
    assert "of 10" in count.set(measurements="noise").text("verdict")
    assert "of 2" in count.set(measurements="").text("verdict")
    page.get_by_role("button", name="Cars").click()
    expect(biplot("[data-slot=table]")).to_contain_text("horsepower")


@pytest.mark.parametrize("width", [360, 700, 1280])
def test_the_outermost_cars_and_every_arrow_are_named_and_no_names_collide(new_page, host, width):
    page = new_page(width, 800)
    page.goto(host.url + "pca.html#car=5")
    figures = page.locator("[data-widget]").evaluate_all("all => all.map(w => w.dataset.figure)")
    widget = Widget(page, figures.index("biplot"))
    expect(widget("[name=row]")).to_have_value("6")
    names = widget("text.halo").evaluate_all(SHOWN_NAMES)
    for start in ("VW", "Ford Granada", "Buick", "mpg", "weight", "horse", "displace", "seconds"):
        assert any(name.startswith(start) for name, _ in names), start
    for i, (name, a) in enumerate(names):
        for other, b in names[:i]:
            across = min(a["right"], b["right"]) - max(a["left"], b["left"])
            down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
            assert min(across, down) < 1, (name, other)
