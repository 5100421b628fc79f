"""Finding rows, marking them in the plots, leaving them out, and exporting them."""

import csv
import io
import json
import re
from html import unescape

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dimred_widget import compare
from dimred_widget.draw.chart import SIZES
from dimred_widget.engine.figure import Context, Upload
from dimred_widget.engine.respond import respond
from dimred_widget.explorer.row_skipping import row_list
from dimred_widget.standard import standard_course
from dimred_widget.tables.options import row_numbers
from support import DATA

COURSE = standard_course()
RING_RADIUS = 7


def towns(X, margin=""):
    lines = [["name", *"abcd"[: X.shape[1]]]]
    lines += [[f"Town {i}", *(f"{x:.3f}" for x in row)] for i, row in enumerate(X)]
    return "\n".join(margin + ",".join(line) for line in lines).encode()


def plain(count=40, columns=4):
    return np.random.default_rng(0).uniform(1, 2, size=(count, columns))


def slots(file=None, action=None, **state):
    context = Context(COURSE, file and Upload("towns.csv", file))
    state = {name: str(value) for name, value in {"steps": 10, **state}.items()}
    *_, reply = respond("compare", state, context, action=action)
    return reply.get("drawing", reply)["slots"]


def search(text, file=None, **state):
    return slots(file, ("search", {"text": text}), **state)["matches"]


def changes(markup):
    return json.loads(unescape(re.search(r'data-changes="([^"]*)"', markup)[1]))


def places(drawn):
    """For each plot, its size and each marked row's place."""
    plots = drawn["plot"] + drawn.get("codes", "")
    pattern = r'(?s)graph (\w+)-form.*?data-rows="([^"]*)"><path class="places" d="([^"]*)"'
    for form, rows, path in re.findall(pattern, plots):
        points = np.array(re.findall(r"-?[\d.]+", path), float).reshape(-1, 2)
        yield np.array(SIZES[form]), dict(zip(rows.split(), points, strict=True))


@pytest.mark.parametrize(("columns", "k", "plots"), [(2, 1, 1), (3, 2, 3), (4, 2, 2), (4, 1, 2)])
def test_worst_and_found_rows_can_be_ringed_inside_every_plot(columns, k, plots):
    X = np.random.default_rng(1).standard_cauchy(size=(3000, columns))
    X[5] = 2 * X.max(axis=0)
    file, state = towns(X), {"k": k, "holdout": 0.5, "turn": 45, "tilt": 35}
    found = re.search(r'data-best="(\d+)"', search("town 5", file, **state))[1]
    drawn = slots(file, panels="rows", found=found, **state)
    wanted = [found, *re.findall(r'data-row="(\d+)"', drawn["worst"])]
    assert any(600 <= int(row) < 1500 for row in wanted) and max(map(int, wanted)) >= 2100
    assert len(list(places(drawn))) == plots
    for size, marks in places(drawn):
        P = np.array([marks[row] for row in wanted])
        assert P.min() >= RING_RADIUS and (size - P).min() >= RING_RADIUS


@pytest.mark.parametrize(
    "state",
    [
        {"panels": "code", "errors": "pca", "fresh": "yes"},
        {"dataset": "helix", "found": 400},
        {"dataset": "iris", "columns": "sepal_length,petal_length", "panels": "rows"},
        {"dataset": "wine", "panels": "rows", "arrows": "yes"},
        {"dataset": "digits", "panels": "rows,decode", "fresh": "yes"},
    ],
)
def test_every_mark_has_a_key(state):
    drawn = slots(**state)
    plots = "".join(drawn.get(slot, "") for slot in ("plot", "codes", "curve", "marks"))
    marks = set(re.findall(r'<(?:path|circle)[^>]* class="([^"]*)"', plots))
    keys = set(re.findall(r'<path[^>]* class="([^"]*)"', drawn["legend"]))
    # A residual has its method's colour, and a solid's shades lie between the two that are keyed.
    scenery = {"places", "edge", "miss autoencoder", *(f"dot ramp-{i}" for i in range(1, 5))}
    scenery.add("cursor faint")  # It ties a name to its arrow.
    assert "ring" in marks and marks - scenery <= keys


