import json
import re
from html import unescape

import pytest

from dimred.shapes import SHAPES
from dimred_widget import compare
from dimred_widget.course.config import read_config
from dimred_widget.errors import BuildError
from dimred_widget.site.drafts import draft_pages
from dimred_widget.site.templating import templates_for
from support import ROOT

LEAVES = ROOT / "tests/stored/format-1/leaves.csv"


def test_a_stored_format_1_file_opens_whole():
    config = read_config(ROOT / "tests/stored/format-1/course.toml")
    assert config.title == "Week 4 <b>& more</b>"
    assert config.course.opening == {"curvature": "0.5", "hide": "noise"}
    assert config.course.datasets["leaves"].settings["columns"] == "length,width"
    assert [step.state for step in config.tries] == [{"dataset": "leaves"}]
    assert config.course.words("control.curvature") == "<i>弯</i>"
    assert config.course.words("control.noise") == "噪声"
    assert "light-dark(#006644, #66ddaa)" in config.course.figure_css


def test_the_manuals_example_opens_as_pasted(tmp_path):
    manual = (ROOT / "docs/configuration.md").read_text("utf-8")
    (tmp_path / "course.toml").write_text(re.search(r"(?s)```toml\n(.*?)```", manual)[1], "utf-8")
    rows = "".join(f"{i},{i * i % 7},oak\n" for i in range(20))
    (tmp_path / "leaves.csv").write_text("length,width,tree\n" + rows)
    assert read_config(tmp_path / "course.toml").course.datasets["leaves"].title == "Leaves"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("title = 3", "title must be text"),
        ("titel = 'a'", "no key “titel”; the keys are: format, title"),
        ("title = 'a", "course.toml"),
        ("title = “a”", 'Text goes in straight "quotes"'),
        ("[try]\ntitle = 'a'", "each step begins [[try]]"),
        ("language = 'fr'", "language cannot be “fr”; it must be one of: en, zh"),
        ("hide = ['nois']", "hide cannot be “nois”"),
        ("[opening]\nnoise = 5", "opening: noise is “5”; it must be a number from 0 to 0.2"),
        ("[opening]\ndataset = 'moon'", "opening: dataset cannot be “moon”"),
        ("[colours]\npca = 'red;}'", "colours: pca must be a colour"),
        ("[datasets.a]\ntitle = 'a'", "datasets.a: the key file is missing"),
        ("[datasets.a]\nfile = 'none.csv'", "datasets.a: "),
        ("[datasets._iris]\nfile = 'a.csv'", "datasets._iris: a name must begin with a letter"),
        ("[[try]]\ntitle = 'a'\nsettings = {k = 9}", "try number 1: k is “9”"),
        ("strings = 'own.toml'", "verdict.pca must be text whose placeholders are among: {times}"),
    ],
)
def test_a_mistake_names_its_key(tmp_path, text, message):
    (tmp_path / "own.toml").write_text("[verdict]\npca = '{times.__class__}'")
    (tmp_path / "course.toml").write_text(f"format = 1\n{text}")
    with pytest.raises(BuildError, match=re.escape(message)):
        read_config(tmp_path / "course.toml")


@pytest.mark.parametrize("text", ["", "format = 2"])
def test_the_format_must_be_known(tmp_path, text):
    (tmp_path / "course.toml").write_text(text)
    with pytest.raises(BuildError, match="format = 1"):
        read_config(tmp_path / "course.toml")


def test_a_stored_file_of_every_format_1_string_opens(tmp_path):
    stored = ROOT / "tests/stored/format-1/every-string.toml"
    (tmp_path / "course.toml").write_text(f"format = 1\nstrings = '{stored}'")
    words = read_config(tmp_path / "course.toml").course.words
    assert words("file.help").startswith("Choose or drop a CSV, TSV or xlsx file.")


def with_strings(folder, text):
    (folder / "own.toml").write_text(f"control.noise = 'Jitter'\n{text}")
    (folder / "course.toml").write_text("format = 1\nlessons = []\nstrings = 'own.toml'")
    return folder / "course.toml"


@pytest.mark.parametrize(
    ("key", "text", "reason"),
    [
        ("control.curvatur", "Bend", "Did you mean “control.curvature”?"),
        ("controls.curvature", "Bend", "Did you mean “control.curvature”?"),
        ("verdict.sampling", "By luck", "`dimred-widget strings` lists them."),
        ("verdict.pca", "PCA wins by {gap}", "It uses {gap}, and its placeholders are: {times}."),
        ("control.curvature", "Bend {0}", "its placeholders are: none."),
    ],
)
def test_a_string_that_does_not_fit_is_named_and_ignored(tmp_path, capsys, key, text, reason):
    words = read_config(with_strings(tmp_path, f"{key} = '{text}'")).course.words
    assert words.strings == read_config(None).course.words.strings | {"control.noise": "Jitter"}
    (warning,) = capsys.readouterr().err.splitlines()
    assert f"own.toml: “{key}” is ignored." in warning
    assert warning.endswith(reason)


def test_a_build_warns_of_a_string_once(tmp_path, command):
    config = with_strings(tmp_path, "control.curvatur = 'Bend'")
    status, out, errors = command("build", "--config", config, "--out", tmp_path / "site")
    assert (status, out.count("is ignored"), errors.count("is ignored")) == (0, 0, 1)


