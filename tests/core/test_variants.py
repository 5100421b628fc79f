from itertools import repeat

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.decomposition import KernelPCA

from dimred import Training, fit_autoencoder, fit_kernel_pca, make_points
from dimred.denoising import Corruption
from dimred.rng import gaussians
from dimred.variational import Sampling
from dimred_widget import compare


@given(
    st.integers(1, 999),
    st.sampled_from([0, 0.3]),
    st.sampled_from([0, 0.7]),
    st.sampled_from([(), (3,), (3, 4)]),
)
def test_gradients_match_finite_differences(seed, corrupt, beta, hidden):
    X = 3 * gaussians(seed, (6, 3))
    run = Training(X, 2, hidden=hidden, seed=seed, corrupt=corrupt, beta=beta)
    theta, (x, target), layers = run.model.theta, next(run.batches), run.network.layers
    theta += 0.2 * gaussians(seed + 1, theta.shape)
    for layer in layers:
        if hasattr(layer, "noise"):
            layer.noise = repeat(next(layer.noise))

    def loss():
        error = run.loss.forward(run.network.forward(x), target)
        kl = sum(layer.kl() for layer in layers if isinstance(layer, Sampling))
        return error + 2 * beta * kl / run.model.scaling.scale[0] ** 2

    run.network.backward(run.loss.backward(run.network.forward(x), target))
    for i, slope in enumerate(run.gradient):
        theta[i] += 1e-6
        above = loss()
        theta[i] -= 2e-6
        assert (above - loss()) / 2e-6 == pytest.approx(slope, abs=1e-6, rel=1e-5)
        theta[i] += 1e-6


@pytest.mark.parametrize(("name", "power"), [("corrupt", 1), ("beta", 2)])
def test_strengths_are_in_the_datas_units_and_repeat(name, power):
    X = make_points()
    small = fit_autoencoder(X, steps=50, **{name: 0.1})
    large = fit_autoencoder(100 * X, steps=50, **{name: 0.1 * 100**power})
    assert large.encode(100 * X) == pytest.approx(small.encode(X))
    with pytest.raises(ValueError, match=f"{name} is -1"):
        fit_autoencoder(X, **{name: -1})


@given(st.integers(1, 999), st.integers(1, 3), st.floats(0.02, 2))
def test_kernel_pca_matches_scikit_learn(seed, k, gamma):
    X, fresh = np.split(5 + gaussians(seed, (50, 3)) * (2, 1, 0.5), [40])
    ours, mean = fit_kernel_pca(X, k, gamma), X.mean(axis=0)
    theirs = KernelPCA(k, kernel="rbf", gamma=gamma, alpha=1e-3, fit_inverse_transform=True)
    Z = theirs.fit(X - mean).transform(fresh - mean)
    assert np.abs(ours.encode(fresh)) == pytest.approx(np.abs(Z), abs=1e-7)
    assert ours.decode(ours.encode(fresh)) == pytest.approx(
        theirs.inverse_transform(Z) + mean, abs=1e-5
    )


def test_kernel_pca_has_a_limit_and_the_widget_says_when_it_samples():
    X = gaussians(1, (2001, 3))
    with pytest.raises(ValueError, match="rows is 2001"):
        fit_kernel_pca(X, 1, 1.0)
    assert "random 500 of the 1,501" in str(compare(X, gamma=0.1, steps=10))


def test_a_variants_higher_error_is_not_called_undertraining():
    result = compare(dataset="iris", layers="linear", beta=1.5)
    assert result.outcome == "pca" and "on purpose" in result.verdict


@pytest.mark.parametrize("broken", ["", "noise", "kl"])
def test_the_check_fails_when_the_noise_or_the_kl_term_is_broken(command, monkeypatch, broken):
    if broken == "noise":
        monkeypatch.setattr(Corruption, "forward", lambda it, x: x + it.sigma**2 * next(it.noise))
    if broken == "kl":
        build = Sampling.__init__
        monkeypatch.setattr(
            Sampling, "__init__", lambda it, m, s, beta, e: build(it, m, s, beta / 2, e)
        )
    status, out, _ = command("check", "--variants")
    assert status == bool(broken)
    assert {"": "Passed", "noise": "such as denoising", "kl": "such as variational"}[broken] in out
