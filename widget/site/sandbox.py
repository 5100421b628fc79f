"""Fills in a lesson's {{ expressions }}, in Jinja's sandbox, leaving its maths and code alone."""

import re
import traceback
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from jinja2 import StrictUndefined, TemplateError, TemplateSyntaxError
from jinja2.runtime import LoopContext
from jinja2.sandbox import ImmutableSandboxedEnvironment

from ..engine.rules import Themed
from ..errors import BuildError
from .markdown import TextError, parser

BRACE = "\ue000"  # Stands in for a brace that Jinja must not see
SPANS = re.compile(
    r"(?s)(?P<jinja>\{\{.*?\}\}|\{%.*?%\})|(?P<comment><!--.*?-->)|\\[$`]"
    r"|(?P<ticks>`+)(?:(?!\n\n).)+?(?P=ticks)"
    r"|\$\$.+?\$\$|\$(?!\s)(?:(?!\n\n)[^$])+?(?<!\s)\$(?!\d)"
)
NUMBER = re.compile(r"(\{\{ [^{}]+\| *(?:two|four|plain|thousands|times) \}\})")  # Within maths
# An array's other methods could write files, and a result's other fields lead to the course's.
ATTRIBUTES = (
    *("errors", "train", "fresh", "verdict", "outcome", "columns", "k", "settings", "pca"),
    *("autoencoder", "kernel", "eigenvalues", "variance_shares", "components", "mean", "sizes"),
    *("theta", "title", "about", "credit", "shape", "size", "sum", "cumsum", "min", "max"),
)
STANDARD_FILTERS = ("abs", "default", "first", "int", "join", "last", "length", "list", "lower")
STANDARD_FILTERS += ("map", "max", "min", "round", "sum", "upper", "format")  # type: ignore[assignment]


class Sandbox(ImmutableSandboxedEnvironment):
    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        plain = type(obj) in (str, dict, list, tuple, LoopContext)
        plain |= isinstance(obj, Themed) and not callable(value)
        return (plain or attr in ATTRIBUTES) and super().is_safe_attribute(obj, attr, value)


def fill_in(
    text: str, file: Path, names: Mapping[str, object], filters: Mapping[str, Callable[..., Any]]
) -> str:
    jinja = Sandbox(undefined=StrictUndefined, autoescape=True, comment_start_string="{\ue000#")
    jinja.trim_blocks = True  # So that a loop can write a table's rows
    jinja.filters = {name: jinja.filters[name] for name in STANDARD_FILTERS} | dict(filters)
    jinja.globals = {"range": jinja.globals["range"], "dict": dict}
    try:
        code = jinja.compile(protected(text), file.name, str(file))
        template = jinja.template_class.from_code(jinja, code, jinja.globals)
        return unprotected(template.render(names))
    except TemplateSyntaxError as error:
        line, told = error.lineno, f"{str(error.message).rstrip('.')}."
        allowed = f"The filters are: {', '.join(sorted(jinja.filters))}."
        usage = "Write {{ a value }} or {% a statement %}; maths goes in $ $ and code in backticks."
        raise mistake(file, line, f"{told} {allowed if 'filter' in told else usage}") from None
    except TextError as error:
        raise located(file, text, error) from None
    except (
        TemplateError,
        BuildError,
        ValueError,
        TypeError,
        LookupError,
        ArithmeticError,
    ) as error:
        frames = traceback.extract_tb(error.__traceback__)
        line = next((f.lineno or 1 for f in reversed(frames) if f.filename == str(file)), 1)
        told = f"{str(error).rstrip('.')}."
        if isinstance(error, TemplateError):
            of_value = "attribute" in told
            allowed = ", ".join(ATTRIBUTES if of_value else names)
            told += f" {'A value may have' if of_value else 'A lesson may use'}: {allowed}."
        raise mistake(file, line, told) from None


def unprotected(text: str) -> str:
    return str.__str__(text).replace(BRACE, "{")


def protected(text: str) -> str:
    """With the same lines, so that a mistake's number is right."""
    lines = text.split("\n")
    for token in parser().parse(text):
        if token.type in ("fence", "code_block") and token.map:
            for i in range(*token.map):  # Its dollars and backticks must pair with none outside.
                lines[i] = lines[i].translate(
                    {123: BRACE, 36: "\ue001", 96: "\ue002", 60: "\ue003"}
                )

    def guard(found: re.Match[str]) -> str:
        if found["comment"]:
            return "{{ ''" + "\n" * found[0].count("\n") + "}}"
        if found["jinja"]:
            return found[0]
        parts = NUMBER.split(found[0]) if found[0].startswith("$") else [found[0]]
        return "".join(part if i % 2 else part.replace("{", BRACE) for i, part in enumerate(parts))

    return SPANS.sub(guard, "\n".join(lines)).translate({0xE001: "$", 0xE002: "`", 0xE003: "<"})


def mistake(file: Path, line: int, told: str) -> BuildError:
    return BuildError(f"{file}, line {line}: {told}")


def located(file: Path, text: str, error: TextError) -> BuildError:
    return mistake(file, text[: max(0, text.find(error.near))].count("\n") + 1, str(error))
