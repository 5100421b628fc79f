"""A build publishes no private file, hidden solution or local path, and refuses nothing else."""

import gzip
import io
import re
import zipfile
from base64 import b64decode, b64encode
from pathlib import Path

import pytest
from pygments.lexers import get_all_lexers

import dimred_widget
from dimred_widget.course.config import read_config
from dimred_widget.course.markdown import SECRET_BLOCKS, is_marked_as
from dimred_widget.errors import BuildError
from dimred_widget.site.drafts import draft_pages
from dimred_widget.site.templating import templates_for
from support import ROOT

PICTURE = '<svg xmlns="http://www.w3.org/2000/svg"/>'
CARRIED = b64encode(PICTURE.encode()).decode()
CONFIG = 'format = 1\nlessons = []\n{}\n[[lesson]]\nfile = "{}"\n'
STARTER = "```python starter\ndouble = lambda x: x\n```\n"
SOLUTION = "```python solution\ndouble = lambda x: 2 * x  # unseen\n```\n"
CHECK = '```python check\nassert double(4) == 8, "Not double."\n```\n'


def exercise(arguments='"double", solution=false', more=""):
    call = "{% call exercise(" + arguments + ") %}\n"
    return call + "Double it.\n" + STARTER + SOLUTION + CHECK + more + "{% endcall %}\n"


def question(arguments, more=""):
    return '{% call question("which", ' + arguments + ") %}\nWhich?\n" + more + "{% endcall %}\n"


@pytest.fixture
def course(tmp_path):
    """A course's folder, beside a private one."""
    names = ["private/exam.svg", "course-old/exam.svg", "course/a.svg", "course/images/a b.svg"]
    names += ["course/.env", "course/.git/config", "course/.assets/a.svg", "course/weeks/b.svg"]
    for name in names:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(PICTURE)
    folder = tmp_path / "course"
    (folder / "linked.svg").symlink_to(tmp_path / "private/exam.svg")
    (folder / "linked").symlink_to(tmp_path / "private")
    (folder / "alias.svg").symlink_to(folder / "a.svg")
    (folder / "source.svg").symlink_to(folder / "mine.md")
    (folder / "env.txt").symlink_to(folder / ".env")
    return folder


def drafts_of(file):
    config = read_config(file)
    return draft_pages(config, config.course, templates_for(config.course), None, [])


def page_of(course, text, lesson="mine.md", top=""):
    (course / lesson).write_text(text, "utf-8")
    (course / "course.toml").write_text(CONFIG.format(top, lesson))
    draft = drafts_of(course / "course.toml")["mine.html"]
    return draft.title + str(draft.content)


def assert_refused(course, text, line, told):
    with pytest.raises(BuildError) as refusal:
        page_of(course, text)
    assert f"mine.md, line {line}: " in str(refusal.value)
    assert told in str(refusal.value)


@pytest.mark.parametrize("mark", ["!", ""])
@pytest.mark.parametrize(
    ("address", "told"),
    [
        ("../private/exam.svg", "outside the course's folder"),
        ("../course-old/exam.svg", "outside the course's folder"),
        ("images/../../private/exam.svg", "outside the course's folder"),
        ("TMP/private/exam.svg", "outside the course's folder"),
        ("%2E%2E%2Fprivate%2Fexam.svg", "outside the course's folder"),
        (r"..\private\exam.svg", "outside the course's folder"),
        ("linked.svg", "outside the course's folder"),
        ("linked/exam.svg", "outside the course's folder"),
        ("linked/../course-old/exam.svg", "outside the course's folder"),
        (r"C:\private\exam.svg", "one computer"),
        ("c%3A/private/exam.svg", "one computer"),
        (r"\\\\server\share\exam.svg", "one computer"),
        ("file://TMP/private/exam.svg", "one computer"),
        ("source.svg", "would publish mine.md"),
    ],
)
def test_a_private_file_is_refused_on_its_own_line(course, mark, address, told):
    link = f"{mark}[a]({address})".replace("TMP", str(course.parent))
    mentions = f"# Mine\n`{link}`\n<!--\n{link}\n-->\n```\n{link}\n```\n"
    assert_refused(course, f"{mentions}Some\ntext {link}\nmore\n", 10, told)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("linked.svg\n\n![a][b]\n\n[b]: linked.svg\n", 5),
        ("linked.svg\n\n| a |\n|---|\n| b |\n| ![a](linked.svg) |\n", 6),
        ("linked.svg[^n]\n\n[^n]: See\n    ![a](linked.svg)\n", 4),
        ("{% for i in range(9) %}\nlinked.svg\n{% endfor %}\n- a\n- ![a](linked.svg)\n", 5),
        ("{% set name = 'exam' %}\n\n![a](../private/{{ name }}.svg)\n", 3),
        ("linked.svg\n" + exercise(more="> A hint\n> ![a](linked.svg)\n"), 14),
    ],
)
def test_the_line_is_right_wherever_the_address_stands(course, text, line):
    assert_refused(course, text, line, "outside the course's folder")


