"""A comparison as HTML that an untrusted notebook still shows: images and plain tables."""

from base64 import b64encode
from typing import TYPE_CHECKING

from markupsafe import Markup

from ..comparison.comparison import Comparison
from ..comparison.verdict import verdict
from ..draw.markup import join, tag
from ..draw.sheet import sheet
from ..engine.course import Course
from .components import loadings, scree
from .exports import figure_svg
from .scores import account, error_table
from .suggestions import suggestion_sentences

if TYPE_CHECKING:
    from .settings import Settings


def still(c: Comparison, s: "Settings", course: Course) -> Markup:
    words = course.words
    told = words.render(*verdict(c).notes)
    parts = [
        *(tag("p", text) for text in suggestion_sentences(c.data, words)),
        image(figure_svg(c, s, course), words("widget.title")),
        error_table(c, words),
        tag("p", told),
    ]
    if "pca" in c.fits and c.data.source:
        caption, bars = scree(c, words)
        parts += [tag("p", caption), image(sheet([bars], [], course.figure_css), bars.description)]
        parts.append(loadings(c, words, bars=False))
    return join([*parts, account(c.data, words)])


def image(svg: str, description: str) -> Markup:
    address = "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()
    return tag("p", tag("img", src=address, alt=description))
