"""Headers, totals and IDs are found in any language, and plain data is left alone."""

import io
import json

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dimred_widget import InputError, compare
from tables import CASES, FOLDER, as_csv, read, used, workbook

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


def test_samples_in_columns_are_refused_with_the_setting_that_settles_it():
    with pytest.raises(InputError, match=r"samples in columns.*transpose"):
        compare(FOLDER / "samples-in-columns.csv")
    assert len(used((FOLDER / "samples-in-columns.csv").read_bytes(), transpose="no")[1]) == 30


def test_a_class_called_none_is_a_class():
    saved = pd.read_csv(
        io.StringIO(compare(FOLDER / "label-called-none.csv").csv()), na_filter=False
    )
    assert sorted(set(saved["label"])) == CASES["label-called-none.csv"]["classes"]


@settings(max_examples=150)
@given(st.sampled_from(list(KINDS)), SEEDS, st.integers(6, 90), st.integers(2, 9), st.booleans())
def test_plain_data_loses_no_row_and_no_column(kind, seed, n, d, with_names):
    X = sample(kind, seed, n, d)
    rows = [["名", *"abcdefghi"[:d]], *named(X)]
    assert used(as_csv(row[not with_names :] for row in rows))[1] == X[:, np.ptp(X, 0) > 0].tolist()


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
    assert used(as_csv(row[corner is None :] for row in rows)) == (
        list(map(str, names)),
        X.tolist(),
    )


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
        ("who,a,b,c,d\nyear,2020,2021,2019,2020", "a,b,c,d"),
        ("Source,WDI\nUpdated,2024\n\nland,1990,2000,2010,2020", "1990,2000,2010,2020"),
        ("Operator,Ana\nRuns,24\nwho,a,b,c,d", "a,b,c,d"),
        (",,Our survey,,\nwho,a,b,c,d", "a,b,c,d"),
        ("# one, two, three, four, five\nwho,a,b,c,d", "a,b,c,d"),
        ("TIME,2019,2020,2021,2022\nGEO (Labels),,,,", "2019,2020,2021,2022"),
        ("Schüler,a,b,c,d\nHöchstpunktzahl,100,100,90,100", "a,b,c,d"),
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
    halves = pd.concat([frame.sum().iloc[:2], frame.mean().iloc[2:]]).to_frame().T
    lists = (
        ["sum"],
        ["mean"],
        ["median"],
        ["mean", "std", "count"],
        ["min", "max", "mean"],
        ["min", "max"],
        ["sem", "sum"],
    )
    return [*map(frame.agg, lists), frame.describe(), halves]


@settings(max_examples=100)
@given(CONTINUOUS, SEEDS, st.integers(0, 8), st.sampled_from([8, 24, 200, 3000]), st.booleans())
def test_statistics_rows_are_left_out_at_either_end(kind, seed, which, n, on_top):
    X = sample(kind, seed, n)
    extra = [["", *row] for row in blocks(pd.DataFrame(X))[which].round(4).to_numpy().tolist()]
    rows = extra + named(X) if on_top else named(X) + extra
    assert used(as_csv([["n", *"abcd"], *rows]))[1] == X.tolist()


@given(
    CONTINUOUS,
    SEEDS,
    st.lists(st.integers(3, 12), min_size=2, max_size=5),
    st.booleans(),
    st.sampled_from([np.sum, np.mean]),
)
def test_subtotals_are_left_out_above_or_below_their_groups(kind, seed, sizes, above, how):
    X, rows = sample(kind, seed, sum(sizes)), []
    for group in np.split(X, np.cumsum(sizes)[:-1]):
        rows += [*named(group), ["小计", *how(group, axis=0).round(4)]]
    rows.append(["总计", *how(X, axis=0).round(4)])
    step = -1 if above else 1
    assert used(as_csv([["n", *"abcd"], *rows[::step]]))[1] == X[::step].tolist()


def test_a_bloc_is_left_out_and_the_countries_after_it_stay():
    X = sample("counts", 1, 30)
    rows = [*named(X[:27]), ["EU", *X[:27].sum(axis=0)], *named(X[27:])]
    assert used(as_csv([["n", *"abcd"], *rows]))[1] == X.tolist()


