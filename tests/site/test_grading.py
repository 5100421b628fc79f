"""From an LMS's zip to its grade book and feedback."""

import csv
import io
import json
import os
import signal
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZIP_DEFLATED, ZipFile

import psutil
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dimred_widget.course.config import read_config
from dimred_widget.errors import BuildError
from dimred_widget.grading import grade, marking
from dimred_widget.grading.assignment import read_assignment
from dimred_widget.grading.handin import read_hand_in
from dimred_widget.grading.lms import origin_of
from dimred_widget.grading.remarks import uses_dimred
from support import ROOT, lab_exercises, marked

LESSON = """
{% call exercise("one", "One", points=2) %}
```python starter
def one(x): pass
```
```python solution
def one(x): return x
```
```python check
assert one(1) == 1, f"It gave {one(1)}."
```
```python hidden
assert one(31337) == 31337, "Not for 31337."
```
{% endcall %}
{% call exercise("two", "Two", points=0.5) %}
```python starter
def two(): pass
```
```python solution
def two(): return 2
```
```python check
assert two() == 2, "Not two."
```
{% endcall %}
{% call question("q", choices={"A": true, "B": false, "C": true}, points=1) %}Which?{% endcall %}
{% call question("r", answer=5) %}How many?{% endcall %}
"""
SOLVED = {"one": "def one(x): return x", "two": "def two(): return 2"}
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Lab 2 (70),Lab 3 (71),Current Score\r\n"
    ",,,,,Manual Posting,,\r\n"
    "    Points Possible,,,,,10.00,3.50,(read only)\r\n"
    '"Doe, Jane",101,007,jd,S1,7.50,,75\r\n'
    '"Li, Wang",102,008,wl,S1,EX,,\r\n'
    '"Roe, Sam",103,009,sr,S1,,,\r\n'
    '"Poe, Al",104,010,ap,S1,1,3.00,\r\n'
)
MOODLE = (
    "\ufeffIdentifier,Full name,Status,Grade,Maximum Grade,Last modified (grade),"
    "Feedback comments\n"
    "Participant 11,Zoë Ünal,Submitted,,3.50,-,Mine\n"
    "Participant 12,Sam Roe,No submission,,3.50,-,\n"
)


def work(name="Jane Doe", **fields):
    usual = {"format": 1, "course": "Ours", "name": name, "answers": {"q": "C"}, "code": SOLVED}
    return json.dumps(usual | fields)


