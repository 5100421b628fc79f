"""The [colours] table of course.toml, as CSS."""

import re
from typing import Any

from .errors import ConfigError
from .files import check_keys

COLOUR_NAMES = ("pca", "autoencoder", "points", "accent")


def colour_css(colours: dict[str, Any]) -> str:
    """Return the CSS that sets the colours. Each is one colour, or a light and a dark theme's."""
    check_keys(colours, dict.fromkeys(COLOUR_NAMES, object))
    declarations = []
    for name, value in colours.items():
        pair = value if isinstance(value, list) else [value, value]
        if len(pair) != 2 or not all(is_hex_colour(colour) for colour in pair):
            raise ConfigError(f'{name} must be a colour such as "#1659b5", or a list of two.')
        light, dark = pair
        declarations.append(f"--{name}: light-dark({light}, {dark});")
    if not declarations:
        return ""
    return f".dimred {{ {' '.join(declarations)} }}\n"


def is_hex_colour(value: object) -> bool:
    return re.fullmatch(r"#([0-9a-fA-F]{3}){1,2}", str(value)) is not None
