"""A lesson's Markdown to HTML. Its numbers, figures, maths and source are all made here."""

import re
import unicodedata
from functools import cache
from html import escape, unescape
from importlib.resources import files

from jinja2 import Environment, StrictUndefined
from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from ..api import compare
from ..assets import TEMPLATES
from ..comparison.verdict import WINS_BELOW, times
from ..draw.markup import join, tag
from ..engine.figure import Lesson
from ..engine.rules import given_state, write
from ..engine.words import percent
from ..lessons.autoencoders.settings import Settings
from ..lessons.svd.picture import factorise, shares
from .config import Config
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
    markup = convert(latex, display="block" if options["display_mode"] else "inline")
    return re.sub(r' mathvariant="(?!normal)([\w-]+)">([^<]*)', styled, markup)


def styled(found: re.Match[str]) -> str:
    """MathML Core ignores `mathvariant`, and wants Unicode's own bold and other letters."""

    def letter(plain: str) -> str:
        name = re.sub("LATIN |GREEK |LETTER ", "", unicodedata.name(plain, ""))
        try:
            return unicodedata.lookup(f"MATHEMATICAL {found[1].replace('bold-', 'bold ')} {name}")
        except KeyError:
            return plain

    return ">" + escape("".join(map(letter, unescape(found[2]))))


def top_tenth(picture: str) -> tuple[float, float]:
    sigma = factorise(picture).svd.sigma
    return shares(sigma, round(len(sigma) / 10))


class Writer:
    """The lesson's text calls the public methods by name. Each gives a block of finished HTML."""

    BLOCKS = ("widget", "trap", "figure", "experiment", "explore", "datasets", "diagram", "source")

    def __init__(self, page: Page, config: Config) -> None:
        self.page, self.config = page, config
        self.course, self.words = page.course, page.course.words

    def render(self, lesson: Lesson) -> Markup:
        blocks: list[str] = []

        def set_aside(kind: str) -> object:
            """Markdown would mangle the HTML, so it sees only a marker."""

            def call(*arguments: object, **settings: object) -> str:
                blocks.append(getattr(self, kind)(*arguments, **settings))
                return f"<!--block {len(blocks) - 1}-->"

            return call

        jinja = Environment(undefined=StrictUndefined)
        jinja.filters |= FILTERS
        text = jinja.from_string(
            ((lesson.templates or TEMPLATES) / "lessons" / f"{lesson.name}.md").read_text("utf-8")
        ).render(
            {kind: set_aside(kind) for kind in self.BLOCKS},
            compare=cache(compare),
            top_tenth=cache(top_tenth),
            opening=self.course.opening,
            tie=1 - WINS_BELOW,
        )
        html = MarkdownIt().use(dollarmath_plugin, renderer=mathml).render(text)
        return Markup(re.sub(r"<!--block (\d+)-->", lambda found: blocks[int(found[1])], html))

    def widget(self) -> Markup:
        self.page.offer(*self.config.tries)
        return self.page.place("compare", dict(self.course.opening), id="widget")

    def trap(self, title: str, controls: str, **settings: object) -> Markup:
        show = f"plot legend table verdict source reset {controls}"
        state = given_state(Settings, settings | {"show": show})
        return self.page.place("compare", state, title, linked=False)

    def figure(self, name: str) -> Markup:
        alone = tag("a", self.words("widget.alone"), href=f"#figure={name}", data_alone=name)
        return join([self.page.place(name, {}), tag("p", alone, class_="apart")])

    def experiment(self, title: str, look: str, **settings: object) -> Markup:
        return self._buttons("data_try", Try(title, look, given_state(Settings, settings)))

    def explore(self, title: str, look: str, **settings: object) -> Markup:
        return self._buttons("data_open", Try(title, look, given_state(Settings, settings)))

    def datasets(self, *names: str) -> Markup:
        """Their results are not built in, so that a data set is downloaded only when chosen."""
        look, sets = self.words("widget.real_data"), self.course.datasets
        steps = (Try(sets[n].title, look, {"dataset": n, "panels": "data"}, False) for n in names)
        return self._buttons("data_open", *steps)

    def diagram(self, sizes: tuple[int, ...]) -> Markup:
        return Markup(self.page.templates.get_template("parts/diagram.html").render(sizes=sizes))

    def source(self, module: str, title: str) -> Markup:
        text = (files("dimred") / f"{module}.py").read_text("utf-8")
        code = Markup(highlight(text, PythonLexer(), HtmlFormatter(nowrap=True)))
        summary = tag("summary", f"{title} ", tag("code", f"dimred/{module}.py"))
        return tag("details", summary, tag("pre", tag("code", code), tabindex=0))

    def _buttons(self, hook: str, *steps: Try) -> Markup:
        self.page.offer(*steps)
        return tag("p", *(step.button(hook) for step in steps), class_="try")
