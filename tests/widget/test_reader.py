import io
import zipfile
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from openpyxl import Workbook

from dimred_widget import InputError, compare
from dimred_widget.tables.reader import read_table
from dimred_widget.tables.selection import select

NAMES = ["größe", "mass", "depth", "kind"]
ROWS = [
    [1.5 + i / 4, (i * 7) % 11 - 2.25, 1000.5 + i * i, "Käfer" if i % 2 else "b"] for i in range(12)
]
EXPECTED = [row[:3] for row in ROWS]


def text(rows=(NAMES, *ROWS), between=",", cell=str, end="\n"):
    return "".join(between.join(map(cell, row)) + end for row in rows)


def workbook(*sheets):
    book, file = Workbook(), io.BytesIO()
    for i, rows in enumerate(sheets):
        sheet = book.create_sheet() if i else book.active
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def used(data):
    table = read_table(data if isinstance(data, bytes) else data.encode())
    chosen = select(table, "", "")
    return [table.columns[j].name for j in chosen.columns], table.matrix(chosen.columns)[
        chosen.rows
    ].tolist()


def with_cell(value, row=4):
    rows = [list(r) for r in (NAMES, *ROWS)]
    rows[row][1] = value
    return text(rows)


def german(cell):
    return str(cell).replace(".", ",")


