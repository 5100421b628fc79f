"""A lesson's Markdown to HTML. Its numbers, figures, maths and source are all made here."""

import re
from functools import cache
from importlib.resources import files

from jinja2 import Environment, StrictUndefined
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from ..api import compare, given_state
from ..assets import TEMPLATES
from ..comparison.verdict import WINS_BELOW, times
from ..course import Course
from ..draw.markup import Html, join, percent, tag
from ..rules import write
from ..svd.picture import factorise, shares
from .page import Page
from .tries import Try

FILTERS = {
    "four": "{:.4f}".format,
    "thousands": "{:,}".format,
    "plain": write,
    "percent": percent,
    "gain": lambda r: times(r.errors["pca"].fresh / r.errors["autoencoder"].fresh),
}


def mathml(latex: str, options: dict[str, bool]) -> str:
    return convert(latex, display="block" if options["display_mode"] else "inline")


def top_tenth(picture: str) -> tuple[float, float]:
    sigma = factorise(picture).svd.sigma
    return shares(sigma, round(len(sigma) / 10))


class Lesson:
    """The lesson's text calls the public methods by name. Each gives a block of finished HTML."""

    BLOCKS = ("widget", "trap", "figure", "experiment", "explore", "datasets", "diagram", "source")

    def __init__(self, page: Page, course: Course) -> None:
        self.page, self.course, self.words = page, course, course.words

    def render(self, name: str) -> Html:
        blocks: list[str] = []

        def set_aside(kind: str) -> object:
            """Markdown would mangle the HTML, so it sees only a marker."""

            def call(*arguments: object, **settings: object) -> str:
                blocks.append(getattr(self, kind)(*arguments, **settings))
                return f"<!--block {len(blocks) - 1}-->"

            return call

        jinja = Environment(undefined=StrictUndefined)
        jinja.filters |= FILTERS
        text = jinja.from_string((TEMPLATES / "lessons" / name).read_text("utf-8")).render(
            {kind: set_aside(kind) for kind in self.BLOCKS},
            compare=cache(compare),
            top_tenth=cache(top_tenth),
            opening=self.course.opening,
            tie=1 - WINS_BELOW,
        )
        html = MarkdownIt().use(dollarmath_plugin, renderer=mathml).render(text)
        return Html(re.sub(r"<!--block (\d+)-->", lambda found: blocks[int(found[1])], html))

    def widget(self) -> Html:
        title = self.words("widget.title")
        return self.page.place("compare", title, dict(self.course.opening), id="widget")

    def trap(self, title: str, controls: str, **settings: object) -> Html:
        only = (*controls.split(), "reset")
        return self.page.place("compare", title, given_state(settings), only=only)

    def figure(self, name: str) -> Html:
        title = self.words("recipes.title" if name == "table" else f"{name}.title")
        alone = tag("a", self.words("widget.alone"), href=f"#figure={name}")
        return join([self.page.place(name, title, {}), tag("p", alone, class_="apart")])

    def experiment(self, title: str, look: str, **settings: object) -> Html:
        return self._buttons("data_try", Try(title, look, given_state(settings)))

    def explore(self, title: str, look: str, **settings: object) -> Html:
        return self._buttons("data_open", Try(title, look, given_state(settings)))

    def datasets(self, *names: str) -> Html:
        """Their results are not built in, so that a data set is downloaded only when chosen."""
        look, sets = self.words("widget.real_data"), self.course.datasets
        steps = (Try(sets[n].title, look, {"dataset": n, "panels": "data"}, False) for n in names)
        return self._buttons("data_open", *steps)

    def diagram(self, sizes: tuple[int, ...]) -> Html:
        return Html(self.page.templates.get_template("parts/diagram.html").render(sizes=sizes))

    def source(self, module: str, title: str) -> Html:
        text = (files("dimred") / f"{module}.py").read_text("utf-8")
        code = Html(highlight(text, PythonLexer(), HtmlFormatter(nowrap=True)))
        summary = tag("summary", f"{title} ", tag("code", f"dimred/{module}.py"))
        return tag("details", summary, tag("pre", tag("code", code), tabindex=0))

    def _buttons(self, hook: str, *steps: Try) -> Html:
        self.page.offer(*steps)
        return tag("p", *(step.button(hook) for step in steps), class_="try")
