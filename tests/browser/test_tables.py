import datetime

import numpy as np
import pytest
from playwright.sync_api import expect

from dimred_widget import compare
from support import DATA, native, scrolls_sideways, violations
from tables import CASES, FOLDER, ods, spectra, workbook, xls

IRIS = (DATA / "iris.csv").read_text("utf-8")


def test_each_real_set_loads_when_chosen(visit_live, host):
    widget, chosen = visit_live().open("data"), []
    for dataset in ("mpg", "penguins", "iris", "wine", "digits"):
        widget.set(dataset=dataset)
        chosen.append(dataset)
        assert (widget.errors, widget.source) == (native(dataset=dataset), "live"), dataset
        assert widget.text("introduction").endswith(".")
        assert "CC" in widget.text("account")
        assert [n.split("-")[1] for n in host.requests if "data-" in n] == chosen
        expect(widget(".pictures img")).to_have_count(4 * (dataset == "digits"))


def test_columns_k_and_label_can_be_chosen(visit):
    widget = visit("embed.html#dataset=penguins&panels=data,sweep").set(k=3, colour="island")
    assert widget.errors == native(dataset="penguins", k=3)
    assert "Biscoe" in widget.text("legend")
    expect(widget("[data-slot=sweep] tbody tr")).to_have_count(4)
    widget.set(k=1)
    for column in ("bill_depth_mm", "body_mass_g"):
        widget(f"[name=columns][value={column}]").uncheck()
        widget.settled()
    assert widget.errors == native(dataset="penguins", columns="bill_length_mm,flipper_length_mm")
    expect(widget("[data-slot=curve] svg.graph")).to_be_visible()


def as_book(text, save=workbook):
    cells = [line.split(",") for line in text.splitlines()]
    return save([[float(c) if c[0].isdigit() else c for c in row] for row in cells])


def test_the_trimmed_runtime_reads_every_kind_of_file(visit, page, host):
    widget, expected = visit(), native(DATA / "iris.csv")
    german = IRIS.replace(",", ";").replace(".", ",").replace("setosa", "Käfer")
    encodings = ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "gb18030")
    for i, data in enumerate(
        [*map(german.encode, encodings), *(as_book(IRIS, save) for save in (workbook, xls, ods))]
    ):
        assert any("workbook" in name for name in host.requests) == (i > len(encodings))
        expect(widget.upload(f"file{i}", data)("[data-slot=introduction]")).to_contain_text(
            f"file{i}"
        )
        assert widget.errors == expected
    assert "not in the link" in widget.text("introduction")
    widget("[name=columns]").first.uncheck()
    widget.settled()
    assert page.url.endswith("#panels=data")
    assert widget.set(dataset="parabola").errors == native()


@pytest.mark.parametrize("way", ["drop", "paste"])
def test_drop_and_paste(visit, way):
    widget = visit().open("data")
    widget("[data-paste]").evaluate(
        """(box, [way, text]) => {
            const data = new DataTransfer();
            if (way === "drop") data.items.add(new File([text], "a.tsv"));
            else data.setData("text/plain", text);
            const options = {bubbles: true, dataTransfer: data, clipboardData: data};
            box.dispatchEvent(new (way === "drop" ? DragEvent : ClipboardEvent)(way, options));
        }""",
        [way, IRIS.replace(",", "\t")],
    )
    assert widget.settled().errors == native(DATA / "iris.csv")


def test_a_failed_load_keeps_the_previous_table(visit):
    widget = visit().upload("good.csv", IRIS.encode())
    for data, message, layers in [
        (IRIS.replace("4.9", "4,9", 1).encode(), "Row 3 has 6 cells", "linear"),
        (as_book(IRIS)[:2000], "not a readable xlsx", "tanh"),
        (bytes(range(256)), "not text", "linear"),
    ]:
        expect(widget.upload("bad", data).problems).to_contain_text(message)
        assert "good.csv" in widget.text("introduction")
        assert widget.set(layers=layers).errors == native(DATA / "iris.csv", layers=layers)


def test_names_stay_text_and_nothing_is_sent(visit, page, host):
    widget, requests = visit(), []
    page.context.on("request", lambda request: requests.append((request.method, request.url)))
    evil = "<img src=x onerror=alert(1)>"
    rows = "".join(f"{i},{i * i % 7},{i % 5},{evil}\n" for i in range(30))
    widget.upload(evil, f"{evil},b,c,<b>kind\n{rows}".encode())
    expect(widget("[data-slot=columns]")).to_contain_text(evil)
    expect(widget("img, b")).to_have_count(0)
    assert [(m, url.startswith(host.url + "assets/reader-")) for m, url in requests] == [
        ("GET", True)
    ]


@pytest.mark.slow
def test_every_awkward_table_gives_the_native_answer(visit):
    widget = visit()
    for name, case in CASES.items():
        widget.upload(name, (FOLDER / name).read_bytes())
        settings = case.get("settings", {})
        if "skip" in settings:
            widget(f"[name=use][value='{settings['skip']}']").uncheck()
        widget.settled().set(**{n: value for n, value in settings.items() if n != "skip"})
        assert widget.errors == native(FOLDER / name, **settings), name
        assert (
            widget.root.get_attribute("data-outcome") == compare(FOLDER / name, **settings).outcome
        )


def test_dates_and_errors_in_a_workbook(visit):
    rows = [[datetime.datetime(2020, 1, 1 + i), i * i % 7, i % 5 + 0.5] for i in range(20)]
    rows[3][1] = "#DIV/0!"
    widget = visit().upload("a.xlsx", workbook([["when", "a", "b"], *rows]))
    assert "Row 5, column a: “#DIV/0!”" in widget.text("account")


