"""Parsing a lesson's expressions, and refusing what Jinja would parse but could not compile."""

import re

from jinja2 import Environment, TemplateSyntaxError, nodes
from jinja2.parser import Parser

from .errors import LessonError
from .signatures import BODY

# Python compiles no more than 20 loops, or 200 brackets, inside one another.
DEEPEST_STATEMENTS = 18
DEEPEST_NODES = 80
TOO_DEEP = "this is nested too deeply. Write it in smaller steps, with {% set %}."
SURROGATE = re.compile(r"[\ud800-\udfff]")  # No page can be saved with one.
OTHER_FILES = (nodes.Include, nodes.Extends, nodes.Import, nodes.FromImport)


class ParsingError(LessonError):
    """A mistake that is found before the lesson runs, and so is in no traceback."""

    def __init__(self, message: str, line: int) -> None:
        super().__init__(message)
        self.line = line


def parse(jinja: Environment, source: str) -> nodes.Template:
    """Return the tree of a lesson's source, or raise ParsingError or TemplateSyntaxError."""
    parser = Parser(jinja, source)
    try:
        tree = parser.parse()
    except RecursionError:
        raise ParsingError(TOO_DEEP, parser.stream.current.lineno) from None
    except ValueError:  # Python reads no whole number of thousands of digits.
        raise TemplateSyntaxError("this number is too long", parser.stream.current.lineno) from None
    check_node(tree, depth=0, statements=0)
    return tree


def check_node(node: nodes.Node, depth: int, statements: int) -> None:
    """Check a node and those in it. `depth` nodes are around it, of which some are statements."""
    if depth > DEEPEST_NODES or statements > DEEPEST_STATEMENTS:
        raise ParsingError(TOO_DEEP, node.lineno)
    if isinstance(node, OTHER_FILES):
        raise ParsingError("a lesson cannot read another file. Copy its text in.", node.lineno)
    if isinstance(node, nodes.NSRef):
        raise ParsingError("set takes a name with no dot, as in {% set k = 2 %}.", node.lineno)
    if isinstance(node, nodes.Const) and SURROGATE.search(str(node.value)):
        raise ParsingError("a \\u here names no character. Type the character itself.", node.lineno)
    names = argument_names(node)
    for name in names:
        if names.count(name) > 1:
            raise ParsingError(f"{name} is given twice. Keep one of them.", node.lineno)
    if isinstance(node, nodes.Stmt):
        statements += 1
    for child in node.iter_child_nodes():
        check_node(child, depth + 1, statements)


def argument_names(node: nodes.Node) -> list[str]:
    """Return the names that stand in the brackets of a call, a filter, a test or a macro."""
    if isinstance(node, nodes.Call | nodes.Filter | nodes.Test):
        return [keyword.key for keyword in node.kwargs]  # type: ignore[misc]
    if isinstance(node, nodes.Macro):
        return [name.name for name in node.args]
    if isinstance(node, nodes.CallBlock):
        bodies = [keyword.key for keyword in node.call.kwargs if keyword.key == BODY]
        return [BODY, *bodies, *(name.name for name in node.args)]
    return []
