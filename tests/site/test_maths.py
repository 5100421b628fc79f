"""LaTeX as instructors write it: it is shown rightly, or else the build stops at its line."""

import re
from html import unescape
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import Markup

from dimred_widget.course.errors import TextError
from dimred_widget.course.expressions import fill_in
from dimred_widget.course.fragments import Fragments
from dimred_widget.course.lines import locate
from dimred_widget.course.markdown import to_html
from dimred_widget.course.masking import unmask
from dimred_widget.course.maths import typeset
from dimred_widget.errors import BuildError
from dimred_widget.site.asset_store import AssetStore
from dimred_widget.site.maths_files import link_maths

FILE = Path("week1.md")


def render(text):
    """Render a lesson whose `aside` blocks are rendered before the rest, as questions are."""
    fragments = Fragments()
    names = {"k": 3, "aside": lambda caller: fragments.block(to_html(unmask(caller()), None))}
    try:
        return typeset(fragments.restore(to_html(fill_in(text, FILE, names), None)))
    except TextError as error:
        raise locate(error, FILE, text) from None


def shown(text):
    """Return the characters that a reader sees, without any space."""
    return re.sub(r"[\s\u2061-\u2063]", "", unescape(re.sub("<.*?>", "", render(text))))


@pytest.mark.parametrize(
    ("latex", "characters"),
    [
        (r"\arg\max_x f", "argmaxxf"),
        (r"\operatorname*{arg\,max}_x", "argmaxx"),
        (r"\operatorname{\mathbb{E}}_q \mathop{\mathrm{E}}\limits_x", "𝔼qEx"),
        (r"\sum\nolimits_i \prod\limits_j \int_0^1", "∑i∏j∫01"),
        (r"\mathbf{x} \boldsymbol{\mu} \bm{w} \pmb{w} {\bf a}", "𝐱𝝁𝒘𝒘𝐚"),
        (r"\mathbb{R} \mathbbm{1} \mathcal{L} \bm{\mathcal{X}} \bm{\mathrm x}", "ℝ𝟙ℒ𝓧𝐱"),
        (r"\begin{aligned}[t] a &= b \\[2pt] c &= d \end{aligned}", "a=bc=d"),
        (r"\begin{split} a &= b \end{split}", "a=b"),
        (r"\begin{eqnarray*} a &=& b \end{eqnarray*}", "a=b"),
        (r"\begin{alignat*}{2} a &= b \end{alignat*}", "a=b"),
        (r"\begin{align*} a &= b \end{align*}.", "a=b."),
        (r"\begin{cases} 1 & \text{if $x<y$} \end{cases}", "{1ifx<y"),
        (r"\begin{bmatrix*}[r] 1 & 2 \end{bmatrix*}", "[12]"),
        (r"\begin{smallmatrix} 1 & 2 \end{smallmatrix} \pmatrix{1 \cr 2}", "12(12)"),
        (r"\begin{array}{@{}c|c} 1 & 2 \end{array}", "12"),
        (r"\sum_{\substack{i \\ j}} \smash[b]{x} \mbox{a}", "∑ijxa"),
        (r'\text{<b>a_b & 5% #1 x^2 "q"}', '<b>a_b&5%#1x^2"q"'),
        (r"\left< a \right> \hspace*{1em} # α ≤ √2", "⟨a⟩#α≤√2"),
        (r"\def\a{x} \let\b=\a \def\a{y} \let\vec\mathbf \a \b \vec v", "yx𝐯"),
        (r"95% + x", "95%+x"),
        ("a % a comment\n+ b", "a+b"),
        (r"\color{#f00} a \textcolor{#00ff00}{b} \textcolor{blue}{c} \large d", "abcd"),
        (r"\lVert x \rVert \langle a \rangle \dotsc \coloneqq", "‖x‖⟨a⟩...≔"),
        (r"{n \choose k} \tfrac12 \boxed{x} \xrightarrow{f}", "(nk)12x→f"),
        (
            r"\upsigma \upOmega \upmu \varpropto \Perp \mapsfrom \left\lBrack a \right\rBrack",
            "σΩμ∝⟂⟂↤⟦a⟧",
        ),
        (r"\colorbox{yellow}{if $x^2$} \rule{1em}{2pt}", "ifx2"),
        (r"\verb|<b>\R_{a}%'--&| \verb+|+", r"<b>\R_{a}%'--&|"),
        (r"\begin{matrix} a \\verb|c| \end{matrix}", "averb|c|"),
    ],
)
def test_latex_from_lecture_notes(latex, characters):
    assert shown(f"$${latex}$$") == characters


