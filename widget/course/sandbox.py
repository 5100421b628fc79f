"""The Jinja sandbox that a lesson's expressions run in, with no way to files or their paths."""

from collections.abc import Callable, Iterable, Mapping, MappingView
from typing import Any, cast

from jinja2 import StrictUndefined, Undefined, UndefinedError, nodes, pass_context
from jinja2.filters import do_round, sync_do_map
from jinja2.runtime import Context, LoopContext, Macro, TemplateReference
from jinja2.sandbox import MAX_RANGE, ImmutableSandboxedEnvironment, safe_range
from jinja2.utils import missing

from ..engine.words import listing, shorten
from .calls import library_function, not_a_function, own_function
from .describing import describe, describe_arguments, names_in
from .errors import LessonError
from .limits import MOST_DIGITS, Budget, check_before_operation, check_size
from .masking import MASKED_BRACE
from .values import PUBLIC_PARTS, Function, Record

PLAIN_TYPES = (str, dict, list, tuple, LoopContext, Record)
# What a lesson may ask of any other type. An array's other methods could write files.
ALLOWED_ATTRIBUTES = (*PUBLIC_PARTS, "shape", "size", "sum", "cumsum", "min", "max")
JINJA_FILTERS = {  # What each takes
    "abs": "a number, as in -2 | abs",
    "default": 'any value and one to stand in for it, as in name | default("none")',
    "first": "a list, as in [1, 2] | first",
    "format": 'a pattern and a value for each % in it, as in "%.1f" | format(0.25)',
    "int": "a number, as in 2.5 | int",
    "join": 'a list, as in [1, 2] | join(", ")',
    "last": "a list, as in [1, 2] | last",
    "length": "a list or a text, as in [1, 2] | length",
    "list": "a list, a range or a text, as in range(3) | list",
    "lower": 'a text, as in "PCA" | lower',
    "map": "a list and another filter's name, as in [1, 2] | map('two')",
    "max": "a list of numbers, as in [1, 2] | max",
    "min": "a list of numbers, as in [1, 2] | min",
    "round": "a number and how many decimals to keep, as in 0.25 | round(1)",
    "sum": "a list of numbers, as in [1, 2] | sum",
    "upper": 'a text, as in "pca" | upper',
}
RANGE_USAGE = (
    f"It takes whole numbers, as in range(5) or range(1, 6), and gives up to {MAX_RANGE:,}."
)
UNKNOWN_NAME = "there is nothing called"
DICT_USAGE = "It takes values with names, as in dict(k=2)."
METHOD_USAGE = "It takes what the Python method of that name takes."


class Missing(StrictUndefined):
    """A name or a part that is not there. Any use of it says so, and says what there is."""

    __slots__ = ()
    __repr__ = __index__ = StrictUndefined._fail_with_undefined_error

    @property
    def _undefined_message(self) -> str:
        owner, name = self._undefined_obj, self._undefined_name
        if self._undefined_hint and self._undefined_hint.endswith("sequence was empty."):
            return "the list is empty, so it has no such element. Test for that with {% if %}."
        if self._undefined_hint:
            return self._undefined_hint
        if owner is missing:
            return f"{UNKNOWN_NAME} “{name}”"
        if isinstance(name, str):
            problem = f"{describe(owner)} has no attribute “{shorten(name)}”"
        elif isinstance(name, int):
            problem = f"{describe(owner)} has no element {name}"
        else:
            problem = f"{describe(name)} picks no element of {describe(owner)}"
        if names := names_in(owner):
            return f"{problem}. It has: {listing(names, 60)}."
        if isinstance(name, str):
            return f"{problem}. Use it whole, or with a filter."
        return f"{problem}. A list's elements are [0], [1] and so on."


