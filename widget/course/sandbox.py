"""The Jinja sandbox that a lesson's expressions run in, with no way to files or their paths."""

from collections.abc import Callable, Mapping
from typing import Any

from jinja2 import StrictUndefined, Undefined, pass_context
from jinja2.filters import sync_do_map
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import ImmutableSandboxedEnvironment

from .masking import MASKED_BRACE
from .values import PUBLIC_PARTS, Function, Record

PLAIN_TYPES = (str, dict, list, tuple, LoopContext, Record)
# What a lesson may ask of any other type. An array's other methods could write files.
ALLOWED_ATTRIBUTES = (*PUBLIC_PARTS, "shape", "size", "sum", "cumsum", "min", "max")
JINJA_FILTERS = (
    *("abs", "default", "first", "format", "int", "join", "last", "length", "list", "lower"),
    *("max", "min", "round", "sum", "upper"),
)


class Sandbox(ImmutableSandboxedEnvironment):
    """A Jinja environment with only the given names and filters, and a few harmless ones."""

    def __init__(
        self, names: Mapping[str, object], filters: Mapping[str, Callable[..., Any]]
    ) -> None:
        super().__init__(
            undefined=StrictUndefined,
            autoescape=True,
            trim_blocks=True,  # So that a loop can write a table's rows
            # Comments are gone by now, and "{#anchor}" is text. So this is a start that none has.
            comment_start_string="{" + MASKED_BRACE + "#",
        )
        standard_filters = {name: self.filters[name] for name in JINJA_FILTERS}
        self.filters = {**standard_filters, **filters, "map": map_to_list}
        values = {"range": self.globals["range"], "dict": dict, **names}
        self.globals = {name: wrap_if_callable(name, value) for name, value in values.items()}

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        allowed = type(obj) in PLAIN_TYPES or attr in ALLOWED_ATTRIBUTES
        return allowed and super().is_safe_attribute(obj, attr, value)

    def getattr(self, obj: Any, attribute: str) -> Any:
        return wrap_if_callable(attribute, super().getattr(obj, attribute))

    def getitem(self, obj: Any, argument: Any) -> Any:
        return wrap_if_callable(str(argument), super().getitem(obj, argument))


def wrap_if_callable(name: str, value: Any) -> Any:
    """Wrap a function or method, which Python would print with its address in memory."""
    if callable(value) and not isinstance(value, Undefined):
        return Function(name, value)
    return value


@pass_context
def map_to_list(context: Context, /, *arguments: Any, **keywords: Any) -> list[Any]:
    """Jinja's `map`, as a list: its generator would print as an address in memory."""
    return list(sync_do_map(context, *arguments, **keywords))
