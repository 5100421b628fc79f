"""Points, hidden checks, data sets and questions, as a lesson writes them."""

import gzip

import numpy as np
import pytest

from dimred_widget import compare
from dimred_widget.course.config import read_config
from dimred_widget.errors import BuildError
from dimred_widget.grading.assignment import read_assignment
from dimred_widget.lab.datasets import datasets_pack
from dimred_widget.lab.runner import loading
from dimred_widget.site.drafts import draft_pages
from dimred_widget.site.templating import templates_for

CODE = """```python starter
f = lambda x: x
```
```python solution
f = lambda x: 2 * x
```
```python check
assert f(2) == 4 and load("mine")
```
"""
HIDDEN = "```python hidden\nassert f(31337) == 62674\n```\n"
TABLE = "id,a,b,kind\nr1,1.5,20,oak\nr2,2,,elm\nr3,4,10,elm\nr4,3,35,oak\nr5,7,5,oak\n"


def exercise(arguments="", body=CODE):
    return f'{{% call exercise("e"{arguments}) %}}\nDouble.\n{body}{{% endcall %}}\n'


def question(arguments):
    return f'{{% call question("q", {arguments}) %}}\nWell?\n{{% endcall %}}\n'


@pytest.fixture
def course(tmp_path):
    def write(text, table=TABLE):
        (tmp_path / "mine.md").write_text(text)
        (tmp_path / "mine.csv").write_text(table)
        (tmp_path / "course.toml").write_text(
            'format = 1\nlessons = []\n[[lesson]]\nfile = "mine.md"\n'
            '[datasets.mine]\nfile = "mine.csv"'
        )
        return tmp_path / "course.toml"

    return write


def assignment(file):
    return read_assignment(read_config(file), None)


def test_load_gives_the_widgets_rows_in_their_own_units(course, tmp_path, monkeypatch):
    config = read_config(course(exercise()))
    (tmp_path / "data.zip").write_bytes(gzip.decompress(datasets_pack(config.course)))
    monkeypatch.setattr(loading, "ARCHIVE", str(tmp_path / "data.zip"))
    X, columns, labels = loading.load("mine")
    assert X.tolist() == [[1.5, 20], [4, 10], [3, 35], [7, 5]]
    assert (columns, list(labels)) == (["a", "b"], ["oak", "elm", "oak", "oak"])
    X[:] = 0
    assert loading.load("mine").X[0, 0] == 1.5
    assert set(loading.load("digits").labels) == set(range(10))
    assert loading.load("parabola").labels is None
    for name in config.course.datasets:
        result = compare(dataset=name, config=config.file, steps=10, scale="none", holdout=0)
        assert np.allclose(np.sort(loading.load(name).X, 0), np.sort(result.train, 0)), name
    with pytest.raises(ValueError, match=r"no data set 'irs'.* iris"):
        loading.load("irs")


def test_a_hidden_check_is_in_no_built_file_and_the_solution_must_pass_it(
    course, command, tmp_path
):
    file = course(exercise(", points=2.5", CODE + HIDDEN))
    out = tmp_path / "site"
    assert command("build", "--config", file, "--out", out)[0] == 0
    page = (out / "mine.html").read_text()
    assert "hidden check runs when this is graded" in page and "Points: 2.5" in page
    for built in out.rglob("*.*"):
        data = built.read_bytes()
        assert b"f(31337)" not in (gzip.decompress(data) if built.suffix == ".bin" else data)
    file = course(exercise("", CODE + HIDDEN.replace("62674", "1")))
    status, _, error = command("build", "--config", file, "--out", out)
    assert status == 2 and "line 1: exercise e: its solution does not pass its hidden" in error


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (exercise(", points=-1"), "points must be"),
        (exercise(', points="2"'), "points must be"),
        (question("answer=1, points=true"), "points must be"),
        (question('answer=0.634, unit="%"'), "would mark 63.4 wrong"),
        (question('answer=0.634, within=0.01, unit=" %"'), "would mark 63.4 wrong"),
        (question('choices={"A": false, "B": false}'), "at least one"),
        (HIDDEN, "would be published"),
        (exercise("", CODE + HIDDEN.replace("hidden", "Hidden")), "would be published"),
        (exercise("", CODE + HIDDEN.replace("hidden", "hiden")), "would be published"),
        (exercise("", CODE + HIDDEN.replace("hidden", "hidden check")), "would be published"),
        (exercise("", CODE + HIDDEN + HIDDEN), "two blocks marked hidden"),
    ],
)
def test_a_slip_stops_the_build(course, text, message):
    with pytest.raises(BuildError, match=message):
        assignment(course(text))


@pytest.mark.parametrize(
    ("arguments", "right", "wrong"),
    [
        ('answer=63.4, unit="%"', ["63.4"], ["0.634"]),
        ('answer="0.6%", unit="%"', ["0.6"], ["60"]),
        ('answer=0, within=1, unit="%"', ["0"], ["2"]),
        ("answer=0.634", ["0.634"], ["63.4"]),
        ('choices={"A": true, "AB": false, "B": true}', ["A", "B"], ["AB", ""]),
    ],
)
def test_what_a_question_accepts(course, arguments, right, wrong):
    (asked,) = assignment(course(question(arguments))).questions
    assert list(filter(asked.is_right, right + wrong)) == right


def test_a_version_changes_with_what_the_student_saw_and_nothing_else(course):
    text = exercise("", '{{ explore("See", curvature=0.5) }}\n' + CODE) + "{{ widget() }}"

    def version(text, table=TABLE):
        return assignment(course(text, table)).exercises[0].version

    first = version(text)
    assert version('{{ explore("More", curvature=0) }}\n\n' + text) == first
    for arguments in (", solution=true", ", solution=false"):
        assert version(exercise(arguments, CODE + HIDDEN)) == version(exercise(arguments))
    for part, other in {
        "text": version(text.replace("Double.", "Twice.")),
        "starter": version(text.replace("x: x", "x: 0")),
        "check": version(text, TABLE + "r6,1,1,elm\n"),
    }.items():
        assert [name for name in first if first[name] != other[name]] == [part]


@pytest.mark.parametrize(
    ("arguments", "body", "published"),
    [("", CODE, True), ("", CODE + HIDDEN, False), (", solution=true", CODE + HIDDEN, True)],
)
def test_a_hidden_check_keeps_the_solution_out_by_default(course, arguments, body, published):
    config = read_config(course(exercise(arguments, body)))
    drafts = draft_pages(config, config.course, templates_for(config.course), None, [])
    assert drafts["mine.html"].page.exercises["e"].shows_solution == published


def test_each_new_course_saves_work_under_a_name_of_its_own(command, tmp_path):
    for name in "ab":
        command("new", tmp_path / name)
    first, second = (read_config(tmp_path / name / "course.toml").id for name in "ab")
    assert first and second and first != second