def zipped(files):
    data = io.BytesIO()
    with ZipFile(data, "w", ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("mine.md").write_text(LESSON)
    Path("other.md").write_text('{% call question("s", answer=1, points=9) %}?{% endcall %}')
    Path("course.toml").write_text(
        'format = 1\ntitle = "Ours"\nlessons = []\n'
        '[[lesson]]\nfile = "mine.md"\n[[lesson]]\nfile = "other.md"'
    )
    return "--config", "course.toml", "--lesson", "mine"


@pytest.fixture
def run(course, command, monkeypatch):
    """Grades a zip of these files. Their code runs in this Python, for speed."""
    monkeypatch.setattr(grade, "sandbox", nullcontext)
    monkeypatch.setattr(marking, "Sandboxed", lambda *_: nullcontext(SimpleNamespace(mark=marked)))

    def run(files, *options, path="in.zip"):
        Path("in.zip").write_bytes(zipped(files))
        status, out, report = command("grade", path, *course, *options)
        rows = list(csv.DictReader(io.StringIO(out)))
        return SimpleNamespace(status=status, out=out, report=report, rows=rows)

    return run


@pytest.mark.parametrize(
    ("fields", "marks", "remarks"),
    [
        ({}, "2,0.5,3.5,1,", ""),
        ({"answers": {"q": "A", "r": "5"}}, "2,0.5,3.5,1,1", ""),
        ({"answers": {"q": "B", "r": "6"}}, "2,0.5,2.5,0,0", "question q is wrong"),
        (
            {"answers": {}, "code": {"one": "def one(x): pass\n", "two": "def two(): 2"}},
            "0,0,0,,",
            "one not attempted; two is wrong: Not two.; question q not attempted",
        ),
        (
            {"code": {"one": "one = lambda x: 1", "two": "raise MemoryError"}},
            "0,0,1,1,",
            "one passed in the page, but in its hidden check is wrong: Not for 31337.; "
            "two ran out of memory",
        ),
        (
            {"code": SOLVED | {"two": "import dimred.pca\ntwo = lambda: 1 / 0"}},
            "2,0,3,1,",
            "two calls dimred; two is wrong: ZeroDivisionError: division by zero",
        ),
        (
            {"answers": {"q": "D"}},
            "2,0.5,2.5,,",
            "question q has changed, and no longer has the choice “D”; question q not attempted",
        ),
        (
            {"course": "Physics", "code": SOLVED | {"three": "", "dimred/pca": ""}},
            "2,0.5,3.5,1,",
            "From another course, “Physics”. Is --config missing or wrong?; "
            "Has work on three, which this course does not have or has renamed",
        ),
        ({"format": 3}, "0,0,0,,", "Not graded: the file is from a later release"),
        ({"answers": {"q": 5}}, "0,0,0,,", "Not graded: the file is damaged, or is no hand-in"),
    ],
)
def test_marks_and_their_reasons(run, fields, marks, remarks):
    (row,) = run({"a.json": work(**fields)}).rows
    assert list(row) == [
        "file",
        "name",
        "one",
        "two",
        "total",
        "question q",
        "question r",
        "remarks",
    ]
    assert (",".join(list(row.values())[2:-1]), row["remarks"]) == (marks, remarks)


def test_what_changed_after_a_hand_in_is_remarked_on(run):
    assignment = read_assignment(read_config(Path("course.toml")), None)
    versions = {task.name: task.version for task in assignment.exercises + assignment.questions}
    code = {"one": SOLVED["one"], "two": "def two(): pass\n"}
    files = {"a.json": work(format=2, time="2027-01-02T10:00:00Z", versions=versions, code=code)}
    assert run(files).rows[0]["remarks"] == "two not attempted"
    changed = LESSON.replace("one(1) == 1", "one(1) == 2").replace("two(): pass", "two(): ...")
    Path("mine.md").write_text(changed.replace('"C": true', '"C": false'))
    assert run(files).rows[0]["remarks"].split("; ") == [
        "one has changed since the hand-in: its check",
        "question q has changed since the hand-in: its answer",
        "one is wrong: It gave 1.",
        "two not attempted",
        "question q is wrong",
    ]


def test_every_file_is_accounted_for(run):
    done = run(
        {
            "doejane_101_1_hand-in.json.txt": work(),
            "doejane_101_2_notes.pdf": b"%PDF\xff",
            "liwang_LATE_102_3_HAND-IN.JSON": work("Wang Li").encode("utf-16"),
            "roesam_103_text.html": "<p>Sorry</p>",
            "poeal_104_5_work.zip": zipped({"lab/hand-in.json": "\ufeff" + work("Al")}),
            "evil_105_6_work.zip": zipped({"../hand-in.json": work("Evil")}),
            "__MACOSX/._doejane_101_1_hand-in.json.txt": "\0",
        }
    )
    assert [(row["name"], row["total"], row["remarks"][:24]) for row in done.rows] == [
        ("Jane Doe", "3.5", "Also sent doejane_101_2_"),
        ("Wang Li", "3.5", "Handed in late"),
        ("roesam", "0", "Not graded: the file is "),
        ("Al", "3.5", ""),
        ("evil", "0", "Not graded: the zip has "),
    ]
    assert "7 found, 3 graded, 3 not read as a hand-in, 1 made by macOS or Windows" in done.report


def test_folders_and_patterns_are_read_once(run):
    Path("pile [1]/deep").mkdir(parents=True)
    Path("pile [1]/deep/a.txt").write_text(work("A"))
    Path("pile [1]/b.json").write_text(work("B"))
    assert [row["name"] for row in run({}, path="pile [[]1]/*.json").rows] == ["B"]
    assert [row["name"] for row in run({}, path="pile [1]").rows] == ["B", "A"]
    assert [row["remarks"] for row in run({}, path="pile*/**").rows] == ["", ""]
    assert "No hand-ins were found" in run({}, path="none/*").report


@pytest.mark.parametrize(
    ("earlier", "later", "times"),
    [
        ("z.json", "a.json", ("2027-01-02T12:00+05:00", "2027-01-02T08:00Z")),
        ("doe_101_9_a.json", "doe_101_10_a.json", (None, None)),
        ("doe_101_9_a.json", "mailed.json", ("2027-01-02T07:00Z", "2027-01-02T08:00Z")),
        ("hand-in (2).json", "hand-in (10).json", (None, None)),
    ],
)
def test_the_latest_hand_in_counts(run, earlier, later, times):
    files = {earlier: work(" jane  DOE", code={}, time=times[0]), later: work(time=times[1])}
    for order in (files, dict(reversed(files.items()))):
        (row,) = run(order).rows
        assert (row["file"], row["total"]) == (f"in.zip/{later}", "3.5")
        assert row["remarks"] == f"The latest of 2 hand-ins counts, and not {earlier}"


@pytest.mark.parametrize(
    "files",
    [
        {"doe_101_1_a.json": work(), "doe_102_2_a.json": work()},
        {"a.json": work("Wang Li"), "b.json": work("Li Wang")},
        {"a.json": work(""), "b.json": work("")},
        {"lab_3_2027_ann.json": work("Ann"), "lab_3_2027_bo.json": work("Bo")},
    ],
)
def test_two_students_are_never_taken_for_one(run, files):
    assert [row["total"] for row in run(files).rows] == ["3.5", "3.5"]


@pytest.mark.parametrize(
    ("path", "expected"),
    [
        ("doejane_101_5_my_3_4_work.json", ("Canvas", "101", "doejane_101_5_", False)),
        ("de_la_cruz2_LATE_101_5_a.json", ("Canvas", "101", "de_la_cruz2_LATE_101_5_", True)),
        ("late_101_link.html", ("Canvas", "101", "late_101_", False)),
        ("anon_Xy3Ab_5_a.json", ("Canvas", "Xy3Ab", "anon_Xy3Ab_5_", False)),
        ("李_101_5_a.zip/other_102_6_a.json", ("Canvas", "101", "李_101_5_", False)),
        (
            "A B_11_assignsubmission_file/x_1_2_a",
            ("Moodle", "11", "A B_11_assignsubmission_file_", False),
        ),
        (
            "A B_11_assignsubmission_file_a.json",
            ("Moodle", "11", "A B_11_assignsubmission_file_", False),
        ),
    ],
)
def test_an_lms_name_is_read(path, expected):
    origin = origin_of(path.split("/"))
    assert (origin.lms, origin.id, origin.prefix, origin.is_late) == expected


def test_the_name_of_the_class_s_zip_is_no_student_s(run):
    Path("lab_3_27_all.zip").write_bytes(zipped({"doe_LATE_101_1_a.json": work()}))
    assert run({}, path="lab_3_27_all.zip").rows[0]["remarks"] == "Handed in late"


def test_ordinary_names_and_code_raise_no_flag():
    names = "hand-in-Jane-Doe.json hand-in_1_2_a.json handin_2027_01_02_a.json lab_3_ann.json"
    paths = [name.split("/") for name in [*names.split(), "week_3_2027_b/a.json"]]
    paths += [file.relative_to(ROOT).parts for file in (ROOT / "widget").rglob("*")]
    assert [path for path in paths if origin_of(path)] == []
    codes = [each.solution for each in lab_exercises().values()]
    codes += ["# not dimred.fit_pca", "def f():\n 'As dimred does'", "my_dimred = 1"]
    assert not any(map(uses_dimred, codes))
    assert all(map(uses_dimred, ["from dimred.pca import *", "__import__('dimred')", "dimred.a"]))


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.sampled_from(["format", "name", "answers", "code", "course", "time", "versions"]),
    st.recursive(
        st.none() | st.integers() | st.text(max_size=5),
        lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("one"), inner),
    ),
)
def test_any_field_is_read_or_refused_in_words(field, value):
    try:
        hand_in = read_hand_in(json.dumps(json.loads(work()) | {field: value}).encode())
    except ValueError as error:
        assert str(error).startswith("the file is")
    else:
        assert all(isinstance(text, str) for text in (hand_in.name, *hand_in.code.values()))
        assert hand_in.versions is None or isinstance(hand_in.versions, dict)