@pytest.mark.parametrize("width", [1280, 320])
def test_the_table_is_shown_as_read_and_rows_can_be_overruled(visit, page, width):
    page.set_viewport_size({"width": width, "height": 800})
    file = FOLDER / "total-subtotals.csv"
    widget = visit().upload("a.csv", file.read_bytes())
    expect(widget(".preview [data-aside=total]")).to_have_count(3)
    expect(widget(".preview [data-role=names]")).to_contain_text("name")
    assert (violations(page), scrolls_sideways(page)) == ([], False)
    widget("[name=use][value='12']").check()
    widget("[name=use][value='2']").uncheck()
    assert widget.settled().set(log="yes").errors == native(file, use=12, skip=2, log="yes")
    assert page.url.endswith("#log=yes&panels=data")


def test_a_refusal_is_told_beside_the_chooser_and_can_be_mended_there(visit, tmp_path):
    rows = "".join(f"{i % 9 + 1}.{i % 7}00\t{i * i % 11}\t{i % 4}\n" for i in range(30))
    (file := tmp_path / "a.tsv").write_text(f"a\tb\tc\n850\t1\t2\n{rows}")
    widget = visit().upload("a.tsv", file.read_bytes())
    expect(widget("[data-chooser] [data-problems]")).to_contain_text("the dot")
    expect(widget.problems).to_be_in_viewport()
    assert widget.errors == native()
    assert widget.set(decimal="comma").errors == native(file, decimal=",")
    expect(widget.problems).to_be_hidden()


def test_one_ticked_column_waits_for_another(visit):
    widget = visit("embed.html#dataset=mpg&panels=data")
    widget("[name=columns][value=mpg]").uncheck()
    expect(widget.problems).to_contain_text("Choose another")
    expect(widget("[name=columns]:checked")).to_have_count(1)
    expect(widget("[data-slot=table]")).to_have_css("opacity", "0.3")
    widget("[name=columns][value=weight]").check()
    assert widget.settled().errors == native(dataset="mpg", columns="horsepower,weight")


def test_a_very_wide_table_has_a_chooser_that_searches(visit, tmp_path):
    names, X = [f"gene{j}" for j in range(20_000)], spectra(1, 24, 20_000, 0.01)
    np.savetxt(file := tmp_path / "a.csv", X, "%.4f", ",", header=",".join(names), comments="")
    widget = visit().upload("a.csv", file.read_bytes())
    assert widget("[name=columns]").count() <= 100
    widget.set(find="gene19999")("[name=columns][value=gene19999]").uncheck()
    assert widget.settled().errors == native(file, omit="gene19999")


def test_reading_shows_progress_and_can_be_stopped(visit):
    widget, data = (
        visit(),
        b"a,b,c\n" + b"".join(b"$%d,%d,3\n" % (i * i, i % 9) for i in range(200_000)),
    )
    widget("input[type=file]").set_input_files({"name": "a.csv", "mimeType": "", "buffer": data})
    expect(widget("[data-activity]")).to_have_text("Reading the file…")
    expect(widget.press("stop").problems).to_contain_text("Reading was stopped")
    assert widget.errors == native()


def test_colouring_digits_by_nothing_changes_no_number(visit_live):
    widget = visit_live("embed.html#dataset=digits&panels=data")
    before = widget.errors
    assert widget.set(colour="none").errors == before
    expect(widget.problems).to_be_hidden()


def test_a_suggestion_is_accepted_by_its_first_button_and_can_be_taken_back(visit):
    widget, names = visit(), [name for name, case in CASES.items() if "accept" in case]
    assert names
    for name in names:
        accept_take_back_and_dismiss(widget, name)


def accept_take_back_and_dismiss(widget, name):
    widget.upload(name, (FOLDER / name).read_bytes())
    expect(widget("[data-suggestion]")).to_have_count(1)
    widget("[data-suggestion] button").first.dblclick()
    accepted = compare(FOLDER / name, **CASES[name]["accept"][0])
    assert widget.settled().errors["pca-fresh"] == pytest.approx(accepted.errors["pca"].fresh)
    assert widget.press("take-back").errors == native(FOLDER / name)
    expect(widget("[data-accepted]")).to_be_hidden()
    widget("[data-dismiss]").click()
    expect(widget("[data-suggestion]")).to_be_hidden()


@pytest.mark.parametrize("width", [1280, 320])
def test_a_guessed_encoding_is_mended_from_its_suggestion(visit, page, width):
    page.set_viewport_size({"width": width, "height": 800})
    data = (FOLDER / "text-utf8-polish.csv").read_text("utf-8").encode("cp1250")
    widget = visit().upload("a.csv", data)
    expect(widget("[data-suggestion]")).to_contain_text("windows-1250: “długość, Łódź”")
    assert (violations(page), scrolls_sideways(page)) == ([], False)
    widget.root.get_by_role("button", name="Read as windows-1250").click()
    assert "columns: długość, Łódź, wiek" in widget.settled().text("account")
    expect(widget("[data-suggestion]")).to_have_count(0)
    widget.upload("b.csv", IRIS.encode())
    expect(widget("[data-accepted]")).to_be_hidden()


@pytest.mark.slow
def test_a_second_try_from_pca_gives_the_native_answer(visit, tmp_path):
    np.savetxt(file := tmp_path / "a.csv", spectra(1, 40, 300, 1e-4), "%.6f", ",")
    widget = visit().upload("a.csv", file.read_bytes()).set(k=5)
    assert widget.errors == native(file, k=5)
    assert widget.text("verdict") == compare(file, k=5).verdict
    assert "second try" in widget.text("verdict") + widget.text("account")
