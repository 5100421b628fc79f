"""Each shipped exercise against other answers, an instructor's own, and grading."""

import csv
import gzip
import io
import json
import re
import shutil
from functools import partial

import pytest

from dimred_widget.course.config import read_config
from dimred_widget.lab import grading, sandbox
from dimred_widget.lab.runner.harness import attempt
from dimred_widget.site.drafts import draft_pages
from dimred_widget.site.templating import templates_for
from support import ROOT

# Each changes the solution: what to replace, with what, and the mistake to be named, if it is one.
ANSWERS = [
    ("centre", "return X - X.mean(axis=0)", "X -= X.sum(0) / len(X)\n    return X.tolist()", ""),
    ("centre", "axis=0", "axis=1, keepdims=True", "Rows for columns"),
    ("centre", "axis=0", "", "whole table"),
    ("centre", "return ", "", "Is a return missing"),
    ("covariance", "C.T @ C / len(X)", "np.cov(X, rowvar=False)", ""),
    ("covariance", "X - X.mean(axis=0)", "centre(X)", ""),
    ("pca", "C.T @ C / len(X)", "covariance(X)", ""),
    ("centre", "axis=0", "axis=1", "Rows for columns"),
    ("covariance", " - X.mean(axis=0)", "", "not centred"),
    ("covariance", "C.T @ C / len(X)", "np.cov(X)", "Rows for columns"),
    ("pca", "vectors[:, ::-1][:, :k]", "-np.linalg.svd(C)[2][:k].T", ""),
    (
        "pca",
        "vectors[:, ::-1][:, :k]",
        "(e := np.linalg.eig(np.cov(X.T)))[1][:, (-e[0]).argsort()[:k]]",
        "",
    ),
    ("pca", " - X.mean(axis=0)", "", "not centred"),
    ("pca", "[:, ::-1]", "", "smallest eigenvectors"),
    ("pca", "C.T @ C", "C @ C.T", "Rows for columns"),
    ("pca", "vectors[:, ::-1][:, :k]", "vectors[::-1][:k].T", "Rows for columns"),
    ("pca", "[:, :k]", "[:, :k].T", "Rows and columns are swapped"),
    ("pca", "def pca", "def PCA", "looks for pca"),
    (
        "rebuild",
        "((X - X_hat) ** 2).sum(axis=1).mean()",
        "np.linalg.norm(X - X_hat) ** 2 / len(X)",
        "",
    ),
    ("rebuild", "mean + Z", "Z", "Add the mean back"),
    ("rebuild", ".sum(axis=1)", "", "over the columns too"),
    ("svd", "Vt[:k].T, sigma[:k] ** 2 / len(X)", "-Vt.T[:, :k], sigma[:k] ** 2 / (len(X) - 1)", ""),
    ("svd", "Vt[:k].T", "Vt[:, :k]", "Rows for columns"),
    ("svd", " - X.mean(axis=0)", "", "not centred"),
    (
        "svd",
        "sigma[:k] ** 2 / len(X)",
        "np.linalg.eigvalsh(np.cov(X.T))[::-1][:k]",
        "thin direction",
    ),
    ("forward", "X @ W + b", "np.array([W.T.dot(x) + b for x in X])", ""),
    ("forward", " + b", "", "biases"),
    ("forward", "@ W", "@ W.T", "Rows for columns"),
    ("backward", "X.T @ dY", "np.einsum('ni,no->io', X, dY)", ""),
    ("backward", "dY.sum", "dY.mean", "n times too small"),
    ("backward", "X.T @ dY", "dY.T @ X", "transposed"),
    ("adam", "m = 0.9 * m + 0.1 * g", "m += 0.1 * (g - m)", ""),
    ("adam", "theta - alpha", "theta + alpha", "uphill"),
    ("adam", "m_hat / (np.sqrt(v_hat)", "m / (np.sqrt(v)", "correction is missing"),
    ("adam", "), m, v", "), m_hat, v_hat", "not corrected"),
    (
        "activation",
        "return np.cos(x)",
        "return 1.0 * (x > 0)\nbend = lambda x: np.maximum(x, 0)",
        "",
    ),
    ("activation", "np.cos", "-np.cos", "wrong sign"),
    ("activation", "np.cos", "np.sin", "not its slope"),
    ("autoencoder", "2 * (X_hat - X) / n", "X_hat - X", ""),
    ("autoencoder", "2 * (X_hat - X) / n", "X - X_hat", "has not reached"),
]


@pytest.fixture(scope="module")
def exercises():
    config = read_config(None)
    config = config._replace(chosen=[each for each in config.lessons if each.name == "lab"])
    drafts = draft_pages(config, config.course, templates_for(config.course), None, [])
    return drafts["lab.html"].page.exercises


