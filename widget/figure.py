"""What every live figure has in common: settings go in, and markup for named slots comes out."""

from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from .course import Course
from .rules import Themed

Message: TypeAlias = dict[str, Any]


@dataclass
class Drawing:
    slots: dict[str, str] = field(default_factory=dict)  # A slot left out is emptied.
    kind: str = ""  # Which of the figure's layouts to show
    outcome: str = ""  # The verdict in one word
    controls: dict[str, dict[str, object]] = field(default_factory=dict)  # value, max, step
    fixes: dict[str, str | None] = field(default_factory=dict)  # The settings really used
    problems: list[str] = field(default_factory=list)
    train_ms: float | None = None
    quick: bool = False  # Cheap enough to work out its neighbours unasked
    keep: bool = True  # The settings alone decide it, so it may be cached.
    download: dict[str, str] | None = None


class Upload(NamedTuple):
    name: str
    data: bytes
    width: int = 0  # For a picture, whose data is then RGBA pixels


@dataclass
class Session:
    """What one widget on a page keeps between its requests."""

    course: Course
    upload: Upload | None = None
    stopped: bool = False  # The reader pressed Stop.
    kept: dict[str, Any] = field(default_factory=dict)

    def until_stopped(self, work: Iterator[float]) -> Iterator[Message]:
        for done in work:
            yield {"progress": done}
            if self.stopped:
                break


Work: TypeAlias = Generator[Message, None, Drawing]


class Figure(NamedTuple):
    settings: type[Themed]
    draw: Callable[[Any, Session], Drawing | Work]  # Long work yields, so that it can give way.
