"""The site's one style sheet."""

import re

from ..assets import STATIC
from ..draw.sheet import COLOUR
from ..engine.course import Course

ALL_SHEETS = ("widget", "layout", "page", "lab", "editor")
COMMENT = re.compile(r"(?s)/\*.*?\*/")
NEEDLESS_SPACE = re.compile(r"\s*([{};,>])\s*|(:) ")


def style_sheet(course: Course, *names: str) -> str:
    """Join the figures' CSS and the named files of static/css, or all of them, into one sheet."""
    css = course.figure_css
    for name in names or ALL_SHEETS:
        css += (STATIC / "css" / f"{name}.css").read_text("utf-8")
    return compact(css + light_dark_fallback(css))


def compact(css: str) -> str:
    """Take out comments and spaces, since the first picture waits for the styles."""
    return NEEDLESS_SPACE.sub(r"\1\2", COMMENT.sub("", css)).replace(";}", "}")


def light_dark_fallback(css: str) -> str:
    """Restate the `light-dark()` colours for Safari before 17.5, which would draw them black."""
    light = dark = ""
    for name, light_colour, dark_colour in re.findall(COLOUR, css):
        light += f"{name}:{light_colour};"
        dark += f"{name}:{dark_colour};"
    return (
        f"@supports not (color: light-dark(red, red)) {{ .dimred {{{light}}}\n"
        f"@media screen and (prefers-color-scheme: dark) {{ .dimred {{{dark}}} }}\n"
        f"{theme_selector('light')} {{{light}}}\n"
        f"@media screen {{ {theme_selector('dark')} {{{dark}}} }} }}\n"
    )


def theme_selector(theme: str) -> str:
    return f'.dimred[data-theme="{theme}"], [data-theme="{theme}"] .dimred'