@pytest.mark.parametrize("name", ["../a.json", "a/../../b", "/a.json", "C:/a.json", "..\\a.json"])
def test_a_zip_with_a_path_that_leaves_it_is_refused(run, name):
    done = run({"a.json": work(), name: work()}, "--out", "marks.csv")
    assert done.status == 2 and "leaves it" in done.report and not Path("marks.csv").exists()


def test_a_zip_past_the_limit_is_refused(run):
    assert "unpacks to over 200 MB" in run({"a": bytes(200_000_001)}).report
    assert "over 10,000 files" in run({str(i): "" for i in range(10_001)}).report
    assert "over 5 MB" in run({"a": bytes(5_000_001)}).rows[0]["remarks"]


def test_canvas_s_grade_book_changes_only_in_the_marks(run):
    Path("book.csv").write_bytes(CANVAS.encode())
    files = {
        "doejane_101_1_a.json": work("Janey"),
        "mailed.json": work("wang li", answers={}),
        "roesam_103_2_a.pdf": "%PDF",
        "poeal_104_4_a.json": work("Al", course="Physics", code={}, answers={}),
        "gone_999_3_a.json": work("Al Poe"),
    }
    done = run(files, "--gradebook", "book.csv", "--column", "lab 3", "--out", "new/filled.csv")
    expected = CANVAS.replace("7.50,,", "7.50,3.5,").replace("EX,,", "EX,2.5,")
    assert Path("new/filled.csv").read_bytes() == expected.encode()
    assert "Not matched (not in the grade book): Al Poe, with a total of 3.5" in done.report
    assert "No mark for Roe, Sam" in done.report and "No mark for Poe, Al" in done.report
    assert "not scaled" not in done.report

    done = run({"poe_104_1_a.json": work()}, "--gradebook", "book.csv", "--column", "Lab 2 (70)")
    assert "as they were: “Doe, Jane”, “Li, Wang”, “Roe, Sam”" in done.report
    assert "Poe, Al had 1, and now has 3.5." in done.report and "not scaled" in done.report
    for options in ([], ["--column", "Lab 4"], ["--column", "Current Score"]):
        done = run(files, "--gradebook", "book.csv", *options)
        assert done.status == 2 and "one of: “Lab 2 (70)”, “Lab 3 (71)”" in done.report


