"""A mistake in a lesson's expressions is told with its file and line, and in the lesson's terms."""

import random
import re
from inspect import signature
from pathlib import Path

import pytest

from dimred_widget.course.config import read_config
from dimred_widget.course.expressions import fill_in
from dimred_widget.course.filters import FILTERS
from dimred_widget.course.lesson import Writer
from dimred_widget.course.sandbox import Sandbox
from dimred_widget.errors import BuildError
from dimred_widget.site.page import Page
from dimred_widget.site.results import Results
from dimred_widget.site.templating import templates_for

INTERNAL = re.compile(
    r"Writer|dimred_widget|jinja2|numpy|ndarray|NoneType|Undefined|Markup|Macro|Context|<\w+ "
    r"|\w\(\) (got|takes|missing)|positional|keyword|operand|'\w+' object|object (of|has|is)"
    r"|iterable|subscript|hashable|could not convert|invalid literal|[a-z]Error|0x[0-9a-f]{6}"
)
VALUES = [
    *("0", "-1", "2.5", "10 ** 12", "1e999", "true", "none", "''", "'a'", "'%d %'", "'pca'"),
    *("[]", "[1, 'a']", "[[2, 1], 2]", "[2, 1, 2]", "{}", "{'a': 1}", "range(3)", "oops"),
    *("[oops]", "figure", "datasets", "datasets.iris", "datasets.iris.oops", "'a'.upper"),
]
FORMS = [
    "{{ FUNCTION(ARGUMENTS) }}",
    "{{ FUNCTION(ARGUMENTS) }}",
    "{% call FUNCTION(ARGUMENTS) %}Text{% endcall %}",
    "{% call FUNCTION('q', ARGUMENTS) %}Text{% endcall %}",
    "{{ (VALUE) | FILTER }}",
    "{{ (VALUE) | FILTER(ARGUMENTS) }}",
    "{{ [VALUE] | map('FILTER', ARGUMENTS) }}",
    "{% filter FILTER %}Text{% endfilter %}",
    "{{ (VALUE) OPERATOR (VALUE) }}",
    "{{ (VALUE)[VALUE] }}{{ (VALUE)[VALUE:] }}",
    "{{ (VALUE).METHOD(ARGUMENTS) }}",
    "{{ (VALUE)(ARGUMENTS) }}",
    "{% for a, b in VALUE %}{{ loop(ARGUMENTS) }}{% endfor %}",
    "{% macro m(a) %}{{ a }}{% endmacro %}{{ m(ARGUMENTS) }}",
    "{% call question('q', answer=1) %}{{ (VALUE) OPERATOR (VALUE) }}{% endcall %}",
]


@pytest.fixture(scope="module")
def writer_of(tmp_path_factory):
    """Gives a writer for a lesson's text. They share the figures that they draw."""
    folder = tmp_path_factory.mktemp("course")
    (folder / "mine.md").write_text("")
    (folder / "course.toml").write_text('format = 1\nlessons = []\n[[lesson]]\nfile = "mine.md"')
    config = read_config(folder / "course.toml")
    templates, results = templates_for(config.course), Results(config.course, None)

    def make(text):
        (folder / "mine.md").write_text(text, "utf-8")
        return Writer(config.lessons[0], Page(config.course, templates, results), config, [])

    return make


def generated_lines(names, count):
    """Calls of every function and filter that there is, with arguments picked at random."""
    pick = random.Random(1)
    functions = {name: value for name, value in names.items() if callable(value)}
    keywords = {name for each in functions.values() for name in signature(each).parameters}
    keywords = [*sorted(keywords), "nonsense", "self", "attribute", "k"]

    def arguments():
        unnamed = pick.choices(VALUES, k=pick.choice([0, 1, 1, 1, 2, 2, 3, 8]))
        named = pick.choices(keywords, k=pick.choice([0, 0, 1, 2]))
        return ", ".join([*unnamed, *(f"{name}={pick.choice(VALUES)}" for name in named)])

    choices = {
        "FUNCTION": [*functions, "range", "dict"],
        "FILTER": sorted(Sandbox({}, FILTERS).filters),
        "VALUE": VALUES,
        "OPERATOR": ["+", "-", "*", "/", "//", "%", "**", "<", "in", "~", "is divisibleby"],
        "METHOD": ["format", "split", "get", "index", "items", "append", "title"],
    }

    def fill(match):
        return arguments() if match[0] == "ARGUMENTS" else pick.choice(choices[match[0]])

    return [re.sub("[A-Z]{5,}", fill, pick.choice(FORMS)) for _ in range(count)]


def test_a_generated_mistake_has_its_line_and_shows_no_internal(writer_of):
    refused, faults = 0, []
    for line in generated_lines(writer_of("")._names(), 1200):
        try:
            writer_of(f"One\n\n{line}\n\nMore").render()
        except BuildError as error:
            refused += 1
            _, found, message = str(error).partition("mine.md, line 3: ")
            if not found or INTERNAL.search(message):
                faults.append((line, str(error)))
    assert faults == []
    assert 700 < refused < 1150  # Some lines happen to be right.


