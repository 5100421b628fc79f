"""What a lesson's Markdown may call on. docs/lessons.md describes it."""

import re
from collections.abc import Callable
from functools import partial, wraps
from importlib.resources import files
from numbers import Real
from pathlib import Path
from typing import Any

from markupsafe import Markup

from ..comparison.verdict import times
from ..draw.markup import join, tag
from ..engine.messages import State
from ..engine.registry import find_figure
from ..engine.schema import changed, schema_of
from ..engine.settings import Choice, given_state, read_settings, to_text
from ..engine.words import percent, shorten
from ..explorer.result import compare_in
from ..site.page import Page
from .attachments import Attachments
from .blocks import Body, check_name, is_boolean, make_exercise, make_question, split_body
from .buttons import TryButton
from .config import Config
from .expressions import fill_in, located, unprotected
from .markdown import TextError, TokenError, highlighted, to_html
from .mistakes import read_text
from .values import public


def of_a_number(spell: Callable[[float], str]) -> Callable[[Any], str]:
    def checked(value: Any) -> str:
        if value is None:
            raise ValueError("there is no such number: no rows were kept fresh")
        if not isinstance(value, Real):
            raise ValueError(f"this filter takes one number, and was given {shorten(str(value))}")
        return spell(value)  # type: ignore[arg-type]

    return checked


def gain(result: Any) -> str:
    errors = getattr(result, "errors", {})
    if "pca" not in errors or "autoencoder" not in errors:
        raise ValueError("gain takes a result of compare(…) that has both methods")
    return times(errors["pca"].judged / errors["autoencoder"].judged)


FILTERS: dict[str, Callable[..., str]] = {
    "four": of_a_number("{:.4f}".format),
    "two": of_a_number("{:.2f}".format),
    "thousands": of_a_number("{:,}".format),
    "plain": to_text,
    "percent": of_a_number(percent),
    "times": of_a_number(times),
    "gain": gain,
}
ASIDE = "\ue010{}\ue011"  # Markdown would mangle finished HTML, so it sees only this.


