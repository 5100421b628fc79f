import io
import re
import zipfile
from contextlib import suppress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dimred_widget import InputError, compare
from tables import FOLDER, ods, read, settled, suggested, used, workbook, xls

NAMES = ["größe", "mass", "depth", "kind"]
ROWS = [
    [1.5 + i / 4, (i * 7) % 11 - 2.25, 1000.5 + i * i, "Käfer" if i % 2 else "b"] for i in range(12)
]
EXPECTED = [row[:3] for row in ROWS]


def text(rows=(NAMES, *ROWS), between=",", cell=str, end="\n"):
    return "".join(between.join(map(cell, row)) + end for row in rows)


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
    "a total": text() + text([[*np.sum(EXPECTED, axis=0), "Total"]]),
    "a mean and a spread": text() + text([f(EXPECTED, axis=0).round(2) for f in (np.mean, np.std)]),
    "a range first": text()
    + text([f(EXPECTED, axis=0) for f in (np.min, np.max, np.mean, np.std)]),
    "a footnote": text() + "\nMeasured in spring\n",
    "a second header": text([NAMES, *ROWS[:5], NAMES, *ROWS[5:]]),
    "flags": text(
        cell=lambda c: f"{c} e" if c in (2.0, 1004.5) else f"{c}*" if c == 2.5 else str(c)
    ),
    "xls": xls([NAMES, *ROWS]),
    "ods": ods([NAMES, *ROWS]),
    "xlsx away from the corner": workbook([[], [], *([None, *row] for row in (NAMES, *ROWS))]),
    "a nearly empty column": text([[*NAMES, "resit"], [*ROWS[0], 4], [*ROWS[1], 7], *ROWS[2:]]),
    "excel's hint": "sep=;\n" + text(between=";"),
    "pandas": text([["", *NAMES], *NUMBERED]),
    "pandas twice": text([["Unnamed: 0", *NAMES], *NUMBERED]),
    "r's write.table": text([NAMES, *([i + 1, *r] for i, *r in NUMBERED)], " "),
    "xlsx": workbook([NAMES, *ROWS]),
    "xlsx with a cover and a title": workbook([["Read me"]], [["Beetles"], [], NAMES, *ROWS]),
} | {e: text().encode(e) for e in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")}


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
    rows.insert(0, ["who", "remark", *NAMES])
    assert read(text(rows)).label == "kind"
    assert read(text([row[:-1] for row in rows])).label is None


def test_no_header_loses_no_row():
    assert used(text(ROWS))[1] == EXPECTED


@pytest.mark.parametrize(
    ("names", "encoding"),
    [
        ("größe,名,имя", "utf-8"),
        ("année,durée,température", "cp1252"),
        ("Temp (°C),Conc (µg/L),pH", "cp1252"),
        ("größe,Maß,Höhe", "cp1252"),
        ("długość,Łódź,wiek", "cp1250"),
        ("身長,体重,ねんれい", "cp932"),
        ("身高,体重,年龄,城市", "gb18030"),
        ("рост,вес,возраст", "cp1251"),
    ],
)
def test_names_in_other_scripts(names, encoding):
    names = names.split(",")
    rows = [[*row[:3], "北京"][: len(names)] for row in ROWS]
    data = text([names, *rows]).encode(encoding)
    offers = suggested(data, every_offer=True)
    assert bool(offers) == (encoding != "utf-8")
    assert names[:3] in [used(data, **settings)[0] for settings in ({}, *offers)]


def test_ascii_with_an_end_of_file_mark_raises_no_doubt():
    assert suggested(text([list("abc"), *EXPECTED]) + "\x1a") == []


def test_a_guessed_encoding_shows_the_names_under_the_others():
    file = FOLDER / "text-cp1252-degrees.csv"
    (suggestion,) = compare(file, steps=10).suggestions
    assert "“Temp (°C), Conc (µg/L)”" in suggestion["text"]
    names = ["Temp (°C)", "Conc (µg/L)", "pH"]
    assert settled(file.read_bytes())[0] == names


@pytest.mark.parametrize("gap", ["", "NA", "NaN", "?", ":", "..", ": c"])
def test_a_row_with_a_gap_is_left_out_and_told(gap, tmp_path):
    (file := tmp_path / "a.csv").write_text(with_cell(gap), "utf-8")
    assert used(file.read_bytes())[1] == EXPECTED[:3] + EXPECTED[4:]
    assert "missing value in mass: 1 (numbered 5)" in str(compare(file, steps=10))


def test_a_constant_column_is_left_out():
    assert used(text([["c", *NAMES], *([5, *row] for row in ROWS)]))[0] == NAMES[:3]


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ('[{"a": 1, "b": 2},\n{"a": 3, "b": 4}]', "type JSON"),
        ("<html><table><tr><td>1,2</td></tr>", "type HTML"),
        (workbook([NAMES, *([*r[:2], "=A2*2"] for r in ROWS)]), "C2 holds a formula with no saved"),
        (workbook([["a", "b"], *(["=1", "=2"] for _ in ROWS)]), "formula with no saved"),
        ("a,b,c\n12.500,1.5,3\n850,2.5,9\n1.200,4.5,1\n", "the dot in “12.500”.*decimal"),
        ("a;b\n12.500;5\n13.200;9\n11.125;1\n", "the dot in “12.500”"),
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
        (("1," * 200_000 + "1\n") * 3, "more than 200,000 columns"),
        (("1," * 1024 + "1\n") * 1025, "more than 1,024 rows and more than 1,024 columns"),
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


@pytest.mark.parametrize("cell", ["1.2.3", "1O", "inf", "#DIV/0!", "unbekannt", "50-", "3 kg"])
@pytest.mark.parametrize("row", [1, 4, 12])
def test_a_bad_cell_costs_its_row_and_is_named(cell, row):
    found = read(with_cell(cell, row))
    assert found.rows == EXPECTED[: row - 1] + EXPECTED[row:]
    assert f"Row {row + 1}, column mass: “{cell}” is not a number" in found.notes


@pytest.mark.parametrize(
    "bands", [["20-", "30-", "40-", "50-"], ["20", "30", "40", "50-"], ["0-9", "10-19", "20-"]]
)
def test_an_age_band_is_a_class_and_never_negative(bands):
    rows = [[bands[i % len(bands)], *row] for i, row in enumerate(EXPECTED)]
    found = read(text([["age", *NAMES[:3]], *rows]))
    assert (found.label, found.rows) == ("age", EXPECTED)


@pytest.mark.parametrize(("decimal", "value"), [(",", 12500), (".", 12.5)])
def test_the_decimal_mark_settles_an_ambiguous_number(decimal, value):
    assert used("a\tb\n12.500\t3\n850\t9\n1.200\t1\n", decimal=decimal)[1][0] == [value, 3]


def test_three_decimals_alone_are_decimals():
    assert used("a,b\n1.234,5.5\n2,6.25\n3.125,1\n")[1][0] == [1.234, 5.5]
    assert used(workbook([["a", "b"], [12.125, 3], [850, 9], [1.125, 1]]))[1][0] == [12.125, 3]


def test_a_sheet_is_measured_before_it_is_loaded(monkeypatch):
    monkeypatch.delattr("dimred_widget.tables.workbook.check_raw_size")  # The check after loading
    with pytest.raises(InputError, match="more than 10,000,000 cells"):
        used(workbook([NAMES, *ROWS], far={"ZZ20000": 1}))


def test_every_decision_can_be_overruled():
    book = workbook([["x", "y"], [1, 2], [3, 5], [4, 9]], [NAMES, *ROWS])
    assert used(book, sheet="Sheet1") == used(book, sheet=2) == (NAMES[:3], EXPECTED)
    assert used(text().replace("mass", "łódź").encode("cp1250"), encoding="cp1250")[0][1] == "łódź"
    assert used(text(ROWS), header=1)[1] == EXPECTED[1:]
    assert used("1,2,3\n" + text(EXPECTED), header="none")[1] == [[1, 2, 3], *EXPECTED]
    assert used(text(), skip="2,4-12")[1] == [EXPECTED[1], EXPECTED[11]]
    assert len(used(AS_SAVED["a total"], use=14)[1]) == 13
    assert used(with_cell("1,5"), skip=5)[1] == EXPECTED[:3] + EXPECTED[4:]
    assert used(text(), omit="mass")[0] == used(text(), names="mass")[0] == ["größe", "depth"]
    assert used(AS_SAVED["pandas"], also="column 1")[0] == ["column 1", *NAMES[:3]]
    turned = "Beetles\n" + text(zip(NAMES, *ROWS, strict=True))
    assert used(turned, transpose="yes") == (NAMES[:3], EXPECTED)


@given(
    st.lists(
        st.text(st.characters(categories=["L"]), min_size=1, max_size=9), min_size=2, max_size=6
    )
)
def test_utf_8_is_never_taken_for_another_encoding(names):
    data = text([[f"{name} (%)" for name in names], *([i / 2, i * i][:2] * 3 for i in range(9))])
    for mark in ("", "\ufeff"):
        assert read(mark + data.replace("\n", ",x,y,z,w\n", 1)).table.found.encoding == "utf-8"


def test_one_letter_far_down_a_long_file_is_still_utf_8():
    data = text([NAMES[1:], *([i / 8, i * i % 97, "b"] for i in range(40_000)), [1, 2, "Käfer"]])
    assert read(data).table.texts[2][-1] == "Käfer"


@pytest.mark.parametrize("mark", ".,")
def test_a_long_column_reads_its_odd_cells_as_a_short_one_does(mark):
    from dimred_widget.tables.columns import Marks, read_column

    odd = ["", "NA", "k. A.", "#DIV/0!", f"3{mark}5 e", f"(2{mark}25)", f"1 200{mark}5"]
    usual = [f"{i - 50}{mark}{i % 7}5" for i in range(600)]
    long, short = (read_column(odd + usual[:n], Marks(mark, False, ";")) for n in (600, 60))
    np.testing.assert_array_equal(long.numbers[:67], short.numbers)
    assert long.texts[:4] == short.texts[:4]


@pytest.mark.parametrize("quote", ['"', ""])
@pytest.mark.parametrize(
    "name", [lambda i: f"2024-06-{i + 1:02}", lambda i: 20240601 + i, lambda i: 7 * i + 40.5]
)
def test_r_row_names_of_any_kind_shift_no_name(name, quote):
    lines = [" ".join(f"{quote}{n}{quote}" for n in NAMES[:3])]
    lines += [f"{quote}{name(i)}{quote} {a} {b} {c}" for i, (a, b, c) in enumerate(EXPECTED)]
    assert used("\n".join(lines)) == (NAMES[:3], EXPECTED)


def test_a_last_column_of_text_with_no_heading_shifts_no_name():
    with pytest.raises(InputError, match="Row 2 has 4 cells, but the table has 3"):
        used(text([NAMES[:3], *ROWS]))


@pytest.mark.parametrize("comment", ["first:\n1,2,3,4\n5,6,7,8\nthen", "tries\n1,2,3,4", "1\n2"])
def test_a_quoted_comment_may_hold_lines_of_numbers(comment):
    rows = [[*row[:3], f'"{comment}"' if i == 4 else "ok"] for i, row in enumerate(ROWS)]
    assert used(text([NAMES, *rows])) == (NAMES[:3], EXPECTED)


def test_two_ditto_marks_do_not_swallow_the_rows_between_them():
    rows = [[*row[:3], '"' if i in (3, 7) else "ok"] for i, row in enumerate(ROWS)]
    with pytest.raises(InputError, match="quotation mark in row 5"):
        used(text([NAMES, *rows]))


@pytest.mark.parametrize("save", [workbook, ods, xls])
def test_merged_cells_fill_downward_but_a_number_is_not_copied_across(save):
    rows = [[None, None, *row] for row in EXPECTED]
    rows[0][:2], rows[6][:2], rows[11][3:] = ["x", 2.5], ["y", 7.5], [None, None]
    merge = ["A2:A7", "B2:B7", "A8:A13", "B8:B13", "C13:E13"]
    found = read(save([["group", "dose", *NAMES[:3]], *rows], merge=merge))
    assert found.rows == [[2.5 if i < 6 else 7.5, *row] for i, row in enumerate(EXPECTED[:11])]
    assert found.label == "group"
    assert "missing value in mass, depth: 1 (numbered 13)" in found.notes


def rewritten(book, member, old, new):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(book)) as source, zipfile.ZipFile(file, "w") as target:
        for name in source.namelist():
            content = source.read(name)
            if name.endswith(member):
                content, count = re.subn(old, new, content, count=1)
                assert count == 1
            target.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("old", "new"),
    [(rb'<c r="D5"', b'<c r="D5" t="str"'), (rb"<v>9999</v>", b"<f>1</f><v>9999</v>")],
)
def test_a_formula_whose_result_is_empty_text_is_a_gap_in_xlsx(old, new):
    rows = [[*row, '=""' if i == 3 else 9999] for i, row in enumerate(EXPECTED)]
    assert used(rewritten(workbook([NAMES, *rows]), "sheet1.xml", old, new))[1] == EXPECTED


