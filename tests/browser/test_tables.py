import io

import pytest
from openpyxl import Workbook
from playwright.sync_api import expect

from support import DATA, native

IRIS = (DATA / "iris.csv").read_text("utf-8")


@pytest.mark.parametrize("dataset", ["mpg", "penguins", "iris", "wine", "digits"])
def test_each_real_set_loads_when_chosen(visit, host, dataset):
    widget = visit().open("data").set(dataset=dataset)
    assert widget.errors == native(dataset=dataset)
    assert widget.text("introduction").endswith(".")
    assert "CC" in widget.text("account")
    assert [n.split("-")[1] for n in host.requests if "data-" in n] == [dataset]
    expect(widget(".pictures img")).to_have_count(4 * (dataset == "digits"))


def test_columns_k_and_label_can_be_chosen(visit):
    widget = visit("embed.html#dataset=penguins&panels=data,sweep").set(k=3, label="island")
    assert widget.errors == native(dataset="penguins", k=3)
    assert "Biscoe" in widget.text("legend")
    expect(widget("[data-slot=sweep] tbody tr")).to_have_count(4)
    widget.set(k=1)
    for column in ("bill_depth_mm", "body_mass_g"):
        widget(f"[name=columns][value={column}]").uncheck()
        widget.settled()
    assert widget.errors == native(dataset="penguins", columns="bill_length_mm,flipper_length_mm")
    expect(widget("[data-slot=curve] svg.graph")).to_be_visible()


def as_xlsx(text):
    book, file = Workbook(), io.BytesIO()
    for line in text.splitlines():
        book.active.append([float(c) if c[0].isdigit() else c for c in line.split(",")])
    book.save(file)
    return file.getvalue()


def test_the_trimmed_runtime_reads_every_kind_of_file(visit, page, host):
    widget, expected = visit(), native(DATA / "iris.csv")
    german = IRIS.replace(",", ";").replace(".", ",").replace("setosa", "Käfer")
    encodings = ("utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252", "gb18030")
    for i, data in enumerate([*map(german.encode, encodings), as_xlsx(IRIS)]):
        assert not any("workbook" in name for name in host.requests)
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


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (IRIS.replace("4.9", "4.9x", 1).encode(), "“4.9x” is not a usable number"),
        (as_xlsx(IRIS)[:2000], "not a readable xlsx"),
        (bytes(range(256)), "not text"),
    ],
    ids=["typo", "broken workbook", "binary"],
)
def test_a_failed_load_keeps_the_previous_table(visit, data, message):
    widget = visit().upload("good.csv", IRIS.encode()).upload("bad", data)
    expect(widget.problems).to_contain_text(message)
    assert "good.csv" in widget.text("introduction")
    assert widget.set(layers="linear").errors == native(DATA / "iris.csv", layers="linear")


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
