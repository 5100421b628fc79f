"""The `dimred-widget` command. It exits with 0, with 1 if a check failed, or 2 for bad input."""

import io
import signal
import sys
import threading
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NoReturn

from ..engine.registry import lessons
from ..engine.settings import BaseSettings, Choice, Number, declared, to_text
from ..engine.words import InputError, english
from ..errors import BuildError
from ..explorer.settings import Settings
from ..explorer.snippets import TARGETS
from ..standard import standard_course
from . import commands


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"dimred-widget: {message}\n")


def add_settings(parser: ArgumentParser, kinds: Iterable[type[BaseSettings]]) -> None:
    """A flag for each setting. The values are checked where a link's are."""
    group, strings = parser.add_argument_group("settings"), english().strings
    rules = {name: d for kind in kinds for name, d in declared(kind).items() if d.role != "passing"}
    for name, (default, rule, *_) in rules.items():
        told = [strings.get(f"flag.{name}") or strings.get(f"control.{name}", "")]
        if isinstance(rule, Number):
            told.append(f"{to_text(rule.low)} to {to_text(rule.high)}")
        elif isinstance(rule, Choice):
            told.append(", ".join(rule.options))
        told.append(to_text(default) and f"default {to_text(default)}")
        group.add_argument(f"--{name}", metavar="V", help="; ".join(filter(None, told)))
    parser.set_defaults(setting_names=list(rules))


def make_parser() -> Parser:
    parser = Parser(
        prog="dimred-widget", description="Interactive lessons on PCA and autoencoders."
    )
    choices = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str) -> ArgumentParser:
        run = getattr(commands, name)
        sub = choices.add_parser(
            name, help=run.__doc__, description=run.__doc__, allow_abbrev=False
        )
        sub.set_defaults(run=run, setting_names=[])
        return sub

    build, serve, compare, check, snippet, strings = map(
        command, ("build", "serve", "compare", "check", "snippet", "strings")
    )
    command("new").add_argument("folder", type=Path, metavar="DIR")
    build.add_argument("--out", type=Path, default=Path("site"), help="the folder; default site")
    build.add_argument("--single-file", action="store_true", help="make each page stand alone")
    grade = command("grade")
    grade.add_argument("files", type=Path, nargs="+", metavar="FILE", help="hand-ins, or a folder")
    grade.add_argument("--out", type=Path, metavar="FILE", help="write a new CSV there, for Excel")
    for sub in (build, serve, compare, snippet, grade):
        sub.add_argument("--config", type=Path, metavar="FILE", help="a course's TOML file")
    serve.add_argument("--port", type=int, help="default 8000, or any free port")

    compare.add_argument(
        "--data", type=Path, metavar="FILE", help="a CSV, TSV, xlsx, xls or ods file"
    )
    compare.add_argument("--svg", type=Path, metavar="FILE", help="also write the figure")
    add_settings(compare, [Settings])

    which = check.add_mutually_exclusive_group()
    which.add_argument("--full", action="store_true", help="every slider stop, for three seeds")
    which.add_argument("--variants", action="store_true", help="denoising and variational instead")
    check.add_argument("--pyodide", action="store_true", help="run in Pyodide, under Deno")
    check.add_argument("--junit", type=Path, metavar="FILE", help="also write a JUnit report")
    for sub in (compare, check):
        sub.add_argument("--json", action="store_true", help="print JSON, at full precision")

    snippet.add_argument("--url", required=True, help="where the built site is published")
    snippet.add_argument("--single-file", action="store_true", help="if it was built that way")
    snippet.add_argument("--for", dest="target", choices=TARGETS, default="iframe", type=str.lower)
    figures = [f for lesson in lessons(standard_course()).values() for f in lesson.figures]
    add_settings(snippet, [f.settings for f in reversed(figures)])
    strings.add_argument("--language", choices=("en", "zh"), default="en")
    strings.add_argument("--out", type=Path, metavar="FILE", help="write them there, as UTF-8")
    return parser


def parse(arguments: Sequence[str]) -> Namespace:
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["build", *arguments]
    options = make_parser().parse_args(arguments)
    given = {name: getattr(options, name) for name in options.setting_names}
    options.settings = {name: text for name, text in given.items() if text is not None}
    return options


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that it tidies up
    options = parse(sys.argv[1:] if arguments is None else arguments)
    try:
        return int(options.run(options) or 0)
    except (InputError, BuildError, OSError) as error:
        print("dimred-widget:", *str(error).splitlines(), file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
