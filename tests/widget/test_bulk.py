"""A long file reads the same whether its rows are parsed in bulk or cut into cells."""

import random

import numpy as np
import pytest

from dimred_widget.comparison.data import principal_components, table_data
from dimred_widget.comparison.settings import Settings
from dimred_widget.comparison.sources import uploaded_source
from dimred_widget.engine.figure import finish
from dimred_widget.engine.settings import read_settings
from dimred_widget.engine.words import InputError
from dimred_widget.tables import bulk, columns, text, totals
from dimred_widget.tables import workbook as sheets
from dimred_widget.tables.options import Reading
from dimred_widget.tables.reader import read_grid, read_table
from dimred_widget.tables.table import Found
from tables import as_csv, read, workbook

SPELLINGS = {
    "decimal": lambda rng, _: f"{rng.gauss(0, 50):.2f}",
    "shortest": lambda rng, _: repr(round(rng.gauss(0, 2), rng.randrange(6))).removesuffix(".0"),
    "exponent": lambda rng, _: f"{rng.gauss(0, 9):.4e}",
    "thousands": lambda rng, _: f"{rng.uniform(1, 900):.3f}",
    "whole": lambda rng, _: str(rng.randrange(-9, 300)),
    "count": lambda _, i: str(i),
    "code": lambda _, i: f"{i:04}",
    "name": lambda rng, i: rng.choice(["Ana", "Bo b", "Çy,d", "e.f"]) + str(i),
    "class": lambda rng, _: rng.choice(["a", "b", ""]),
    "date": lambda _, i: f"2020-01-{i % 28 + 1:02}",
    "blank": lambda *_: "",
}
ODD_CELLS = [
    "",
    " ",
    "NA",
    "nan",
    "-nan",
    "None",
    "inf",
    "k. A.",
    "007",
    "1e200",
    "1_0",
    "+1",
    "-0",
]
ODD_CELLS += ["1.234", "1,5", "2.5", " 3.5", "12%", "50-", "1e-05", "1234567890123456789", "# x"]
ODD_CELLS += ['"', '5"', '"two\nlines"', '" 4.5"', ' "a"', "٣", "1\xa0000", "4+"]
SETTINGS = [{}] * 6 + [{"decimal": "comma"}, {"decimal": "point"}, {"transpose": "yes"}]
SETTINGS += [{"skip": "3,40-42"}, {"use": "1,50"}, {"header": "none"}, {"header": "30"}]


def random_rows(rng, count):
    """A table's cells, with some of the things that people put in and around one."""
    usual = rng.choice(["decimal", "decimal", "shortest", "exponent", "whole"])
    kinds = [usual] * rng.randrange(2, 6) + rng.sample(list(SPELLINGS), rng.randrange(3))
    rng.shuffle(kinds)
    header = [rng.choice([f"c{j}", f"c{j}", "id"]) for j in range(len(kinds))]
    if rng.random() < 0.2:
        header = [str(2000 + j) for j in range(len(kinds))]
    rows = [[SPELLINGS[kind](rng, i) for kind in kinds] for i in range(count)]
    for _ in range(rng.choice([0, 1, 1, 3, 12])):
        rng.choice(rows)[rng.randrange(len(kinds))] = rng.choice(ODD_CELLS)
    inserts = [[[]], [header], [["Title"], header], [[], header], [["1", "2"]], [[*rows[0], "7"]]]
    for _ in range(rng.choice([0, 0, 1, 2])):
        place = rng.choice([0, len(rows), rng.randrange(len(rows))])
        rows[place:place] = rng.choice(inserts)
    return rng.choice([[header], [header], [header[1:]], [["Title"], [], header], []]) + rows


def random_text(rng, count):
    delimiter = rng.choice([",", ",", ";", "\t", "|", " ", ", "])
    mark = "." if "," in delimiter else rng.choice(".,")
    quoting = rng.choice(["needed", "needed", "text", "all"])

    def spell(cell):
        if cell in ODD_CELLS:
            return cell
        cell = cell.replace(".", mark)
        is_quoted = quoting == "all" or (quoting == "text" and cell[0].isalpha())
        return f'"{cell}"' if is_quoted or delimiter[0] in cell else cell

    end = rng.choice(["\n", "\n", "\r\n", "\r", "\n\n", delimiter + "\n"])
    return end.join(delimiter.join(map(spell, row)) for row in random_rows(rng, count)).encode()


def random_workbook(rng, count):
    def typed(cell):
        try:
            return float(cell) if cell not in ("007", "2.5", "nan", "-nan", "inf") else cell
        except ValueError:
            return cell or None

    return workbook([list(map(typed, row)) for row in random_rows(rng, count)])


