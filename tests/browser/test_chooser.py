"""The controls that say how a table is read, and the messages beside them."""

import numpy as np
from playwright.sync_api import expect

from support import DATA, native, violations
from tables import FOLDER, as_csv

IRIS = (DATA / "iris.csv").read_bytes()


def test_gaps_are_filled_from_the_suggestion_or_the_menu(visit, page, tmp_path):
    X = np.random.default_rng(1).normal(size=(60, 5)).round(3).astype(object)
    X[5:25, 0] = ""
    (file := tmp_path / "a.csv").write_text(as_csv([list("abcde"), *X]))
    widget = visit().upload("a.csv", file.read_bytes())
    expect(widget("[data-suggestion]")).to_have_count(2)
    widget("[data-suggestion] button").first.click()
    assert widget.settled().errors == native(file, gaps="mean")
    expect(widget("[name=gaps]")).to_have_value("mean")
    assert "gaps=mean" in page.url
    assert widget.set(gaps="drop").errors == native(file)


def test_changing_the_encoding_keeps_the_column_choices(visit):
    data = (FOLDER / "text-utf8-polish.csv").read_text("utf-8").encode("cp1250")
    widget = visit().upload("a.csv", data).set(encoding="windows-1252")
    widget("[name=columns]").first.uncheck()
    before = widget.settled().errors
    assert widget.set(encoding="windows-1250").errors == before
    expect(widget.problems).to_be_hidden()
    widget("[name=columns][value=długość]:not(:checked)").check()
    assert widget.settled().errors == native(FOLDER / "text-utf8-polish.csv")


def test_the_controls_belong_to_a_refused_file_until_it_is_dismissed(visit, page):
    no_whole_row = [[i * i % 11 if i % 3 != j else "" for j in range(3)] for i in range(30)]
    widget = visit().upload("good.csv", IRIS)
    widget.upload("bad.csv", as_csv([list("abc"), *no_whole_row]).encode())
    expect(widget.problems).to_contain_text("set “Missing values” to “fill with the mean”")
    expect(widget("[name=columns]")).to_have_count(3)
    expect(widget("[name=gaps]")).to_be_visible()
    expect(widget("[name=scale]")).to_be_hidden()
    assert violations(page) == []
    expect(widget.press("dismiss").problems).to_be_hidden()
    expect(widget.root).to_be_focused()
    expect(widget("[name=columns]")).to_have_count(4)
    assert widget.set(scale="none").errors == native(DATA / "iris.csv", scale="none")


def test_a_message_about_a_link_can_be_dismissed(visit):
    widget = visit("embed.html#noise=5")
    expect(widget.problems).to_contain_text("“Noise” is “5”")
    expect(widget.press("dismiss").problems).to_be_hidden()
    assert widget.errors == native()


def test_a_control_that_show_names_works_without_its_panel(visit):
    widget = visit("embed.html#dataset=iris&show=plot,table,columns,axes").ready()
    before = widget.errors
    expect(widget("[name=axes] option")).not_to_have_count(0)
    widget("[name=columns]").first.uncheck()
    assert widget.settled().errors != before
    expect(widget("[name=dataset]")).to_be_hidden()
