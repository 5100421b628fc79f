"""What passes between a page and Python, as JSON. static/js/types.d.ts has the same shapes."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

State: TypeAlias = dict[str, str]  # Settings by name. One that is absent has its default.
Slots: TypeAlias = dict[str, str]  # Markup, by the name of the element that holds it


class Control(TypedDict, total=False):
    """What a control shows, where that follows from the data."""

    value: str | float
    max: float
    stride: int


class Drawn(TypedDict):
    slots: Slots  # A slot left out is emptied.
    kind: str  # Which of the figure's layouts to show
    outcome: str  # The verdict in one word
    controls: dict[str, Control]
    fixes: dict[str, str | None]  # The settings really used, where they differ
    problems: list[str]
    train_ms: float | None
    quick: bool  # Cheap enough to work out its neighbours unasked
    keep: bool  # The settings alone decide it, so it may be cached.


class Download(TypedDict):
    name: str
    text: str


class Need(TypedDict):
    """The work waits until the host has fetched this file."""

    type: Literal["need"]
    file: str


class Preview(TypedDict):
    """What is known before the result. If `whole`, it stands in for the result meanwhile."""

    type: Literal["preview"]
    slots: Slots
    kind: str
    whole: bool
    live: bool  # One of a series that shows work as it goes, between reports of its progress


class Progress(TypedDict):
    type: Literal["progress"]
    done: float
    text: str


class Finished(TypedDict):
    type: Literal["result"]
    drawing: Drawn


class Answer(TypedDict):
    """The reply to an action."""

    type: Literal["answer"]
    slots: NotRequired[Slots]
    download: NotRequired[Download]


class Refusal(TypedDict):
    type: Literal["refusal"]
    text: str
    slots: Slots  # Controls that may put it right


class Failure(TypedDict):
    type: Literal["failure"]
    reason: str  # A key under `status` in the strings
    detail: NotRequired[str]
    file: NotRequired[str]


News: TypeAlias = Need | Preview | Progress
Reply: TypeAlias = News | Finished | Answer | Refusal | Failure


class Attached(TypedDict):
    name: str
    width: int


class Ask(TypedDict):
    """A request for a drawing, or with `action`, for something that is done once."""

    type: Literal["ask"]
    id: int
    channel: str  # One for each widget. "idle" runs only when no other has work.
    figure: str
    state: State
    earlier: NotRequired[list[State]]  # Where to look, in turn, for a good value to keep
    upload: NotRequired[Attached]  # Its bytes come with the first message that names it.
    action: NotRequired[str]
    values: NotRequired[State]


class Order(TypedDict):
    type: Literal["cancel", "stop", "resume"]
    id: int


class Close(TypedDict):
    type: Literal["close"]
    channel: str


Request: TypeAlias = Ask | Order | Close