def test_a_typed_name_never_takes_the_row_of_an_id(run):
    Path("book.csv").write_bytes(CANVAS.replace("Li, Wang", "Roe, Sam").encode())
    files = {"doe_101_1_a.json": work("J", code={}), "a.json": work(), "b.json": work("Sam Roe")}
    done = run(files, "--gradebook", "book.csv", "--column", "Lab 3")
    assert [row["Lab 3 (71)"] for row in done.rows[2:]] == ["1", "", "", "3.00"]
    assert "another submission also matches Doe, Jane" in done.report
    assert "several students have that name" in done.report


def test_moodle_s_worksheet_in_any_language(run):
    files = {"Zoë Ünal_11_assignsubmission_file/hand-in.json": work("Z")}
    german = MOODLE.replace("Participant ", "Teilnehmer/in").replace("Grade", "Bewertung")
    german = german.replace(",", ";").replace("3.50", "3,50")
    for text, before, after in ((MOODLE, "ted,,", "ted,3.5,"), (german, "ted;;", "ted;3,5;")):
        Path("book.csv").write_bytes(text.encode())
        assert run(files, "--gradebook", "book.csv").out == text.replace(before, after)
    Path("book.csv").write_text("Name,Mark\nZoë,\n")
    assert "neither Canvas's" in run(files, "--gradebook", "book.csv").report


