"""What every live figure has in common: settings go in, and markup for named slots comes out."""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from .course import Course
from .messages import Answer, Control, News, Slots, State
from .settings import S

T = TypeVar("T")
Work: TypeAlias = Generator[News, None, T]  # Long work yields, so that it can give way.


@dataclass
class Drawing:
    """What a figure draws for some settings. `Drawn` in messages.py explains each field."""

    slots: Slots = field(default_factory=dict)
    kind: str = ""
    outcome: str = ""
    controls: dict[str, Control] = field(default_factory=dict)
    fixes: dict[str, str | None] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)
    train_ms: float | None = None
    quick: bool = False
    keep: bool = True


class Upload(NamedTuple):
    """A file of the reader's own."""

    name: str
    data: bytes
    width: int = 0  # For a picture, whose data is then RGBA pixels


@dataclass
class Context:
    """What a figure has to work with during one request. Only `kept` outlives the request."""

    course: Course
    upload: Upload | None = None
    kept: dict[str, Any] = field(default_factory=dict)
    stopped: bool = False  # The reader pressed Stop.
    watched: bool = False  # A reader waits for the reply, so live previews are worth drawing.

    def until_stopped(self, work: Iterator[float], doing: str = "status.working") -> Work[None]:
        """Do work that yields its share done, and report that, until it ends or is stopped."""
        for done in work:
            yield {"type": "progress", "done": done, "text": self.course.words(doing)}
            if self.stopped:
                break


def finish(work: Generator[Any, None, T]) -> T:
    """Run sliced work to its end in one go, and give its result."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: T = end.value
        return result


class Action(NamedTuple, Generic[S]):
    """Something done once, such as a download. It changes no setting."""

    do: Callable[[S, State, Context], Answer | Work[Answer]]
    samples: Sequence[State] = ({},)  # Values that reach all of its imports


@dataclass(frozen=True)
class Figure(Generic[S]):
    """A live figure: its settings, and the function that draws it from them."""

    name: str
    settings: type[S]
    draw: Callable[[S, Context], Drawing | Work[Drawing]]
    title: str = ""  # A key in the strings, if not NAME.title
    actions: Mapping[str, Action[S]] = field(default_factory=dict)
    moves: tuple[str, ...] = ()  # Controls whose every value is worked out at build time
    samples: Sequence[State] = ({},)  # Settings that reach all of its imports
    numbers: Callable[[S, Course], dict[str, Any]] | None = None  # For a lesson to quote
    files: tuple[str, ...] = ()  # What it may `need`, as patterns, for a single file to carry
    given: Mapping[str, object] = field(default_factory=dict)  # To its template, figures/NAME.html


class Lesson(NamedTuple):
    """A page of the course, and the figures whose code belongs to it."""

    name: str  # Its text is lessons/NAME.md among the templates.
    page: str
    title: str
    figures: Sequence[Figure[Any]]
    templates: Path | None = None  # Its own folder of templates, if it is not shipped
    text: Path | None = None  # An instructor's Markdown, in place of that
    in_core: bool = False  # Its code comes with Python itself, and is no download of its own.