NUMBERED = [[i, *row] for i, row in enumerate(ROWS)]
AS_SAVED = {
    "tabs": text(between="\t"),
    "semicolons and decimal commas": text(between=";", cell=german),
    "quoted decimal commas": text(cell=lambda c: f'"{german(c)}"'),
    "thousands": text(cell=lambda c: f'"{c:,}"' if isinstance(c, float) else c),
    "trailing minus": text(cell=lambda c: f"{-c}-" if str(c)[0] == "-" else str(c)),
    "stray spaces": text(between=" ,  "),
    "windows lines": text(end="\r\n"),
    "old mac lines": text(end="\r"),
    "empty rows": text(end="\n,,,\n\n"),
    "trailing separators": text(end=",,\n"),
    "a title": "Beetles, spring survey\n\n" + text(),
    "a total": text() + "Total,1,2,\n",
    "a mean and a spread": text() + "Average,1,2,\nSD,3,4,\n",
    "a range and a mean": text() + "Min,1,2,\nMax,3,4,\nMean,2,3,\n",
    "a grade book": text(
        [
            ["Student", "ID", "SIS User ID", *NAMES],
            ["  Points Possible", "", "", 10, 20, 2000],
            *([f"Name {i}", 907 - 13 * i, 5 + i * i, *row] for i, *row in NUMBERED),
        ]
    ),
    "full marks in every column": text(
        [["Student", *NAMES[:3]], ["Points Possible", 10, 20, 2000], *(["N", *r] for r in EXPECTED)]
    ),
    "a nearly empty column": text([[*NAMES, "resit"], [*ROWS[0], 4], [*ROWS[1], 7], *ROWS[2:]]),
    "excel's hint": "sep=;\n" + text(between=";"),
    "pandas": text([["", *NAMES], *NUMBERED]),
    "pandas twice": text([["Unnamed: 0", *NAMES], *NUMBERED]),
    "r's write.table": text([NAMES, *([i + 1, *r] for i, *r in NUMBERED)], " "),
    "xlsx": workbook([NAMES, *ROWS]),
    "xlsx with a cover and a title": workbook([["Read me"]], [["Beetles"], [], NAMES, *ROWS]),
} | {e: text().encode(e) for e in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")}


@pytest.mark.parametrize("how", AS_SAVED)
def test_a_file_as_people_save_it_equals_the_clean_one(how):
    assert used(AS_SAVED[how]) == (NAMES[:3], EXPECTED)


@pytest.mark.parametrize("last", [["Max"], ["SD", "SD", "SD"], ["maximum"] * 6, ["average"] * 2])
@pytest.mark.parametrize("foot", ["", "Average,1,2,\n"])
def test_a_name_that_could_be_a_statistic_is_data(last, foot):
    kinds = ["b"] * (len(ROWS) - len(last)) + last
    rows = [[*row, kind] for row, kind in zip(EXPECTED, kinds, strict=True)]
    assert used(text([NAMES, *rows]) + foot)[1] == EXPECTED


def test_a_column_of_names_or_of_rare_remarks_is_no_label():
    rows = [[f"Name {i}", "late" * (i == 3), *row] for i, *row in NUMBERED]
    table = read_table(text([["who", "remark", *NAMES], *rows]).encode())
    assert table.columns[select(table, "", "").label].name == "kind"
    assert select(table._replace(columns=table.columns[:-1]), "", "").label is None


def test_no_header_loses_no_row():
    assert used(text(ROWS))[1] == EXPECTED


@pytest.mark.parametrize(
    ("names", "encoding"),
    [("größe,名,имя", "utf-8"), ("身高,体重,年龄,城市", "gb18030"), ("рост,вес,возраст", "cp1251")],
)
def test_names_in_other_scripts(names, encoding):
    names = names.split(",")
    rows = [[*row[:3], "北京"][: len(names)] for row in ROWS]
    assert used(text([names, *rows]).encode(encoding))[0] == names[:3]


@pytest.mark.parametrize("gap", ["", "NA", "NaN", "?"])
def test_a_row_with_a_gap_is_left_out_and_told(gap, tmp_path):
    (file := tmp_path / "a.csv").write_text(with_cell(gap), "utf-8")
    assert used(file.read_bytes())[1] == EXPECTED[:3] + EXPECTED[4:]
    assert "missing value in mass: 1 (row 5)" in str(compare(file, steps=10))


def test_a_constant_column_is_left_out():
    assert used(text([["c", *NAMES], *([5, *row] for row in ROWS)]))[0] == NAMES[:3]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (with_cell("1.2.3"), "Row 5, column mass: “1.2.3”"),
        (with_cell("1O", row=1), "Row 2, column mass"),
        (with_cell("inf"), "Row 5, column mass"),
        (with_cell("1,5"), "Row 5 has 5 cells"),
        (with_cell('"1'), "quotation mark in row 5"),
        ('a,b\n"1,234",5\n"2,345",6\n"3,100",9\n', "decimals or thousands"),
        ("", "empty"),
        ("a\n1\n2\n", "Only one column"),
        ("a,b\nx,y\n", "No rows of numbers"),
        (b"%PDF-1.4", "type PDF"),
        (bytes(range(256)) * 4, "not text"),
        (workbook([NAMES, *ROWS])[:900], "not a readable xlsx"),
        (b"1" * 50_000_001, "larger than 50 MB"),
        ("1.5,2\n" * 200_001, "more than 200,000 rows"),
        (("1," * 1024 + "1\n") * 3, "more than 1,024 columns"),
        (("1," * 999 + "1\n") * 10_200, "more than 10,000,000 cells"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_what_cannot_be_read_is_named(data, message):
    with pytest.raises(InputError, match=message):
        used(data)


def test_a_workbook_is_judged_by_its_unpacked_size():
    file = io.BytesIO(workbook([NAMES, *ROWS]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", bytes(50_000_001))
    with pytest.raises(InputError, match="unpacks to more than 50 MB"):
        used(file.getvalue())


@given(st.integers(0, 999), st.sampled_from([",", ";", "\t"]), st.integers(-9, 9))
def test_numbers_come_back_exactly(seed, between, power):
    X = (np.random.default_rng(seed).normal(size=(6, 3)) * 10.0**power).tolist()
    assert used(text([NAMES[:3], *X], between, german if between == ";" else str))[1] == X


@given(st.one_of(st.binary(max_size=60), st.text('ab12.,;"\t\n -?', max_size=60).map(str.encode)))
def test_any_bytes_give_finite_numbers_or_a_message(data):
    with suppress(InputError):
        assert np.isfinite(used(data)[1]).all()