class Writer:
    BLOCKS = ("widget", "figure", "diagram", "source", "question", "exercise")
    INLINE = ("try_it", "explore")

    def __init__(self, page: Page, config: Config, taken: list[str]) -> None:
        self._taken = taken  # The names of the course's questions and exercises so far
        self.page, self.config, self.course = page, config, page.course
        self.inputs: list[Path] = []  # The files that went into the page
        self._buttons: list[TryButton] = []
        self._given: dict[str, State] = {}  # What the text gave the first figure of each name
        self._finished: list[str] = []

    def render(self, file: Path) -> Markup:
        self.inputs.append(file)
        self._file, text = file, read_text(file)
        self._attachments = Attachments(file, self.config, self.inputs)
        names: dict[str, object] = {
            name: self._set_aside(name) for name in (*self.BLOCKS, *self.INLINE)
        }
        names |= {"compare": self.compare, "numbers": self.numbers}
        names |= {"opening": public(self.course.opening), "datasets": public(self.course.datasets)}
        try:
            html = self.to_html(fill_in(text, file, names, FILTERS))
            placed = [each.figure.name for each in self.page.figures]
            for step in (step for step in self._buttons if step.figure not in placed):
                told = f"a button sets the page's first {step.figure} figure, and it has none."
                raise TextError(told, step.title)
        except TextError as error:
            raise located(file, text, error) from None
        return join(
            [html, self._part("handin", title=self.config.title) if self.page.exercises else ""]
        )

    def to_html(self, text: str) -> Markup:
        text = re.sub(r"\A\s*# .*", "", text)
        html = to_html(text, self._attachments.image, self._attachments.link)
        html = re.sub("<p>\ue012(.*?)</p>", r"\1", html).replace("\ue012", "")
        return Markup(re.sub(ASIDE.format(r"(\d+)"), lambda m: self._finished[int(m[1])], html))

    def _set_aside(self, name: str) -> Callable[..., str]:
        @wraps(method := getattr(self, name))
        def call(*arguments: object, **settings: object) -> str:
            self._finished.append(method(*arguments, **settings))
            mark = ASIDE.format(len(self._finished) - 1)
            return mark if name in self.INLINE else f"\n\n\ue012{mark}\n\n"

        return call

    def _state(self, figure: str, settings: dict[str, object]) -> State:
        name = str(Choice(tuple(self.course.figure_modules)).read("figure", str(figure)))
        return given_state(find_figure(self.course, name).settings, settings)

    def widget(self, **settings: object) -> Markup:
        self.page.offer(*self.config.tries)
        self._given.setdefault("compare", self._state("compare", settings))
        state = {**self.course.opening, **self._state("compare", settings)}
        return self.page.place("compare", state, tries=self.config.tries)

    def figure(self, name: str = "compare", title: str = "", **settings: object) -> Markup:
        self._given.setdefault(name, self._state(name, settings))
        markup = self.page.place(name, self._state(name, settings), title)
        if not (self.page.figures[-1].linked and "figure" in self.page.figures[-1].schema):
            return markup
        alone = tag("a", self.course.words("widget.alone"), href=f"#figure={name}", data_alone=name)
        return join([markup, tag("p", alone, class_="apart")])

    def try_it(
        self, title: str, look: str = "", figure: str = "compare", **settings: object
    ) -> Markup:
        return self._button("data_try", title, look, figure, settings)

    def explore(
        self, title: str, look: str = "", figure: str = "compare", **settings: object
    ) -> Markup:
        return self._button("data_open", title, look, figure, settings)

    def _button(
        self, hook: str, title: str, look: str, figure: str, settings: dict[str, object]
    ) -> Markup:
        changes = self._state(figure, settings)
        schema = schema_of(find_figure(self.course, figure).settings)
        given = {
            n: v for n, v in self._given.get(figure, {}).items() if schema[n]["role"] != "page"
        }
        step = TryButton(title, look or title, changed(schema, given, changes), figure)
        self._buttons.append(step)
        if "dataset" in step.state and step.state["dataset"] in self.course.datasets:
            # It is only checked, so that a table is downloaded only when it is chosen.
            self.compare(**{**step.state, "steps": 10, "step": 0})
        else:
            self.page.results.order(figure, step.state, now=True)
            self.page.offer(step)
        return step.button(hook)

    def diagram(self, sizes: tuple[int, ...]) -> Markup:
        return self._part("diagram", sizes=sizes)

    def _part(self, part: str, /, **values: object) -> Markup:
        return Markup(self.page.templates.get_template(f"parts/{part}.html").render(values))

    def _body(self, name: str, caller: Callable[[], str] | None) -> Body:
        if caller is None:
            raise ValueError("write {% call … %}, then its text, then {% endcall %}")
        check_name(name, self._taken)
        self._taken.append(name)
        return split_body(unprotected(caller()))

    def question(
        self,
        name: str,
        choices: dict[str, object] | None = None,
        answer: object = None,
        within: float | None = None,
        unit: str = "",
        caller: Callable[[], str] | None = None,
    ) -> Markup:
        body = self._body(name, caller)
        if body.code:
            block = next(iter(body.code.values()))
            told = f"a block marked “{block.info.strip()}” belongs in an exercise, not a question."
            raise TokenError(told, block)
        self.page.questions.append(q := make_question(name, choices, answer, within))
        text, explanation = self.to_html(body.text), join(map(self.to_html, body.quotes))
        return self._part("question", q=q, unit=unit, text=text, explanation=explanation)

    def exercise(
        self,
        name: str,
        title: str = "",
        solution: bool = True,
        caller: Callable[[], str] | None = None,
    ) -> Markup:
        if not is_boolean(solution):
            raise ValueError("solution must be true or false, with no quotes around it")
        if is_boolean(title):
            raise ValueError(
                "an exercise's title comes second. To hide its solution, write solution=false"
            )
        body, page = self._body(name, caller), self.page
        e = page.exercises[name] = make_exercise(name, body, (*page.exercises,), str(self._file))
        page.runs_code, shown = True, solution and self.config.solutions
        return self._part(
            "exercise",
            e=e,
            title=title or name,
            text=self.to_html(body.text),
            hints=list(map(self.to_html, body.quotes)),
            solution=Markup(highlighted(e.solution, "python") if shown else ""),
        )

    def source(self, module: str, title: str = "") -> Markup:
        modules = sorted(
            f.name[:-3] for f in files("dimred").iterdir() if re.fullmatch(r"[a-z]+\.py", f.name)
        )
        name = Choice(tuple(modules)).read("source", module)
        code = Markup(highlighted((files("dimred") / f"{name}.py").read_text("utf-8"), "python"))
        # A single file has room for a second Python only if it is a lab.
        editable = bool(self.page.exercises) or not self.course.single_file
        self.page.runs_code |= editable
        return self._part("source", name=name, title=title, code=code, editable=editable)

    def compare(self, **settings: object) -> Any:
        state = dict(sorted(self._state("compare", settings).items()))
        work = partial(compare_in, self.course, None, state)
        return public(self.page.results.memo.get(state, work))

    def numbers(self, name: str, **settings: object) -> Any:
        state, figure = self._state(name, settings), find_figure(self.course, name)
        if figure.numbers is None:
            having = [n for n in self.course.figure_modules if find_figure(self.course, n).numbers]
            raise ValueError(f"{name} gives no numbers; these figures do: {', '.join(having)}")
        work = partial(figure.numbers, read_settings(figure.settings, state), self.course)
        return public(self.page.results.memo.get(("numbers", name, state), work))
