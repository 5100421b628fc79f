"""An instructor's own, and grading."""

import csv
import gzip
import io
import json
import re
import shutil

import pytest

from dimred_widget.course.config import read_config
from dimred_widget.lab.datasets import datasets_pack
from dimred_widget.lab.runner import loading
from dimred_widget.site.drafts import draft_pages
from dimred_widget.site.templating import templates_for
from support import ROOT, lab_exercises, marked


@pytest.fixture(scope="module")
def exercises():
    return lab_exercises()


@pytest.mark.slow
def test_a_bad_file_costs_only_its_own_row(exercises, command, tmp_path):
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
    rows = list(csv.DictReader(io.StringIO(command("grade", pile, "--seconds", 8)[1])))
    assert [int(row["total"]) for row in rows] == [16, 1, 1, 1, 1, 16, 0, 1]
    assert [rows[i]["remarks"].split("; ")[0] for i in (1, 2, 6)] == [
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


def test_a_hand_in_from_before_the_second_sitting_keeps_its_marks(exercises, command, tmp_path):
    first = {name: each for name, each in exercises.items() if not name.startswith("lab-")}
    work = {"format": 2, "course": "", "name": "A", "time": "2027-01-02T09:30:00.000Z"}
    work["answers"] = {}
    work["code"] = {name: each.solution for name, each in first.items()}
    work["versions"] = {name: each.version for name, each in first.items()}
    (file := tmp_path / "a.json").write_text(json.dumps(work))
    out = command("grade", file, ROOT / "tests/stored/hand-in-1.json", "--lesson", "lab")[1]
    rows = {row["name"]: row for row in csv.DictReader(io.StringIO(out))}
    assert (rows["A"]["total"], rows["Student 1"]["total"]) == ("10", "1")
    assert set(rows["A"]["remarks"].split("; ")) == {
        f"{name} {remark}"
        for name in exercises.keys() - first.keys()
        for remark in ("not attempted", "was not in the course when this was handed in")
    }
    assert all(each.endswith("not attempted") for each in rows["Student 1"]["remarks"].split("; "))


def test_the_lab_keeps_its_cars_in_a_course_that_has_taken_their_name(tmp_path, monkeypatch):
    shutil.copy(ROOT / "tests/stored/format-1/leaves.csv", tmp_path)
    (file := tmp_path / "course.toml").write_text(
        'format = 1\nlessons = ["lab"]\n[datasets.mpg]\nfile = "leaves.csv"'
    )
    config = read_config(file)
    (tmp_path / "data.zip").write_bytes(gzip.decompress(datasets_pack(config.course)))
    monkeypatch.setattr(loading, "ARCHIVE", str(tmp_path / "data.zip"))
    assert "length" in loading.load("mpg").columns
    assert (loading.load("_mpg").X.shape, loading.load("_wine").X.shape) == ((392, 2), (178, 13))

    lab = draft_pages(config, config.course, templates_for(config.course), None, [])["lab.html"]
    solved = {name: each.solution for name, each in lab.page.exercises.items()}
    assert marked(lab.page.exercises["lab-curve"].job(solved))["state"] == "passed"
