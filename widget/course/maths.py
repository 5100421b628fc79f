"""A lesson's LaTeX, as MathML that browsers show by themselves.

A lesson's questions and hints are rendered before the text around them. So Markdown only marks the
formulas, and they are converted once the page is whole and they stand in reading order.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape, unescape

import math_core
import webcolors
from markupsafe import Markup

from .dialect import (
    BACKGROUND_MARK,
    CARRIED_SIGNS,
    PREAMBLE,
    RULE_MARK,
    in_converters_dialect,
    without_comments,
    without_verbatim,
)
from .equations import Equations
from .errors import LatexError
from .formulas import REFERENCE
from .macros import Macros
from .maths_plugin import MARKED_FORMULA

# With the punctuation that follows it, which must not wrap onto the next line alone
FORMULA = re.compile(MARKED_FORMULA.pattern + r"(?P<punctuation>[,.;:!?)，。；：、]*)")
# "Unreliable" are \widetilde and its like, which some browsers do not stretch.
CONVERTER = math_core.LatexToMathML(fancy_error=False, allow_unreliable_rendering=True)
# They choose between two styles of script letter. Our font has one, and so would be passed over.
VARIATION_SELECTORS = re.compile("[\ufe00\ufe01]")
COLOUR_BOX = re.compile(rf'style="color:(#\w{{6}});"><mrow><mtext>{BACKGROUND_MARK}</mtext>')
MARKED_RULE = re.compile(rf"<mtext>{RULE_MARK}([\w.]+),([\w.]+)</mtext>")
NOTHING = "<latex/>"  # Where a formula held only definitions. A paragraph of these is dropped.
LONGEST_INLINE = 26  # Characters. A formula cannot wrap, so a longer one may scroll on a phone.


def typeset(html: str) -> Markup:
    """Convert the formulas that are marked in a whole lesson. A mistake raises LatexError."""
    macros = Macros()
    macros.expand(PREAMBLE)
    equations = Equations()
    # A reference may come before its equation, so all are numbered before any is converted.
    prepared = {}
    for formula in FORMULA.finditer(html):
        with blaming(formula):
            latex = macros.expand(without_comments(without_verbatim(unescape(formula["latex"]))))
            is_display = formula["kind"] != "inline"
            latex = in_converters_dialect(latex, is_display).strip()
            prepared[formula.start()] = equations.number(latex, is_display)

    def convert(formula: re.Match[str]) -> str:
        with blaming(formula):
            latex = prepared[formula.start()]
            return to_html(latex, formula["kind"], formula["punctuation"], equations)

    html = re.sub(rf"<p>(?:{NOTHING}\s*)+</p>\n?", "", FORMULA.sub(convert, html))
    return Markup(html.replace(NOTHING, ""))


@contextmanager
def blaming(formula: re.Match[str]) -> Iterator[None]:
    """Say which formula any mistake inside is in, so that its line can be found."""
    try:
        yield
    except LatexError as error:
        error.formula = unescape(formula["latex"])
        raise


def to_html(latex: str, kind: str, punctuation: str, equations: Equations) -> str:
    """Return a formula in its box, a link for a reference by itself, or else `NOTHING`."""
    if not latex:
        return NOTHING + punctuation
    if reference := REFERENCE.fullmatch(latex):
        text, anchor = equations.look_up(reference)
        return f'<a href="#{anchor}">{escape(text)}</a>{punctuation}'
    mathml = to_mathml(equations.with_references(latex), is_display=kind != "inline")
    mathml = equations.with_numbers(mathml)
    if kind == "inline":
        if len(unescape(re.sub("<.*?>|&ApplyFunction;", "", mathml))) > LONGEST_INLINE:
            return f'<span class="math inline long" tabindex="0">{mathml}{punctuation}</span>'
        return f'<span class="math inline">{mathml}{punctuation}</span>'
    # It may scroll sideways, so the keyboard must reach it. A paragraph cannot hold a <div>.
    element = "div" if kind == "block" else "span"
    return f'<{element} class="math block" tabindex="0">{mathml}</{element}>{punctuation}'


def to_mathml(latex: str, is_display: bool) -> str:
    try:
        mathml = CONVERTER.convert_with_local_state(latex, displaystyle=is_display)
    except math_core.LatexError as error:
        reason = str(error).partition(": ")[2]  # After a position in the rewritten LaTeX
        quoted = re.search(r'"(.+?)"', reason)
        if reason.startswith("Unknown command"):
            reason += " Define it with \\newcommand, or type the symbol itself."
        message = f"this LaTeX cannot be shown. {reason}"
        raise LatexError(message, near=quoted[1] if quoted else "") from None
    for sign, carrier in CARRIED_SIGNS.items():
        mathml = mathml.replace(carrier, escape(sign, quote=False))
    return for_browsers(with_filled_boxes(mathml))


def with_filled_boxes(mathml: str) -> str:
    r"""Draw each \colorbox and \rule that dialect.py marked."""
    rule = r'<mspace width="\1" height="\2" style="background:currentcolor"/>'
    return MARKED_RULE.sub(rule, COLOUR_BOX.sub(colour_box, mathml))


def colour_box(box: re.Match[str]) -> str:
    """Make a colour the background, under black or white text that shows in either theme."""
    red, green, blue = webcolors.hex_to_rgb(box[1])
    luma = 0.299 * red + 0.587 * green + 0.114 * blue
    ink = "black" if luma >= 128 else "white"
    return f'style="background:{box[1]};color:{ink};padding:0.2em"><mrow>'


def for_browsers(mathml: str) -> str:
    """Work around what one browser or another would draw badly. See also maths.css."""
    mathml = re.sub(r"<mi>(?=[FPTVWY]<)", '<mi class="leaning">', mathml)
    # Chromium has no <menclose>, so maths.css draws boxes and strokes for every browser.
    mathml = mathml.replace("<menclose notation=", "<mrow data-notation=")
    mathml = mathml.replace("</menclose>", "</mrow>")
    # In a display, Firefox would draw these as large as \bigodot.
    mathml = re.sub(r"<mo([^<>]*>[⊙⊕⊗]<)", r'<mo largeop="false"\1', mathml)
    return VARIATION_SELECTORS.sub("", mathml)