def outcome(data, settings):
    """All that the reader makes of a file."""
    found = Found()
    try:
        table = finish(read_table(data, Reading(**{"encoding": "utf-8"} | settings), found))
    except InputError as error:
        return vars(error), error.args, found
    rows = np.arange(len(table.lines))
    return table.to_json(), [table.cells(j, rows) for j in range(len(table.names))]


def regular_rows(data):
    parsed = finish(read_grid(data, Reading(encoding="utf-8"), Found(), [])).rows.bulk
    return parsed.is_regular.sum() if parsed else 0


@pytest.fixture
def small_scale(monkeypatch):
    """Let a hundred rows stand for a long file."""
    monkeypatch.setattr(bulk, "CELLS_PER_BLOCK", 100)
    monkeypatch.setattr(columns, "LONG_COLUMN", 30)
    monkeypatch.setattr("dimred_widget.tables.body_columns.LONG_COLUMN", 30)
    monkeypatch.setattr("dimred_widget.tables.reader.CELLS_PER_SLICE", 1)


@pytest.mark.parametrize(
    ("module", "make", "cases"), [(text, random_text, 150), (sheets, random_workbook, 25)]
)
def test_both_ways_of_parsing_read_the_same(monkeypatch, small_scale, module, make, cases):
    in_bulk = 0
    for seed in range(cases):
        rng = random.Random(seed)
        data, settings = make(rng, 100), rng.choice(SETTINGS)
        monkeypatch.setattr(module, "FEWEST_ROWS", 10**9)
        by_cell = outcome(data, settings)
        monkeypatch.setattr(module, "FEWEST_ROWS", 1)
        assert outcome(data, settings) == by_cell, seed
        in_bulk += len(by_cell) == 2 and regular_rows(data) > 50
    assert in_bulk > cases / 3


@pytest.mark.parametrize(
    "row",
    [
        "{0}.5,-{0}.25",
        "{0},{0},7",
        '"row, {0}",{0}.5,2020-01-31,1.25',
        "Äpfel {0};{0},5;0,25;",
        "{0}.5e-03\t{0}.5e+01",
        "  {0}.5   {0}.25",
    ],
)
def test_the_usual_kinds_of_file_are_parsed_in_bulk(row):
    assert regular_rows("\r\n".join(map(row.format, range(600))).encode()) == 600


def test_three_decimals_everywhere_read_as_the_patterns_read_them():
    cells = [f"{value:.3f}" for value in np.random.default_rng(0).uniform(1, 999, 50)]
    for delimiter in ",;\t":
        marks = columns.Marks("", False, delimiter)
        quick, slow = columns.read_column(cells, marks), columns.read_each_cell(cells, marks)
        assert (quick.numbers.tolist(), quick.ambiguous) == (slow.numbers.tolist(), slow.ambiguous)


def test_an_upload_keeps_its_data_only_while_the_settings_leave_it_the_same():
    rows = np.random.default_rng(0).uniform(1, 9, (40, 4)).round(2).tolist()
    rows[3][1], rows[5] = "", [900, 900, 900, 900]
    table = read(as_csv([list("abcd"), *rows])).table
    source = uploaded_source(table, "a.csv")
    changes = {"seed": 3, "holdout": 0.5, "scale": "none", "log": "yes", "gaps": "mean"}
    changes |= {"omit": "a", "columns": "a,b,c", "skip": "3", "label": "d", "units": 5}
    for name, value in changes.items():
        first = table_data(Settings(), source)
        principal_components(first, 2)
        settings = read_settings(Settings, {name: value})
        kept, anew = (
            table_data(settings, each) for each in (source, source._replace(prepared=None))
        )
        assert (kept.train is first.train) == (name == "units")
        assert np.array_equal(kept.train, anew.train)
        assert (kept.notes, kept.suggestions) == (anew.notes, anew.suggestions)
        assert np.array_equal(*(principal_components(x, 2).components for x in (kept, anew)))


def test_the_trial_of_a_few_columns_hides_no_total(monkeypatch):
    monkeypatch.setattr(totals, "BLOCK", 7)
    for seed in range(60):
        rng = np.random.default_rng(seed)
        X = rng.normal(5, 3, (80, rng.integers(2, 15)))
        place = int(rng.integers(5, 80))
        X[place] = X[:place].sum(axis=0)
        X[place, 2:][rng.random(X.shape[1] - 2) < 0.2] = np.nan
        assert totals.find_totals(X.round(2)) == [place]
        assert totals.find_totals(X.round(2)[::-1]) == [79 - place]
