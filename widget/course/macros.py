r"""The commands that a lesson defines, with \newcommand and its relatives.

The converter has macros too. But it refuses names that it knows, such as \R, has no optional
arguments, and would hide a \label or a \text inside a macro from the steps that come before it.
"""

import re
from typing import NamedTuple

from .errors import LatexError

DEFINING_COMMANDS = (
    "newcommand",
    "renewcommand",
    "providecommand",
    "DeclareMathOperator",
    "def",
    "let",
)
COMMAND = re.compile(r"(?s)\\([a-zA-Z]+|.)")
DEFINITION_HEAD = re.compile(
    r"\\(?P<kind>[a-zA-Z]+)(?P<star>\*?)\s*\{?\s*\\(?P<name>[a-zA-Z]+|[^\s{}])\s*\}?\s*=?"
    r"(?:\[(?P<count>\d)\]\s*(?:\[(?P<default>[^\]]*)\])?|(?P<parameters>(?:#\d)+))?"
)
ARGUMENT = re.compile(r"(?s)\s*(\\[a-zA-Z]+|\\.|[^\s}])")
OPTIONAL_ARGUMENT = re.compile(r"\s*\[([^\]]*)\]")
MOST_EXPANSIONS = 2000  # In one formula. A macro that uses itself would never end.
MOST_CHARACTERS = 100_000


class Macro(NamedTuple):
    """A command's meaning. If it has a default, its first argument is optional."""

    body: str
    arguments: int = 0
    default: str | None = None


class Macros:
    """The definitions that are in force, which grow as formulas are expanded."""

    def __init__(self) -> None:
        self._macros: dict[str, Macro] = {}

    def expand(self, latex: str) -> str:
        """Learn a formula's definitions, and return the rest with every macro written out."""
        position = expansions = 0
        while command := COMMAND.search(latex, position):
            name = command[1]
            if name in DEFINING_COMMANDS:
                replacement, end = "", self._define(latex, command)
            elif name in self._macros:
                replacement, end = call(self._macros[name], latex, command)
            else:
                position = command.end()
                continue
            position = command.start()
            latex = joined(latex[:position], replacement, latex[end:])
            expansions += 1
            if expansions > MOST_EXPANSIONS or len(latex) > MOST_CHARACTERS:
                raise LatexError(f"\\{name} never ends: a definition uses itself.", command[0])
        return latex

    def _define(self, latex: str, command: re.Match[str]) -> int:
        """Learn the definition that a command begins, and return the index at which it ends."""
        head = DEFINITION_HEAD.match(latex, command.start())
        if not head:
            raise LatexError(f"write {command[0]}{{\\name}}{{its meaning}}.", command[0])
        body, end = read_argument(latex, head.end(), command[0])
        if head["kind"] == "DeclareMathOperator":
            body = f"\\operatorname{head['star']}{{{body}}}"
        count = int(head["count"] or 0) or (head["parameters"] or "").count("#")
        if any(int(number) > count for number in re.findall(r"(?<!\\)#(\d)", body)):
            raise LatexError(
                f"\\{head['name']} uses more arguments than the [{count}] that it takes.", head[0]
            )
        if head["kind"] == "let":  # It takes the meaning that the other command has now.
            self._macros[head["name"]] = self._macros.get(body[1:], Macro(body))
        elif head["kind"] != "providecommand" or head["name"] not in self._macros:
            self._macros[head["name"]] = Macro(body, count, head["default"])
        return end


def call(macro: Macro, latex: str, command: re.Match[str]) -> tuple[str, int]:
    """Return a macro's body with its arguments put in, and the index at which they end."""
    arguments = []
    end = command.end()
    if macro.default is not None:
        if optional := OPTIONAL_ARGUMENT.match(latex, end):
            arguments.append(optional[1])
            end = optional.end()
        else:
            arguments.append(macro.default)
    while len(arguments) < macro.arguments:
        argument, end = read_argument(latex, end, command[0])
        arguments.append(argument)
    pieces = re.split(r"(?<!\\)#([1-9])", macro.body)  # Text and arguments' numbers, in turn
    pieces[1::2] = [arguments[int(number) - 1] for number in pieces[1::2]]
    return joined(*pieces), end


def joined(*pieces: str) -> str:
    """Join pieces of LaTeX, with a space where a command would run into a letter."""
    latex = ""
    for piece in pieces:
        if piece[:1].isalpha() and re.search(r"\\[a-zA-Z]+\Z", latex):
            latex += " "
        latex += piece
    return latex


def read_argument(latex: str, start: int, command: str) -> tuple[str, int]:
    """Return the group or single token at an index, less its braces, and the index after it."""
    token = ARGUMENT.match(latex, start)
    if not token:
        raise LatexError(f"{command} lacks an argument.", command)
    if token[1] != "{":
        return token[1], token.end()
    depth = 1
    for brace in re.compile(r"(?s)\\.|[{}]").finditer(latex, token.end()):
        depth += {"{": 1, "}": -1}.get(brace[0], 0)
        if depth == 0:
            return latex[token.end() : brace.start()], brace.end()
    raise LatexError(f"a brace after {command} is never closed, which LaTeX needs.", command)


def end_of_definition(text: str, start: int) -> int | None:
    """Return the index after the definition that begins at `start`, or None if it is not whole."""
    head = DEFINITION_HEAD.match(text, start)
    if not head:
        return None
    try:
        return read_argument(text, head.end(), head[0])[1]
    except LatexError:
        return None
