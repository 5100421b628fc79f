"""A course's interface strings: a shipped language, with the instructor's file laid over it.

Strings and their placeholders come and go between releases, and a stored file must still open.
So an entry that does not fit this release is named in a warning and ignored. Only one that no
release could use is an error.
"""

import re
import sys
from difflib import get_close_matches
from pathlib import Path
from string import Formatter

from ..assets import TEMPLATES
from ..engine.settings import Choice
from ..engine.words import Words, english, flatten, shipped, shorten
from .errors import ConfigError
from .files import read_toml

# Keys of one section share their start, so difflib's usual 0.6 would suggest unrelated ones.
CLOSE_KEY = 0.85


def shipped_languages() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in (TEMPLATES / "strings").glob("*.toml")))


def words_of_language(language: str) -> Words:
    """Return a shipped language's strings. The tags zh-CN and zh-Hans mean zh."""
    language = re.sub("(?i)-(cn|hans)$", "", language)
    return shipped(str(Choice(shipped_languages()).read("language", language)))


def with_strings_file(words: Words, path: Path) -> Words:
    """Return the strings with a file's in their place, and warn of each entry that is ignored."""
    strings = dict(words.strings)
    for key, text in flatten(read_toml(path)).items():
        reason = reason_to_ignore(key, text)
        if reason is None:
            strings[key] = text
        else:
            print(f"Warning: {path}: “{shorten(key)}” is ignored. {reason}", file=sys.stderr)
    return Words(strings)


def reason_to_ignore(key: str, text: object) -> str | None:
    """Say why an entry does not fit this release, or return None if it does."""
    known = english().strings
    if key not in known:
        nearest = get_close_matches(key, known, n=1, cutoff=CLOSE_KEY)
        if nearest:
            return f"There is no such string. Did you mean “{nearest[0]}”?"
        return "There is no such string; `dimred-widget strings` lists them."

    allowed = re.findall(r"\{\w+\}", known[key])
    allowed_text = " ".join(allowed) or "none"
    used = placeholders_in(text)
    if used is None:
        raise ConfigError(f"{key} must be text whose placeholders are among: {allowed_text}.")
    for placeholder in used:
        if placeholder not in allowed:
            return f"It uses {shorten(placeholder)}, and its placeholders are: {allowed_text}."
    return None


def placeholders_in(text: object) -> list[str] | None:
    """Return a string's placeholders, or None unless it is text with only plain ones like {k}."""
    if not isinstance(text, str):
        return None
    try:
        pieces = list(Formatter().parse(text))
    except ValueError:  # A brace has no partner.
        return None
    placeholders = []
    for _literal, name, format_spec, conversion in pieces:
        if name is None:
            continue
        if format_spec or conversion or not re.fullmatch(r"\w+", name):
            return None
        placeholders.append(f"{{{name}}}")
    return placeholders
