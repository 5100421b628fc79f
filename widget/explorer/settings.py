"""The main widget's settings: a comparison's, and those that say what to show of it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from ..comparison.edits import FIRST_ADDED
from ..comparison.settings import YES_NO
from ..comparison.settings import Settings as ComparisonSettings
from ..draw.space import TILT, TURN
from ..draw.theme import ThemedSettings
from ..engine.schema import listed
from ..engine.settings import Choice, Number, Text, setting
from ..engine.words import InputError, named, shorten
from ..tables.options import LAST_ROW
from .parts import DRAWN_CONTROLS, METHODS, PANELS, PARTS, is_hidden, panels_for_controls

PART_NAMES = Choice(tuple(PARTS), many=True)


def tidy_axes(text: str) -> str:
    """Spell a pair of different axes, such as "PC1 PC3", in the standard way: "1,3"."""
    pair = re.fullmatch(r"(?i)(?:pc)?([1-9][0-9]?)[, ]+(?:pc)?([1-9][0-9]?)", text)
    if not pair or pair[1] == pair[2]:
        raise InputError("problem.pair", setting="axes", name=named("axes"), value=shorten(text))
    return f"{pair[1]},{pair[2]}"


@dataclass(frozen=True)
class Settings(ComparisonSettings, ThemedSettings):
    """Everything that a link or a control can ask of the widget. See docs/reference.md."""

    errors: str = setting("none", Choice(("none", "pca", "autoencoder")), "view")
    fresh: str = setting("no", YES_NO, "view")
    panels: tuple[str, ...] = setting((), Choice(tuple(PANELS), many=True), "view")
    walk: float = setting(0.5, Number(0, 1, 0.01), "view")
    axes: str = setting("", Text(tidy_axes), "view")
    arrows: str = setting("no", YES_NO, "view")
    turn: int | None = setting(None, TURN, "pose")
    tilt: int | None = setting(None, TILT, "pose")
    hide: tuple[str, ...] = setting((), PART_NAMES, "page", redraws=METHODS, within=PARTS)
    show: tuple[str, ...] = setting((), PART_NAMES, "page", redraws=(*METHODS, *DRAWN_CONTROLS))
    find: str = setting("", Text(), "passing")  # Narrows the list of columns
    point: int = setting(1, Number(1, 10 * FIRST_ADDED), "passing")  # The point being edited
    # The index of a row that was searched for, and so needs a mark
    found: int | None = setting(None, Number(0, LAST_ROW), "passing", cleared_by="fit")

    def __post_init__(self) -> None:
        if needed := panels_for_controls(self.show):
            panels = tuple(name for name in PANELS if name in needed or name in self.panels)
            object.__setattr__(self, "panels", panels)  # The class is frozen.

    def shows(self, method: str) -> bool:
        """Whether `hide` and `show` let the method take part."""
        if method in self.hide:
            return False
        shown_methods = [name for name in self.show if name in METHODS]
        return not shown_methods or method in shown_methods

    @classmethod
    def hidden_parts(cls, state: Mapping[str, str]) -> list[str]:
        """The parts that `hide` and `show` take off the page."""
        hide = listed(state.get("hide", ""))
        show = listed(state.get("show", ""))
        return [part for part in PARTS if is_hidden(part, hide, show)]