def test_a_saved_figure_has_no_key_to_a_mark_that_it_lacks():
    assert "Selected" not in compare(dataset="iris", steps=10).svg()
    assert "dragged" not in compare(steps=10, panels="edit").svg()


def test_the_closest_matches_come_first():
    file = towns(plain())
    listed = re.findall(r">(Town \d+) \(", search("  TOWN  3 ", file))
    assert listed == ["Town 3", "Town 30", "Town 31", "Town 32"]
    assert re.findall(r"Town \d+ \(Row \d+\)", search("12", file)) == [
        "Town 10 (Row 12)",
        "Town 12 (Row 14)",
    ]
    assert "No row has “&lt;b&gt;”" in search("<b>", file)
    assert "have no names" in search("setosa", dataset="iris")


@pytest.mark.parametrize("margin", ["", ","])
def test_a_row_that_is_left_out_is_found_and_brought_back(margin):
    file = towns(plain(), margin)
    found = search("town 29", file, skip="2-20,30-32")
    assert "Town 29 (Row 31) is left out." in found and "data-best" not in found
    assert changes(found) == {"skip": "2-20,30,32", "use": ""}

    index = re.search(r'data-best="(\d+)"', search("town 29", file, **changes(found)))[1]
    reading = slots(file, ("row", {"index": index}), **changes(found))["row"]
    assert changes(reading) == {"skip": "2-20,30-32", "use": ""}


def test_a_total_is_brought_back_and_can_be_left_out_again():
    X = plain().round(3)
    file = towns(np.vstack([X, X.sum(axis=0)]))
    found = search("town 40", file)
    assert "as a total" in found and changes(found) == {"skip": "", "use": "42"}
    index = re.search(r'data-best="(\d+)"', search("town 40", file, use="42"))[1]
    reading = slots(file, ("row", {"index": index}), use="42")["row"]
    assert changes(reading) == {"skip": "42", "use": ""}


def test_a_row_with_a_gap_is_found_but_not_offered():
    X = plain()
    X[7, 0] = np.nan
    found = search("town 7", towns(X))
    assert "because it has a gap" in found and "data-changes" not in found


@given(st.sets(st.integers(1, 30)))
def test_a_list_of_rows_reads_back(numbers):
    assert row_numbers(row_list(numbers)) == numbers


def test_the_preview_has_the_last_rows_and_one_that_the_log_refuses():
    X = plain()
    X[20, 1] = -5
    preview = slots(towns(X), panels="data", log="yes")["reading"]
    ticks = re.findall(r'name="use" value="(\d+)"', preview)
    assert list(map(int, ticks)) == [2, 3, 4, 5, 6, 22, 39, 40, 41]


def test_the_export_keeps_every_column_under_its_own_name(tmp_path):
    head = ["set", "row", "label", "pca_error", "a", "b", "unused", "flat"]
    rows = [
        ["xy"[i % 2], f"r{i}", "uvw"[i % 3], i * i % 11, i * 3 % 7, i * 5 % 9, i % 4 or "", 1]
        for i in range(20)
    ]
    (file := tmp_path / "a.csv").write_text("\n".join(",".join(map(str, r)) for r in [head, *rows]))
    result = compare(file, steps=10, omit="unused")
    saved = list(csv.DictReader(io.StringIO(result.csv())))
    assert [[row[name] for name in head] for row in saved] == [list(map(str, r)) for r in rows]
    added_set = next(name for name in saved[0] if name.startswith("set ("))
    assert {row[added_set] for row in saved} == {"train", "fresh"}


def test_the_export_of_a_shipped_table_has_its_files_columns():
    names = (DATA / "mpg.csv").read_text().splitlines()[0].split(",")
    assert compare(dataset="mpg", steps=10).csv().split(",")[3 : 3 + len(names)] == names
