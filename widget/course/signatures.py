"""Checking a lesson's call against the parameters and type annotations of the function."""

import json
from collections.abc import Callable, Mapping, Sequence
from inspect import Parameter, signature
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import Any, NamedTuple, Union, get_args, get_origin

import numpy as np
from jinja2 import UndefinedError
from jinja2.runtime import Macro

from ..engine.words import shorten
from .describing import describe
from .errors import LessonError
from .values import Record

BODY = "caller"  # The parameter by which Jinja passes the text between call and endcall


class Kind(NamedTuple):
    """The types that a lesson may give for an annotation, and what a message calls them."""

    types: tuple[type[Any], ...]
    words: str


LIST = Kind((list, tuple, range, np.ndarray), "a list in square brackets")
TABLE = Kind((Mapping,), 'a table, as in {"name": value}')
KINDS: dict[object, Kind] = {
    str: Kind((str, Real, Record), "text in quotes"),  # A number or a data set prints as text.
    bool: Kind((bool, np.bool_), "true or false, with no quotes around it"),
    int: Kind((Integral,), "a whole number, with no quotes around it"),
    float: Kind((Real,), "a number, with no quotes around it"),
    NoneType: Kind((NoneType,), "none"),
    **dict.fromkeys((list, tuple, Sequence), LIST),
    **dict.fromkeys((dict, Mapping), TABLE),
}


class Signature:
    """What one function takes. A filter's first parameter is the value before its bar."""

    def __init__(self, name: str, function: Callable[..., Any], is_filter: bool = False) -> None:
        parameters = signature(function, eval_str=True).parameters
        self._name = name
        self._is_filter = is_filter
        self._takes_body = BODY in parameters
        self._takes_settings = any(p.kind is p.VAR_KEYWORD for p in parameters.values())
        self._parameters = {
            p.name: p for p in parameters.values() if p.kind is not p.VAR_KEYWORD and p.name != BODY
        }

    @property
    def usage(self) -> str:
        """A sentence that shows how a lesson writes the call."""
        parts = [written(parameter) for parameter in self._parameters.values()]
        if self._takes_settings:
            parts.append("setting=…")
        if self._is_filter:
            brackets = f"({', '.join(parts[1:])})" if parts[1:] else ""
            return f"Write {{{{ value | {self._name}{brackets} }}}}."
        call = f"{self._name}({', '.join(parts)})"
        if self._takes_body:
            return f"Write {{% call {call} %}}, then its text, then {{% endcall %}}."
        return f"Write {{{{ {call} }}}}."

    def bind(self, arguments: Sequence[object], keywords: Mapping[str, object]) -> dict[str, Any]:
        """Return a call's values by parameter, or raise LessonError if they do not fit."""
        if len(arguments) > len(self._parameters):
            surplus = describe(arguments[len(self._parameters)])
            raise self._error(f"{self._name} has no place for {surplus}")
        given = dict(zip(self._parameters, arguments, strict=False))
        for name, value in keywords.items():
            if name in given:
                raise self._error(f"{self._name} is given its {name} twice")
            if name not in self._parameters and name != BODY and not self._takes_settings:
                raise self._error(f"{self._name} has no argument “{shorten(name)}”")
            given[name] = value
        self._check_body(given)
        for name, parameter in self._parameters.items():
            if name in given:
                given[name] = self._checked(parameter, given[name])
            elif parameter.default is parameter.empty:
                raise self._error(f"{self._name} needs its {name}")
        return given

    def _check_body(self, given: Mapping[str, object]) -> None:
        if self._takes_body and not isinstance(given.get(BODY), Macro):
            raise self._error(f"{self._name} needs a text")
        if BODY in given and not self._takes_body:
            raise self._error(f"{self._name} takes no text between call and endcall")

    def _checked(self, parameter: Parameter, value: object) -> object:
        if value is None and parameter.default == "":
            return ""
        # An author who writes none for a switch means "off", yet would get the default.
        is_unclear = value is None and bool in alternatives(parameter.annotation)
        if is_unclear or not fits(value, parameter.annotation):
            try:
                found = f"{self._name} was given {describe(value)}"
            except UndefinedError as error:  # As for solution=no, or a text without its quotes
                found = str(error).rstrip(".")
            wanted = words_for(parameter.annotation)
            raise self._error(f"{parameter.name} must be {wanted}, and {found}")
        if parameter.annotation is str and not isinstance(value, str):
            return str(value)
        return value

    def _error(self, problem: str) -> LessonError:
        return LessonError(f"{problem}. {self.usage}")


def written(parameter: Parameter) -> str:
    """Return a parameter as a lesson would write it, with any default."""
    if parameter.default is parameter.empty:
        return parameter.name
    if isinstance(parameter.default, str | int | float):
        return f"{parameter.name}={json.dumps(parameter.default)}"
    return f"{parameter.name}=…"


def alternatives(annotation: object) -> tuple[object, ...]:
    if get_origin(annotation) in (Union, UnionType):
        return get_args(annotation)
    return (annotation,)


def kind_of(annotation: object) -> Kind:
    return KINDS.get(get_origin(annotation) or annotation, Kind((object,), "any value"))


def fits(value: Any, annotation: object) -> bool:
    """Tell whether a lesson may give this value for a parameter with this annotation."""
    for alternative in alternatives(annotation):
        kind = kind_of(alternative)
        if not isinstance(value, kind.types):
            continue
        if alternative in (str, int, float) and isinstance(value, bool):
            continue  # Python counts true as a number.
        if kind is not LIST or all(fits(item, item_type(alternative)) for item in value):
            return True
    return False


def item_type(annotation: object) -> object:
    return next(iter(get_args(annotation)), object)


def words_for(annotation: object) -> str:
    """Return what a message calls the values that fit an annotation."""
    phrases = []
    for alternative in alternatives(annotation):
        kind = kind_of(alternative)
        if kind is LIST:
            phrases.append(f"{kind.words}, each item being {words_for(item_type(alternative))}")
        elif alternative is not NoneType:
            phrases.append(kind.words)
    return " or ".join(phrases)
