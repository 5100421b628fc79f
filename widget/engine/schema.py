"""The rules about settings that a page needs too, as data, and what follows from them.

static/js/figure/settings.js applies the same data in the same four ways. A test holds both to
the same cases.
"""

import re
from collections.abc import Collection, Mapping
from typing import NotRequired, TypeAlias, TypedDict

from .messages import State
from .rules import Choice, Themed, declared, write


class Setting(TypedDict):
    default: str
    clears: list[str]  # The settings that lose their meaning when a reader changes this one
    role: str
    private: NotRequired[bool]  # It speaks of the reader's own table, if there is one.
    looks: NotRequired[list[str]]  # Its words that change only the page's look
    within: NotRequired[Mapping[str, list[str]]]  # For `hide`: what each part goes with


ANGLE = r"-?[0-9]{1,3}"
Schema: TypeAlias = dict[str, Setting]


def schema_of(kind: type[Themed], figures: Collection[str] = ()) -> Schema:
    schema, rules = Schema(), declared(kind)
    for name, d in rules.items():
        # Another fit has other steps.
        clears = [*d.clears, *["step"] * (d.role == "fit" and "step" in rules)]
        schema[name] = setting = Setting(default=write(d.default), clears=clears, role=d.role)
        if d.private:
            setting["private"] = True
        if d.role == "page":
            words = d.rule.options if isinstance(d.rule, Choice) else figures
            setting["looks"] = [word for word in words if word not in kind.METHODS]
        if name == "hide":
            setting["within"] = kind.WITHIN
    return schema


def listed(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()


def changed(schema: Schema, state: State, changes: State) -> State:
    """The settings after a reader's change."""
    cleared = {other for name in changes for other in schema[name]["clears"]}
    return {name: text for name, text in state.items() if name not in cleared} | changes


def essence(schema: Schema, state: State) -> State:
    """The settings that decide the drawing. Unusable ones stay in, to be reported."""
    kept = {}
    for name, text in sorted(state.items()):
        if name in schema and "looks" in schema[name]:
            text = ",".join(word for word in listed(text) if word not in schema[name]["looks"])
        if name in schema and schema[name]["role"] == "pose" and re.fullmatch(ANGLE, text):
            continue
        if text and (name not in schema or text != schema[name]["default"]):
            kept[name] = text
    return kept


def link_settings(schema: Schema, state: State, opening: State, own: bool = False) -> State:
    """What a link must hold: each lasting setting that differs from its default or the opening."""
    kept = {}
    for name, setting in schema.items():
        text, start = (each.get(name) or setting["default"] for each in (state, opening))
        secret = setting["role"] == "passing" or (own and "private" in setting)
        if not secret and not text == start == setting["default"]:
            kept[name] = text
    return kept


def hidden_parts(schema: Schema, state: State) -> list[str]:
    """A part is hidden if `hide` names it or what it goes with, or if `show` names neither.

    Methods and the other parts are two lists within `show`, and an empty one hides nothing.
    """
    if "hide" not in schema:
        return []
    within, looks = schema["hide"]["within"], schema["hide"]["looks"]
    hide, show = (listed(state.get(name, "")) for name in ("hide", "show"))
    parts = [word for word in show if word in looks]
    methods = [word for word in show if word in within and word not in looks]

    def is_hidden(part: str) -> bool:
        family = [part, *within[part]]
        if any(word in hide or (methods and word not in [*looks, *methods]) for word in family):
            return True
        return part in looks and bool(parts) and not any(word in parts for word in family)

    return [part for part in within if is_hidden(part)]
