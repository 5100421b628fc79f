"""Fills in a lesson's {{ expressions }}, in Jinja's sandbox, leaving its maths and code alone."""

import re
import traceback
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from jinja2 import StrictUndefined, TemplateError, TemplateSyntaxError, Undefined, pass_context
from jinja2.filters import sync_do_map
from jinja2.runtime import Context, LoopContext
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markdown_it.token import Token

from ..errors import BuildError
from .contents import COMMENT
from .lines import line_at, line_of_address, lines_of_fences
from .markdown import TextError, TokenError, address_of, parser
from .values import PUBLIC_PARTS, Function, Record

BRACE = "\ue000"  # Stands in for a brace that Jinja must not see
SPANS = re.compile(
    r"(?s)(?P<jinja>\{\{.*?\}\}|\{%.*?%\})|\\[$`]"
    rf"|(?P<comment>{COMMENT})|(?P<unclosed>(?<!\\)<!--)"
    r"|(?P<ticks>`+)(?:(?!\n\n).)+?(?P=ticks)"
    r"|\$\$.+?\$\$|\$(?!\s)(?:(?!\n\n)[^$])+?(?<!\s)\$(?!\d)"
)
NUMBER = re.compile(r"(\{\{ [^{}]+\| *(?:two|four|plain|thousands|times) \}\})")  # Within maths
# An array's other methods could write files.
ATTRIBUTES = (*PUBLIC_PARTS, "shape", "size", "sum", "cumsum", "min", "max")
STANDARD_FILTERS = ("abs", "default", "first", "int", "join", "last", "length", "list", "lower")
STANDARD_FILTERS += ("map", "max", "min", "round", "sum", "upper", "format")  # type: ignore[assignment]


class Sandbox(ImmutableSandboxedEnvironment):
    def is_safe_attribute(self, obj: Any, attr: str, value: Any) -> bool:
        plain = type(obj) in (str, dict, list, tuple, LoopContext, Record)
        return (plain or attr in ATTRIBUTES) and super().is_safe_attribute(obj, attr, value)

    def getattr(self, obj: Any, attribute: str) -> Any:
        return unprintable_if_callable(attribute, super().getattr(obj, attribute))

    def getitem(self, obj: Any, argument: Any) -> Any:
        return unprintable_if_callable(str(argument), super().getitem(obj, argument))


def unprintable_if_callable(name: str, value: Any) -> Any:
    """Wrap a function or method, which Python would print with its address in memory."""
    if callable(value) and not isinstance(value, Undefined):
        return Function(name, value)
    return value


@pass_context
def map_to_list(context: Context, /, *arguments: Any, **keywords: Any) -> list[Any]:
    """Jinja's `map`, as a list: its generator would print as an address in memory."""
    return list(sync_do_map(context, *arguments, **keywords))


def fill_in(
    text: str, file: Path, names: Mapping[str, object], filters: Mapping[str, Callable[..., Any]]
) -> str:
    jinja = Sandbox(undefined=StrictUndefined, autoescape=True, comment_start_string="{\ue000#")
    jinja.trim_blocks = True  # So that a loop can write a table's rows
    jinja.filters = {name: jinja.filters[name] for name in STANDARD_FILTERS} | dict(filters)
    jinja.filters["map"] = map_to_list
    given = {"range": jinja.globals["range"], "dict": dict, **names}
    jinja.globals = {name: unprintable_if_callable(name, value) for name, value in given.items()}
    source = protected(text, file)
    try:
        code = jinja.compile(source, file.name, str(file))
        template = jinja.template_class.from_code(jinja, code, jinja.globals)
        return unprotected(template.render())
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


def protected(text: str, file: Path) -> str:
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
        if found["unclosed"]:
            told = "this comment has no --> to end it, so it would be published."
            raise mistake(file, line_at(found.string, found.start()), told)
        if found["jinja"]:
            return found[0]
        parts = NUMBER.split(found[0]) if found[0].startswith("$") else [found[0]]
        return "".join(part if i % 2 else part.replace("{", BRACE) for i, part in enumerate(parts))

    return SPANS.sub(guard, "\n".join(lines)).translate({0xE001: "$", 0xE002: "`", 0xE003: "<"})


def mistake(file: Path, line: int, told: str) -> BuildError:
    return BuildError(f"{file}, line {line}: {told}")


def located(file: Path, text: str, error: TextError) -> BuildError:
    line = None
    if isinstance(error, TokenError):
        line = line_of_token(protected(text, file), error.token)
    if line is None:
        line = line_at(text, max(0, text.find(error.near)))
    return mistake(file, line, str(error))


def line_of_token(source: str, token: Token) -> int | None:
    if token.type != "fence":
        return line_of_address(source, token.type, address_of(token))
    for line, fence in lines_of_fences(source):
        if (unprotected(fence.info), unprotected(fence.content)) == (token.info, token.content):
            return line
    return None