@pytest.mark.parametrize(
    ("address", "told"),
    [
        ("course.toml", "would publish course.toml"),
        ("mine%2Emd", "would publish mine.md"),
        ("mine.md/", "would publish mine.md"),
        (".env", "hidden"),
        (".git/config", "hidden"),
        ("env.txt", "hidden"),
    ],
)
def test_a_link_downloads_no_source_or_hidden_file(course, address, told):
    assert_refused(course, f"One\n\n[a]({address})\n", 3, told)


@pytest.mark.parametrize(
    ("lesson", "text"),
    [
        ("mine.md", "![a](a.svg)"),
        ("mine.md", "![a](./images/a%20b.svg)"),
        ("mine.md", r"![a](<images\a b.svg>)"),
        ("mine.md", "![a](alias.svg)"),
        ("mine.md", "![a](.assets/a.svg)"),
        ("mine.md", "[a](images/a%20b.svg)"),
        ("weeks/mine.md", "![a](b.svg)"),
        ("weeks/mine.md", "![a](../images/a%20b.svg)"),
        ("weeks/mine.md", "[a](../a.svg)"),
        ("../course-old/mine.md", "![a](exam.svg)"),
    ],
)
@pytest.mark.parametrize("through_a_link", [False, True])
def test_the_courses_own_files_are_carried(course, lesson, text, through_a_link):
    if through_a_link:
        (course.parent / ".shortcut").symlink_to(course)
        course = course.parent / ".shortcut"
    assert CARRIED in page_of(course, text, lesson)


@pytest.mark.parametrize(
    "address",
    [
        *("https://example.org/a.pdf", "//example.org/a.pdf", "mailto:a@example.org", "#top"),
        *("../other/index.html", "/files/notes.pdf", "../slides.pdf", "../", "embed.html#k=1"),
        "#:~:text=PCA",
    ],
)
def test_a_link_to_no_local_file_stays_a_link(course, address):
    assert f'href="{address}"' in page_of(course, f"[a]({address})")


def test_the_starter_and_the_shipped_lessons_are_not_refused(command, tmp_path):
    command("new", tmp_path)
    drafts = drafts_of(tmp_path / "course.toml")
    assert len(drafts) == 9
    assert drafts["lab.html"].content.count("data-solution") == 16


@pytest.mark.parametrize("value", ['"no"', '"false"', '""', "no", "0", "1", "none", "[false]"])
def test_solution_must_be_true_or_false(course, value):
    assert_refused(course, "One\n\n" + exercise(f'"double", solution={value}'), 3, "true or false")


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (exercise('"double", "Title", "no"'), "true or false"),
        (exercise('"double", false'), "title must be text"),
        (exercise('"double", solutions=false'), "solutions"),
        (question('choices={"A": "false", "B": false}'), "“A” must be true or false"),
        (question('choices={"A": 0.3, "B": false}'), "“A” must be true or false"),
        (question('answer=1, within="5%"'), "within must be a number"),
        (question("answer=1, within=true"), "within must be a number"),
        ("<!-- The answer is 4\n", "no --> to end it"),
    ],
)
def test_a_slip_that_would_pass_for_something_else_is_refused(course, text, told):
    assert_refused(course, "One\n\n" + text, 3, told)


@pytest.mark.parametrize(
    ("arguments", "top", "shown"),
    [
        ('"double"', "", True),
        ('"double", solution=true', "", True),
        ('"double", solution=false', "", False),
        ('"double", "Title", false', "", False),
        ('"double", solution=numbers("line").pca.eigenvalues[0] < 0', "", False),
        ('"double", solution=true', "solutions = false", False),
    ],
)
def test_a_solution_is_shown_only_if_asked(course, arguments, top, shown):
    assert ("unseen" in page_of(course, exercise(arguments), top=top)) == shown


@pytest.mark.parametrize(
    "top", ['solutions = "no"', "solutions = 0", "solution = false", "[opening]\nsolutions = false"]
)
def test_a_slip_in_the_courses_solutions_is_refused(course, top):
    with pytest.raises(BuildError, match=r"course\.toml: .*solution"):
        page_of(course, exercise(), top=top)


def indented(prefix, text):
    return "".join(prefix + line for line in text.splitlines(keepends=True))


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (exercise() + SOLUTION, 13),
        (exercise(more=indented("> ", SOLUTION)), 12),
        (exercise(more="- Or\n" + indented("  ", SOLUTION)), 13),
        (exercise(more=SOLUTION.replace("solution", "Solution")), 12),
        (exercise(more=SOLUTION.replace("solution", "solutions")), 12),
        (exercise(more=SOLUTION.replace("solution", "soluton")), 12),
        (exercise(more=SOLUTION.replace("python solution", "{.python .solution}")), 12),
        (exercise() + question("answer=1", SOLUTION), 15),
        (question("answer=1", indented("> ", SOLUTION)), 3),
        ("One\n" + SOLUTION, 2),
    ],
)
def test_a_solution_is_never_published_as_text(course, text, line):
    assert_refused(course, text, line, "block marked")


def test_no_languages_name_or_usual_word_is_taken_for_a_secret():
    marks = [alias for _, aliases, *_ in get_all_lexers() for alias in aliases]
    words = "starter check section selection simulation resolution evolution convolution solve hint"
    marks += [f"python {word}" for word in words.split()]
    assert len(marks) > 500
    assert [mark for mark in marks for kind in SECRET_BLOCKS if is_marked_as(kind, mark)] == []


