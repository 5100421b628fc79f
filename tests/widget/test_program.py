"""The downloaded program and weights give the page's errors, wherever training would end."""

import json
from dataclasses import replace

import numpy as np
import pytest

from dimred import DivergedError, Training
from dimred_widget import compare
from dimred_widget.comparison.comparison import scored
from dimred_widget.explorer.python_export import program
from dimred_widget.explorer.weights_export import weights
from dimred_widget.standard import standard_course
from support import DATA, printed_errors

BY_THE_CORE, BY_COMPARE = {"steps": 20}, {"dataset": "iris", "steps": 20}


def cells(comparison):
    errors = comparison.errors.items()
    return {f"{method}-{part}": v for method, e in errors for part, v in e._asdict().items()}


def run(comparison, capsys):
    exec(program(comparison, comparison.settings, standard_course()), {})
    return capsys.readouterr().out


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"dataset": "circle", "layers": "relu", "depth": 2, "netseed": 9, "points": 30},
        {"edits": "1:0,1", "step": 50},
        {"dataset": "cloud", "yunit": "mm", "scale": "standard"},
        {"dataset": "iris", "k": 3, "holdout": 0.5},
        {"dataset": "digits", "steps": 10},
        {"dataset": "swiss-roll", "k": 3, "steps": 20},
        {"gamma": 0.5, "beta": 0.01, "corrupt": 0.1, "steps": 50},
        {"hide": "autoencoder"},
        {"hide": "pca", "steps": 20},
        {"data": DATA / "wine.csv", "log": "yes", "steps": 20},
        {"dataset": "penguins", "gaps": "mean", "also": "year", "steps": 20},
    ],
)
def test_the_program_prints_the_same_errors(settings, capsys, monkeypatch):
    monkeypatch.chdir(DATA)
    comparison = compare(**settings).comparison
    expected = cells(comparison)
    of_the_page, retrained = printed_errors(run(comparison, capsys))
    assert of_the_page == pytest.approx(expected, rel=1e-12)
    assert retrained == pytest.approx({c: v for c, v in expected.items() if "autoencoder" in c})


@pytest.mark.parametrize("settings", [BY_THE_CORE, BY_COMPARE])
def test_the_program_has_the_pages_network_where_training_ends_elsewhere(settings, capsys):
    here = compare(**settings).comparison
    net, recipe, step = here.network
    other = scored(net._replace(theta=0.9 * net.theta), here.data)
    page = replace(here, fits=here.fits | {"autoencoder": other._replace(recipe=recipe, step=step)})
    of_the_page, retrained = printed_errors(run(page, capsys))
    assert of_the_page == pytest.approx(cells(page), rel=1e-12)
    assert retrained["autoencoder-train"] == pytest.approx(here.errors["autoencoder"].train)
    assert retrained["autoencoder-train"] != pytest.approx(of_the_page["autoencoder-train"])


@pytest.mark.parametrize("settings", [BY_THE_CORE, BY_COMPARE])
def test_the_program_reports_training_that_diverges_only_on_its_machine(
    settings, capsys, monkeypatch
):
    def diverge(*_):
        raise DivergedError("training diverged")

    comparison = compare(**settings).comparison
    monkeypatch.setattr(Training, "advance", diverge)
    printed = run(comparison, capsys)
    assert printed_errors(printed) == [pytest.approx(cells(comparison)), {}]
    assert "diverged" in printed


def test_the_weights_alone_repeat_kernel_pca():
    def apply(half, X):
        squared = ((X[:, None] - np.array(half["points"])) ** 2).sum(axis=2)
        return np.exp(-half["gamma"] * squared) @ half["weights"] + half["biases"]

    result = compare(gamma=0.5, steps=10)
    saved = json.loads(json.dumps(weights(result.comparison)))["kernel"]
    rebuilt = apply(saved["decoder"], apply(saved["encoder"], result.fresh - saved["mean"]))
    error = ((rebuilt - result.fresh) ** 2).sum(axis=1).mean()
    assert error == pytest.approx(result.errors["kernel"].fresh)