IDS = {
    "a count": lambda rng: np.arange(1, 25),
    "a count from elsewhere": lambda rng: np.arange(24) + 2301,
    "a count, sorted by something else": lambda rng: rng.permutation(24) + 1,
    "a count with rows removed": lambda rng: np.delete(np.arange(27), [3, 9, 20]),
    "a count within groups": lambda rng: np.arange(24) % 8,
    "long codes": lambda rng: rng.integers(10**8, 10**9, 24),
    "padded codes": lambda rng: [f"{v:05}" for v in rng.integers(1, 9999, 24)],
}


@pytest.mark.parametrize("place", [0, 2, 4])
@pytest.mark.parametrize("kind", IDS)
def test_a_counter_or_an_id_is_no_measurement(kind, place):
    frame = pd.DataFrame(sample("marks", 1), columns=list("abcd"))
    frame.insert(place, "Kennung", IDS[kind](np.random.default_rng(1)))
    assert used(frame.to_csv(index=False))[0] == list("abcd")


def test_large_whole_measurements_are_kept():
    frame = pd.DataFrame(X := sample("marks", 1), columns=list("abcd"))
    frame.insert(0, "people", (X[:, 0] * 77_777 + X[:, 1] * 9_999).astype(int))
    assert read(frame.to_csv(index=False)).columns == ["people", *"abcd"]


@pytest.mark.parametrize("values", [[99.9, 100, 100.1], [0.3, 0.1 + 0.2], [0, 1e-17, -2e-16]])
def test_a_column_that_is_constant_up_to_rounding_is_left_out(values):
    frame = pd.DataFrame(sample("marks", 1), columns=list("abcd")).assign(e=np.resize(values, 24))
    assert used(frame.to_csv(index=False))[0] == list("abcd")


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


def test_a_pivot_table_with_subtotals_above_and_the_grand_total_below():
    X, rows = sample("counts", 1, 12), []
    for group in np.split(X, 3):
        rows += [["Nord", *group.sum(axis=0)], *named(group)]
    assert used(as_csv([["n", *"abcd"], *rows, ["Gesamt", *X.sum(axis=0)]]))[1] == X.tolist()


@pytest.mark.parametrize("blocs", [[16, 9], [13]])
def test_blocs_above_their_countries(blocs):
    X = 100 * sample("counts", 2, 16) + sample("counts", 3, 16)
    rows = [
        ["EU", *X[-size:].sum(axis=0)] if size < 13 else ["EU", *X[:size].sum(axis=0)]
        for size in blocs
    ]
    assert used(as_csv([["n", *"abcd"], *rows, *named(X)]))[1] == X.tolist()


def test_a_total_of_two_columns_beside_rates():
    X = sample("marks", 1, 12, 5)
    total = ["Total", *X[:, :2].sum(axis=0).round(1), 47.3, 52.9, 49.1]
    assert used(as_csv([["n", *"abcde"], *named(X), total]))[1] == X.tolist()


def test_weights_are_left_out_and_the_keenest_answer_is_not():
    X = sample("whole marks", 1)
    assert used(f"n,a,b,c,d\nWeight,20%,10%,30%,40%\n{as_csv(named(X))}")[1] == X.tolist()
    X = np.vstack([[5] * 6, sample("ratings", 1, 30, 6)])
    assert used(as_csv([["n", *"abcdef"], *named(X)]))[1] == X.tolist()


def test_prices_are_measurements_with_or_without_their_sign():
    X = np.column_stack([np.random.default_rng(1).integers(2e5, 9e5, 24), sample("marks", 1)])
    for spell in ("{:.0f}", '"${:,.0f}"'):
        rows = [[name, spell.format(price), *rest] for name, price, *rest in named(X)]
        assert used(as_csv([["n", *"abcde"], *rows]))[1] == X.tolist()


def test_a_scale_with_named_ends():
    X = sample("ratings", 1, 40)
    text = as_csv([["n", *"abcd"], *named(X)]).replace(",1", ",1 - Nie").replace(",5", ",5 = Immer")
    assert used(text)[1] == X.tolist()
