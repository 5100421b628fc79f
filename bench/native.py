"""Outside the browser: building, checking, busy cores, and digits against scikit-learn."""

import os
import shutil
import subprocess
import sys
import warnings
from functools import partial

from sklearn.manifold import TSNE
from sklearn.neural_network import MLPRegressor

from dimred import Training, fit_tsne, neighbours_kept, reconstruction_error
from dimred_widget import compare
from dimred_widget.runtime import cache

from .rig import Rig, Rows, command, seconds
from .tables import write_table

EPOCHS = 57
BATCH = 64


def measure(rig: Rig) -> Rows:
    """Time the commands, and then a training against scikit-learn's."""
    yield from building(rig)
    for flags in (["check"], ["check", "--variants"]):
        yield f"`{' '.join(flags)}`", f"{seconds(partial(command, *flags)):.1f} s"
    yield "`check --full`", f"{seconds(partial(command, 'check', '--full'), repeats=1):.0f} s"
    yield on_busy_cores(rig)
    yield against_scikit_learn()
    yield tsne_against_scikit_learn()


def building(rig: Rig) -> Rows:
    """Time a new course's build, in full and after an edit."""
    course = rig.folder / "course"
    command("new", course)
    config = course / "course.toml"
    # With its list of lessons commented out, a course has all of the shipped ones.
    config.write_text(config.read_text().replace("lessons = [", "# ["))
    build = partial(command, "build", "--config", config, "--out", course / "site")

    def in_full() -> None:
        for folder in cache.folder().glob("memo-*"):
            shutil.rmtree(folder)
        build()

    def after_an_edit() -> None:
        with (course / "week1.md").open("a") as text:
            text.write("\nOne more line.\n")
        build()

    full = seconds(in_full)
    again = seconds(after_an_edit)
    yield "A full build, with the runtime cached", f"{full:.1f} s"
    yield "A rebuild after an edit to one lesson", f"{again:.1f} s, {again / full:.2f} of that"


def on_busy_cores(rig: Rig) -> tuple[str, ...]:
    """Time `compare` while other processes use every core, against its time when none does."""
    work = partial(command, "compare", "--data", write_table(rig.folder, 40, 600, "csv"))
    idle = seconds(work)
    loops = [
        subprocess.Popen([sys.executable, "-c", "while 1: pass"])
        for _ in range(os.cpu_count() or 1)
    ]
    try:
        busy = seconds(work)
    finally:
        for loop in loops:
            loop.kill()
    return (
        "`compare` on 40 x 600, every core busy",
        f"{busy:.2f} s, {busy / idle:.1f}x its idle time",
    )


def against_scikit_learn() -> tuple[str, ...]:
    """Race MLPRegressor on the digits, with the same layers, batches, starting rate and epochs."""
    data = compare(dataset="digits", hide="autoencoder").comparison.data
    X = data.train
    steps = EPOCHS * (len(X) // BATCH)
    trainings = []

    def ours() -> None:
        trainings.append(Training(X, 2, hidden=(32,), steps=steps, rate=0.01, batch=BATCH))
        trainings[-1].advance()

    our_time = seconds(ours)
    net = trainings[-1].model
    options = {"batch_size": BATCH, "learning_rate_init": 0.01, "alpha": 0, "random_state": 1}
    theirs = MLPRegressor(
        hidden_layer_sizes=(32, 2, 32),
        activation="tanh",
        max_iter=EPOCHS,
        n_iter_no_change=EPOCHS,
        **options,
    )
    scaled = net.scaling.apply(X)
    fresh = data.fresh
    with warnings.catch_warnings(action="ignore"):
        their_time = seconds(lambda: theirs.fit(scaled, scaled))
    residuals = net.scaling.undo(theirs.predict(net.scaling.apply(fresh))) - fresh
    their_error = (residuals**2).sum(axis=1).mean()
    errors = f"{reconstruction_error(net, fresh):.0f} against {their_error:.0f}"
    return (
        "Digits, against MLPRegressor",
        f"{their_time / our_time:.1f}x as fast; fresh error {errors}",
    )


def tsne_against_scikit_learn() -> tuple[str, ...]:
    """Race scikit-learn's exact t-SNE on 500 digits, for the same 500 steps from PCA."""
    X = compare(dataset="digits", hide="autoencoder").train[:500]
    theirs = TSNE(method="exact", max_iter=500, n_iter_without_progress=500, min_grad_norm=0)
    our_time = seconds(lambda: fit_tsne(X))
    their_time = seconds(lambda: theirs.fit(X))
    kept = [f"{neighbours_kept(X, Z):.2f}" for Z in (fit_tsne(X), theirs.embedding_)]
    return (
        "t-SNE of 500 digits, against scikit-learn's exact method",
        f"{our_time:.2f} s, {their_time / our_time:.1f}x as fast; keeps {' against '.join(kept)}",
    )
