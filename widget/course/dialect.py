"""Common LaTeX that the converter lacks or misreads, rewritten into LaTeX that it knows."""

import re
import string
import unicodedata

import webcolors

from .errors import LatexError
from .macros import read_argument

# Every lesson begins with these definitions, and may replace them.
PREAMBLE = r"""
\def\substack#1{\begin{subarray}{c}#1\end{subarray}}
\def\mbox{\text} \def\hbox{\text} \def\textnormal{\text} \def\textup{\text} \def\textmd{\text}
\def\textsl{\textit} \def\fbox#1{\boxed{\text{#1}}} \def\LaTeX{\text{LaTeX}} \def\TeX{\text{TeX}}
\def\pmb{\boldsymbol} \def\mathbfit{\boldsymbol} \def\mathbbm{\mathbb} \def\mathds{\mathbb}
\def\mathnormal#1{{#1}} \def\mit{\it} \def\scr{\cal} \def\ensuremath#1{#1}
\def\textcolor#1#2{{\color{#1}#2}} \def\nicefrac#1#2{{}^{#1}\!/_{#2}} \def\sfrac{\nicefrac}
\def\dotsc{\ldots} \def\dotso{\ldots} \def\hdots{\ldots}
\def\dotsb{\cdots} \def\dotsm{\cdots} \def\dotsi{\cdots}
\def\intop{\int} \def\smallint{\int} \def\smallsetminus{\setminus} \def\centerdot{\cdot}
\def\thicksim{\sim} \def\dprime{\prime\prime} \def\trprime{\prime\prime\prime} \def\qed{\square}
\def\euro{\text{€}} \def\cent{\text{¢}} \def\sterling{\text{£}} \def\slash{/} \def\QED{∎}
\def\varpropto{∝} \def\thickapprox{≈} \def\napprox{≉} \def\nsimeq{≄} \def\nin{∉} \def\Colon{∷}
\def\shortmid{\mid} \def\nshortmid{∤} \def\nshortparallel{∦}
\def\Perp{\mathrel{{\perp}\!\!\!{\perp}}} \def\Vbar{\Perp}
\def\smallfrown{⌢} \def\smallsmile{⌣} \def\sslash{/\!/} \def\cupdot{⊍} \def\adots{⋰}
\def\diameter{⌀} \def\increment{∆} \def\lBrack{⟦} \def\rBrack{⟧} \def\dasharrow{⇢}
\def\mapsfrom{↤} \def\Mapsto{⤇} \def\Mapsfrom{⤆}
\def\longmapsfrom{⟻} \def\Longmapsto{⟾} \def\Longmapsfrom{⟽}
\def\varliminf{\liminf} \def\varlimsup{\limsup} \def\sech{\operatorname{sech}}
\def\cr{\\} \def\newline{\\} \def\displaylines#1{\begin{gathered}#1\end{gathered}}
\def\matrix#1{\begin{matrix}#1\end{matrix}} \def\pmatrix#1{\begin{pmatrix}#1\end{pmatrix}}
\def\cases#1{\begin{cases}#1\end{cases}} \def\eqalign#1{\begin{aligned}#1\end{aligned}}

\newcommand{\smash}[2][]{{#2}} \def\vcenter#1{{#1}} \def\strut{\mathstrut}
\def\rlap#1{{#1}} \def\llap#1{{#1}} \def\clap#1{{#1}}
\def\mathclap#1{{#1}} \def\mathllap#1{{#1}} \def\mathrlap#1{{#1}}
\def\xspace{} \def\allowbreak{} \def\nobreak{} \def\qedhere{} \def\hfil{} \def\hfill{}
\def\tiny{} \def\scriptsize{} \def\footnotesize{} \def\small{} \def\normalsize{}
\def\large{} \def\Large{} \def\LARGE{} \def\huge{} \def\Huge{}
"""
GREEK_LETTERS = """alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa
lambda mu nu xi pi varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega
Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"""
PREAMBLE += "".join(rf"\def\up{name}{{\mathrm{{\{name}}}}}" for name in GREEK_LETTERS.split())

# The converter draws no filled boxes. These private characters mark where maths.py is to put one.
BACKGROUND_MARK, RULE_MARK = "\ue020", "\ue021"
PREAMBLE += r"\def\colorbox#1#2{{\color{#1}{\text{" + BACKGROUND_MARK + r"}\text{#2}}}}"
LENGTH = r"\{\s*(\d*\.?\d+)\s*(em|ex|pt|pc|px|mm|cm|in)\s*\}"
RULE = re.compile(rf"\\rule\s*{LENGTH}\s*{LENGTH}")
COLOUR = re.compile(r"\\color\s*\{\s*(#?\w+)\s*\}")
VERBATIM = re.compile(r"\\\\|\\verb(?P<edge>[^a-zA-Z*\s])(?P<text>.*?)(?P=edge)")

