"""Filling in a lesson's {{ expressions }}, and explaining a mistake in one."""

import re
import traceback
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path

from jinja2 import TemplateError, TemplateSyntaxError

from ..errors import BuildError
from .calls import explain_python_error
from .errors import LessonError, TextError, error_at_line
from .filters import FILTERS
from .fragments import END, START
from .lines import locate
from .masking import line_at, mask, unmask
from .sandbox import UNKNOWN_NAME, Sandbox
from .syntax import ParsingError, parse

UNKNOWN_FILTER = "No filter named"  # How Jinja's message begins
SYNTAX = "Write {{ a value }} or {% a statement %}; maths goes in $ $ and code in backticks."


def fill_in(text: str, file: Path, names: Mapping[str, object]) -> str:
    """Return a lesson's Markdown with its expressions evaluated. They may use `names`.

    A call of a function among the names is checked against its parameters and annotations.
    """
    if placeholder := re.search(rf"{START}\d+{END}", text):  # It would pass for a figure's place.
        message = "this line has the private characters U+E010 and U+E011. Take them out."
        raise error_at_line(file, line_at(text, placeholder.start()), message)
    jinja = Sandbox(names, FILTERS)
    source = mask(text, file)
    try:
        tree = parse(jinja, source)
        jinja.guard(tree)
        # Compiled under the file's name, so that a traceback holds the lesson's line.
        # Python's warnings are about Jinja's code, and what they warn of fails when it runs.
        with warnings.catch_warnings(action="ignore", category=SyntaxWarning):
            code = jinja.compile(tree, file.name, str(file))
        template = jinja.template_class.from_code(jinja, code, jinja.globals)
        return unmask(template.render())
    except TemplateSyntaxError as error:
        message = explain(TemplateError(error.message), names, jinja.filters)
        if not message.startswith(UNKNOWN_FILTER):
            message += f" {SYNTAX}"
        raise error_at_line(file, error.lineno, message) from None
    except ParsingError as error:
        raise error_at_line(file, error.line, str(error)) from None
    except TextError as error:
        raise locate(error, file, text) from None
    except OSError:
        raise  # The computer's trouble, and not the lesson's
    except Exception as error:
        message = explain(error, names, jinja.filters)
        raise error_at_line(file, line_in_traceback(error, file), message) from error


def explain(error: Exception, names: Iterable[str], filters: Iterable[str]) -> str:
    """Return a sentence on what went wrong in a lesson, and on what it may write."""
    if not isinstance(error, LessonError | BuildError | TemplateError):
        return str(explain_python_error(error))
    message = as_sentence(error)
    if message.startswith(UNKNOWN_NAME):
        return f"{message} A lesson may use: {', '.join(names)}."
    if message.startswith(UNKNOWN_FILTER):
        return f"{message} The filters are: {', '.join(sorted(filters))}."
    return message


def as_sentence(message: object) -> str:
    return str(message).rstrip(".") + "."


def line_in_traceback(error: Exception, file: Path) -> int:
    """Return the last line of a file that ran before an error, or else 1."""
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if frame.filename == str(file):
            return frame.lineno or 1
    return 1
