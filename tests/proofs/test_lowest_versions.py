"""The package works with the lowest version that pyproject.toml allows of each dependency.

Run it on the lowest Python allowed, since old releases have no wheels for later ones.
"""

import json
import shutil
import subprocess
import sys
import tomllib

import pandas as pd
import pytest
from packaging.requirements import Requirement

from dimred_widget import compare
from support import DATA, ROOT

USERS_EXTRAS = ["deno", "notebook", "sklearn"]
USE_EXTRAS = """
import numpy as np
from dimred_widget import widget
from dimred_widget.sklearn import Autoencoder
X = np.random.default_rng(0).normal(size=(30, 3))
print(sorted(widget(X).result.errors), Autoencoder(steps=10).fit_transform(X).shape)
"""


def lowest(text):
    """Turns "a>=1,<2" into "a==1"."""
    requirement = Requirement(text)
    bounds = [each.version for each in requirement.specifier if each.operator in (">=", "==")]
    assert len(bounds) == 1, f"{text} needs a lower bound."
    return f"{requirement.name}=={bounds[0]}"


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs a program of a new environment that has the lowest versions, with an empty cache."""
    folder = tmp_path_factory.mktemp("lowest")

    def run(program, *arguments):
        command = [folder / "env/bin" / program, *arguments]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    for name in ("dimred", "widget", "static", "templates"):
        shutil.copytree(ROOT / name, folder / "source" / name)
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, folder / "source")
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    wanted = settings["build-system"]["requires"] + settings["project"]["dependencies"]
    for extra in USERS_EXTRAS:
        wanted += settings["project"]["optional-dependencies"][extra]

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("DIMRED_CACHE", str(folder / "cache"))
        patch.delenv("PYTHONPATH", raising=False)
        subprocess.run([sys.executable, "-m", "venv", folder / "env"], check=True)
        run("pip", "install", "--no-compile", *map(lowest, wanted))
        run("pip", "install", "--no-deps", "--no-build-isolation", "./source")
        run("pip", "check")
        yield run


def test_the_site_builds(run, tmp_path):
    run("dimred-widget", "build", "--out", tmp_path)
    assert "0.0921" in (tmp_path / "embed.html").read_text("utf-8")
    assert "<math" in (tmp_path / "pca.html").read_text("utf-8")


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_compare_gives_the_same_errors(run, tmp_path, suffix):
    iris = pd.read_csv(DATA / "iris.csv")
    iris.to_csv(tmp_path / "iris.csv", index=False)
    iris.to_excel(tmp_path / "iris.xlsx", index=False)
    file = tmp_path / f"iris{suffix}"
    found = json.loads(run("dimred-widget", "compare", "--data", file, "--json"))
    expected = compare(file).summary()
    for method in ("pca", "autoencoder"):
        assert found[method] == pytest.approx(expected[method], rel=1e-4)


def test_the_extras_work(run):
    assert run("python", "-c", USE_EXTRAS).strip() == "['autoencoder', 'pca'] (30, 2)"
