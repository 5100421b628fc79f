import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from dimred_widget import InputError, compare, widget
from dimred_widget.runtime.scripts import notebook_script
from dimred_widget.sklearn import Autoencoder
from dimred_widget.standard import standard_course
from support import DATA, ROOT

IRIS = pd.read_csv(DATA / "iris.csv")


@parametrize_with_checks([Autoencoder(steps=100), Autoencoder(steps=100, corrupt=0.1, beta=0.01)])
def test_scikit_learns_estimator_checks(estimator, check, monkeypatch):
    monkeypatch.setenv("SCIPY_ARRAY_API", "1")  # Or one check skips itself.
    check(estimator)


def test_a_linear_autoencoder_in_a_pipeline_rebuilds_as_pca_does():
    X = IRIS.iloc[:, :4]
    ours, theirs = (
        make_pipeline(StandardScaler(), m).fit(X) for m in (Autoencoder(layers="linear"), PCA(2))
    )
    assert ours.inverse_transform(ours.transform(X)) == pytest.approx(
        theirs.inverse_transform(theirs.transform(X)), abs=1e-4
    )
    assert list(ours.get_feature_names_out()) == ["autoencoder0", "autoencoder1"]


def nearly_flat_and_wide():
    random = np.random.default_rng(1)
    X = random.normal(size=(80, 2)) @ random.normal(size=(2, 70))
    return 50 * X + 0.1 * random.normal(size=X.shape)


@pytest.mark.parametrize("settings", [{}, {"corrupt": 0.5}, {"beta": 0.2}])
def test_the_transformer_trains_the_network_that_compare_does(settings):
    X = IRIS.iloc[:, :4].to_numpy()
    result = compare(X, scale="none", holdout=0, steps=200, **settings)
    fitted = Autoencoder(steps=200, **settings).fit(result.train)  # In the same order
    assert -fitted.score(X) == pytest.approx(result.errors["autoencoder"].train)


@pytest.mark.parametrize("X", [100 * IRIS.iloc[:, :4], nearly_flat_and_wide()])
def test_the_loss_curve_has_a_loss_for_each_step_and_ends_at_the_error(X):
    fitted = Autoencoder(steps=200).fit(X[:60])  # So few rows make one batch.
    assert len(fitted.loss_curve_) == 200
    assert fitted.loss_curve_[-1] == pytest.approx(-fitted.score(X[:60]))


def test_a_variational_loss_curve_ends_at_the_least_loss_of_a_linear_network():
    X, beta = IRIS.iloc[:, :4].to_numpy(), 0.5
    first, *rest = np.linalg.eigvalsh(np.cov(X.T, bias=True))[::-1]
    curve = Autoencoder(1, layers="linear", beta=beta).fit(X).loss_curve_
    least = sum(rest) + beta * (1 + np.log(first / beta))
    assert np.mean(curve[-200:]) == pytest.approx(least, rel=0.02)


@pytest.mark.parametrize("name", standard_course().figure_modules)
def test_a_notebook_shows_any_figure(name):
    page = widget(figure=name)._page
    assert f'data-figure="{name}"' in page["html"]
    assert list(page["schemas"]) == [name]


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        ({"figure": "pie"}, "it must be one of: .*picture"),
        ({"figure": "picture", "noise": 0.1}, "the settings are: .*rank"),
        ({"figure": "picture", "data": IRIS}, "leave out `figure`"),
    ],
)
def test_a_notebook_says_what_a_figure_allows(arguments, told):
    with pytest.raises(ValueError, match=told):
        widget(**arguments)


def test_a_notebook_widgets_result_follows_its_settings():
    live = widget(IRIS, k=3)
    assert live.result.errors == compare(IRIS, k=3).errors
    live.settings |= {"k": 1}
    assert live.result.errors == compare(IRIS, k=1).errors
    with pytest.raises(InputError, match="k is “9”"):
        widget(np.eye(3), k=9)


def test_the_notebooks_script_is_up_to_date():
    assert (ROOT / "static/notebook.js").read_bytes() == notebook_script(), "Run `make notebook`."


@pytest.mark.parametrize(
    "settings", [{"hide": "autoencoder"}, {"show": "pca"}, {"show": "pca,plot"}]
)
def test_a_hidden_method_is_not_fitted(settings, monkeypatch):
    monkeypatch.delattr("dimred_widget.comparison.recipe.Training")
    result = compare(dataset="wine", **settings)
    assert (list(result.errors), result.outcome, result.autoencoder) == (["pca"], None, None)
    assert "PCA keeps" in result.verdict


@pytest.mark.parametrize("figure", ["compare", "picture"])
def test_a_notebook_says_that_a_file_goes_to_its_kernel(figure):
    html = widget(figure=figure).get_state()["_page"]["html"]
    assert "sent to the notebook" in html and "never leaves" not in html
