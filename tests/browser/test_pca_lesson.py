"""Each figure of pca.html shows what its text claims."""

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect
from sklearn.decomposition import PCA
from sklearn.preprocessing import scale

from dimred_widget.lessons.pca import line, regression
from support import DATA, Widget


@pytest.fixture
def figure(visit, page):
    def go(name):
        visit(f"pca.html#figure={name}")
        expect(page.locator("[data-widget]:visible")).to_have_count(1)
        names = page.locator("[data-widget]").evaluate_all("all => all.map(e => e.dataset.figure)")
        return Widget(page, names.index(name))

    return go


def test_kept_and_error_add_up_and_pcas_line_is_best(figure, page):
    widget, kept = figure("line"), {}
    for angle in (0, 30, 35, 40, 125):
        kept[angle], error = widget.set(angle=angle).values("bar")
        assert kept[angle] + error == pytest.approx(line.X.var(axis=0).sum())
        assert ("This is PCA's line" in widget.text("verdict")) == (angle == 35)
    assert max(kept.values()) == pytest.approx(PCA().fit(line.X).explained_variance_[0] * 49 / 50)
    widget("[name=reveal]").check()
    expect(widget("[data-slot=plot] .pca")).to_have_count(1)

    box = widget("[data-slot=plot] .ground").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y - 100)
    page.mouse.down()
    page.mouse.move(x + 100, y - 100, steps=4)
    expect(widget("[name=angle]")).to_have_value("45")


@pytest.mark.parametrize(("correlation", "stretch"), [(0.3, 1), (0.8, 3), (1, 0.4)])
def test_the_slopes_are_those_of_least_squares(figure, correlation, stretch):
    widget = figure("regression").set(correlation=correlation, stretch=stretch)
    X = regression.points(regression.Settings(correlation=correlation, stretch=stretch))
    (x, y), v = X.T, PCA(1).fit(X).components_[0]
    assert np.corrcoef(x, y)[0, 1] == pytest.approx(correlation)
    slopes = widget.values("table")
    assert slopes == pytest.approx(
        [np.polyfit(x, y, 1)[0], v[1] / v[0], 1 / np.polyfit(y, x, 1)[0]]
    )
    assert slopes[0] - 1e-9 <= slopes[1] <= slopes[2] + 1e-9
    gaps = np.array(widget.cells(), float)[:, 1:]
    assert (gaps.diagonal() == gaps.min(axis=0)).all()


def test_flattening_costs_the_third_variance(figure):
    widget = figure("cloud")
    widget.press("glide")
    expect(widget("[name=flatten]")).to_have_value("1")
    first, second, third = widget.settled().cells()
    assert (first[0], second[0], "0.000") == (first[1], second[1], third[1])
    assert f"distance of {third[0]}." in widget.text("verdict")


def test_parallel_analysis_finds_three_in_wine_and_none_in_noise(figure):
    widget = figure("count").set(kept=4)
    wine = scale(pd.read_csv(DATA / "wine.csv").drop(columns="cultivar"))
    shares = PCA().fit(wine).explained_variance_ratio_
    assert [row[0] for row in widget.cells()] == [f"{share:.1%}" for share in shares[:5]]
    assert f"{shares[:4].sum():.1%} of the variance. Parallel analysis keeps 3" in widget.text(
        "verdict"
    )
    assert "keeps 0" in widget.set(measurements="noise").text("verdict")


def test_the_biplot_has_scikit_learns_loadings_and_two_kinds_of_odd_car(figure):
    widget, cars = figure("biplot"), pd.read_csv(DATA / "1982-cars.csv")
    X = scale(cars.iloc[:, 2:])
    pca = PCA(2).fit(X)
    shown = np.array(
        [[cell.replace("−", "-") for cell in row[2:]] for row in widget.cells()], float
    )
    assert shown == pytest.approx(pca.components_.T, abs=0.005)
    mpg, *size, seconds = shown
    assert mpg[0] < -0.4 < 0.4 < min(each[0] for each in size) and seconds[1] > 0.9
    off = np.linalg.norm(X - pca.inverse_transform(pca.transform(X)), axis=1)
    assert off.argmax() == cars.displacement.argmax() and cars.mpg[off.argmax()] > cars.mpg.mean()
    widget(f"[data-pick='{off.argmax() + 2}']").click()
    expect(widget("[data-slot=verdict]")).to_contain_text(f"and {off.max():.1f} off it")


def test_the_first_component_misses_the_classes_until_the_gap_is_wide(figure):
    widget = figure("classes")
    first, second = widget("figcaption").all_text_contents()
    assert "sorts 56%" in first and "sorts 100%" in second
    assert "sorts 100%" in widget.set(gap=4)("figcaption").first.text_content()


def test_every_lesson_has_a_figure_on_its_first_screen(new_page, host, site):
    page = new_page(1280, 720)
    for name in {file.name for file in site.glob("*.html")} - {"notices.html"}:
        page.goto(host.url + name)
        expect(page.locator(".graph").first).to_be_in_viewport(ratio=0.9)


def test_whitening_makes_the_noise_as_large_as_the_signal(page, host):
    page.goto(host.url + "pca.html#figure=whitening")
    widget = Widget(page.locator(".why"))
    expect(widget(".graph")).to_be_in_viewport(ratio=0.9)
    expect(page.locator("summary:visible")).to_have_count(0)
    assert widget.cells() == [["1.00", "4.00"], ["1.00", "0.04"]]
    assert widget.set(whitening=1).cells() == [["0.50", "1.00"], ["5.00", "1.00"]]
    assert "50%" in widget.text("verdict")
