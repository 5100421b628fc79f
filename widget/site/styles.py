"""The site's one style sheet."""

import re

from ..assets import STATIC
from ..draw.sheet import COLOUR
from ..engine.course import Course


def style_sheet(course: Course, *names: str) -> str:
    sheets = [
        (STATIC / "css" / f"{n}.css").read_text("utf-8") for n in names or ("widget", "page", "lab")
    ]
    css = "".join([course.figure_css, *sheets])
    return re.sub(r"(?s)/\*.*?\*/|(?<=\n)\s+", "", css) + without_light_dark(css)


def without_light_dark(css: str) -> str:
    """The same colours for Safari before 17.5, which would draw every one of them black."""
    colours = re.findall(COLOUR, css)
    light, dark = ("".join(f"{colour[0]}:{colour[i]};" for colour in colours) for i in (1, 2))
    chosen = '.dimred[data-theme="{0}"], [data-theme="{0}"] .dimred'.format
    return (
        f"@supports not (color: light-dark(red, red)) {{ .dimred {{{light}}}\n"
        f"@media screen and (prefers-color-scheme: dark) {{ .dimred {{{dark}}} }}\n"
        f"{chosen('light')} {{{light}}}\n@media screen {{ {chosen('dark')} {{{dark}}} }} }}\n"
    )
