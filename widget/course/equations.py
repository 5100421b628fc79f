r"""Numbering a lesson's equations, and looking up \eqref and \ref."""

import re
from html import escape

from .dialect import escaped_text
from .errors import LatexError
from .formulas import REFERENCE

DISPLAYS = r"equation|align|gather|multline"  # The environments that take the whole width
WHOLE_DISPLAY = re.compile(rf"(?s)\\begin\{{({DISPLAYS})(\*?)\}}(.*)\\end\{{\1\2\}}")
ANY_DISPLAY = re.compile(rf"\\(begin|end)\{{({DISPLAYS})(\*?)\}}")
STRUCTURE = re.compile(r"(?s)\\(?:begin|end)\{[^{}]*\}|\\.|[{}]")
LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")
TAG = re.compile(r"\\tag(\*?)\s*\{((?:[^{}]|\{[^{}]*\})*)\}")
NO_NUMBER = re.compile(r"\\(?:nonumber|notag)(?![a-zA-Z])")
TAG_SYMBOLS = {"\\star": "⋆", "\\ast": "∗", "\\dagger": "†", "\\ddagger": "‡"}


class Equations:
    """A lesson's numbered equations so far."""

    def __init__(self) -> None:
        self._count = 0
        self._shown: list[str] = []  # Each number as it is shown, such as "(1)"
        self._targets: dict[str, tuple[str, str]] = {}  # Each label's number, and its anchor

    def number(self, latex: str, is_display: bool) -> str:
        r"""Return a formula with a \tag or \notag on each row that could have a number."""
        if whole := WHOLE_DISPLAY.fullmatch(latex):
            name, is_numbered, body = whole[1], not whole[2], whole[3]
        else:
            name, is_numbered, body = "", False, latex
        rows = split_rows(ANY_DISPLAY.sub(as_inner_environment, body))
        has_number = is_numbered or LABEL.search(body) or TAG.search(body)
        if has_number and not is_display and not name:
            raise LatexError("only a displayed formula can have a number. Put it in $$ $$.", "")
        if not has_number:
            return unnumbered(name, [NO_NUMBER.sub("", row) for row in rows])
        if name in ("align", "gather"):
            rows = [self._number_row(row, is_numbered) for row in rows]
        else:  # One number for the whole, which may be written inside a split
            name, rows = "equation", [self._number_row(unnumbered("", rows), is_numbered)]
        return in_environment(name, rows)

    def look_up(self, reference: re.Match[str]) -> tuple[str, str]:
        """Return the text of a match of `REFERENCE`, and the anchor that it leads to."""
        label = reference[2].strip()
        if label not in self._targets:
            known = ", ".join(self._targets) or "none"
            message = f"no equation has \\label{{{label}}}. This lesson's labels are: {known}."
            raise LatexError(message, reference[0])
        number, anchor = self._targets[label]
        return (f"({number})" if reference[1] else number), anchor

    def with_references(self, latex: str) -> str:
        """Return a formula with each reference replaced by its number."""
        return REFERENCE.sub(
            lambda reference: f"\\text{{{escaped_text(self.look_up(reference)[0])}}}", latex
        )

    def with_numbers(self, mathml: str) -> str:
        """Return a converted formula with its rows' numbers filled in."""
        return re.sub(
            r"<mtext>equation-number-(\d+)<",
            lambda tag: f'<mtext class="number">{escape(self._shown[int(tag[1])])}<',
            mathml,
        )

    def _number_row(self, row: str, is_numbered: bool) -> str:
        labels, tags = LABEL.findall(row), TAG.findall(row)
        if len(tags) > 1:
            raise LatexError("an equation can have only one \\tag.", "\\tag")
        is_numbered = is_numbered and not NO_NUMBER.search(row)
        row = NO_NUMBER.sub("", TAG.sub("", LABEL.sub("", row)))
        if tags:
            star, number = tags[0][0], plain_tag(tags[0][1])
        elif is_numbered or labels:
            self._count += 1
            star, number = "", str(self._count)
        else:
            return row + "\\notag "
        anchor = f"equation-{len(self._targets) + 1}"
        for label in map(str.strip, labels):
            if label in self._targets:
                raise LatexError(f"two equations have \\label{{{label}}}.", f"\\label{{{label}}}")
            self._targets[label] = number, anchor
        # The converter takes only some ASCII in a tag, so `with_numbers` fills it in afterwards.
        row += f"\\tag*{{equation-number-{len(self._shown)}}}"
        self._shown.append(number if star else f"({number})")
        return f"{row}\\label{{{anchor}}}" if labels else row


def plain_tag(tag: str) -> str:
    r"""Return the content of a \tag as plain text."""
    tag = re.sub(r"\\text\{([^{}]*)\}", r"\1", tag).replace("$", "")
    tag = re.sub(r"\\[a-zA-Z]+", lambda command: TAG_SYMBOLS.get(command[0], command[0]), tag)
    if re.search(r"[\\{}^_]", tag):
        raise LatexError("a \\tag holds plain text, or \\star, \\ast or \\dagger.", "\\tag")
    return tag.strip()


def unnumbered(name: str, rows: list[str]) -> str:
    """Return rows that have no numbers, in an environment that is only as wide as they are."""
    if name == "align":
        return in_environment("aligned", rows)
    return in_environment("gathered", rows) if len(rows) > 1 else rows[0]


def in_environment(name: str, rows: list[str]) -> str:
    body = " \\\\ ".join(rows)
    return f"\\begin{{{name}}}{body}\\end{{{name}}}"


def as_inner_environment(edge: re.Match[str]) -> str:
    r"""Rewrite the \begin or \end of a display that shares its formula with something else."""
    if not edge[3]:
        message = f"{edge[2]} must be the whole of its formula. Inside one, use aligned."
        raise LatexError(message, edge[0])
    return f"\\{edge[1]}{{{'aligned' if edge[2] == 'align' else 'gathered'}}}"


def split_rows(latex: str) -> list[str]:
    r"""Split a formula at each \\ that is in no environment of its own."""
    rows = []
    start = 0
    opened: list[str] = []
    for token in STRUCTURE.finditer(latex):
        if token[0] == "{" or token[0].startswith("\\begin"):
            opened.append(token[0])
        elif opened and (token[0] == "}" or token[0].startswith("\\end")):
            opened.pop()
        elif token[0] == "\\\\" and not opened:
            rows.append(latex[start : token.start()])
            start = token.end()
        elif token[0] == "\\\\" and opened[-1] == "{":  # The converter would drop it.
            raise LatexError("\\\\ cannot break a line inside braces. Use \\substack.", "\\\\")
    if latex[start:].strip() or not rows:
        rows.append(latex[start:])
    return rows