def test_feedback_keeps_hidden_cases_back_and_text_as_text(run):
    script = "<script>alert(1)</script>"
    files = {
        "doe_LATE_101_1_a.json": work(script, code={"one": f"one = lambda x: '{script}'"}),
        "A B_11_assignsubmission_file/a.json": work(code={"one": "one = lambda x: 1"}),
        "a.json": work("../Class", code={"one": "one = lambda x: 7"}, answers={"q": script}),
        "b.json": work("=1+1", code=SOLVED | {"one": "one = lambda x: 8"}),
    }
    assert run(files, "--feedback", "back").rows[3]["name"] == "'=1+1"
    pages = {file.name: file.read_text("utf-8") for file in Path("back").iterdir()}
    assert set(pages) == {
        "class.html",
        "doe_LATE_101_1_feedback.html",
        "A B_11_assignsubmission_file_feedback.html",
        "feedback-class.html",
        "feedback-1-1.html",
    }
    assert not [name for name, page in pages.items() if "<script" in page or "31337" in page]
    assert "It gave &lt;script&gt;" in pages["doe_LATE_101_1_feedback.html"]
    assert "not the hidden one" in pages["A B_11_assignsubmission_file_feedback.html"]
    assert '<span class="k">lambda</span>' in pages["feedback-1-1.html"]
    assert "1.5 of 3.5 points" in pages["feedback-1-1.html"]
    assert "1 passed, 0 wrong, 3 not attempted" in pages["class.html"]
    assert "<b>2 of 4:</b> It gave 7." in pages["class.html"]


def test_results_are_written_whole_or_not_at_all_and_over_nothing(run, monkeypatch):
    files, options = {"a.json": work()}, ("--out", "marks.csv", "--feedback", "back")
    with monkeypatch.context() as patch:

        def fail(job):
            raise BuildError("Deno is gone.")

        patch.setattr(marking, "Sandboxed", lambda *_: nullcontext(SimpleNamespace(mark=fail)))
        assert "Deno is gone" in run(files, *options).report
    assert sorted(map(str, Path().iterdir())) == ["course.toml", "in.zip", "mine.md", "other.md"]
    assert run(files, *options).status == 0
    before = Path("marks.csv").read_bytes()
    for each in (options[:2], options[2:], ("--out", "marks.csv/more")):
        done = run({"b.json": work("B")}, *each)
        assert done.status == 2 and each[1] in done.report and "Errno" not in done.report
    assert Path("marks.csv").read_bytes() == before


def test_lesson_picks_the_page(run):
    (row,) = run({"a.json": work(answers={"q": "A", "s": "1"})}, "--lesson", "other.html").rows
    assert list(row.values())[2:] == ["9", "9", ""]
    assert "These do: mine, other" in run({"a.json": work()}, "--lesson", "week9").report


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_leaves_no_process_and_no_result(course, tmp_path, how):
    files = {f"{i}.json": work(str(i), code={"one": "while True: pass"}) for i in range(9)}
    Path("in.zip").write_bytes(zipped(files))
    program = Path(sys.executable).with_name("dimred-widget")
    arguments = ["grade", "in.zip", *course, "--seconds", "900", "--out", "marks.csv"]
    with psutil.Popen(
        [program, *arguments],
        env=os.environ | {"TMPDIR": str(tmp_path)},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        spinning = []
        while not spinning:
            with pytest.raises(psutil.TimeoutExpired):
                process.wait(0.2)
            spinning = list(filter(is_spinning, process.children()))
        process.send_signal(how)
        process.wait(60)
        _, alive = psutil.wait_procs(spinning, 10 if how == signal.SIGKILL else 0)
        assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []
        assert b"Traceback" not in process.stderr.read()
    assert not Path("marks.csv").exists()


def is_spinning(process):
    try:
        return "grader.js" in process.cmdline() and process.cpu_times().user > 1.5
    except psutil.Error:
        return False
