"""The command line's commands and flags."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NoReturn

from ..course.strings import shipped_languages
from ..engine.registry import lessons
from ..engine.settings import BaseSettings, Choice, Declaration, Number, declared, to_text
from ..engine.words import english
from ..explorer.settings import Settings
from ..explorer.snippets import TARGETS
from ..standard import standard_course
from . import commands

BAD_INPUT = 2  # The exit status
TOP_LEVEL_FLAGS = ("-h", "--help", "--version")  # Any other flag before a command is `build`'s.


class Parser(ArgumentParser):
    """An argument parser that reports a mistake in one line, without the usage."""

    def error(self, message: str) -> NoReturn:
        self.exit(BAD_INPUT, f"dimred-widget: {message}\n")


def parse_arguments(arguments: Sequence[str]) -> Namespace:
    """Parse a command line. `run` is then its command, and `settings` a figure's settings."""
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in TOP_LEVEL_FLAGS):
        arguments = ["build", *arguments]
    options = make_parser().parse_args(arguments)
    given = {name: getattr(options, name) for name in options.setting_names}
    options.settings = {name: text for name, text in given.items() if text is not None}
    return options


def make_parser() -> Parser:
    parser = Parser(
        prog="dimred-widget", description="Interactive lessons on PCA and autoencoders."
    )
    parser.add_argument(
        "--version", action="version", version=f"%(prog)s {version('dimred-widget')}"
    )
    subparsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def add_command(run: Callable[[Namespace], int | None]) -> ArgumentParser:
        command = subparsers.add_parser(
            run.__name__, help=run.__doc__, description=run.__doc__, allow_abbrev=False
        )
        command.set_defaults(run=run, setting_names=[])
        return command

    add_build_flags(add_command(commands.build))
    add_serve_flags(add_command(commands.serve))
    add_compare_flags(add_command(commands.compare))
    add_check_flags(add_command(commands.check))
    add_snippet_flags(add_command(commands.snippet))
    add_strings_flags(add_command(commands.strings))
    add_command(commands.new).add_argument("folder", type=Path, metavar="DIR")
    add_grade_flags(add_command(commands.grade))
    return parser


def add_build_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, default=Path("site"), help="the folder; default site")
    parser.add_argument("--single-file", action="store_true", help="make each page stand alone")
    add_config_flag(parser)


def add_serve_flags(parser: ArgumentParser) -> None:
    add_config_flag(parser)
    parser.add_argument("--port", type=int, help="default 8000, or any free port")


def add_compare_flags(parser: ArgumentParser) -> None:
    add_config_flag(parser)
    parser.add_argument(
        "--data", type=Path, metavar="FILE", help="a CSV, TSV, xlsx, xls or ods file"
    )
    parser.add_argument("--svg", type=Path, metavar="FILE", help="also write the figure")
    add_setting_flags(parser, [Settings])
    add_json_flag(parser)


def add_check_flags(parser: ArgumentParser) -> None:
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--full", action="store_true", help="every slider stop, for three seeds")
    which.add_argument("--variants", action="store_true", help="denoising and variational instead")
    parser.add_argument("--pyodide", action="store_true", help="run in Pyodide, under Deno")
    parser.add_argument("--junit", type=Path, metavar="FILE", help="also write a JUnit report")
    add_json_flag(parser)


def add_snippet_flags(parser: ArgumentParser) -> None:
    add_config_flag(parser)
    parser.add_argument("--url", required=True, help="where the built site is published")
    parser.add_argument("--single-file", action="store_true", help="if it was built that way")
    parser.add_argument("--for", dest="target", choices=TARGETS, default="iframe", type=str.lower)
    shipped = lessons(standard_course()).values()
    figures = [figure for lesson in shipped for figure in lesson.figures]
    # Reversed, so that the help for a setting that several figures have is the first one's.
    add_setting_flags(parser, [figure.settings for figure in reversed(figures)])


def add_strings_flags(parser: ArgumentParser) -> None:
    parser.add_argument("--language", choices=shipped_languages(), default="en")
    parser.add_argument("--out", type=Path, metavar="FILE", help="write them there, as UTF-8")


def add_grade_flags(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", type=Path, nargs="+", metavar="PATH", help="a hand-in, folder, zip or pattern"
    )
    parser.add_argument("--lesson", metavar="NAME", help="grade only this page")
    parser.add_argument(
        "--feedback", type=Path, metavar="DIR", help="write a page for each student and the class"
    )
    parser.add_argument(
        "--gradebook", type=Path, metavar="FILE", help="fill in this export from Canvas or Moodle"
    )
    parser.add_argument("--column", metavar="NAME", help="the grade book's column for the marks")
    parser.add_argument("--out", type=Path, metavar="FILE", help="write the CSV to this new file")
    parser.add_argument(
        "--seconds",
        type=positive_number,
        metavar="N",
        help="processor time for each exercise; default 15",
    )
    add_config_flag(parser)


def positive_number(text: str) -> float:
    if not float(text) > 0:
        raise ValueError(text)
    return float(text)


def add_config_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--config", type=Path, metavar="FILE", help="a course's TOML file")


def add_json_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print JSON, at full precision")


def add_setting_flags(parser: ArgumentParser, classes: Iterable[type[BaseSettings]]) -> None:
    """Add a flag for each lasting setting. The values are checked later, where a link's are."""
    declarations = {
        name: declaration
        for settings_class in classes
        for name, declaration in declared(settings_class).items()
        if declaration.role != "passing"
    }
    group = parser.add_argument_group("settings")
    for name, declaration in declarations.items():
        group.add_argument(f"--{name}", metavar="V", help=setting_help(name, declaration))
    parser.set_defaults(setting_names=list(declarations))


def setting_help(name: str, declaration: Declaration) -> str:
    """Describe a setting, its allowed values and its default."""
    strings = english().strings
    parts = []
    if description := strings.get(f"flag.{name}") or strings.get(f"control.{name}"):
        parts.append(description)
    rule = declaration.rule
    if isinstance(rule, Number):
        parts.append(f"{to_text(rule.low)} to {to_text(rule.high)}")
    elif isinstance(rule, Choice):
        parts.append(", ".join(rule.options))
    if default := to_text(declaration.default):
        parts.append(f"default {default}")
    return "; ".join(parts)
