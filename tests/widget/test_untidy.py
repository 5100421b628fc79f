"""An untidy table gives the clean result, or keeps its data and makes a suggestion."""

import io
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dimred_widget import InputError, compare
from tables import CASES, FOLDER, as_csv, read, settled, suggested, used, workbook

SEEDS = st.integers(0, 9999)
KINDS = {
    "marks": lambda rng, z: (50 + 10 * z).round(1),
    "whole marks": lambda rng, z: (60 + 12 * z).round().astype(int),
    "ratings": lambda rng, z: (3 + z).round().clip(1, 5).astype(int),
    "counts": lambda rng, z: rng.poisson(np.exp(2 + z)),
    "signed": lambda rng, z: z.round(4),
    "mixed sizes": lambda rng, z: ((5 + z) * 10.0 ** rng.integers(0, 4, z.shape[1])).round(2),
}
CONTINUOUS = st.sampled_from(["marks", "signed", "mixed sizes"])


def sample(kind, seed, n=24, d=4):
    rng = np.random.default_rng(seed)
    return KINDS[kind](rng, 0.6 * rng.normal(size=(n, 1)) + 0.8 * rng.normal(size=(n, d)))


def named(X):
    return [
        ["".join("aeiou"[int(c) % 5] + "kt"[int(c) // 5] for c in str(i)), *row]
        for i, row in enumerate(X.tolist())
    ]


@pytest.mark.parametrize("name", CASES)
def test_each_sample_file(name, command):
    case = CASES[name]
    flags = [f"--{key}={value}" for key, value in case.get("settings", {}).items()]
    told = json.loads(
        command("compare", "--data", FOLDER / name, "--holdout=0", "--json", *flags)[1]
    )
    assert told["rows"]["train"] == case["rows"]
    assert case["columns"] in (told["columns"], len(told["columns"]))
    assert told["variance_shares"][0] == pytest.approx(case["first_share"], abs=1e-6)
    assert told["label"] == case.get("label", told["label"])
    assert [each["settings"] for each in told["suggestions"]] == case.get("accept", [])


def test_samples_in_columns_are_refused_with_the_setting_that_settles_it():
    with pytest.raises(InputError, match=r"samples in columns.*transpose"):
        compare(FOLDER / "samples-in-columns.csv")
    assert len(used((FOLDER / "samples-in-columns.csv").read_bytes(), transpose="no")[1]) == 30


def test_a_class_called_none_is_a_class():
    saved = pd.read_csv(
        io.StringIO(compare(FOLDER / "label-called-none.csv").csv()), na_filter=False
    )
    assert sorted(set(saved["label"])) == CASES["label-called-none.csv"]["classes"]


@given(
    st.sampled_from(list(KINDS)),
    SEEDS,
    st.sampled_from(
        [
            [2019, 2023, 2021, 2020],
            [1, 2, 3, 4],
            [1200.5, 1100, 1050.25, 900],
            [0, 1, 2, 3, 4],
            [0.1, 1, 10, 100, 1000, 5000],
        ]
    ),
    st.sampled_from(["Ülke", "", None]),
)
def test_numbers_that_name_columns_are_a_header(kind, seed, names, corner):
    X = sample(kind, seed, d=len(names))
    rows = [[corner, *names], *named(X)]
    text, clean = as_csv(row[corner is None :] for row in rows), (list(map(str, names)), X.tolist())
    if names[0] == 2019 or corner == "":
        assert used(text) == clean
    elif used(text) != clean:
        assert used(text)[1] == [names, *X.tolist()]
        assert {"header": "1"} in suggested(text, every_offer=True)
        assert used(text, header=1) == clean


@pytest.mark.parametrize(
    ("top", "names"),
    [
        ("Name,Alter,Masse,Blatt,\n,,,lang,breit", "Alter,Masse,Blatt lang,Blatt breit"),
        ("Name,Alter,Masse,Blatt\n,,,lang,breit", "Alter,Masse,Blatt lang,Blatt breit"),
        (",A,,B,\nnom,x,y,x,y", "A x,A y,B x,B y"),
        (",A,A,B,B\n,x,y,x,y\nid,,,,", "A x,A y,B x,B y"),
        (",2022,,2023,\nnom,H1,H2,H1,H2", "2022 H1,2022 H2,2023 H1,2023 H2"),
        ("nom,avant,,après,\n,1,2,1,2", "avant 1,avant 2,après 1,après 2"),
        ("nom,A,,B,\n,x,y,x,y\n,cm,cm,g,g", "A x,A y,B x,B y"),
        ("名,身高,体重,年龄,视力\n,厘米,千克,岁,", "身高,体重,年龄,视力"),
        ("who,a,b,c,d\nunit,cm,cm,kg,kg", "a,b,c,d"),
        ("who,a,b,c,d\n,[m],[1],-,%", "a,b,c,d"),
        ("Source,WDI\nUpdated,2024\n\nland,1990,2000,2010,2020", "1990,2000,2010,2020"),
        ("Operator,Ana\nRuns,24\nwho,a,b,c,d", "a,b,c,d"),
        (",,Our survey,,\nwho,a,b,c,d", "a,b,c,d"),
        ("# one, two, three, four, five\nwho,a,b,c,d", "a,b,c,d"),
        ("TIME,2019,2020,2021,2022\nGEO (Labels),,,,", "2019,2020,2021,2022"),
    ],
)
def test_the_rows_above_the_data(top, names):
    X = sample("marks", 1)
    assert used(f"{top}\n{as_csv(named(X))}") == (names.split(","), X.tolist())


def test_a_merged_heading_covers_only_its_own_columns():
    top = [["who", "Petal", None, None, None], [None, "len", "wid", "age", "mass"]]
    data = workbook([*top, *named(sample("marks", 1))], merge=["B1:C1"])
    assert used(data)[0] == ["Petal len", "Petal wid", "age", "mass"]


def blocks(frame):
    """Rows of statistics, as people add them."""
    lists = (
        ["sum"],
        ["mean"],
        ["mean", "median"],
        ["mean", "std", "count"],
        ["min", "max", "mean"],
        ["sum", "mean"],
        ["mean", "sem", "sum"],
    )
    return [*map(frame.agg, lists), frame.describe()]


@settings(max_examples=100)
@given(CONTINUOUS, SEEDS, st.integers(0, 7), st.sampled_from([8, 24, 200, 3000]))
def test_statistics_under_a_table_are_left_out(kind, seed, which, n):
    X = abs(sample(kind, seed, n))
    extra = [["", *row] for row in blocks(pd.DataFrame(X))[which].round(6).to_numpy().tolist()]
    assert used(as_csv([["n", *"abcd"], *named(X), *extra]))[1] == X.tolist()


@settings(max_examples=100)
@given(
    st.sampled_from(list(KINDS)),
    SEEDS,
    st.lists(st.integers(5, 700), min_size=1, max_size=4),
    st.booleans(),
)
def test_totals_are_left_out_above_or_below_their_groups(kind, seed, sizes, above):
    X, rows = abs(sample(kind, seed, sum(sizes))), []
    for group in np.split(X, np.cumsum(sizes)[:-1]):
        rows += [*named(group), ["小计", *group.sum(axis=0).round(4)]]
    rows.append(["总计", *X.sum(axis=0).round(4)])
    step = -1 if above else 1
    assert used(as_csv([["n", *"abcd"], *rows[::step]]))[1] == X[::step].tolist()


@given(SEEDS, st.integers(5, 60))
def test_a_total_of_the_unrounded_values_is_still_a_total(seed, n):
    exact = np.random.default_rng(seed).uniform(20, 90, (n, 3))
    X = exact.round(1)
    assert used(as_csv([list("abc"), *X, exact.sum(axis=0).round(1)]))[1] == X.tolist()


@pytest.mark.parametrize("as_frame", [False, True])
def test_a_skipped_row_brings_back_neither_the_total_nor_the_counter(as_frame, tmp_path):
    X = sample("marks", 1)
    rows = [[i, *row] for i, row in enumerate(X.tolist(), 1)] + [["", *X.sum(axis=0).round(1)]]
    (file := tmp_path / "a.csv").write_text(as_csv([["nr", *"abcd"], *rows]))
    data, skip = (pd.read_csv(file), 3) if as_frame else (file, 4)
    result = compare(data, skip=skip, holdout=0, hide="autoencoder")
    assert result.columns == list("abcd")
    assert sorted(result.train.tolist()) == sorted(np.delete(X, 2, axis=0).tolist())


def test_skipping_a_stray_row_reveals_the_total_that_it_hid():
    X = sample("marks", 1)
    text = as_csv([list("abcd"), [9, 9, 9, 9], *X, X.sum(axis=0).round(1)])
    assert (len(used(text)[1]), used(text, skip=2)[1]) == (26, X.tolist())


def test_a_bloc_is_left_out_and_the_countries_after_it_stay():
    X = sample("counts", 1, 30)
    rows = [*named(X[:27]), ["EU", *X[:27].sum(axis=0)], *named(X[27:])]
    assert used(as_csv([["n", *"abcd"], *rows]))[1] == X.tolist()


CERTAIN = {
    "a count": ("Kennung", lambda rng: np.arange(1, 25)),
    "a count from 0": ("Kennung", lambda rng: np.arange(24)),
    "padded codes": ("Kennung", lambda rng: [f"{v:04}" for v in rng.integers(1, 5000, 24)]),
    **{
        name: (name, lambda rng: rng.integers(1, 900, 24))
        for name in ("ID", "patient_id", "userId", "学生ID", "rownames", "Unnamed: 0")
    },
}
DOUBTFUL = {
    "a count from elsewhere": lambda rng: np.arange(24) + 2301,
    "a count, sorted by something else": lambda rng: rng.permutation(24) + 1,
    "a count with rows removed": lambda rng: np.delete(np.arange(27), [3, 9, 20]),
    "a count within groups": lambda rng: np.arange(24) % 12,
    "long codes": lambda rng: rng.integers(10**8, 10**9, 24),
}


def with_column(place, name, values):
    frame = pd.DataFrame(sample("marks", 1), columns=list("abcd"))
    frame.insert(place, name, values)
    return frame.to_csv(index=False)


@pytest.mark.parametrize("place", [0, 2, 4])
@pytest.mark.parametrize("kind", CERTAIN)
def test_a_counter_or_an_id_is_no_measurement(kind, place):
    name, make = CERTAIN[kind]
    assert used(with_column(place, name, make(np.random.default_rng(1))))[0] == list("abcd")


@pytest.mark.parametrize("name", ["idő", "ID (mm)", "ID50", "humid", "grid", "idle"])
def test_a_name_that_only_resembles_id_is_a_measurement(name):
    assert name in used(with_column(0, name, np.arange(24) ** 2 % 37))[0]


def test_one_stray_leading_zero_makes_no_code():
    assert "e" in used(with_column(0, "e", ["05", "07", *range(3, 69, 3)]))[0]


@pytest.mark.parametrize("kind", DOUBTFUL)
def test_a_possible_index_is_kept_and_suggested(kind):
    text = with_column(1, "Kennung", DOUBTFUL[kind](np.random.default_rng(1)))
    assert "Kennung" in used(text)[0]
    assert suggested(text) == [{"omit": "Kennung"}]
    assert suggested(text, also="Kennung") == []


def test_large_whole_measurements_are_kept():
    frame = pd.DataFrame(X := sample("marks", 1), columns=list("abcd"))
    frame.insert(0, "people", (X[:, 0] * 77_777 + X[:, 1] * 9_999).astype(int))
    assert read(frame.to_csv(index=False)).columns == ["people", *"abcd"]


@pytest.mark.parametrize(
    ("values", "kept"), [([0.3, 0.1 + 0.2], False), ([6.99, 7, 7.01], True), ([0, 1e-17], True)]
)
def test_only_a_column_that_is_constant_to_a_computers_rounding_is_left_out(values, kept):
    assert ("e" in used(with_column(4, "e", np.resize(values, 24)))[0]) == kept


def test_a_data_frame_is_taken_as_it_is_typed():
    X = sample("signed", 1, 30, 6)
    assert (
        compare(pd.DataFrame(X)[[0, 2, 5]], steps=10).errors
        == compare(X[:, [0, 2, 5]], steps=10).errors
    )
    frame = pd.DataFrame(X[:, :2], index=pd.Index(X[:, 5], name="site"), columns=["a", "b"])
    frame["zip"], frame["dose"] = ["1.5", "2.5"] * 15, pd.Categorical([-1, 5, 10] * 10)
    frame["c"] = pd.array([None, *range(0, 87, 3)], dtype="Int64")
    result = compare(frame, steps=10)
    assert (result.columns, result.summary()["label"]) == (["a", "b", "c"], "dose")
    saved = pd.read_csv(io.StringIO(result.csv()))
    assert saved["site"].tolist() == pytest.approx(X[1:, 5])
    assert saved["label"].tolist()[:3] == [5, 10, -1]


def test_masked_cells_are_missing():
    X = np.ma.masked_array(sample("signed", 1))
    X[3, 1] = np.ma.masked
    assert compare(X, steps=10).errors == compare(np.delete(X.data, 3, axis=0), steps=10).errors


def test_one_unit_in_every_cell_is_dropped_and_mixed_units_are_not():
    X = sample("marks", 1)
    rows = [[f"{a} mm", f"{b} {'kg' if b > 50 else 'g'}", c, d] for a, b, c, d in X.tolist()]
    assert used(as_csv([list("abcd"), *rows])) == (list("acd"), X[:, [0, 2, 3]].tolist())


@pytest.mark.parametrize(
    ("row", "place"),
    [
        (["Points Possible", 100, 100, 120, 100], 0),
        (["Weight", "20%", "10%", "30%", "40%"], 0),
        (["year", 2020, 2021, 2019, 2020], 0),
        (["World", 1900, 1850, 1990, 1800], 24),
        (["typing error", 610, 585, 630, 590], 9),
    ],
)
def test_a_doubtful_row_is_kept_until_its_suggestion_is_accepted(row, place):
    X = sample("whole marks", 1)
    rows = named(X)
    text = as_csv([["n", *"abcd"], *rows[:place], row, *rows[place:]])
    assert len(used(text)[1]) == 25
    assert suggested(text) == [{"skip": str(place + 2)}]
    assert settled(text)[1] == X.tolist()


def test_a_canvas_grade_book_is_one_suggestion_from_clean():
    X = sample("whole marks", 1)
    rows = [[name, 907 - 13 * i, *marks] for i, (name, *marks) in enumerate(named(X))]
    text = as_csv([["Student", "ID", *"abcd"], ["Points Possible", "", *X.max(axis=0)], *rows])
    assert suggested(text) == [{"skip": "2"}]
    assert settled(text) == (list("abcd"), X.tolist())


def test_accepting_a_suggestion_keeps_the_rows_already_skipped():
    assert suggested((FOLDER / "suggest-wider-total.csv").read_bytes(), skip="3") == [
        {"skip": "3,26"}
    ]


def test_there_are_at_most_three_suggestions_and_every_interface_gives_them(command, tmp_path):
    frame = pd.DataFrame(sample("marks", 1, 30), columns=["größe", *"bcd"])
    frame.loc[7] *= 100
    frame = frame.assign(year=np.arange(1990, 2020), target=np.arange(30) % 3)
    frame.to_csv(file := tmp_path / "a.csv", index=False, encoding="cp1252")
    result = compare(file, steps=10)
    assert [list(each["settings"]) for each in result.suggestions] == [
        ["encoding"],
        ["skip"],
        ["label"],
    ]
    assert result.summary()["suggestions"] == result.suggestions
    for text in (command("compare", "--data", file, "--steps=10")[1], result._repr_html_()):
        assert "Row 9 alone makes" in text and "Leave out row 9 with skip=" in text


SECOND = {
    "the same header": "\nLater\nn,a,b,c,d\nx,1,2,3,5\ny,7,1,8,2\nz,2,9,4,4\n",
    "no title": "\nn,a,b,c,d\nx,1,2,3,5\ny,7,1,8,2\nz,2,9,4,4\n",
    "no blank row": "Later\nn,a,b,c,d\nx,1,2,3,5\ny,7,1,8,2\nz,2,9,4,4\n",
    "narrower and longer": "\np,q\n" + as_csv([i / 2, i * i % 11] for i in range(300)),
    "wider": "\np,q,r,s,t,u,v\n" + as_csv(sample("marks", 2, 9, 7)),
}


@pytest.mark.parametrize("kind", SECOND)
def test_of_two_tables_the_first_is_read_and_the_second_is_offered(kind):
    X = sample("marks", 1)
    text = as_csv([["n", *"abcd"], *named(X)]) + SECOND[kind]
    assert used(text) == (list("abcd"), X.tolist())
    second, *both = suggested(text, every_offer=True)
    assert used(text, **second) == used(SECOND[kind])
    if both:
        assert used(text, **both[0])[1] == X.tolist() + used(SECOND[kind])[1]
    assert bool(both) == ("n,a" in SECOND[kind])


@pytest.mark.parametrize(
    "between", ["\n", "\nNorth\n", "n,a,b,c,d\n", "\nMarks\nn,a,b,c,d\n", "\nzed,ill,ill,ill,ill\n"]
)
def test_a_gap_a_heading_or_a_new_page_starts_no_second_table(between):
    X = sample("marks", 1)
    text = "Marks\nn,a,b,c,d\n" + as_csv(named(X[:12])) + between + as_csv(named(X[12:]))
    assert (used(text)[1], suggested(text)) == (X.tolist(), [])


def test_a_row_with_only_gaps_is_told_as_missing():
    rows = named(sample("marks", 1))
    notes = read(as_csv([["n", *"abcd"], *rows[:3], ["zed", *["NA"] * 4], *rows[3:]])).notes
    assert "a missing value in a, b, c, d: 1 (numbered 5)" in notes and "Not read" not in notes


@pytest.mark.parametrize("data", [pd.read_csv, str, lambda file: pd.read_csv(file).to_numpy()])
def test_the_label_is_no_measurement_and_colour_changes_no_fit(data):
    table = data(FOLDER / "suggest-class-codes.csv")
    *measured, target = compare(table, steps=10).columns
    labelled = compare(table, steps=10, label=target)
    assert labelled.columns == measured
    assert labelled.errors == compare(table, steps=10, omit=target).errors
    for asked in ({"also": target}, {"columns": [*measured, target]}):
        assert compare(table, steps=10, label=target, **asked).columns == [*measured, target]
    coloured = compare(table, steps=10, label=target, colour=measured[0])
    assert (coloured.errors, coloured.summary()["label"]) == (labelled.errors, target)
    assert ["dot ramp-" in r.svg().partition("</style>")[2] for r in (labelled, coloured)] == [
        False,
        True,
    ]


def test_prices_are_measurements_with_or_without_their_sign():
    X = np.column_stack([np.random.default_rng(1).integers(2e5, 9e5, 24), sample("marks", 1)])
    for spell in ("{:.0f}", '"${:,.0f}"'):
        rows = [[name, spell.format(price), *rest] for name, price, *rest in named(X)]
        assert used(as_csv([["n", *"abcde"], *rows]))[1] == X.tolist()


def test_a_scale_with_named_ends():
    X = sample("ratings", 1, 40)
    text = as_csv([["n", *"abcd"], *named(X)]).replace(",1", ",1 - Nie").replace(",5", ",5 = Immer")
    assert used(text)[1] == X.tolist()