ENVIRONMENTS = {
    "split": "aligned",
    "alignedat": "aligned",
    "alignat": "align",
    "flalign": "align",
    "displaymath": "equation*",
}
TEXT_COMMAND = re.compile(r"\\(text(?:rm|bf|it|sf|tt|sc)?|emph)(?![a-zA-Z])")
OPERATOR_NAME = re.compile(r"\\operatorname(\*?)")
# What is not text inside \text{…}: maths, or a reference to an equation
MATHS_IN_TEXT = re.compile(r"(?s)(?<!\\)\$(.+?)(?<!\\)\$|\\\((.+?)\\\)|(\\(?:eq)?ref\{[^{}]*\})")
MATH_OPERATOR = re.compile(r"\\mathop(?![a-zA-Z])")
LIMITS = re.compile(r"\s*(?:\\(?P<placing>limits|nolimits))?\s*(?P<subscript>_)?")
BOLD_OF_STYLE = re.compile(
    r"\\(?:boldsymbol|bm)\s*\{\s*\\math(rm|cal|scr|frak|sf)\s*(?:\{(\w+)\}|(\w))\s*\}", re.ASCII
)
BOLD_STYLES = {  # As Unicode names them
    "rm": "BOLD",
    "cal": "BOLD SCRIPT",
    "scr": "BOLD SCRIPT",
    "frak": "BOLD FRAKTUR",
    "sf": "SANS-SERIF BOLD",
}
# In text, the converter would change these signs. Private characters carry them through it.
CARRIED_SIGNS = {sign: chr(0xE100 + ord(sign)) for sign in string.punctuation}


def without_verbatim(latex: str) -> str:
    r"""Write each \verb|…| as text whose signs no later step takes for LaTeX."""

    def as_text(verbatim: re.Match[str]) -> str:
        if not verbatim["edge"]:  # A line break, which the word "verb" may follow
            return verbatim[0]
        text = "".join(CARRIED_SIGNS.get(each, each) for each in verbatim["text"])
        return "\\texttt{" + text.replace(" ", "~") + "}"

    return VERBATIM.sub(as_text, latex)


def without_comments(latex: str) -> str:
    """Drop comments. After a digit, or in a formula of one line, % can only mean per cent."""
    if "\n" in latex:
        latex = re.sub(r"(?m)((?:^|[^\\\d])(?:\\\\)*)%.*", r"\1", latex)
    return re.sub(r"(?<!\\)%", r"\\%", latex)


def in_converters_dialect(latex: str, is_display: bool) -> str:
    """Rewrite a formula whose macros are already written out."""
    latex = COLOUR.sub(html_colour, latex)
    latex = RULE.sub(rf"\\text{{{RULE_MARK}\1\2,\3\4}}", latex)
    latex = with_plain_operators(with_plain_text(with_known_environments(latex)))
    latex = BOLD_OF_STYLE.sub(bold_letters, with_limits(latex, is_display))
    latex = re.sub(r"(\\(?:left|[bB]igg?l?))\s*<", r"\1\\langle ", latex)
    latex = re.sub(r"(\\(?:right|[bB]igg?r?))\s*>", r"\1\\rangle ", latex)
    latex = re.sub(r"(?<!\\)#", r"\\#", latex.replace("\\hspace*", "\\hspace"))
    latex = latex.replace("√", "\\text{√}")
    # The converter would print the extra space of \\[2pt] as text.
    return re.sub(r"\\\\\*?(?:\[\s*-?[\d.]+\s*[a-z]{2}\s*\])?", r"\\\\", latex)


def with_known_environments(latex: str) -> str:
    latex = re.sub(r"(\\begin\{align(?:ed)?at\*?\})\s*\{\d+\}", r"\1", latex)  # Its columns' count
    latex = re.sub(r"(\\begin\{(?:aligned|gathered|array)\})\[[tbc]\]", r"\1", latex)
    latex = re.sub(r"(\\(?:begin|end)\{[pbBvV]?matrix)\*\}(?:\[[lcr]\])?", r"\1}", latex)
    latex = latex.replace("@{}", "")  # Among an array's columns, it only takes out space.
    latex = latex.replace(r"\begin{smallmatrix}", r"{\scriptstyle\begin{subarray}{c}")
    latex = latex.replace(r"\end{smallmatrix}", r"\end{subarray}}")
    if "{eqnarray" in latex:  # It has an & on both sides of the relation.
        latex = re.sub(r"&\s*([=<>]|\\[a-zA-Z]+)?\s*&", r"&\1 ", latex)
        latex = latex.replace("{eqnarray", "{align")
    return re.sub(
        r"(\\(?:begin|end)\{)([a-z]+)",
        lambda edge: edge[1] + ENVIRONMENTS.get(edge[2], edge[2]),
        latex,
    )