def test_a_formula_whose_result_is_empty_text_is_a_gap_in_ods():
    rows = [[*row, "here" if i == 3 else "ok"] for i, row in enumerate(EXPECTED)]
    old = rb"<table:table-cell[^>]*><text:p>here</text:p>"
    new = b'<table:table-cell table:formula="of:=T(1)"><text:p/>'
    assert used(rewritten(ods([NAMES, *rows]), "content.xml", old, new))[1] == EXPECTED


@pytest.mark.parametrize("form", ["{}A", "{}b", "{}AB"])
def test_names_keep_their_letter(form):
    names = [form.format(i) for i in range(1, 25)]
    rows = [[name, i * i % 7, i * 5 % 11] for i, name in enumerate(names)]
    table = read(text([["well", "a", "b"], *rows])).table
    assert (table.kinds[0], table.texts[0]) == ("text", names)


def test_a_hidden_sheet_is_passed_over_unless_it_is_asked_for():
    book = workbook([["x", "y"], [1, 2], [3, 5], [4, 9]], [NAMES, *ROWS])
    book = rewritten(book, "xl/workbook.xml", b'state="visible"', b'state="hidden"')
    assert (used(book)[0], used(book, sheet=1)[0]) == (NAMES[:3], ["x", "y"])


def with_column(name, cells):
    return text([[name, "a", "b"], *([cell, i * i % 7, i / 4] for i, cell in enumerate(cells))])


