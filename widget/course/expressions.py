"""Filling in a lesson's {{ expressions }}, and explaining a mistake in one."""

import traceback
from collections.abc import Iterable, Mapping
from pathlib import Path

from jinja2 import TemplateError, TemplateSyntaxError

from ..errors import BuildError
from .errors import TextError, error_at_line
from .filters import FILTERS
from .lines import locate
from .masking import mask, unmask
from .sandbox import ALLOWED_ATTRIBUTES, Sandbox

# What a lesson's own mistake may raise. Anything else is a fault in the program.
LESSON_ERRORS = (TemplateError, BuildError, ValueError, TypeError, LookupError, ArithmeticError)


def fill_in(text: str, file: Path, names: Mapping[str, object]) -> str:
    """Return a lesson's Markdown with its expressions evaluated. They may use `names`."""
    jinja = Sandbox(names, FILTERS)
    source = mask(text, file)
    try:
        # Compiled under the file's name, so that a traceback holds the lesson's line.
        code = jinja.compile(source, file.name, str(file))
        template = jinja.template_class.from_code(jinja, code, jinja.globals)
        return unmask(template.render())
    except TemplateSyntaxError as error:
        raise error_at_line(file, error.lineno, explain_syntax(error, jinja.filters)) from None
    except TextError as error:
        raise locate(error, file, text) from None
    except LESSON_ERRORS as error:
        raise error_at_line(file, line_in_traceback(error, file), explain(error, names)) from None


def explain_syntax(error: TemplateSyntaxError, filters: Iterable[str]) -> str:
    """Return Jinja's message, followed by what a lesson may write."""
    message = as_sentence(error.message)
    if "filter" in message:
        return f"{message} The filters are: {', '.join(sorted(filters))}."
    usage = "Write {{ a value }} or {% a statement %}; maths goes in $ $ and code in backticks."
    return f"{message} {usage}"


def explain(error: Exception, names: Iterable[str]) -> str:
    """Return an error's message, and if it is about an unknown name, the names that there are."""
    message = as_sentence(error)
    if not isinstance(error, TemplateError):
        return message
    if "attribute" in message:
        return f"{message} A value may have: {', '.join(ALLOWED_ATTRIBUTES)}."
    return f"{message} A lesson may use: {', '.join(names)}."


def as_sentence(message: object) -> str:
    return str(message).rstrip(".") + "."


def line_in_traceback(error: Exception, file: Path) -> int:
    """Return the last line of a file that ran before an error, or else 1."""
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if frame.filename == str(file):
            return frame.lineno or 1
    return 1
