"""Outside the browser: the check, a rebuild, and digits against scikit-learn."""

import warnings
from functools import partial

from sklearn.neural_network import MLPRegressor

from dimred import make_points, reconstruction_error
from dimred_widget import compare
from dimred_widget.comparison import check

from . import textbook
from .rig import Rig, Rows, command, judged, seconds


def measure(rig: Rig) -> Rows:
    rebuild = seconds(lambda: command("build", "--out", rig.folder), 5)
    yield judged("A rebuild, with the runtime cached", f"{rebuild:.1f} s", "under 3 s", rebuild < 3)
    plain = seconds(lambda: command("check"))
    yield judged("`check`", f"{plain:.1f} s", "under 10 s", plain < 10)
    yield against_scikit_learn()

    def by_the_book() -> None:
        for curvature, noise, seed in check.sweep(full=True):
            textbook.train(make_points(curvature=curvature, noise=noise, seed=seed), seed)

    ours, theirs = seconds(lambda: command("check", "--full"), 1), seconds(by_the_book, 1)
    told = f"{ours:.0f} s, {theirs / ours:.1f}x as fast as a textbook loop's {theirs:.0f} s"
    yield judged("`check --full`, on every core", told, "at least 4x", theirs >= 4 * ours)
    alone = seconds(lambda: list(map(check.measure, check.sweep(full=True))), 1)
    yield (
        "The same on one core, as the textbook loop is",
        f"{alone:.0f} s, {theirs / alone:.1f}x",
        "",
        "",
    )


def against_scikit_learn() -> tuple[str, ...]:
    """Its better activation, with its defaults, on rows that are scaled as ours are."""
    c = compare(dataset="digits", steps=10).comparison
    assert c.network is not None
    net, recipe, _ = c.network
    scaling, fresh = net.scaling, c.data.fresh
    X, theirs = (
        scaling.apply(c.data.train),
        MLPRegressor(hidden_layer_sizes=(32, 2, 32), random_state=1),
    )
    with warnings.catch_warnings(action="ignore"):
        their_time = seconds(lambda: theirs.fit(X, X))
    goal = ((scaling.undo(theirs.predict(scaling.apply(fresh))) - fresh) ** 2).sum(axis=1).mean()

    def error_after(steps: int) -> float:
        training = recipe._replace(steps=steps).start(c.data.train)
        training.advance()
        return reconstruction_error(training.snapshot(), fresh)

    steps = next((n for n in range(100, 2401, 100) if error_after(n) <= goal), 0)
    our_time = seconds(partial(error_after, steps)) if steps else float("inf")
    told = (
        f"{1000 * our_time:.0f} ms, {our_time / their_time:.2f} of its {1000 * their_time:.0f} ms"
    )
    return judged(
        "Digits, to MLPRegressor's final fresh error", told, "under 0.5", 2 * our_time < their_time
    )
