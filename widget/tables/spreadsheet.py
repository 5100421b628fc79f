"""Writing cells that a spreadsheet will show as they are."""

import re


def escape_formula(text: str) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    number = re.fullmatch(r"-?[0-9]+(\.[0-9]+)?(e[+-]?[0-9]+)?", text)
    return "'" + text if text.startswith(("=", "+", "-", "@")) and not number else text