def test_other_right_answers_pass_and_usual_mistakes_are_named(exercises):
    solutions = {name: each.solution for name, each in exercises.items()}
    for name, old, new, message in ANSWERS:
        assert old in solutions[name]
        job = exercises[name].job(solutions | {name: solutions[name].replace(old, new)})
        result = attempt(job, [].append)
        assert result["state"] == ("failed" if message else "passed"), (name, new, result)
        assert message in result["message"], (name, new, result)
    kinds = {(name, bool(message)) for name, *_, message in ANSWERS}
    assert kinds == {(name, wrong) for name in exercises for wrong in (False, True)}


@pytest.mark.slow
def test_a_bad_file_costs_only_its_own_row(exercises, tmp_path, monkeypatch):
    solved = {name: each.solution for name, each in exercises.items()}
    (pile := tmp_path / "pile").mkdir()
    extras = {
        "a right": "",
        "b endless": "while True: pass\n",
        "c greedy": "a = [np.ones(10**7) for _ in range(99)]\n",
        "d fatal": "import os; os._exit(0)\n",
        "e spoiler": "np.linalg.eigh = None; 1 / 0\n",
        "f right": "",
    }
    for name, extra in extras.items():
        code = (
            solved
            if not extra
            else {"centre": extra + solved["centre"], "forward": solved["forward"]}
        )
        work = {"format": 1, "name": name, "answers": {}, "code": code, "marks": {"centre": 1}}
        (pile / f"{name}.json").write_text(json.dumps(work))
    (pile / "g damaged.json").write_text('{"format": 1, "code": [')
    shutil.copy(ROOT / "tests/stored/hand-in-1.json", pile / "h stored.json")
    monkeypatch.setattr(grading, "attempt_all", partial(sandbox.attempt_all, seconds=8))
    grading.grade([pile], list(exercises.values()), [], out := io.StringIO())
    rows = list(csv.DictReader(io.StringIO(out.getvalue())))
    assert [int(row["total"]) for row in rows] == [10, 1, 1, 1, 1, 10, 0, 1]
    assert [rows[i]["remarks"] for i in (1, 2, 6)] == [
        "centre ran too long",
        "centre ran out of memory",
        "Not graded: the file is damaged, or is no hand-in",
    ]


INSTRUCTORS_LESSON = """# Mine
{% call exercise("double", solution=false) %}
Double it.
```python starter
double = lambda x: STARTER
```
```python solution
double = lambda x: {0: SOLUTION}[0]  # unseen
```
```python check
assert double(4) == 8, "Not double."
```
{% endcall %}
"""


@pytest.mark.parametrize(
    ("starter", "solution", "message"),
    [
        ("x", "2 * x", ""),
        ("x", "3 * x", "does not pass its check: Not double."),
        ("x + x", "2 * x", "already passes"),
    ],
)
def test_an_instructors_exercise(command, tmp_path, starter, solution, message):
    (tmp_path / "mine.md").write_text(
        INSTRUCTORS_LESSON.replace("STARTER", starter).replace("SOLUTION", solution)
    )
    (config := tmp_path / "course.toml").write_text(
        'format = 1\nlessons = []\n[[lesson]]\nfile = "mine.md"'
    )
    status, _, error = command("build", "--config", config, "--out", out := tmp_path / "site")
    if message:
        assert status == 2 and "mine.md, line 2: exercise double" in error and message in error
        return
    assert 'data-exercise="double"' in (out / "mine.html").read_text()
    for file in out.rglob("*.*"):
        data = file.read_bytes()
        assert b"# unseen" not in (gzip.decompress(data) if file.suffix == ".bin" else data)
    work = {"format": 1, "name": "", "answers": {}, "code": {"double": "double = lambda x: x + x"}}
    (file := tmp_path / "one.json").write_text(json.dumps(work))
    assert command("grade", file, "--config", config)[1].splitlines()[1] == f"{file},,1,1,"


def test_the_manuals_blocks_build_beside_a_data_set_with_a_later_shapes_name(command, tmp_path):
    blocks = re.findall(r"(?s)\n(`{3,})markdown\n(.*?)\n\1\n", (ROOT / "docs/lab.md").read_text())
    (tmp_path / "mine.md").write_text("\n\n".join(["{{ widget() }}", *(b for _, b in blocks)]))
    shutil.copy(ROOT / "tests/stored/format-1/leaves.csv", tmp_path)
    (config := tmp_path / "course.toml").write_text(
        'format = 1\nlessons = []\n[[lesson]]\nfile = "mine.md"\n'
        '[datasets.helix]\nfile = "leaves.csv"'
    )
    assert command("build", "--config", config, "--out", tmp_path / "site")[0] == 0
    page = (tmp_path / "site/mine.html").read_text()
    assert 'data-question="who-wins"' in page and 'data-exercise="spread"' in page
    assert "length" in command("compare", "--config", config, "--dataset", "helix")[1]
