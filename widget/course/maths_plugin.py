"""Markdown's rules for maths. They only mark each formula, which `maths.typeset` then converts."""

import re
from collections.abc import Sequence
from html import escape

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin

from .errors import TextError
from .formulas import formula_at, formulas_in

# A lesson's own HTML is escaped, so no text can pass for this.
MARKED_FORMULA = re.compile(r"(?s)<latex (?P<kind>\w+)>(?P<latex>.*?)</latex>")
STRAY_LATEX = re.compile(r"\\[a-zA-Z]+\*?\{[^{}\n]*\}?")


def maths_plugin(markdown: MarkdownIt) -> None:
    """Teach a parser every form of formula that `formula_at` knows."""
    # Its rule for blocks adds $$…$$ with blank lines inside, or with a (name) after it.
    dollarmath_plugin(markdown, renderer=lambda latex, _: marked(latex, "block"))
    markdown.inline.ruler.at("math_inline", read_inline)
    markdown.block.ruler.before("table", "formula", read_block, {"alt": ["paragraph"]})
    markdown.add_render_rule("formula", render_formula)
    markdown.add_render_rule("math_block", render_formula)
    markdown.add_render_rule("stray_latex", refuse_stray_latex)


def read_inline(state: StateInline, silent: bool) -> bool:
    """Read a formula within a paragraph, or a LaTeX command that is outside any formula."""
    if state.src[state.pos] not in "$\\":
        return False
    if formula := formula_at(state.src, state.pos):
        if not silent:
            token = state.push("formula", "math", 0)
            token.content, token.info = formula.latex, formula.kind
        state.pos = formula.end
        return True
    if stray := STRAY_LATEX.match(state.src, state.pos):
        if not silent:
            state.push("stray_latex", "", 0).content = stray[0]
        state.pos = stray.end()
        return True
    return False


def read_block(state: StateBlock, start_line: int, end_line: int, silent: bool) -> bool:
    """Read a formula that has its lines to itself, before one is taken for a list or heading."""
    first = state.bMarks[start_line] + state.tShift[start_line]
    if state.is_code_block(start_line) or not state.src.startswith(("$$", "\\"), first):
        return False
    text = state.getLines(start_line, end_line, state.blkIndent, False).lstrip()
    formula = formula_at(text, 0)
    if not formula or formula.kind == "inline" or text.startswith(("\\ref", "\\eqref")):
        return False
    if text[formula.end :].partition("\n")[0].strip():
        return False
    if silent:  # A paragraph asks whether it ends here.
        return not is_inside_formula(state, start_line, end_line)
    state.line = start_line + text.count("\n", 0, formula.end) + 1
    token = state.push("formula", "math", 0)
    token.content, token.map = formula.latex, [start_line, state.line]
    token.info = "bare" if formula.kind == "bare" else "block"
    return True


def is_inside_formula(state: StateBlock, line: int, end_line: int) -> bool:
    """Tell whether a line goes on with a formula that began earlier in its paragraph."""
    offset = len(state.getLines(state.line, line, state.blkIndent, True))
    for formula in formulas_in(state.getLines(state.line, end_line, state.blkIndent, False)):
        if formula.end > offset:
            return formula.start < offset
    return False


def render_formula(_: object, tokens: Sequence[Token], index: int, *__: object) -> str:
    return marked(tokens[index].content, tokens[index].info or "block")


def marked(latex: str, kind: str) -> str:
    """Mark a formula. Of the displayed kinds, a "block" stands outside any paragraph."""
    return f"<latex {kind}>{escape(latex)}</latex>"


def refuse_stray_latex(_: object, tokens: Sequence[Token], index: int, *__: object) -> str:
    latex = tokens[index].content
    if latex.startswith("\\begin"):
        advice = "has no \\end to match it. Begin it on a line of its own."
    else:
        advice = "is LaTeX outside a formula. Put maths in $ $, text in Markdown and code in ` `."
    raise TextError(f"{latex} {advice}", near=latex)