def test_a_lesson_may_show_how_an_exercise_is_written(course):
    assert "python solution" in page_of(course, f"````text\n{exercise()}````\n`<!--`")


@pytest.mark.parametrize(
    "text",
    [
        "# Title <!-- unseen -->\n",
        f"<!--\n{SOLUTION}-->\n",
        f"<!--\n{exercise()}-->\n",
        "{# unseen #}\n",
        exercise(more="<!-- unseen -->\n> A hint <!-- unseen -->\n"),
    ],
)
def test_comments_are_dropped(course, text):
    page = page_of(course, text + "\nThe rest")
    assert "unseen" not in page and "The rest" in page


PRINTED = {
    "datasets.iris": "Iris",
    "datasets": "Iris",
    "datasets.values() | list": "Iris",
    "datasets.items() | map('last') | join(' ')": "Iris",
    "datasets.values() | map(attribute='title')": "Iris",
    "'%r' | format(datasets.iris)": "Iris",
    "'{0!r}'.format(datasets.iris)": "Iris",
    "opening": "{}",
    "compare(steps=10)": "PCA",
    "compare(steps=10).pca": "eigenvalues",
    "[compare(steps=10).autoencoder]": "sizes",
    "compare(steps=10).settings": "steps: 10",
    "numbers('switching')": "formula",
}


@pytest.mark.parametrize(("expression", "shown"), PRINTED.items())
def test_a_printed_value_holds_no_path_or_address(course, expression, shown):
    page = page_of(course, "{{ " + expression + " }}")
    assert shown in page
    assert not re.search(r"0x[0-9a-f]{6}|\.csv|dimred_widget", page)
    assert str(ROOT) not in page


@pytest.mark.parametrize(
    ("expression", "told"),
    [
        ("datasets.iris[0]", "no element 0"),
        ("datasets.iris.path", "no attribute"),
        ("datasets.iris | list", "It takes a list"),
        ("datasets.iris | join", "It takes a list"),
        ("datasets.values() | map(attribute='0') | join", "no element 0"),
        ("'{0[0]}'.format(datasets.iris)", "no element 0"),
        ("datasets.iris | gain", "gain takes a result"),
        ("figure", "figure is a function"),
        ("[compare]", "compare is a function"),
        ("'a' ~ range", "range is a function"),
        ("'%s' | format(numbers)", "numbers is a function"),
        ("datasets.items", "items is a function"),
        ("'a'['upper']", "upper is a function"),
        ("compare(steps=10).train.sum", "sum is a function"),
        ("explore('a', widget)", "was given a function"),
    ],
)
def test_what_is_not_public_cannot_be_printed(course, expression, told):
    assert_refused(course, "One\n\n{{ " + expression + " }}", 3, told)


def unpacked(data):
    """The bytes, and all that they hold as gzip, as a zip file or in a data address."""
    yield data
    if data.startswith(b"\x1f\x8b"):
        yield from unpacked(gzip.decompress(data))
    elif data.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for name in archive.namelist():
                yield from unpacked(archive.read(name))
    else:
        for content in re.findall(rb'data:[\w/+-]+;base64,([A-Za-z0-9+/]+=*)"', data):
            yield from unpacked(b64decode(content))


@pytest.mark.parametrize("flags", [[], ["--single-file"]])
def test_no_built_file_holds_a_local_path(course, command, tmp_path, flags):
    table = tmp_path / "private/leaves.csv"
    table.write_bytes((ROOT / "templates/starter/leaves.csv").read_bytes())
    (tmp_path / "private/words.toml").write_text('[lab]\nrun = "Off we go"')
    top = f'strings = "../private/words.toml"\n[datasets.leaves]\nfile = "{table.as_posix()}"'
    (course / "course.toml").write_text(CONFIG.format(top, "mine.md"))
    printed = [*PRINTED, "datasets.leaves", "compare(dataset='leaves', steps=10)"]
    text = "{{ figure('compare', dataset='leaves', steps=10) }}\n![a](a.svg) [b](weeks/b.svg)\n"
    text += "".join("{{ " + expression + " }}\n\n" for expression in printed)
    (course / "mine.md").write_text(text + exercise())

    out = tmp_path / "site"
    status, _, errors = command("build", "--config", course / "course.toml", "--out", out, *flags)
    assert status == 0, errors
    files = [file for file in out.rglob("*") if file.is_file()]
    contents = [(file.name, data) for file in files for data in unpacked(file.read_bytes())]

    def holding(text):
        return {name for name, data in contents if str(text).encode() in data}

    assert holding("Off we go") and holding(PICTURE)
    assert holding("data-leaves.table")  # It is only in a gzipped asset, so those were opened.
    # With its slash, a short folder's name is not the start of one where NumPy was built.
    folders = (tmp_path, ROOT, Path(dimred_widget.__file__).parent)
    for private in (*(f"{folder}/" for folder in folders), "# unseen"):
        assert holding(private) == set(), private
