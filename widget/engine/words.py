"""Interface strings, and the error that is told through them."""

from collections.abc import Mapping, Sequence
from functools import cache
from os.path import commonprefix
from typing import Any, NamedTuple

LEAD_IN = 4  # Characters shown before the point where two long names differ
SHORTEST_TAIL = 12  # Characters shown from there on


class Note(NamedTuple):
    """Something to tell the reader, not yet put into a language."""

    key: str
    values: Mapping[str, object]


def note(key: str, /, **values: object) -> Note:
    return Note(key, values)


class Term(NamedTuple):
    """A setting or one of its values, which a program and a page call by different words."""

    written: str  # In a flag, a keyword or a link
    keys: tuple[str, ...]  # Of the strings that the page's control has for it


def named(setting: str) -> Term:
    """A setting, for a message to name."""
    return Term(setting, (f"control.{setting}",))


def option_named(setting: str, value: str) -> Term:
    """One of a setting's choices, for a message to name."""
    return Term(value, (f"option.{setting}.{value}",))


def assignment(setting: str, value: str) -> Term:
    """A setting together with one of its choices, for a message to name."""
    return Term(f"{setting}={value}", named(setting).keys + option_named(setting, value).keys)


class Words:
    """One language's strings, by dotted key. What comes out is plain text, never markup."""

    def __init__(self, strings: Mapping[str, str], names_controls: bool = False) -> None:
        self.strings = strings
        self._names_controls = names_controls

    def on_page(self) -> "Words":
        """The same strings, naming each setting as its control does, if it has one."""
        return Words(self.strings, names_controls=True)

    def __call__(self, key: str, /, **values: object) -> str:
        """The string of that key, with its placeholders filled. A value may be a Note or a Term."""
        return self.strings[key].format_map({name: self._spell(v) for name, v in values.items()})

    def _spell(self, value: object) -> object:
        if isinstance(value, Note):
            return self.render(value)
        if not isinstance(value, Term):
            return value
        if self._names_controls and all(map(self._label, value.keys)):
            return " → ".join(f"“{self._label(key)}”" for key in value.keys)
        return value.written

    def _label(self, key: str) -> str:
        """A control's words. `[named]` has them where `control.NAME` is another control's."""
        return self.strings.get(key.replace("control.", "named."), self.strings.get(key, ""))

    def render(self, *notes: Note) -> str:
        """The notes as sentences, one after another."""
        return " ".join(self(key, **values) for key, values in notes)


class InputError(ValueError):
    """Input that cannot be used. `setting` names the setting at fault, if its default would do."""

    def __init__(self, key: str, /, *, setting: str | None = None, **values: object) -> None:
        self.note, self.setting = Note(key, values), setting
        self.slots: dict[str, str] = {}  # Controls that a page can offer, to put it right

    def __str__(self) -> str:
        return english().render(self.note)


def shorten(text: str, length: int = 40) -> str:
    """Someone's text, cut down to fit in one line of a message."""
    text = "".join(c if c.isprintable() else " " for c in text[: length + 1])
    return text if len(text) <= length else text[: length - 1] + "…"


def shorten_all(names: Sequence[str], length: int = 40) -> list[str]:
    """Shorten several names so that they can still be told apart."""
    groups: dict[str, list[str]] = {}
    for name in dict.fromkeys(names):
        groups.setdefault(shorten(name, length), []).append(name)
    short = {}
    for text, alike in groups.items():
        if len(alike) == 1:
            short[alike[0]] = text
        else:
            short |= dict(zip(alike, shorten_in_the_middle(alike, text, length), strict=True))
    return [short[name] for name in names]


def shorten_in_the_middle(names: list[str], start: str, length: int) -> list[str]:
    """Shorten names that begin alike to a little of that `start`, and the part that differs."""
    head = length // 3
    shared = len(commonprefix(names))  # noqa: RUF071
    cut = max(shared - LEAD_IN, head + 1)
    tails = shorten_all([name[cut:] for name in names], max(length - head, SHORTEST_TAIL))
    return [f"{start[:head]}…{tail}" for tail in tails]


def listing(items: list[Any], most: int = 12) -> str:
    """The first items with commas between them, and an ellipsis if there are more."""
    text = ", ".join(shorten_all([str(item) for item in items[:most]]))
    return f"{text}, …" if len(items) > most else text


def percent(share: float) -> str:
    """A share as a percentage with one decimal, or as many as it takes not to round up to 100%."""
    for decimals in (1, 2, 4):
        text = f"{share:.{decimals}%}"
        if float(text[:-1]) < 100:
            return text
    return f"{share:.1%}"


def flatten(sections: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested TOML tables as one dictionary with dotted keys."""
    flat: dict[str, Any] = {}
    for key, value in sections.items():
        if isinstance(value, dict):
            flat |= flatten(value, f"{prefix}{key}.")
        else:
            flat[prefix + key] = value
    return flat


@cache
def shipped(language: str) -> Words:
    """The strings of a language that comes with the package."""
    # Imported here because the browser is handed its strings and has neither module.
    import tomllib

    from ..assets import TEMPLATES

    text = (TEMPLATES / "strings" / f"{language}.toml").read_text("utf-8")
    return Words(flatten(tomllib.loads(text)))


def english() -> Words:
    return shipped("en")


def not_a_choice(setting: str, value: str, allowed: str) -> InputError:
    """The error for a value that a setting cannot take. `allowed` lists those that it can."""
    return InputError(
        "problem.choice",
        setting=setting,
        name=named(setting),
        value=shorten(value),
        allowed=allowed,
    )
