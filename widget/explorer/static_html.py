"""A comparison as HTML that an untrusted notebook still shows: images and plain tables."""

from base64 import b64encode

from markupsafe import Markup

from ..comparison.comparison import Comparison
from ..comparison.verdict import verdict
from ..draw.markup import join, tag
from ..draw.sheet import sheet
from ..engine.course import Course
from .components import loadings, scree
from .exports import figure_svg
from .map_view import score_table
from .scores import data_notes, error_table
from .settings import Settings
from .suggestions import suggestion_sentences


def static_html(comparison: Comparison, settings: Settings, course: Course) -> Markup:
    """The figure, the errors, the verdict and the details, with no script or inline SVG."""
    words, data = course.words, comparison.data
    parts = [
        *(tag("p", text) for text in suggestion_sentences(data, words)),
        svg_image(figure_svg(comparison, settings, course), words("widget.title")),
        error_table(comparison, words),
        tag("p", words.render(*verdict(comparison).notes)),
    ]
    if comparison.mapping:
        parts.append(score_table(comparison.mapping, comparison.map_scores, words))
    if "pca" in comparison.fits and data.source:
        caption, bars = scree(comparison, words)
        parts += [
            tag("p", caption),
            svg_image(sheet([bars], [], course.figure_css), bars.description),
            loadings(comparison, words, bars=False),
        ]
    return join([*parts, data_notes(comparison, words)])


def svg_image(svg: str, description: str) -> Markup:
    address = "data:image/svg+xml;base64," + b64encode(svg.encode()).decode()
    return tag("p", tag("img", src=address, alt=description))
