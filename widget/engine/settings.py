"""How a setting is declared, read from text and written back.

A figure declares its settings once, as a dataclass of `setting(...)` fields. Flags, links,
attributes, configuration keys and the page's controls all come from that declaration.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, Literal, NamedTuple, TypeVar

from .lists import name_list
from .words import InputError, named, not_a_choice, shorten


class Number(NamedTuple):
    """The rule for a number from `low` to `high`."""

    low: float
    high: float
    step: float = 1  # A slider's step. With a step of 1, the number must be whole.

    def read(self, name: str, text: str) -> float:
        try:
            value = float(text) + 0.0  # Adding 0 turns -0 into 0.
        except ValueError:
            value = float("nan")
        whole = self.step == 1
        if not self.low <= value <= self.high or (whole and not value.is_integer()):
            key = "problem.whole" if whole else "problem.number"
            low, high = to_text(self.low), to_text(self.high)
            raise InputError(
                key, setting=name, name=named(name), value=shorten(text), low=low, high=high
            )
        return int(value) if whole else value

    def stops(self) -> list[float]:
        """Every value at which a slider can stand."""
        count = round((self.high - self.low) / self.step) + 1
        return [round(self.low + i * self.step, 10) for i in range(count)]


class Choice(NamedTuple):
    """The rule for one of some words, or with `many`, for any number of them."""

    options: tuple[str, ...]
    many: bool = False
    aliases: Mapping[str, str] = {}

    def read(self, name: str, text: str) -> str | tuple[str, ...]:
        text = self.aliases.get(text.lower(), text.lower())
        picked = text.replace(",", " ").split() if self.many else [text]
        for value in picked:
            if value not in self.options:
                allowed = ", ".join(self.options)
                raise not_a_choice(name, value, allowed)
        if self.many:
            return tuple(option for option in self.options if option in picked)
        return picked[0]


class Text(NamedTuple):
    """The rule for free text. `tidy` gives its standard spelling, or raises InputError."""

    tidy: Callable[[str], str] = str

    def read(self, name: str, text: str) -> str:
        return self.tidy(text)


class FigureName:
    """The rule for the name of a figure. `respond` checks that the course has one so called."""

    def read(self, name: str, text: str) -> str:
        return text.lower()


Rule = Number | Choice | Text | FigureName

# What a change to a setting affects:
#   fit: the numbers.
#   view: what Python draws from them.
#   passing: the same, but it is too fleeting for a link or a flag, as a selection is.
#   page: only the page's look, which needs no Python.
#   pose: the angle of view, which the browser applies to a finished drawing.
Role = Literal["fit", "view", "passing", "page", "pose"]


class Declaration(NamedTuple):
    """Everything that is known about one setting."""

    default: Any  # None means that the value follows from the data.
    rule: Rule
    role: Role = "fit"
    clears: tuple[str, ...] = ()  # Settings that lose their meaning when a reader changes this one
    cleared_by: Role | None = None  # It loses its meaning when any setting of this role changes.
    private: bool = False  # With the reader's own table, it stays out of links.
    redraws: tuple[str, ...] = ()  # Those values of a "page" setting that Python must see
    within: Mapping[str, list[str]] | None = None  # If it lists parts: what holds each of them


def setting(default: Any, rule: Rule, role: Role = "fit", **more: Any) -> Any:
    """Declare a field of a settings class. `more` takes the other fields of `Declaration`."""
    declaration = Declaration(default, rule, role, **more)
    return field(default=default, metadata={"declaration": declaration})


class OutdatedError(Exception):
    """Some settings are now spelt differently. `respond` makes the changes, and starts again."""

    def __init__(self, changes: Mapping[str, str]) -> None:
        self.changes = changes


@dataclass(frozen=True)
class BaseSettings:
    """The base of every figure's settings."""

    @classmethod
    def hidden_parts(cls, state: Mapping[str, str]) -> list[str]:
        """The parts of the figure's template that these settings take off the page."""
        return []


S = TypeVar("S", bound=BaseSettings)


def declared(kind: type[BaseSettings]) -> dict[str, Declaration]:
    """The declarations of a settings class, by the settings' names."""
    return {each.name: each.metadata["declaration"] for each in fields(kind)}


def to_text(value: object) -> str:
    """A value's one spelling, which is also how a browser spells a slider's value."""
    if value is None:
        return ""
    if isinstance(value, tuple | list | range):
        return name_list(map(to_text, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return str(value)


def as_texts(settings: BaseSettings) -> dict[str, str]:
    """Every setting's value as text, by name."""
    return {name: to_text(getattr(settings, name)) for name in declared(type(settings))}


def read_settings(kind: type[S], given: Mapping[str, object]) -> S:
    """Check the given values, and make settings of them. An empty one stands for the default."""
    declarations, values = declared(kind), {}
    for name, value in given.items():
        if name not in declarations:
            allowed = ", ".join(n for n, each in declarations.items() if each.role != "passing")
            raise InputError("problem.unknown", setting=name, name=shorten(name), allowed=allowed)
        if text := to_text(value).strip():
            values[name] = declarations[name].rule.read(name, text)
    return kind(**values)


def given_state(kind: type[BaseSettings], settings: Mapping[str, object]) -> dict[str, str]:
    """Check the given values, and give them back as text in their standard spelling.

    One that equals its default stays, since a course may open on another value.
    """
    texts = as_texts(read_settings(kind, settings))
    return {name: texts[name] for name in settings}
