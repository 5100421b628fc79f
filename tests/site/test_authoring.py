"""Folded derivations, IDs, the order of lessons, and reading times."""

import json
import re
from html import unescape

import pytest

from dimred_widget.course.config import read_config
from dimred_widget.errors import BuildError
from dimred_widget.site.drafts import draft_pages
from dimred_widget.site.templating import templates_for
from support import ROOT

WORDS_A_MINUTE = 150


def page_of(folder, text):
    (folder / "mine.md").write_text(text, "utf-8")
    (folder / "course.toml").write_text("format = 1\nlessons = []\n[[lesson]]\nfile = 'mine.md'")
    config = read_config(folder / "course.toml")
    return draft_pages(config, config.course, templates_for(config.course), None, [])["mine.html"]


def buttons(html):
    found = re.findall(r'data-sets="([^"]*)"[^>]*data-settings="([^"]*)"', html)
    return [(target, json.loads(unescape(state))) for target, state in found]


def test_a_why_block_is_folded_and_holds_markdown_and_figures(tmp_path):
    text = '{% call why("<Proof>") %}\nSo **this**: $x^{2}$\n\n{{ figure("line") }}\n{% endcall %}'
    html = page_of(tmp_path, text).content
    block = re.fullmatch(r'(?s)\s*<details class="why">(.*)</details>\s*', html)[1]
    for part in ("&lt;Proof&gt;</summary>", "<strong>this</strong>", "<msup>", "data-widget"):
        assert part in block


def test_a_heading_takes_an_id_and_others_keep_theirs(tmp_path):
    text = "# Title {#top}\n## A *bend* {#sec:my_bend_2}\n#### Deep {#deep}\n## Plain {x}\n"
    draft = page_of(tmp_path, text + "```\n## In code {#a b}\n```")
    assert draft.title == "Title"
    assert '<h2 id="sec:my_bend_2">A <em>bend</em></h2>' in draft.content
    assert '<h4 id="deep">Deep</h4>' in draft.content
    assert '<h2 id="plain-x">Plain {x}</h2>' in draft.content


def test_a_button_sets_the_figure_that_it_names_from_above_or_below(tmp_path):
    button = "{{ try_it('Go', figure='%s', stretch=2) }}\n"
    question = "{%% call question('q', answer=1) %%}\nWhat?\n\n> %s{%% endcall %%}\n"
    text = (
        question % (button % "second")
        + "{{ figure('regression', correlation=0.2) }}\n"
        + "{{ figure('regression', id='second', correlation=0.9) }}\n"
        + button % "second"
        + button % "regression"
    )
    assert buttons(page_of(tmp_path, text).content) == [
        ("second", {"correlation": "0.9", "stretch": "2"}),
        ("second", {"correlation": "0.9", "stretch": "2"}),
        ("regression", {"correlation": "0.2", "stretch": "2"}),
    ]


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("## Again {#one}", "two things on this page have the ID “one”"),
        ("## Odd {#k=2}", "“k=2” cannot be an ID"),
        ("{{ figure('line', id='one') }}", "two figures have the ID “one”"),
        ("{{ figure('line', id='biplot') }}", "is a kind of figure"),
        ("{{ figure('line', id='a b') }}", "cannot be an ID"),
        ("{{ try_it('Press', figure='on') }}", "It has: line, one"),
        ("{{ try_it('Press', figure='z', angle=999) }}{{ figure('line', id='z') }}", "angle"),
        ("{{ why('No body') }}", "{% endcall %}"),
    ],
)
def test_a_mistake_with_an_id_names_its_line(tmp_path, line, told):
    with pytest.raises(BuildError, match=r"mine\.md, line 3: ") as error:
        page_of(tmp_path, f"{{{{ figure('line', id='one') }}}}\n\n{line}\n")
    assert told in str(error.value)


def test_lessons_keep_their_headings_and_lead_on_in_the_courses_order(command, tmp_path):
    config = tmp_path / "course.toml"
    config.write_text("format = 1\ntitle = 'ML 101'\nlessons = ['svd', 'autoencoders']")
    assert command("build", "--config", config, "--out", tmp_path / "site")[0] == 0
    first, last = ((tmp_path / "site" / name).read_text() for name in ("svd.html", "index.html"))
    assert re.findall(r'href="([^"]*)" rel="next"', first + last) == ["index.html"]
    assert "<h1>Autoencoders and PCA</h1>" in last
    assert "<title>Autoencoders and PCA · ML 101</title>" in last
    assert "<b>ML 101</b>" in first


def test_no_shipped_lesson_assumes_its_place_and_each_has_a_summary():
    for file in (ROOT / "templates/lessons").glob("*.md"):
        text = file.read_text("utf-8")
        assert not re.search(r"(next|previous|earlier|last|first)\s+lesson", text), file
        assert "\n## Summary\n" in text, file


def minutes_for(html):
    """Reading at a pace for study, and then time to work each figure, question and formula."""
    prose = re.sub(r"(?s)<section class=\"dimred widget.*?</section>|<math.*?</math>", " ", html)
    words = len(re.sub(r"<[^>]*>", " ", prose).split())
    tasks = html.count("data-widget ") + html.count("data-question=")
    smaller = html.count("data-sets=") + html.count('display="block"')
    return words / WORDS_A_MINUTE + tasks + smaller / 2


@pytest.mark.parametrize("page", ["pca", "index", "svd", "variants", "maps"])
def test_the_stated_reading_times_fit_the_lesson(site, page):
    html = (site / f"{page}.html").read_text("utf-8")
    html = re.search(r'(?s)<main>(.*)<h2 id="further-reading">', html)[1]
    html = re.sub(r"(?s)<details data-core.*?</details>", "", html)
    why = r'(?s)<details class="why">.*?</details>'
    proofs = 2 * minutes_for("".join(re.findall(why, html)))  # A derivation goes at half the pace.
    stated = re.search(r"takes about (\d+) minutes\.(?:[^<]* about (\d+)\.)?", html)
    assert abs(int(stated[1]) - minutes_for(re.sub(why, "", html))) <= 3
    assert abs(int(stated[2] or 0) - proofs) <= 3