@pytest.mark.parametrize(
    "latex",
    [r"\operatorname*{arg\,max}_x", r"\mathop{\mathrm{argmax}}_x", r"\operatorname*{\mathbb E}_x"],
)
def test_limits_go_below_in_a_display_only(latex):
    assert "<munder>" in render(f"$${latex}$$")
    assert "<munder>" not in render(f"${latex}$")


@pytest.mark.parametrize(
    ("form", "is_display"),
    [
        ("$F$", False),
        ("a $ F $ b", False),
        (r"a \(F\) b", False),
        ("a $$F$$ b", True),
        ("So\n$$\nF\n+ 0\n$$\nand", True),
        ("So $$\n\\begin{aligned}F\\end{aligned}\n$$\nand", True),
        (r"a \[F\] b", True),
        ("So\n\\[\nF\n- 0\n\\]\nand", True),
        ("So \\[\n\\begin{aligned}F\\end{aligned}\n\\]", True),
        ("So\n\\begin{align*}\nF\n=\n0\n\\end{align*}\nand", True),
        ("> So\n> \\begin{gather}\n> F\n> \\end{gather}", True),
        ("- So\n  \\begin{equation}\n  F\n\n  \\end{equation}\n- and", True),
    ],
)
def test_every_form_hides_its_braces_and_takes_numbers(form, is_display):
    html = render(form.replace("F", r"\frac{{a}}{ {{ k | plain }} }"))
    assert re.search("<mfrac>.*a.*<mn>3</mn>", html)
    assert (html.count("<math"), 'display="block"' in html) == (1, is_display)
    assert not re.search(r"[$\\]|&gt;", html)


@pytest.mark.parametrize(
    "prose",
    [
        "It costs $5 or $6.",
        "From $5-$6",
        "From 5$ to 6$, or $ 5 to $ 6.",
        "US$5 a day, US$30 a week",
        r"As \[1\] and \[Smith 2020\] say \[sic\], in \[0, 1\] or a\_b\[i\].",
        r"\[1\] Smith, J.",
        r"\[Figure to come\]",
        r"The file\(s\) \(see above\) \(optional\)",
        r"In C:\Users, \$x\$ and `\(x^2\)`",
    ],
)
def test_ordinary_prose_is_no_formula(prose):
    assert "<math" not in render(prose)


@pytest.mark.parametrize(
    ("name", "colour"),
    [("crimson", "#DC143C"), ("DarkGreen", "#006400"), ("green", "#008000"), ("#f0a", "#FF00AA")],
)
def test_colours_are_those_of_css(name, colour):
    for latex in (rf"\color{{{name}}} x", rf"\textcolor{{{name}}}{{x}}"):
        assert f"color:{colour}" in render(f"${latex}$")


def test_a_colour_that_only_latex_has_is_kept():
    assert 'style="color:#' in render(r"$\color{BrickRed} x$")


def test_text_on_a_colour_can_be_read():
    assert "background:#FFFF00;color:black" in render(r"$\colorbox{yellow}{a}$")
    assert "background:#000080;color:white" in render(r"$\colorbox{navy}{a}$")


def test_a_rule_has_its_width_and_height():
    assert '<mspace width="1.5em" height="2pt" style="back' in render(r"$\rule{1.5 em}{2pt}$")


def test_verbatim_text_stays_text_and_keeps_its_spaces():
    assert "<code>&lt;b&gt;\xa0\xa0&amp;</code>" in render(r"$\verb|<b>  &|$")


def test_an_operators_name_stays_text():
    assert shown(r"$\operatorname{a<b>\&}$") == "a<b>&"


def test_expressions_and_formulas_among_prose():
    assert shown(r"\[{{ k }}\] costs $5, {{ k }} or $x_{{1}}$ 2$\times$3") == "[3]costs$5,3orx12×3"


