"""What someone meets who follows the manual for the first time."""

import csv
import json
import re
from contextlib import nullcontext
from importlib.metadata import version
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import dimred_widget
from dimred_widget.course.attachments import Attachments
from dimred_widget.course.config import read_config
from dimred_widget.course.errors import AddressError
from dimred_widget.grading import grade, marking
from dimred_widget.site.drafts import draft_pages
from dimred_widget.site.templating import templates_for
from support import ROOT, marked


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def course_with(*lessons, text=""):
    Path("mine.md").write_text(text)
    Path("course.toml").write_text(
        f'format = 1\nlessons = {json.dumps(lessons)}\n[[lesson]]\nfile = "mine.md"'
    )
    return read_config(Path("course.toml"))


def test_version_is_the_installed_releases(command):
    assert command("--version")[:2] == (0, f"dimred-widget {version('dimred-widget')}\n")


def test_no_two_pages_of_the_manual_start_a_course_in_one_folder():
    pages = [page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md")]
    folders = re.findall(r"dimred-widget new ([a-z-]+)", "\n".join(pages))
    assert len(folders) == len(set(folders)) >= 4


def test_the_manuals_first_question_sets_its_own_figure_in_the_starter(command):
    command("new", ".")
    example = re.search(r"(?s)```markdown\n(.*?)```", (ROOT / "docs/lab.md").read_text("utf-8"))[1]
    Path("week1.md").write_text(Path("week1.md").read_text() + "\n" + example)
    config = read_config(Path("course.toml"))
    config = config._replace(chosen=config.chosen[:1])
    drafts = draft_pages(config, config.course, templates_for(config.course), None, [])
    button = re.search(r"<button[^>]*>See it", drafts["week1.html"].content)[0]
    assert "bend" in button and "curvature" in button and "leaves" not in button


@pytest.mark.parametrize("target", ["canvas", "moodle", "jupyter"])
def test_a_snippet_for_another_site_needs_a_whole_address(command, target):
    for url in ("dimred", "/dimred", "file:///dimred"):
        status, out, errors = command("snippet", "--url", url, "--for", target)
        assert (status, out) == (2, "") and "published site" in errors
    assert command("snippet", "--url", "https://example.org/d", "--for", target)[0] == 0


@pytest.mark.parametrize(("figure", "target"), [("biplot", "link"), ("count", "element")])
def test_a_snippet_refuses_a_setting_that_no_link_holds(command, figure, target):
    arguments = ["snippet", "--url=d", "--for", target, "--figure", figure]
    status, _, errors = command(*arguments, "--dataset=iris")
    assert status == 2 and f"cannot set dataset for the {figure} figure" in errors
    assert command(*arguments)[0] == 0


def test_a_snippets_figure_must_be_in_a_published_lesson(command):
    course_with("pca")
    arguments = ["snippet", "--url=d", "--config=course.toml"]
    status, _, errors = command(*arguments, "--figure=picture")
    assert status == 2 and 'Add "svd" to `lessons`' in errors
    assert command(*arguments, "--figure=line")[0] == command(*arguments)[0] == 0


@pytest.mark.parametrize(("name", "page"), [("autoencoders", "index.html"), ("svd", "svd.html")])
def test_a_link_to_a_shipped_lesson_leads_there_or_says_what_to_add(name, page, capsys):
    def link(config):
        return Attachments(Path("mine.md"), config, []).link(f"{name}.md#top")

    assert link(course_with(name)) == {"href": f"{page}#top"}
    assert capsys.readouterr().err == ""
    assert link(course_with()) == {}
    assert "Add it to `lessons`" in capsys.readouterr().err


def test_a_link_to_an_unknown_lesson_is_refused():
    with pytest.raises(AddressError, match=r"week9.md is no lesson .* Add a \[\[lesson"):
        Attachments(Path("mine.md"), course_with(), []).link("week9.md")


@pytest.mark.parametrize("gap", [np.nan, None])
def test_a_nan_in_an_array_is_refused_with_advice_that_works(gap):
    rows = np.random.default_rng(1).normal(size=(12, 3)).tolist()
    rows[4][1] = gap
    with pytest.raises(dimred_widget.InputError, match=r"data\[4, 1\] is nan.*gaps") as caught:
        dimred_widget.compare(rows)
    assert isinstance(caught.value, ValueError)
    assert "1 (numbered 5)" in str(dimred_widget.compare(rows, gaps="drop", steps=10))
    assert "Rows with a gap: 1." in str(dimred_widget.compare(rows, gaps="mean", steps=10))


@pytest.mark.parametrize("gaps", ["", "mean"])
@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ([[1, 2], [3, np.inf]], "is inf"),
        ([1, 2, np.nan], "has shape"),
        ([[1, 2]], "at least 2"),
        ([[1, 2], [3]], "real numbers"),
        ([["a", "b"], ["c", "d"]], "real numbers"),
        ([[1j, 2], [3, 4]], "complex"),
    ],
)
def test_any_unusable_array_raises_input_error(data, cause, gaps):
    with pytest.raises(dimred_widget.InputError, match=cause):
        dimred_widget.compare(data, gaps=gaps)


def test_the_notebooks_widget_raises_input_error():
    with pytest.raises(dimred_widget.InputError, match="k"):
        dimred_widget.widget(dataset="iris", k=9)
    with pytest.raises(dimred_widget.InputError, match="only settings"):
        dimred_widget.widget([[1, 2], [3, 4]], figure="picture")


EXERCISE = """{% call exercise("one", "One") %}
```python starter
def one(x): pass
```
```python solution
def one(x): return x
```
```python check
assert one(1) == 1
```
```python hidden
assert one(7) == 7, "Not for 7."
```
{% endcall %}"""


@pytest.mark.parametrize("out", ["import.csv", "feedback/import.csv"])
def test_a_grade_book_comes_with_the_detailed_marks(command, monkeypatch, out):
    monkeypatch.setattr(grade, "sandbox", nullcontext)  # The code runs in this Python, for speed.
    monkeypatch.setattr(marking, "Sandboxed", lambda *_: nullcontext(SimpleNamespace(mark=marked)))
    course_with(text=EXERCISE)
    work = {"format": 1, "name": "Jane", "answers": {}, "code": {"one": "def one(x): return 1"}}
    Path("doejane_101_5_a.json").write_text(json.dumps(work))
    Path("book.csv").write_text(
        'Student,ID,SIS User ID,SIS Login ID,Section,Lab (70)\n"Doe, Jane",101,7,jd,S1,\n'
    )
    Path("import-details.csv").write_text("Mine")

    options = f"--config course.toml --gradebook book.csv --feedback feedback --out {out}"
    status, _, report = command("grade", "doejane_101_5_a.json", *options.split())

    assert status == 0 and "import-details-2.csv" in report
    assert Path("import-details.csv").read_text() == "Mine"
    (row,) = csv.DictReader(Path("import-details-2.csv").read_text("utf-8-sig").splitlines())
    assert row["one"] == "0" and "Not for 7." in row["remarks"]
    assert Path("feedback/doejane_101_5_feedback.html").exists()
    assert not any(b"Not for 7." in file.read_bytes() for file in Path("feedback").iterdir())
