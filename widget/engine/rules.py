"""How a setting is declared, read from text and written back.

A lesson declares its settings once, as a dataclass of `setting(...)` fields. Flags, links,
attributes, configuration keys and the page's controls all come from that declaration.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Literal, NamedTuple, TypeVar

from .lists import name_list
from .words import InputError, shorten


class Number(NamedTuple):
    low: float
    high: float
    step: float = 1  # A slider's step. With a step of 1, the number must be whole.

    def read(self, name: str, text: str) -> float:
        try:
            value = float(text) + 0.0  # Adding 0 turns -0 into 0.
        except ValueError:
            value = float("nan")
        whole = self.step == 1
        if not self.low <= value <= self.high or (whole and value % 1):
            key = "problem.whole" if whole else "problem.number"
            low, high = write(self.low), write(self.high)
            raise InputError(key, setting=name, name=name, value=shorten(text), low=low, high=high)
        return int(value) if whole else value

    def stops(self) -> list[float]:
        count = round((self.high - self.low) / self.step) + 1
        return [round(self.low + i * self.step, 10) for i in range(count)]


class Choice(NamedTuple):
    options: tuple[str, ...]
    many: bool = False
    aliases: Mapping[str, str] = {}

    def read(self, name: str, text: str) -> str | tuple[str, ...]:
        text = self.aliases.get(text.lower(), text.lower())
        picked = text.replace(",", " ").split() if self.many else [text]
        for value in picked:
            if value not in self.options:
                allowed = ", ".join(self.options)
                raise InputError(
                    "problem.choice", setting=name, name=name, value=shorten(value), allowed=allowed
                )
        return tuple(o for o in self.options if o in picked) if self.many else picked[0]


class Text(NamedTuple):
    tidy: Callable[[str], str] = str

    def read(self, name: str, text: str) -> str:
        return self.tidy(text)


# fit: changes the numbers. view: changes what is drawn. page: changes only the page's look.
# passing: like view, but too fleeting for a link or a flag, such as a selection.
# pose: an angle of view, which the browser applies to a finished drawing.
Role = Literal["fit", "view", "page", "passing", "pose"]


class Declared(NamedTuple):
    default: Any  # None means that the value follows from the data.
    rule: Number | Choice | Text
    role: Role
    clears: tuple[str, ...]  # Settings that lose their meaning when a reader changes this one.
    private: bool  # With the reader's own table, it stays out of links.


def setting(
    default: Any,
    rule: Number | Choice | Text,
    role: Role = "fit",
    clears: tuple[str, ...] = (),
    private: bool = False,
) -> Any:
    return field(default=default, metadata={"as": Declared(default, rule, role, clears, private)})


@dataclass(frozen=True)
class Themed:
    """What every figure's settings share."""

    METHODS: ClassVar[tuple[str, ...]] = ()  # The words of `hide` and `show` that Python must see
    WITHIN: ClassVar[Mapping[str, list[str]]] = {}  # Each of their words, and those it goes with

    theme: str = setting("auto", Choice(("auto", "light", "dark")), "page")


@dataclass(frozen=True)
class InLesson(Themed):
    figure: str = setting("", Text(str.lower), "page")  # Show this figure alone, for embedding.


S = TypeVar("S", bound=Themed)


def declared(kind: type[Themed]) -> dict[str, Declared]:
    return {f.name: f.metadata["as"] for f in fields(kind)}


def write(value: object) -> str:
    """A value's one spelling, which is also how a browser spells a slider's value."""
    if isinstance(value, tuple | list | range):
        return name_list(map(write, value))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value).removesuffix(".0" * isinstance(value, float))


def texts(settings: Themed) -> dict[str, str]:
    return {name: write(getattr(settings, name)) for name in declared(type(settings))}


def read_settings(kind: type[S], given: Mapping[str, object]) -> S:
    """Check every value. An empty one stands for the default."""
    rules, values = declared(kind), {}
    for name, value in given.items():
        if name not in rules:
            allowed = ", ".join(n for n, d in rules.items() if d.role != "passing")
            raise InputError("problem.unknown", setting=name, name=shorten(name), allowed=allowed)
        if text := write(value).strip():
            values[name] = rules[name].rule.read(name, text)
    return kind(**values)  # type: ignore[arg-type]


def given_state(kind: type[Themed], settings: Mapping[str, object]) -> dict[str, str]:
    """The settings checked and spelt. Defaults stay, since a course may open on other values."""
    spelt = texts(read_settings(kind, settings))
    return {name: spelt[name] for name in settings}
