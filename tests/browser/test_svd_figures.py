import io

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from dimred_widget.lessons.svd import LESSON
from support import Widget


@pytest.fixture
def figure(visit, page):
    def go(name):
        visit(f"svd.html#figure={name}")
        return Widget(page, [figure.name for figure in LESSON.figures].index(name))

    return go


def test_routes_agree_until_the_cloud_leaves_the_origin(figure, page):
    routes = figure("routes")
    expect(page.locator("[data-widget]:visible, h1:visible")).to_have_count(1)
    covariance, centred, uncentred = routes.cells()
    assert covariance == centred == uncentred
    *same, swung = routes.set(offset=2).cells()
    assert same == [covariance, covariance]
    assert swung != covariance
    assert page.url.endswith("#figure=routes&offset=2")


def test_rank_k_of_a_picture_and_of_ones_own(figure):
    picture = figure("picture").set(rank=30)
    assert picture.cells()[0][0].startswith(f"{30 * 513:,} / 65,536")
    assert float(picture.set(picture="noise").cells()[1][0][:-1]) < 40

    stripes, file = (
        np.outer(np.arange(300) % 7, np.arange(600) // 20).astype(np.uint8),
        io.BytesIO(),
    )
    Image.fromarray(stripes).save(file, "PNG")
    picture.upload("mine.png", file.getvalue()).set(rank=2)
    assert picture.cells()[0][0].startswith(f"{2 * (128 + 256 + 1)} / 32,768")
    assert float(picture.cells()[2][0][:-1]) > 99.9

    picture.upload("notes.txt", b"no picture")
    expect(picture.problems).to_contain_text("notes.txt is not a picture")


def test_rows_or_columns(figure):
    table = figure("table").set(keep=3)
    assert np.shape(table.cells("narrow")) == (6, 3)
    assert np.shape(table.cells("short")) == (3, 5)


def test_timing_runs_only_on_request(figure):
    timing = figure("timing")
    assert timing.cells()[0] == ["–"] * 3
    rows = timing.press("run").cells()
    assert all(float(covariance) > 0 < float(svd) for covariance, svd, _ in rows)


def test_the_covariance_route_loses_a_thin_direction(figure):
    precision = figure("precision").set(smallness=10)
    _, (_, by_covariance), (_, by_svd) = precision.cells()
    assert (int(by_covariance), int(by_svd) >= 4) == (0, True)


def test_centring_fills_the_matrix_but_need_not(figure):
    sparse = figure("sparse").set(density=12)
    before, after = (int(count.replace(",", "")) for count, _ in sparse.cells("costs"))
    assert after > 10 * before
    dense, implicit = sparse.cells()
    assert dense == implicit
    assert sparse.source == "live"
