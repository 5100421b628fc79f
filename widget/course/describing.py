"""Naming a value in a message, in the terms of someone who writes a lesson."""

from collections.abc import Mapping, Sized
from numbers import Real

import numpy as np
from jinja2 import Undefined
from jinja2.runtime import LoopContext

from ..engine.words import shorten
from .values import Record


def describe(value: object) -> str:
    """Return a phrase such as "the number 3". A value that is undefined raises its own error."""
    if isinstance(value, Undefined):
        return str(value)
    if value is None:
        return "none"
    if isinstance(value, bool | np.bool_):
        return str(value).lower()
    if isinstance(value, Real):
        return f"the number {shorten(str(value))}"
    if isinstance(value, str):
        return f"the text “{shorten(value)}”"
    if isinstance(value, LoopContext):
        return "a loop"
    if isinstance(value, Mapping):
        return "a table of names and values"
    if isinstance(value, Record) or hasattr(value, "_fields"):
        return "a value with named parts"
    if isinstance(value, Sized):
        return f"a list of length {len(value)}"
    if callable(value):
        return "a function"
    return "this value"


def describe_arguments(arguments: tuple[object, ...], keywords: Mapping[str, object]) -> str:
    """Return a phrase for all that a function or filter was given."""
    phrases = [describe(value) for value in arguments]
    phrases += [f"{describe(value)} as {shorten(name)}" for name, value in keywords.items()]
    return " and ".join(phrases) or "nothing"


def names_in(value: object) -> list[str]:
    """Return the names that a lesson may write after a value and a dot, apart from methods."""
    if isinstance(value, Mapping):
        return [str(key) for key in value]
    if isinstance(value, Record):
        return [name for name in vars(value) if not name.startswith("_")]
    return list(getattr(value, "_fields", ()))