@pytest.mark.parametrize("value", ["3", "'{times'", "'{}'", "'{times!r}'", "'{times:>9}'"])
def test_a_string_that_no_release_could_use_is_refused(tmp_path, value):
    with pytest.raises(BuildError, match=r"verdict\.pca must be text whose placeholders"):
        read_config(with_strings(tmp_path, f"verdict.pca = {value}"))


def test_a_string_may_leave_out_a_placeholder(tmp_path, capsys):
    words = read_config(with_strings(tmp_path, "verdict.pca = 'PCA wins.'")).course.words
    assert (words("verdict.pca", times="2"), capsys.readouterr().err) == ("PCA wins.", "")


def test_a_data_set_takes_the_settings_for_reading_and_compare_takes_the_course(tmp_path, command):
    genes = ROOT / "tests/samples/samples-in-columns.csv"
    (tmp_path / "course.toml").write_text(
        f"format = 1\nopening = {{dataset = 'genes', holdout = 0}}\n[datasets.genes]\n"
        f"file = '{genes}'\ntranspose = true\nlog = 'yes'\nskip = [3, 4]\nomit = ['gene0']"
    )
    told = json.loads(command("compare", "--config", tmp_path / "course.toml", "--json")[1])
    assert told == json.loads(
        json.dumps(
            compare(
                genes, transpose="yes", log="yes", skip="3-4", omit="gene0", holdout=0
            ).summary()
        )
    )
    assert (told["rows"]["train"], len(told["columns"])) == (10, 29)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_strings_file_opens_however_the_shell_wrote_it(tmp_path, command, capsys, encoding):
    command("strings", "--language=zh", "--out", file := tmp_path / "own.toml")
    file.write_text(file.read_text("utf-8"), encoding, newline="\r\n")
    (tmp_path / "course.toml").write_text("format = 1\nstrings = 'own.toml'")
    assert read_config(tmp_path / "course.toml").course.words("control.noise") == "噪声"
    assert capsys.readouterr().err == ""  # No shipped string draws a warning.


def replacing(folder, names, more=""):
    tables = "".join(f"[datasets.{name}]\nfile = '{LEAVES}'\n" for name in names)
    (folder / "course.toml").write_text(f"format = 1\n{more}\n{tables}")
    return folder / "course.toml"


def drafts_of(file):
    config = read_config(file)
    return draft_pages(config, config.course, templates_for(config.course), None, [])


@pytest.mark.parametrize("name", ["iris", "parabola", "helix", "cloud"])
def test_a_data_set_takes_a_shipped_name_and_the_shipped_one_stays(tmp_path, name):
    (tmp_path / "mine.md").write_text(f"{{{{ compare(dataset='{name}').columns | join('+') }}}}")
    file = replacing(tmp_path, [name], "lessons = []\n[[lesson]]\nfile = 'mine.md'")
    leaves, shipped = compare(LEAVES, steps=10), compare(dataset=name, steps=10)
    assert compare(config=file, dataset=name, steps=10).errors == leaves.errors
    assert compare(config=file, dataset=f"_{name}", steps=10).errors == shipped.errors
    drafts = drafts_of(file)
    assert "+".join(leaves.columns) in drafts["mine.html"].content
    menu = re.findall(rf'<option value="(_?{name})"[^>]*>([^<]*)', drafts["embed.html"].content)
    title = read_config(None).course.words(f"option.dataset.{name}")
    assert sorted(menu) == [(f"_{name}", title), (name, name)]


@pytest.mark.slow
def test_shipped_lessons_say_and_draw_the_same_when_every_name_is_taken(tmp_path):
    def prose(draft):
        paragraphs = re.findall(r"(?s)<p>.*?</p>", draft.content)
        return {re.sub("<.*?>", "", paragraph) for paragraph in paragraphs}

    def drawings(draft):
        return [placed.drawing for placed in draft.page.figures]

    tables = [name for name in read_config(None).course.datasets if name[0].isalpha()]
    usual, replaced = drafts_of(None), drafts_of(replacing(tmp_path, [*SHAPES, *tables]))
    for page in ("pca.html", "svd.html", "variants.html", "maps.html", "lab.html"):
        assert prose(replaced[page]) == prose(usual[page])
        assert drawings(replaced[page]) == drawings(usual[page])

    # Only the main widget opens on the course's data, and the lesson says so.
    index = replaced["index.html"]
    assert drawings(index)[1:] == drawings(usual["index.html"])[1:]
    assert "The widget opens on your course's data." in index.content
    assert prose(index) >= prose(usual["index.html"])
    buttons = re.findall(r'data-settings="([^"]*)"', index.content)
    assert buttons
    assert all(json.loads(unescape(state))["dataset"].startswith("_") for state in buttons)
    links = [
        link
        for draft in replaced.values()
        for link in re.findall(r'href="index\.html#([^"]*=[^"]*)"', draft.content)
    ]
    named = {name for link in links for name in re.findall(r"dataset=([\w-]+)", link)}
    assert named == {"_parabola", "_wine", "1982-cars"}
