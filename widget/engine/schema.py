"""The rules about settings that a page needs too, as data, and what follows from them.

static/js/figure/settings.js applies the same data in the same ways. A test holds both to the
same cases.
"""

import re
from collections.abc import Collection, Mapping
from typing import NotRequired, TypeAlias, TypedDict

from .messages import State
from .settings import BaseSettings, Choice, declared, to_text


class Setting(TypedDict):
    """A `Declaration` as the page gets it."""

    default: str
    clears: list[str]  # The settings that lose their meaning when a reader changes this one
    role: str
    private: NotRequired[bool]  # It speaks of the reader's own table, if there is one.
    looks: NotRequired[list[str]]  # Its values that change only the page's look
    within: NotRequired[Mapping[str, list[str]]]  # If it lists parts: what holds each of them


ANGLE = r"-?[0-9]{1,3}"
Schema: TypeAlias = dict[str, Setting]


def schema_of(kind: type[BaseSettings], figures: Collection[str] = ()) -> Schema:
    """The schema of a settings class. `figures` holds the names of the course's figures."""
    schema, declarations = Schema(), declared(kind)
    for name, own in declarations.items():
        followers = [other for other, its in declarations.items() if its.cleared_by == own.role]
        entry = Setting(
            default=to_text(own.default), clears=[*own.clears, *followers], role=own.role
        )
        if own.private:
            entry["private"] = True
        if own.role == "page":
            values = own.rule.options if isinstance(own.rule, Choice) else figures
            entry["looks"] = [value for value in values if value not in own.redraws]
        if own.within is not None:
            entry["within"] = own.within
        schema[name] = entry
    return schema


def listed(text: str) -> list[str]:
    """The words of a setting that takes several."""
    return text.lower().replace(",", " ").split()


def changed(schema: Schema, state: State, changes: State) -> State:
    """The settings after a reader's change."""
    cleared = {other for name in changes for other in schema[name]["clears"]}
    return {name: text for name, text in state.items() if name not in cleared} | changes


def cache_key(schema: Schema, state: State) -> State:
    """The settings that decide the drawing. Unusable ones stay in, so that they are reported."""
    key = {}
    for name, text in sorted(state.items()):
        if name in schema:
            text = drawn_part(schema[name], text)
        if text:
            key[name] = text
    return key


def drawn_part(setting: Setting, text: str) -> str:
    """What Python needs of a setting's value: nothing if it is the default, or only a look."""
    if "looks" in setting:
        text = ",".join(word for word in listed(text) if word not in setting["looks"])
    if setting["role"] == "pose" and re.fullmatch(ANGLE, text):
        return ""
    return "" if text == setting["default"] else text


def link_settings(schema: Schema, state: State, opening: State, own: bool = False) -> State:
    """What a link must hold: each lasting setting that differs from its default or the opening.

    `own` says that the figure shows the reader's own table.
    """
    kept = {}
    for name, setting in schema.items():
        if setting["role"] == "passing" or (own and "private" in setting):
            continue
        default = setting["default"]
        text = state.get(name) or default
        if text != default or (opening.get(name) or default) != default:
            kept[name] = text
    return kept
