"""Interface strings, and the error that is told through them."""

from collections.abc import Mapping, Sequence
from functools import cache
from os.path import commonprefix
from typing import Any, NamedTuple


class Note(NamedTuple):
    """Something to tell the reader, not yet put into a language."""

    key: str
    values: Mapping[str, object]


def note(key: str, /, **values: object) -> Note:
    return Note(key, values)


class Words:
    """One language's strings, by dotted key. What comes out is plain text, never markup."""

    def __init__(self, strings: Mapping[str, str]) -> None:
        self.strings = strings

    def __call__(self, key: str, /, **values: object) -> str:
        told = {name: self.tell(v) if type(v) is Note else v for name, v in values.items()}
        return self.strings[key].format_map(told)

    def tell(self, *notes: Note) -> str:
        return " ".join(self(key, **values) for key, values in notes)


class InputError(ValueError):
    """Input that cannot be used. `setting` names the setting at fault, if its default would do."""

    def __init__(self, key: str, /, *, setting: str | None = None, **values: object) -> None:
        self.note, self.setting = Note(key, values), setting
        self.slots: dict[str, str] = {}  # Controls that a page can offer, to put it right

    def __str__(self) -> str:
        return english().tell(self.note)


def shorten(text: str, length: int = 40) -> str:
    """Someone's text, cut down to fit in one line of a message."""
    text = "".join(c if c.isprintable() else " " for c in text[: length + 1])
    return text if len(text) <= length else text[: length - 1] + "…"


def shorten_all(names: Sequence[str], length: int = 40) -> list[str]:
    """Cut down, each where it can still be told from the others."""
    groups: dict[str, list[str]] = {}
    for name in dict.fromkeys(names):
        groups.setdefault(shorten(name, length), []).append(name)
    short = {}
    for text, alike in groups.items():
        if len(alike) == 1:
            short[alike[0]] = text
            continue
        head, shared = length // 3, len(commonprefix(alike))  # noqa: RUF071
        tails = shorten_all(
            [name[max(shared - 4, head + 1) :] for name in alike], max(length - head, 12)
        )
        short |= {n: f"{text[:head]}…{tail}" for n, tail in zip(alike, tails, strict=True)}
    return [short[name] for name in names]


def listing(items: list[Any], most: int = 12) -> str:
    return ", ".join(shorten_all(list(map(str, items[:most])))) + ", …" * (len(items) > most)


def percent(share: float) -> str:
    """One decimal, or as many as it takes not to round up to 100%."""
    digits = 1 if share < 0.9995 or share > 0.9999995 else 2 if share < 0.99995 else 4
    return f"{share:.{digits}%}"


def flatten(sections: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested TOML tables as one dictionary with dotted keys."""
    flat: dict[str, Any] = {}
    for key, value in sections.items():
        flat |= (
            flatten(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
        )
    return flat


@cache
def shipped(language: str) -> Words:
    # Imported here because the browser is handed its strings and has neither module.
    import tomllib

    from ..assets import TEMPLATES

    text = (TEMPLATES / "strings" / f"{language}.toml").read_text("utf-8")
    return Words(flatten(tomllib.loads(text)))


def english() -> Words:
    return shipped("en")
