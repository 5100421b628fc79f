import csv
import io
import json
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest

from dimred_widget import compare, live
from dimred_widget.explorer.weights_export import weights
from support import DATA

HOSTILE = "<script>alert(1)</script>,=cmd(),kind\n" + "".join(
    f"{i},{i * i % 7},@SUM(A1)\n" for i in range(20)
)


def test_the_weights_alone_repeat_the_network():
    result = compare()
    saved = json.loads(json.dumps(weights(result.comparison)))["autoencoder"]
    A = (result.train - saved["scaling"]["mean"]) / saved["scaling"]["scale"]
    for layer in saved["layers"]:
        A = A @ np.transpose(layer["weights"]) + layer["biases"]
        A = np.tanh(A) if layer["activation"] == "tanh" else A
    rebuilt = A * saved["scaling"]["scale"] + saved["scaling"]["mean"]
    error = ((rebuilt - result.train) ** 2).sum(axis=1).mean()
    assert error == pytest.approx(result.errors["autoencoder"].train)


def test_the_points_file_repeats_the_fresh_error():
    result = compare()
    rows = [row for row in csv.DictReader(io.StringIO(result.csv())) if row["set"] == "fresh"]
    squares = [(float(r[c]) - float(r[f"pca_rebuilt_{c}"])) ** 2 for r in rows for c in "xy"]
    assert sum(squares) / 80 == pytest.approx(result.errors["pca"].fresh)


def test_names_stay_text_in_the_figure_the_csv_and_a_notebook(tmp_path):
    (file := tmp_path / "a.csv").write_text(HOSTILE)
    result = compare(file, steps=10)
    assert "<script>alert(1)</script>" in ElementTree.fromstring(result.svg()).itertext()
    assert "<script" not in result._repr_html_()
    assert "<svg" not in result._repr_html_()  # An untrusted notebook would keep only its text.
    cells = [cell for row in csv.reader(io.StringIO(result.csv())) for cell in row]
    assert {"'=cmd()", "'@SUM(A1)"} <= set(cells)
    assert not any(cell.startswith(("=", "@")) for cell in cells)


def test_the_figure_needs_no_css_variables():
    assert "var(" not in compare(dataset="iris", steps=10).svg()


def test_live_is_an_iframe_of_the_hosted_widget():
    frame = live("https://example.org/dimred", noise=0.1)._repr_html_()
    assert 'src="https://example.org/dimred/embed.html#noise=0.1"' in frame


def test_the_export_keeps_order_names_ids_and_signs_and_gives_each_rows_error(tmp_path):
    rows = [[f"00{37 * i % 41}", f"n{i}", i * i % 7 + 0.5, i * 3 % 5, i % 3 - 1] for i in range(20)]
    text = "code,who,a,b,side\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)
    (file := tmp_path / "a.csv").write_text(text)
    result = compare(file, steps=10, label="side", omit="side")
    saved = list(csv.DictReader(io.StringIO(result.csv())))
    assert [[r[n] for n in ("code", "who", "a", "b", "label")] for r in saved] == [
        list(map(str, row)) for row in rows
    ]
    for method, errors in result.errors.items():
        fresh = [float(r[f"{method}_error"]) for r in saved if r["set"] == "fresh"]
        assert np.mean(fresh) == pytest.approx(errors.fresh)


@pytest.mark.parametrize("log", ["no", "yes"])
def test_fitted_methods_take_and_return_rows_in_their_own_units(log):
    frame = pd.read_csv(DATA / "wine.csv")
    result = compare(frame, log=log)
    saved = pd.read_csv(io.StringIO(result.csv()))
    for method in ("pca", "autoencoder"):
        model, rebuilt = getattr(result, method), saved.filter(like=f"{method}_rebuilt")
        for rows in (
            frame,
            frame[frame.columns[::-1]],
            frame.to_numpy(),
            frame[result.columns].to_numpy(),
        ):
            assert model.decode(model.encode(rows)) == pytest.approx(rebuilt.to_numpy())
        assert rebuilt.mean().to_numpy() == pytest.approx(result.train.mean(axis=0), rel=0.1)