def test_equations_are_numbered_in_reading_order():
    text = r"""
See \eqref{last}, $\ref{inner}$ and $x \text{ by \eqref{star}}$.
\begin{align} a \\ b \nonumber \\ c \tag{$\star$} \label{star} \\ \end{align}
{% call aside() %}
\begin{equation} \begin{split} d \\ e \label{inner} \end{split} \end{equation}
{% endcall %}
\begin{align*} f \\ g \tag*{A} \end{align*}
$$ h \label{last} $$
"""
    assert shown(text) == "See(3),2andxby(⋆).a(1)bc(⋆)de(2)fgAh(3)"
    html = render(text)
    anchor = re.search(r'href="#(.*?)">\(3\)', html)[1]
    assert re.search(f'id="{anchor}"[^>]*><mtext[^>]*>\\(3\\)', html)


@pytest.mark.parametrize("form", ["D", "$D$", "$$D$$", "$$\nD\n$$", r"\(D\)"])
def test_definitions_leave_nothing_and_last_for_one_lesson(form):
    definitions = r"""\newcommand{\R}{{\mathbf{R}}} \renewcommand\vec[1]{\mathbf{#1}}
\newcommand{\norm}[2][2]{\|#2\|_#1} \DeclareMathOperator*{\best}{best} \def\pair#1#2{#2#1}"""
    text = form.replace("D", definitions)
    assert render(text).strip() == ""
    uses = r"{% call aside() %}$\R \vec x \norm{a} \norm[F]{b} \best \pair a\mu$ {% endcall %}"
    assert shown(f"{text}\n\n{uses}") == "𝐑𝐱‖a‖2‖b‖Fbestμa"
    assert shown(r"$\R$") == "ℝ"
    with pytest.raises(BuildError, match="norm"):
        render(r"$\norm{a}$")


@pytest.mark.parametrize(
    ("mistake", "told"),
    [
        (r"$\nosuch$", "Define it with"),
        (r"$x^{{ k | plain }} \nosuch$", "nosuch"),
        (r"$\frac{a$", "LaTeX"),
        (r"$a & b$", "&"),
        (r"$\color{nosuch} x$", "Unknown color"),
        (r"$x \tag{1}$", "only a displayed"),
        (r"$${a \\ b}$$", "inside braces"),
        (r"\eqref{gone}", "labels are: here"),
        (r"$$y \label{here}$$", "two equations"),
        (r"\begin{align} x", "no \\end"),
        (r"\begin{itemize} x \end{itemize}", "itemize"),
        (r"\cite{pearson}", "outside a formula"),
        (r"$\def\a{\a\a} \a$", "never ends"),
        (r"$\newcommand{\a}{#1}$", "more arguments"),
        (r"\(x = {{ k | percent }}\)", "would not be filled in"),
    ],
)
def test_a_mistake_stops_the_build_at_its_line(mistake, told):
    with pytest.raises(BuildError, match=f"week1.md, line 6: .*{re.escape(told)}"):
        render(f"`$\\nosuch$` <!-- a\nb -->\n\n$$x \\label{{here}}$$\n\n{mistake}\n")


def test_a_mistake_in_a_long_formula_has_its_own_line():
    with pytest.raises(BuildError, match="line 3: "):
        render("> \\begin{align}\n> a \\\\\n> \\nosuch\n> \\end{align}")


PIECES = r"""x 1 { } ^ _ & \\ % # <b> " [ ] \text \frac \def \newcommand \a \mathop \operatorname
\tag \label \eqref \bm \begin{align} \end{align} \left( \right)
\verb|<b>| \colorbox{red} \rule{1em}{1pt}""".split()  # noqa: SIM905


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=8))
def test_any_formula_is_well_formed_or_refused(pieces):
    try:
        html = render("$$" + " ".join(pieces) + "$$")
    except BuildError:
        return
    tree = ElementTree.fromstring(f"<all>{html.replace('&ApplyFunction;', '')}</all>")
    assert not {"b", "latex"} & {element.tag for element in tree.iter()}


def test_a_figures_empty_paragraph_is_kept():
    assert typeset('<div class="hint"><p></p></div>') == '<div class="hint"><p></p></div>'


def test_punctuation_stays_with_its_formula():
    assert "</math>),</span>" in render("(if $x$), then")


def test_only_a_page_with_formulas_has_their_files_and_it_has_no_inline_style():
    store = AssetStore(single_file=False)
    assert link_maths(Markup("<p>x</p>"), store)[1] == {}
    content, urls = link_maths(render(r"$$\color{red} a \! b$$"), store)
    assert " style=" not in content
    assert b'[data-style="0"]{color:#FF0000' in store.files[urls["styles"]]
    assert store.files[urls["font"]].startswith(b"wOF2")