class Sandbox(ImmutableSandboxedEnvironment):
    """A Jinja environment with only the given names and filters, and a few harmless ones.

    It serves one lesson. A function among the names or filters has its calls checked against its
    signature: see `own_function`.
    """

    intercepted_binops = frozenset(("+", "-", "*", "/", "//", "%", "**"))

    def __init__(
        self, names: Mapping[str, object], filters: Mapping[str, Callable[..., Any]]
    ) -> None:
        super().__init__(
            undefined=Missing,
            autoescape=True,
            optimized=False,  # What fails while it is compiled has no line.
            finalize=printable,
            trim_blocks=True,  # So that a loop can write a table's rows
            # Comments are gone by now, and "{#anchor}" is text. So this is a start that none has.
            comment_start_string="{" + MASKED_BRACE + "#",
        )
        self._budget = Budget()
        standard: dict[str, Callable[..., Any]] = dict(self.filters)
        standard["map"] = map_to_list
        standard["round"] = round_within_reason
        self.filters = {
            name: library_function(name, standard[name], f"It takes {takes}.")
            for name, takes in JINJA_FILTERS.items()
        }
        for name, function in filters.items():
            self.filters[name] = own_function(name, function, is_filter=True)
        self.globals = {
            "range": Function("range", library_function("range", safe_range, RANGE_USAGE)),
            "dict": Function("dict", library_function("dict", make_dict, DICT_USAGE)),
        }
        for name, value in names.items():
            self.globals[name] = self._counted(name, value) if callable(value) else value

    def _counted(self, name: str, function: Callable[..., Any]) -> Function:
        checked = own_function(name, function)

        def call(*arguments: object, **keywords: object) -> Any:
            self._budget.take_own_call()
            return checked(*arguments, **keywords)

        return Function(name, call)

    def guard(self, tree: nodes.Template) -> None:
        """Have a tree's loops and filter blocks pass their values through this sandbox."""
        for loop in list(tree.find_all(nodes.For)):
            items = nodes.EnvironmentAttribute("items_of_loop")
            loop.iter = nodes.Call(items, [loop.iter], [], None, None, lineno=loop.lineno)
        for block in list(tree.find_all(nodes.FilterBlock)):
            # Jinja would write a filter's number where only text can go.
            block.filter = nodes.Filter(block.filter, "plain", [], [], None, None)
            block.filter.lineno = block.lineno
        tree.set_environment(self)

    def items_of_loop(self, value: object) -> list[object]:
        if not isinstance(value, Iterable) or isinstance(value, LoopContext):
            raise LessonError(f"for goes through a list or a range(…), not {describe(value)}.")
        items = list(value)
        self._budget.take_steps(len(items))
        return items

    def call(self, context: Context, function: Any, /, *arguments: Any, **keywords: Any) -> Any:
        if not callable(function):
            raise not_a_function(function)
        for value in (*arguments, *keywords.values()):
            check_size(value)  # A macro that calls itself may double its text each time.
        with self._budget.inside_call():
            try:
                return super().call(context, function, *arguments, **keywords)
            except TypeError as error:
                if isinstance(function, Macro) and str(error).startswith("macro "):
                    raise wrong_macro_call(function, arguments, keywords) from error
                raise

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        try:
            check_before_operation(operator, left, right)
            result = super().call_binop(context, operator, left, right)
        except ZeroDivisionError:
            raise LessonError("this divides by zero. Test for that with {% if %}.") from None
        except (LessonError, UndefinedError):
            raise
        except (TypeError, ValueError, LookupError, OverflowError) as error:
            raise LessonError(
                f"{operator} cannot use {describe(left)} and {describe(right)}. It takes two "
                "numbers of ordinary size. To join texts, use ~."
            ) from error
        check_size(result)
        return result

    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        allowed = type(obj) in PLAIN_TYPES or attr in ALLOWED_ATTRIBUTES
        return allowed and super().is_safe_attribute(obj, attr, value)

    def unsafe_undefined(self, obj: Any, attribute: str) -> Undefined:
        return self.undefined(obj=obj, name=attribute)

    def getattr(self, obj: Any, attribute: str) -> Any:
        return wrap_if_method(attribute, super().getattr(obj, attribute))

    def getitem(self, obj: Any, argument: Any) -> Any:
        return wrap_if_method(str(argument), super().getitem(obj, argument))


def wrap_if_method(name: str, value: Any) -> Any:
    """Wrap a method, which Python would print with its address in memory."""
    if callable(value) and not isinstance(value, Undefined | Function | Macro):
        return Function(name, library_function(name, value, METHOD_USAGE))
    return value


def printable(value: object) -> object:
    """Return what to print for a value, in place of one of Jinja's or Python's own objects."""
    if isinstance(value, Macro):
        raise LessonError(f"{value.name} is a macro. Call it, as in {value.name}(…).")
    if isinstance(value, LoopContext | TemplateReference):
        raise LessonError("this has no text of its own. Print a value, such as loop.index.")
    if isinstance(value, MappingView):
        return list(cast(Iterable[object], value))
    return value


def wrong_macro_call(
    macro: Macro, arguments: tuple[object, ...], keywords: Mapping[str, object]
) -> LessonError:
    name = macro.name or "this call block"
    written = {key: value for key, value in keywords.items() if not key.startswith("_")}
    takes = ", ".join(macro.arguments) or "nothing"
    return LessonError(
        f"{name} cannot use {describe_arguments(arguments, written)}. It takes: {takes}."
    )


def make_dict(*arguments: Any, **keywords: Any) -> dict[Any, Any]:
    return dict(*arguments, **keywords)


@pass_context
def map_to_list(context: Context, /, *arguments: Any, **keywords: Any) -> list[Any]:
    """Jinja's `map`, as a list: its generator would print as an address in memory."""
    return list(sync_do_map(context, *arguments, **keywords))


def round_within_reason(value: float, precision: int = 0, method: Any = "common") -> float:
    """Jinja's `round`, which would otherwise raise 10 to any power that it is given."""
    if abs(precision) > MOST_DIGITS:
        raise ValueError("too many decimals")
    return do_round(value, precision, method)
