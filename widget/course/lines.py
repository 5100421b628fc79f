"""Finding the line of a lesson on which a mistake was written.

A mistake shows only once the lesson's expressions are filled in, which moves its lines. So the
source is parsed again, and a mention of the same words in prose or code is not taken for it.
"""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from markdown_it.token import Token

from ..errors import BuildError
from .blocks import code_kind
from .errors import LatexError, TextError, error_at_line
from .files import read_text
from .formulas import formulas_in
from .markdown import SECRET_BLOCKS, TokenError, address_of, parser
from .masking import NUMBER_IN_MATHS, line_at, mask, mask_code_blocks, unmask

# An address with an expression in it, as in "]({{ name }}.png)"
COMPUTED_ADDRESS = re.compile(r"\]\(<?([^()\n]*\{\{.*?\}\}[^\s()>]*)")


def locate(error: TextError, file: Path, text: str) -> BuildError:
    """Return the error with its file and line. `text` is the lesson as it was written."""
    line = None
    if isinstance(error, TokenError):
        line = line_of_token(mask(text, file), error.token)
    elif isinstance(error, LatexError):
        line = line_in_formula(mask_code_blocks(mask(text, file)), error)
    if line is None:
        line = line_at(text, max(0, text.find(error.near)))
    return error_at_line(file, line, str(error))


def line_of_exercise(file: Path, name: str) -> int:
    """Return the line on which an exercise begins, or else 1."""
    for number, line in enumerate(read_text(file).split("\n"), 1):
        if "exercise(" in line and name in line:
            return number
    return 1


def line_in_formula(source: str, error: LatexError) -> int | None:
    """Return the line of a mistake in a formula, in a lesson's masked source."""

    def squeezed(latex: str) -> str:
        return re.sub(r"[\s>]", "", latex)  # Lists and quotations add these to each line.

    for formula in formulas_in(unmask(source)):
        pieces = NUMBER_IN_MATHS.split(formula.latex)[::2]
        pattern = ".*".join(re.escape(squeezed(piece)) for piece in pieces)
        if re.fullmatch(pattern, squeezed(error.formula)):
            written = unmask(source[formula.start : formula.end])
            return line_at(source, formula.start + max(0, written.find(error.near)))
    return None


def line_of_token(source: str, token: Token) -> int | None:
    """Return the line of an image, a link or a fenced block in a lesson's masked source."""
    if token.type == "fence":
        return line_of_fence(source, token)
    address = address_of(token)
    return (
        line_of_inline_address(source, token.type, address)
        or line_of_reference(source, address)
        or line_of_computed_address(source, address)
    )


def line_of_inline_address(source: str, token_type: str, address: str) -> int | None:
    """Return the line of an address that is written as in "[text](address)"."""

    def has_address(inline: Sequence[Token]) -> bool:
        children = (child for token in inline for child in token.children or ())
        return any(child.type == token_type and address_of(child) == address for child in children)

    markdown = parser()
    for block in markdown.parse(source):
        if not block.map or not has_address([block]):
            continue
        # Only blocks know their lines, so parse ever more of this one until the address shows.
        lines = block.content.split("\n")
        for count in range(1, len(lines) + 1):
            if has_address(markdown.parseInline("\n".join(lines[:count]))):
                return block.map[0] + count
    return None


def line_of_reference(source: str, address: str) -> int | None:
    """Return the line of an address that is written as in "[name]: address"."""
    definitions: dict[str, Any] = {}
    parser().parse(source, definitions)
    for reference in definitions.get("references", {}).values():
        if reference["href"] == address:
            return int(reference["map"][0]) + 1
    return None


def line_of_computed_address(source: str, address: str) -> int | None:
    """Return the line of the first address whose expressions could have given this one."""
    for link in COMPUTED_ADDRESS.finditer(source):
        pattern = re.sub(r"\{\{.*?\}\}", "*", link[1])
        if fnmatchcase(unquote(address), pattern):
            return line_at(source, link.start())
    return None


def line_of_fence(source: str, fence: Token) -> int | None:
    """Return the line of the first block like this one that is not an exercise's secret."""
    lines = source.split("\n")
    for token in parser().parse(source):
        if token.type != "fence" or not token.map:
            continue
        if unmask(token.info) != fence.info or unmask(token.content) != fence.content:
            continue
        start = token.map[0]
        is_secret = token.level == 0 and code_kind(token) in SECRET_BLOCKS
        if not (is_secret and ends_inside_exercise("\n".join(lines[:start]))):
            return start + 1
    return None


def ends_inside_exercise(text: str) -> bool:
    statements = re.findall(r"\{%[-+]?\s*(call\s+\w+|endcall)", text)
    return bool(statements) and statements[-1].endswith("exercise")
