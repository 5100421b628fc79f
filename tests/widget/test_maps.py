"""t-SNE in a comparison: its scores, its exports, and its limits."""

import io
import json

import numpy as np
import pandas as pd
import pytest

import dimred
from dimred_widget import InputError, compare
from dimred_widget.comparison.mapping import MAP_ROWS
from dimred_widget.engine.figure import Context
from dimred_widget.engine.respond import last_reply, respond
from dimred_widget.explorer.marks import MOST_DRAWN
from dimred_widget.standard import standard_course


def test_every_map_is_scored_on_the_same_rows_and_the_verdict_is_unchanged(command):
    plain, mapped = (compare(dataset="wine", perplexity=value) for value in (0, 20))
    assert (mapped.errors, mapped.verdict) == (plain.errors, plain.verdict)
    assert "neighbours_kept" not in plain.summary() and plain.tsne is None

    X = mapped.comparison.data.train
    assert np.array_equal(mapped.tsne, dimred.fit_tsne(X, perplexity=20))
    maps = {name: fitted.encode(mapped.train) for name, fitted in mapped.methods.items()}
    maps["tsne"] = mapped.tsne
    summary = json.loads(command("compare", "--dataset", "wine", "--perplexity", 20, "--json")[1])
    for key, score in (
        ("neighbours_kept", dimred.neighbours_kept),
        ("distance_order", dimred.distance_order),
    ):
        assert summary[key] == pytest.approx({name: score(X, Z) for name, Z in maps.items()})


def test_a_long_table_is_sampled_and_every_export_says_so():
    result = compare(dataset="digits", k=3, steps=10, perplexity=30)
    assert result.tsne.shape == (MOST_DRAWN, 2) == (MAP_ROWS, 2)
    for text in (repr(result), result._repr_html_(), str(result.summary())):
        assert "600 of the 1,348 training rows" in text and "all 3 of theirs" in text
    rows = pd.read_csv(io.StringIO(result.csv())).dropna(subset="tsne_code_1").set_index("row")
    numbers = result.comparison.data.numbers[:MAP_ROWS]
    assert len(rows) == MAP_ROWS
    assert rows.loc[numbers, ["tsne_code_1", "tsne_code_2"]].to_numpy() == pytest.approx(
        result.tsne
    )


@pytest.mark.parametrize("dataset", ["parabola", "saddle", "helix", "mpg", "iris"])
@pytest.mark.parametrize("hide", ["", "pca,autoencoder"])
def test_each_kind_of_data_draws_the_map(dataset, hide):
    state = {"dataset": dataset, "perplexity": "10", "steps": "10", "hide": hide}
    slots = last_reply("compare", state, Context(standard_course()))["drawing"]["slots"]
    assert "t-SNE code 1" in slots["plot"] + slots.get("codes", "")
    assert "Neighbours kept" in slots["table"]
    assert "t-SNE code 1" in compare(**state).svg()


def test_a_perplexity_that_the_rows_cannot_have_is_refused():
    with pytest.raises(InputError, match="below their number, which is 20"):
        compare(points=20, perplexity=20)
    assert len(compare(points=20, perplexity=19).tsne) == 20


def test_a_stopped_map_says_so_and_the_next_request_finishes_it():
    context = Context(standard_course())
    last_reply("compare", {"dataset": "iris"}, context)
    run = context.kept["run"]
    state = {"dataset": "iris", "perplexity": "20"}
    for reply in respond("compare", state, context):
        context.stopped = context.stopped or reply["type"] == "progress"
    assert "stopped at step" in reply["drawing"]["slots"]["table"] and not reply["drawing"]["keep"]
    context.stopped = False
    again = last_reply("compare", state, context)["drawing"]
    assert "stopped" not in again["slots"]["table"] and again["keep"]
    assert context.kept["run"] is run


def test_a_download_keeps_its_map_while_other_perplexities_are_drawn():
    course, kept = standard_course(), {}
    state = {"dataset": "iris", "steps": "10", "perplexity": "20"}
    action = ("download", {"format": "csv"})
    download = respond("compare", state, Context(course, kept=kept), action=action)
    while not kept.get("run") or not kept["run"].mappings:
        next(download)
    for other in "05678":
        last_reply("compare", state | {"perplexity": other}, Context(course, kept=kept))
    *_, answer = download
    assert answer["download"]["text"][1:] == compare(**state).csv()


def test_the_first_picture_does_not_wait_for_kernel_pca_or_tsne():
    state = {"dataset": "iris", "gamma": "0.1", "perplexity": "5", "hide": "autoencoder"}
    replies = list(respond("compare", state, Context(standard_course())))
    first = next(reply for reply in replies if reply["type"] == "preview")["slots"]
    assert "pca-train" in first["table"] and "kernel-train" not in first["table"]
    assert "t-SNE …" in first["plot"]
    assert "kernel-train" in replies[-1]["drawing"]["slots"]["table"]


@pytest.mark.parametrize(("points", "count"), [(8, 2), (39, 9), (40, 10)])
def test_few_rows_have_fewer_neighbours_counted(points, count):
    result = compare(points=points, steps=10, perplexity=3)
    assert result.neighbours_kept["tsne"] == dimred.neighbours_kept(
        result.train, result.tsne, count
    )
