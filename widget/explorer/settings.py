"""The main widget's settings: a comparison's, and those that say what to show of it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from ..comparison import settings as model
from ..comparison.edits import FIRST_ADDED
from ..comparison.methods import SHIPPED
from ..draw.space import TILT, TURN
from ..draw.theme import ThemedSettings
from ..engine.schema import listed
from ..engine.settings import Choice, Number, Text, setting
from ..engine.words import InputError, shorten
from .panels import PANELS

NAMES = tuple(method.name for method in SHIPPED)
CONTROLS = ("curvature", "noise", "layers", "errors", "fresh", "seed", "reset")
RESULTS = ("plot", "legend", "table", "verdict", "details", "source", "tries", "row", "suggestions")
PARTS: dict[str, list[str]] = {name: [] for name in (*NAMES, *CONTROLS, *RESULTS)} | {
    "layers": ["autoencoder"],
    "scree": ["details", "pca"],
    "loadings": ["details", "pca"],
    "notes": ["details"],
    **{name: ["plot"] for name in ("codes", "turn", "tilt")},
}
for panel in PANELS.values():
    PARTS[panel.name] = [*panel.needs]
    PARTS |= {part: [panel.name, *panel.needs] for part in panel.parts}
PART_NAMES = Choice(tuple(PARTS), many=True)


def tidy_axes(text: str) -> str:
    pair = re.fullmatch(r"(?i)(?:pc)?([1-9][0-9]?)[, ]+(?:pc)?([1-9][0-9]?)", text)
    if not pair or pair[1] == pair[2]:
        raise InputError("problem.pair", setting="axes", value=shorten(text))
    return f"{pair[1]},{pair[2]}"


@dataclass(frozen=True)
class Settings(model.Settings, ThemedSettings):
    METHODS, WITHIN = NAMES, PARTS

    errors: str = setting("none", Choice(("none", "pca", "autoencoder")), "view")
    fresh: str = setting("no", model.YES_NO, "view")
    panels: tuple[str, ...] = setting((), Choice(tuple(PANELS), many=True), "view")
    walk: float = setting(0.5, Number(0, 1, 0.01), "view")
    axes: str = setting("", Text(tidy_axes), "view")
    arrows: str = setting("no", model.YES_NO, "view")
    turn: int = setting(25, TURN, "pose")
    tilt: int = setting(20, TILT, "pose")
    hide: tuple[str, ...] = setting((), PART_NAMES, "page", redraws=NAMES, within=PARTS)
    show: tuple[str, ...] = setting((), PART_NAMES, "page", redraws=NAMES)
    find: str = setting("", Text(), "passing")  # Narrows the list of columns
    point: int = setting(1, Number(1, 10 * FIRST_ADDED), "passing")  # The point being edited

    def shows(self, method: str) -> bool:
        named = [name for name in self.show if name in NAMES]
        return method not in self.hide and (method in named or not named)

    @classmethod
    def hidden_parts(cls, state: Mapping[str, str]) -> list[str]:
        """The parts that are hidden: `hide` names them or what holds them, or `show` does not.

        Methods and the other parts are two lists within `show`, and an empty one hides nothing.
        static/js/figure/settings.js does the same, and a test holds both to the same cases.
        """
        hide, show = (listed(state.get(name, "")) for name in ("hide", "show"))
        shown_methods = [word for word in show if word in NAMES]
        shown_parts = [word for word in show if word in PARTS and word not in NAMES]

        def is_hidden(part: str) -> bool:
            family = [part, *PARTS[part]]
            if any(word in hide for word in family):
                return True
            methods = [word for word in family if word in NAMES]
            if shown_methods and any(method not in shown_methods for method in methods):
                return True
            if part in NAMES or not shown_parts:
                return False
            return not any(word in shown_parts for word in family)

        return [part for part in PARTS if is_hidden(part)]
