"""Wrapping what a lesson can call, so that a wrong call is explained in the lesson's terms."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from jinja2 import TemplateError, UndefinedError

from ..errors import BuildError
from .describing import describe, describe_arguments
from .errors import LessonError, TextError
from .signatures import BODY, Signature

# Errors that already say what is wrong, or that are not the lesson's doing
EXPLAINED = (LessonError, TextError, BuildError, TemplateError, OSError)


def own_function(
    name: str, function: Callable[..., Any], is_filter: bool = False
) -> Callable[..., Any]:
    """Wrap one of this program's functions, whose signature says what a lesson may give it.

    To refuse a value of the right type, the function raises ValueError with a sentence for the
    lesson's writer.
    """
    signature = Signature(name, function, is_filter)

    def call(*arguments: object, **keywords: object) -> Any:
        values = signature.bind(arguments, keywords)
        if BODY in values:
            values[BODY] = explained_body(values[BODY])
        try:
            return function(**values)
        except EXPLAINED:
            raise
        except ValueError as error:
            raise LessonError(str(error)) from error
        except Exception as error:
            keywords.pop(BODY, None)
            given = describe_arguments(arguments, keywords)
            raise LessonError(f"{name} cannot use {given}. {signature.usage}") from error

    return call


def explained_body(body: Callable[[], str]) -> Callable[[], str]:
    """Wrap a call block's text, so that a mistake in it is not taken for one in the call."""

    def render() -> str:
        try:
            return body()
        except EXPLAINED:
            raise
        except Exception as error:
            raise explain_python_error(error).with_traceback(error.__traceback__) from None

    return render


def library_function(name: str, function: Callable[..., Any], usage: str) -> Callable[..., Any]:
    """Wrap a function, filter or method of Jinja or Python. `usage` replaces its own messages."""
    # Jinja passes some filters its context first, and `wraps` copies the mark that asks for that.
    first = 1 if hasattr(function, "jinja_pass_arg") else 0

    @wraps(function, assigned=())
    def call(*arguments: object, **keywords: object) -> Any:
        if BODY in keywords:
            raise LessonError(f"{name} takes no text between call and endcall. {usage}")
        try:
            return function(*arguments, **keywords)
        except (LessonError, UndefinedError):
            raise
        except Exception as error:
            given = describe_arguments(arguments[first:], keywords)
            raise LessonError(f"{name} cannot use {given}. {usage}") from error

    return call


def explain_python_error(error: Exception) -> LessonError:
    """Explain a failure in the parts of an expression that Jinja leaves to Python."""
    if isinstance(error, RecursionError | MemoryError):
        return LessonError("this is too large or too deeply nested. Write it in smaller steps.")
    return LessonError(
        "these values do not go together. Compare one number with another or text with text, "
        "look `in` a list or a text, slice with whole numbers, and give `set` or `for` as many "
        "names as values."
    )


def not_a_function(value: object) -> LessonError:
    return LessonError(f"{describe(value)} is no function. Leave out the brackets after it.")
