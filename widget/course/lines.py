"""Finds the line of a lesson on which an address or a block of code was written.

A mistake shows only once the lesson's expressions are filled in, which moves its lines. So the
source is parsed again, and a mention of the same words in prose or code is not taken for it.
"""

import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Any
from urllib.parse import unquote

from markdown_it.token import Token

from .markdown import address_of, parser


def line_of_address(source: str, kind: str, address: str) -> int | None:
    """Return the line, from 1, that gives an image or a link this address."""

    def holds_it(inline: Sequence[Token]) -> bool:
        children = (child for token in inline for child in token.children or ())
        return any(child.type == kind and address_of(child) == address for child in children)

    markdown = parser()
    found: dict[str, Any] = {}
    for block in markdown.parse(source, found):
        if block.map and holds_it([block]):
            lines = block.content.split("\n")
            for count in range(1, len(lines) + 1):
                if holds_it(markdown.parseInline("\n".join(lines[:count]))):
                    return block.map[0] + count
    for definition in found.get("references", {}).values():  # As in "[name]: address"
        if definition["href"] == address:
            return int(definition["map"][0]) + 1
    for link in re.finditer(r"\]\(<?([^()\n]*\{\{.*?\}\}[^\s()>]*)", source):  # "]({{ name }}.png)"
        if fnmatchcase(unquote(address), re.sub(r"\{\{.*?\}\}", "*", link[1])):
            return line_at(source, link.start())
    return None


def lines_of_fences(source: str) -> list[tuple[int, Token]]:
    """Return each fenced block with its line, except the solutions that exercises take."""
    lines, fences = source.split("\n"), []
    for token in parser().parse(source):
        if token.type != "fence" or not token.map:
            continue
        above = "\n".join(lines[: token.map[0]])
        statements = re.findall(r"\{%[-+]?\s*(call\s+\w+|endcall)", above)
        in_exercise = bool(statements) and statements[-1].endswith("exercise")
        if in_exercise and token.level == 0 and token.info.split()[-1:] == ["solution"]:
            continue
        fences.append((token.map[0] + 1, token))
    return fences


def line_at(text: str, index: int) -> int:
    return text.count("\n", 0, index) + 1