def with_plain_text(latex: str) -> str:
    r"""Take the maths out of each \text{…}, and escape the signs in what is left."""
    command = TEXT_COMMAND.search(latex)
    if not command:
        return latex
    content, end = read_argument(latex, command.end(), command[0])
    pieces = []
    position = 0
    for maths in MATHS_IN_TEXT.finditer(content):
        if content.count("{", 0, maths.start()) != content.count("}", 0, maths.start()):
            raise LatexError(f"maths in {command[0]} cannot be inside further braces.", maths[0])
        pieces.append(f"{command[0]}{{{escaped_text(content[position : maths.start()])}}}")
        pieces.append("{" + with_plain_text(maths[1] or maths[2] or maths[3]) + "}")
        position = maths.end()
    pieces.append(f"{command[0]}{{{escaped_text(content[position:])}}}")
    text = pieces[0] if len(pieces) == 1 else "{" + "".join(pieces) + "}"
    return latex[: command.start()] + text + with_plain_text(latex[end:])


def escaped_text(text: str) -> str:
    """Escape the signs that mean something in maths, so that text shows them as they are."""
    text = re.sub(r"(?<!\\)([_&#$])", r"\\\1", text)
    text = re.sub(r'(?<!\\)[\^"]', lambda sign: CARRIED_SIGNS[sign[0]], text)
    # The converter would drop the space after an escaped sign, as it does after a word.
    return re.sub(r"(\\[_&#$%{}]) ", r"\1{} ", text)


def with_plain_operators(latex: str) -> str:
    r"""Use \mathop for an operator whose name is more than letters, such as \mathbb{E}."""
    command = OPERATOR_NAME.search(latex)
    if not command:
        return latex
    name, end = read_argument(latex, command.end(), command[0])
    if not name.strip():
        raise LatexError("\\operatorname needs a name.", command[0])
    operator = f"{command[0]}{{{name}}}"
    if re.search(r"\\[a-zA-Z&]|[_^<>&]", name):  # The converter would not escape < or & in a name.
        operator = f"\\mathop{{\\mathrm{{{name}}}}}"
        if not command[1] and not latex[end:].lstrip().startswith("\\limits"):
            operator += "\\nolimits "
    return latex[: command.start()] + operator + with_plain_operators(latex[end:])


def with_limits(latex: str, is_display: bool) -> str:
    r"""Put the subscript of a \mathop below it where LaTeX would, which the converter does not."""
    command = MATH_OPERATOR.search(latex)
    if not command:
        return latex
    name, end = read_argument(latex, command.end(), command[0])
    limits = LIMITS.match(latex, end)
    assert limits  # Every part of the pattern is optional.
    is_below = limits["placing"] == "limits" or (is_display and not limits["placing"])
    if limits["subscript"] and is_below:
        subscript, end = read_argument(latex, limits.end(), command[0])
        name = f"\\underset{{{subscript}}}{{{name}}}"
    elif limits["placing"]:
        end = limits.end("placing")
    return f"{latex[: command.start()]}\\mathop{{{name}}}{with_limits(latex[end:], is_display)}"


def bold_letters(bold: re.Match[str]) -> str:
    r"""Write \bm{\mathcal{X}} and its like in Unicode, since the converter keeps only one style."""
    letters = ""
    for letter in bold[2] or bold[3]:
        name = re.sub("LATIN |LETTER ", "", unicodedata.name(letter))
        try:
            letters += unicodedata.lookup(f"MATHEMATICAL {BOLD_STYLES[bold[1]]} {name}")
        except KeyError:
            raise LatexError(
                f"there is no bold \\math{bold[1]} form of {letter}.", bold[0]
            ) from None
    return f"{{{letters}}}"


def html_colour(colour: re.Match[str]) -> str:
    r"""Write a colour of CSS, such as \color{#f00} or \color{crimson}, as LaTeX's xcolor would.

    Where both have a name, CSS's colour is taken: xcolor's green is too pale to read on white.
    """
    to_hex = webcolors.normalize_hex if colour[1].startswith("#") else webcolors.name_to_hex
    try:
        digits = to_hex(colour[1]).removeprefix("#")
    except ValueError:  # The converter knows xcolor's other names, and refuses the rest.
        return colour[0]
    return f"\\color[HTML]{{{digits.upper()}}}"