@pytest.mark.parametrize(
    ("line", "told"),
    [
        (
            "{% call question('q', anser=1) %}?{% endcall %}",
            "question has no argument “anser”. Write {% call question(name, choices=…, answer=…",
        ),
        ("{% call question('q', answer='ten') %}?{% endcall %}", "answer must be one number"),
        ("{{ question('q', answer=1) }}", "then {% endcall %}"),
        ("{% call figure() %}?{% endcall %}", "figure takes no text"),
        ("{{ try_it() }}", 'try_it needs its title. Write {{ try_it(title, look=""'),
        ("{{ try_it('a', title='b') }}", "given its title twice"),
        ("{{ figure(noise=0, noise=0.1) }}", "noise is given twice"),
        ("{{ source('pca', 'A', 'B') }}", "no place for the text “B”"),
        ("{{ diagram('2-1-2') }}", "sizes must be a list in square brackets, each item being a"),
        ("{{ diagram([2, 99999, 2]) }}", "1 to 256 units"),
        ("{{ widget(figure='pie') }}", "it must be one of: "),
        ("{{ 1 | percent(2) }}", "no place for the number 2. Write {{ value | percent }}"),
        ("{{ 'a' | round }}", "round cannot use the text “a”. It takes a number"),
        ("{{ 1 | round(10 ** 12, 'ceil') }}", "how many decimals"),
        ("{{ [1] | map('five') }}", "another filter's name"),
        ("{% if true %}{{ 1 | five }}{% endif %}", "The filters are: abs"),
        (
            "{{ datasets.iris.titel }}",
            "no attribute “titel”. It has: settings, title, about, credit.",
        ),
        ("{{ [oops] }}", "nothing called “oops”. A lesson may use: widget"),
        ("{{ explore(true) }}", "title must be text in quotes"),
        ("{{ 'a'.upper ~ 'b' }}", "upper is a function"),
        ("{% set a.b = 1 %}", "a name with no dot"),
        ("{% include 'course.toml' %}", "cannot read another file"),
        (r"{{ '\ud800' }}", "names no character"),
        ("{{ [] | max }}", "the list is empty"),
        ("\ue0109\ue011", "private characters"),
        ("{{ figure(picture) }}", "name must be text in quotes, and there is nothing called"),
        ("{{ 1 / 0 }}", "divides by zero"),
        ("{{ 'a' + 1 }}", "use ~"),
        ("{% for i in 3 %}{% endfor %}", "a list or a range(…), not the number 3"),
        ("{{ range(10 ** 9) }}", "up to 100,000"),
        ("{% for i in range(99999) %}{% for j in range(99999) %}{% endfor %}{% endfor %}", "turns"),
        ("{% for i in range(9999) %}{{ diagram([1, 1]) }}{% endfor %}", "2,000 figures"),
        ("{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}", "calls itself without end"),
        ("{% for i in [1] recursive %}{{ loop([1]) }}{% endfor %}", "calls itself without end"),
        ("{% macro m(s) %}{{ m(s ~ s) }}{% endmacro %}{{ m('a') }}", "too long"),
        ("{{ 9 ** (9 ** 9) }}", "300 digits"),
        ("{{ 'a' * 10 ** 12 }}", "too long"),
        pytest.param("{{ " + "(" * 999 + "1" + ")" * 999 + " }}", "too deeply", id="brackets"),
        pytest.param("{% for i in [1] %}" * 25 + "{% endfor %}" * 25, "too deeply", id="loops"),
        pytest.param(f"![a]({'a' * 300}.png)", "there is no image", id="long name"),
    ],
)
def test_a_mistake_is_told_with_what_is_allowed(writer_of, line, told):
    with pytest.raises(BuildError, match=r"mine\.md, line 3: ") as refusal:
        writer_of(f"One\n\n{line}\n").render()
    assert told in str(refusal.value)


def test_a_mistake_inside_a_call_block_has_its_own_line(writer_of):
    with pytest.raises(BuildError, match="line 3: these values do not go together"):
        writer_of(
            "{% call question('q', answer=1) %}\nWell?\n{{ 1 < 'a' }}\n{% endcall %}"
        ).render()


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("{{ widget(figure='picture', rank=5) }}", 'data-figure="picture"'),
        ("{{ widget(figure='compare') }}", 'data-figure="compare"'),
        ("{{ source('pca', 1982) }}", "1982"),
        ("{{ source('pca', datasets.iris) }}", "Iris"),
        ("{{ oops | default('Else') }} {{ datasets.oops is defined }}", "Else False"),
        ("{% for i in range(300) %}{% for j in range(300) %}{% endfor %}{% endfor %}End", "End"),
        ("{% macro m(n) %}{{ n }}{{ m(n - 1) if n }}{% endmacro %}{{ m(20) }}", "1211109"),
        ("{{ [1, 2] | map('two') | join('+') }} {{ 2 ** 10 }} {{ 'ab' * 2 }}", "2.00 1024 abab"),
    ],
)
def test_what_is_right_is_not_refused(writer_of, line, shown):
    assert shown in writer_of(line).render()


def test_a_new_function_is_checked_from_its_signature():
    def aside(title: str, wide: bool = False, caller=None) -> str:
        return f"{title}: {caller()}"

    def filled(arguments):
        text = "{% call aside(" + arguments + ") %}Text{% endcall %}"
        return fill_in(text, Path("mine.md"), {"aside": aside})

    assert filled("'Note'") == "Note: Text"
    with pytest.raises(BuildError, match=r"wide must be true or false.*aside\(title, wide=false\)"):
        filled("'Note', wide='yes'")