@pytest.mark.parametrize(("gaps", "kept"), [(10, True), (11, False)])
def test_a_column_is_left_out_once_over_half_is_empty_unless_it_is_asked_for(gaps, kept):
    data = with_column("c", [""] * gaps + [1.5 * i for i in range(20 - gaps)])
    assert ("c" in used(data)[0], "c" in used(data, also="c")[0]) == (kept, True)


def test_a_small_spread_around_a_large_value_is_not_constant():
    assert "c" in used(with_column("c", [1.7e9 + i * i / 100 for i in range(9)]))[0]


@pytest.mark.parametrize(
    ("cell", "value"),
    [("85%", 0.85), ("(12)", -12), ("12.5-", -12.5), ("$1,200.50", 1200.5), ("−3", -3)],
)
def test_a_dressed_number_has_its_value(cell, value):
    assert used(with_cell(f'"{cell}"'))[1][3][1] == value


def test_a_spelling_that_only_python_takes_is_a_bad_cell():
    assert "“1_000” is not a number" in read(with_cell("1_000")).notes


@pytest.mark.parametrize(("bad", "is_number"), [(4, True), (5, False)])
def test_a_column_is_text_once_over_a_fifth_of_it_is_not_numbers(bad, is_number):
    cells = [f"x{i}" for i in range(bad)] + [1.5 * i for i in range(20 - bad)]
    assert ("c" in used(with_column("c", cells[::-1]))[0]) == is_number


@pytest.mark.parametrize(("rows", "kept"), [(4, True), (5, False)])
def test_a_very_short_count_may_be_chance(rows, kept):
    assert ("c" in used(with_column("c", range(1, rows + 1)))[0]) == kept


def test_a_count_beside_one_other_column_is_kept():
    assert used(text([["day", "mass"], *([i, i * i % 7] for i in range(1, 9))]))[0] == [
        "day",
        "mass",
    ]


def test_decimals_under_the_name_id_are_a_measurement():
    assert "ID" in used(with_column("ID", [20 + i * i / 8 for i in range(9)]))[0]


def test_an_instruments_settings_above_the_table_are_no_first_table():
    assert used("range,400,700\nslit,2,5\n\n" + text()) == (NAMES[:3], EXPECTED)
