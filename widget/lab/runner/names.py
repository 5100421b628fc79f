"""Which names some code defines, and which it needs from elsewhere, by Python's own parser."""

import ast
import builtins
import symtable
from collections.abc import Iterator
from importlib import import_module

BUILTINS = frozenset(vars(builtins))
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


def statements(code: str) -> list[ast.stmt]:
    """The code's outermost statements, or none if it cannot be compiled."""
    try:
        symtable.symtable(code, "", "exec")
        return ast.parse(code).body
    except (SyntaxError, ValueError, RecursionError):
        return []


def scope_of(statement: ast.stmt) -> symtable.SymbolTable:
    return symtable.symtable(ast.unparse(statement), "", "exec")


def bound_by(statement: ast.stmt) -> set[str]:
    """The global names that one statement gives a value."""
    symbols = scope_of(statement).get_symbols()
    names = {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}
    if isinstance(statement, ast.ImportFrom) and statement.names[0].name == "*":
        names |= star_names(statement.module or "")
    return names


def star_names(module: str) -> set[str]:
    """The names that `from module import *` brings."""
    try:
        imported = import_module(module)
    except (ImportError, ValueError):
        return set()  # Running the code will say so.
    public = (name for name in vars(imported) if not name.startswith("_"))
    return set(getattr(imported, "__all__", public))


def defined_names(code: str) -> set[str]:
    """The names that the code gives a value."""
    return {name for statement in statements(code) for name in bound_by(statement)}


def offered_names(code: str) -> set[str]:
    """The names that later exercises may take from the code.

    A stray `max = 3`, or a star import, does not take Python's own names away from them.
    """
    functions = {each.name for each in statements(code) if isinstance(each, DEFINITIONS)}
    return (defined_names(code) - BUILTINS) | functions


def needed_names(code: str) -> set[str]:
    """The global names that the code uses without having defined them."""
    needed: set[str] = set()
    defined: set[str] = set()
    in_functions: set[str] = set()  # They are looked up only once all the code has run.
    for statement in statements(code):
        scope, bound = scope_of(statement), bound_by(statement)
        used = {each.get_name() for each in scope.get_symbols() if each.is_referenced()}
        if not isinstance(statement, ast.Assign):  # Only that may use a name and then replace it.
            used -= bound
        needed |= used - defined
        defined |= bound
        in_functions.update(globals_within(scope))
    return needed | (in_functions - defined)


def globals_within(scope: symtable.SymbolTable) -> Iterator[str]:
    """The global names that are used in the functions and classes inside a scope."""
    for inner in scope.get_children():
        yield from (each.get_name() for each in inner.get_symbols() if each.is_global())
        yield from globals_within(inner)


def without_stray_lines(code: str) -> str:
    """The code with only its functions, classes, imports and constants, on the same lines."""
    source = code.split("\n")
    lines = [""] * len(source)
    for statement in filter(is_definition, statements(code)):
        first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", [])])
        lines[first - 1 : statement.end_lineno] = source[first - 1 : statement.end_lineno]
    return "\n".join(lines)


def is_definition(statement: ast.stmt) -> bool:
    """Whether a statement only names a function, a class, an import or a constant."""
    if isinstance(statement, (*DEFINITIONS, ast.Import, ast.ImportFrom)):
        return True
    if not isinstance(statement, ast.Assign):
        return False
    if not all(isinstance(target, ast.Name | ast.Tuple) for target in statement.targets):
        return False
    if isinstance(statement.value, ast.Lambda):
        return True
    return not any(isinstance(node, ast.Call | ast.Name) for node in ast.walk(statement.value))


def has_stray_lines(code: str) -> bool:
    return not all(map(is_definition, statements(code)))
