"""IDs that a lesson gives its headings, as in `## The kernel trick {#kernel}`."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore

from .errors import TextError

ENDING = re.compile(r"\s*(?<!\\)\{#([^{}]*)\}\s*$")
# It has no "=", since an address with one after its "#" holds settings.
VALID_ID = re.compile(r"\w[\w.:-]*")
ID_RULE = "Use letters, digits and - _ . : with no spaces"


def heading_ids_plugin(markdown: MarkdownIt) -> None:
    """Add the rule to a parser. It overrules an ID that an earlier rule made from the text."""
    markdown.core.ruler.push("heading_ids", take_ids)


def take_ids(state: StateCore) -> None:
    """Move each `{#id}` from the end of a heading's text to the heading's attributes."""
    for heading, text in zip(state.tokens, state.tokens[1:], strict=False):
        if heading.type != "heading_open" or not text.children:
            continue
        ending = ENDING.search(text.content)
        if ending:
            heading.attrSet("id", ending[1])
            last = text.children[-1]
            last.content = without_id(last.content)


def without_id(title: str) -> str:
    return ENDING.sub("", title)


def check_ids(markdown: str, html: str) -> None:
    """Refuse a heading's ID that no link could reach: a malformed one, or one used twice."""
    for line in markdown.split("\n"):
        ending = ENDING.search(line)
        if ending is None or not line.startswith("##"):
            continue
        name = ending[1]
        if f' id="{name}"' not in html:  # The line is in a block of code or a comment.
            continue
        if not VALID_ID.fullmatch(name):
            raise TextError(f"“{name}” cannot be an ID. {ID_RULE}.", near=line)
        if html.count(f' id="{name}"') > 1:
            raise TextError(f"two things on this page have the ID “{name}”.", near=line)
