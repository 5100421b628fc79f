"""An instructor's own, and grading."""

import csv
import gzip
import io
import json
import re
import shutil

import pytest

from support import ROOT, lab_exercises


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
    assert [int(row["total"]) for row in rows] == [10, 1, 1, 1, 1, 10, 0, 1]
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
