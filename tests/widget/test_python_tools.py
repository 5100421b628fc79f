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
from support import DATA, ROOT

IRIS = pd.read_csv(DATA / "iris.csv")


@parametrize_with_checks([Autoencoder(steps=100)])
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
