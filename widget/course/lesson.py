"""Rendering a lesson, and the functions that its Markdown may call. See docs/lessons.md."""

import re
from collections.abc import Callable
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any

from markupsafe import Markup

from dimred.activations import ACTIVATIONS

from ..assets import TEMPLATES
from ..draw.markup import join
from ..engine.figure import Lesson
from ..engine.messages import State
from ..engine.registry import find_figure
from ..engine.schema import changed, schema_of
from ..engine.settings import Choice, given_state, read_settings
from ..explorer.result import compare_in
from ..lab.datasets import digest_of_data_named_in
from .attachments import Attachments
from .blocks import (
    Body,
    check_name,
    is_boolean,
    make_exercise,
    make_question,
    read_points,
    split_body,
)
from .buttons import TryButton
from .config import Config
from .datasets import shipped_datasets, with_shipped_data
from .errors import TextError
from .expressions import fill_in
from .files import read_text
from .fragments import Fragments, without_placeholders
from .lines import locate
from .markdown import TokenError, highlighted, to_html
from .masking import unmask
from .maths import typeset
from .page import LessonPage
from .values import public

# Settings that train next to nothing, for checking that the other settings suit a table
UNTRAINED = {"steps": 10, "step": 0}


class Writer:
    """Writes one lesson into a page. Each public method but `render` is there for its text."""

    def __init__(
        self, lesson: Lesson, page: LessonPage, config: Config, task_names: list[str]
    ) -> None:
        """`task_names` has the course's questions and exercises so far, and gains this page's."""
        file = markdown_file(lesson)
        self.inputs = [file]  # Every file that the lesson has named so far
        self._file = file
        self._is_shipped = lesson.text is None
        self._page = page
        self._course = page.course
        self._config = config
        self._task_names = task_names
        self._attachments = Attachments(file, config, self.inputs)
        self._fragments = Fragments()
        self._buttons: list[TryButton] = []
        self._first_states: dict[str, State] = {}  # What the text gave each name's first figure

    def render(self) -> Markup:
        """Return the lesson as HTML. A mistake in it raises BuildError, with its line."""
        text = read_text(self._file)
        try:
            html = typeset(self._to_html(fill_in(text, self._file, self._names())))
            self._check_buttons_have_figures()
        except TextError as error:
            raise locate(error, self._file, text) from None
        if self._page.has_marks:
            hand_in = self._page.render_part("handin", has_exercises=bool(self._page.exercises))
            return join([self._page.render_part("framed"), html, hand_in])
        return html

    def widget(self, **settings: object) -> Markup:
        """Show the main widget, as the course opens it and with the course's buttons."""
        state = self._state("compare", settings)
        self._first_states.setdefault("compare", state)
        return self._page.add_widget({**self._course.opening, **state}, self._config.tries)

    def figure(self, name: str = "compare", title: str = "", **settings: object) -> Markup:
        """Show a live figure with these settings."""
        state = self._state(name, settings)
        self._first_states.setdefault(name, state)
        return self._page.add_figure(name, self._pin_data(name, state), title)

    def try_it(
        self, title: str, look: str = "", figure: str = "compare", **settings: object
    ) -> Markup:
        """Show a button that sets a figure, and says what to look for."""
        return self._add_button(title, look, figure, settings).button("data_try")

    def explore(
        self, title: str, look: str = "", figure: str = "compare", **settings: object
    ) -> Markup:
        """Show a button as `try_it` does, but without the `data-try` hook."""
        return self._add_button(title, look, figure, settings).button("data_open")

    def diagram(self, sizes: tuple[int, ...]) -> Markup:
        """Show both methods as layers of units."""
        return self._page.render_part("diagram", sizes=sizes)

    def question(
        self,
        name: str,
        choices: dict[str, object] | None = None,
        answer: object = None,
        within: float | None = None,
        unit: str = "",
        points: float = 0,
        caller: Callable[[], str] | None = None,
    ) -> Markup:
        """Ask a question. Jinja passes the text between call and endcall as `caller`."""
        body = self._read_task(name, caller)
        if body.code:
            block = next(iter(body.code.values()))
            raise TokenError(
                f"a block marked “{block.info.strip()}” belongs in an exercise, not a question.",
                block,
            )
        question = make_question(name, choices, answer, within, unit)
        text = without_placeholders(body.text)
        question = question._replace(points=read_points(points), text=text)
        self._page.questions.append(question)
        return self._page.render_part(
            "question",
            q=question,
            unit=unit,
            text=self._to_html(body.text),
            explanation=join(self._to_html(quote) for quote in body.quotes),
        )

    def exercise(
        self,
        name: str,
        title: str = "",
        solution: bool = True,
        points: float = 1,
        caller: Callable[[], str] | None = None,
    ) -> Markup:
        """Set an exercise. Jinja passes the text between call and endcall as `caller`."""
        if not is_boolean(solution):
            raise ValueError("solution must be true or false, with no quotes around it")
        if is_boolean(title):
            raise ValueError(
                "an exercise's title comes second. To hide its solution, write solution=false"
            )
        body = self._read_task(name, caller)
        exercise = make_exercise(name, body, tuple(self._page.exercises.values()), str(self._file))
        shows_solution = bool(solution) and self._config.solutions
        exercise = exercise._replace(
            title=str(title or name),
            shows_solution=shows_solution,
            points=read_points(points),
            data=digest_of_data_named_in(exercise.check, self._course),
        )
        self._page.exercises[name] = exercise
        self._page.runs_code = True
        return self._page.render_part(
            "exercise",
            e=exercise,
            title=exercise.title,
            text=self._to_html(body.text),
            hints=[self._to_html(quote) for quote in body.quotes],
            solution=Markup(highlighted(exercise.solution, "python") if shows_solution else ""),
        )

    def source(self, module: str, title: str = "") -> Markup:
        """Show a file of the core, to read or to edit and run."""
        name = Choice(core_modules()).read("source", module)
        code = (files("dimred") / f"{name}.py").read_text("utf-8")
        # A single file has room for a second Python only if it is a lab.
        editable = bool(self._page.exercises) or not self._course.single_file
        if editable:
            self._page.runs_code = True
        html = Markup(highlighted(code, "python"))
        return self._page.render_part(
            "source", name=name, title=title, code=html, editable=editable, activations=ACTIVATIONS
        )

    def compare(self, **settings: object) -> Any:
        """Return the main widget's result for these settings, for the text to quote."""
        state = self._pin_data("compare", self._state("compare", settings))
        state = dict(sorted(state.items()))
        return public(self._page.cached(state, partial(compare_in, self._course, None, state)))

    def numbers(self, name: str, **settings: object) -> Any:
        """Return another figure's numbers for these settings, for the text to quote."""
        course = self._course
        state = self._state(name, settings)
        figure = find_figure(course, name)
        if figure.numbers is None:
            others = [
                other for other in course.figure_modules if find_figure(course, other).numbers
            ]
            raise ValueError(f"{name} gives no numbers; these figures do: {', '.join(others)}")
        compute = partial(figure.numbers, read_settings(figure.settings, state), course)
        return public(self._page.cached(("numbers", name, state), compute))

    def _names(self) -> dict[str, object]:
        """Return everything that the lesson's expressions may use, by name."""
        block, inline = self._fragments.block, self._fragments.inline
        datasets = shipped_datasets(self._course) if self._is_shipped else self._course.datasets
        return {
            "widget": chained(self.widget, block),
            "figure": chained(self.figure, block),
            "diagram": chained(self.diagram, block),
            "source": chained(self.source, block),
            "question": chained(self.question, block),
            "exercise": chained(self.exercise, block),
            "try_it": chained(self.try_it, inline),
            "explore": chained(self.explore, inline),
            "compare": self.compare,
            "numbers": self.numbers,
            "opening": public(self._course.opening),
            "datasets": public(datasets),
        }

    def _to_html(self, markdown: str) -> Markup:
        without_title = re.sub(r"\A\s*# .*", "", markdown)  # The page's template shows that.
        return Markup(self._fragments.restore(to_html(without_title, self._attachments)))

    def _state(self, figure: str, settings: dict[str, object]) -> State:
        """Check a figure's name and settings, and return the settings as text."""
        name = str(Choice(tuple(self._course.figure_modules)).read("figure", str(figure)))
        return given_state(find_figure(self._course, name).settings, settings)

    def _pin_data(self, figure: str, state: State) -> State:
        """Keep a shipped lesson on the shipped data, since that is what its text describes."""
        if self._is_shipped and figure == "compare":
            return with_shipped_data(self._course, state)
        return state

    def _add_button(
        self, title: str, look: str, figure: str, settings: dict[str, object]
    ) -> TryButton:
        state = self._pin_data(figure, self._button_state(figure, settings))
        button = TryButton(title, look or title, state, figure)
        self._buttons.append(button)
        if state.get("dataset") in self._course.datasets:
            # It is only checked, so that a table is downloaded only when it is chosen.
            self.compare(**{**state, **UNTRAINED})
        else:
            self._page.add_button(button)
        return button

    def _button_state(self, figure: str, settings: dict[str, object]) -> State:
        """Return a button's settings, laid over those that the text gave its figure."""
        changes = self._state(figure, settings)
        schema = schema_of(find_figure(self._course, figure).settings)
        first_state = self._first_states.get(figure, {})
        start = {name: text for name, text in first_state.items() if schema[name]["role"] != "page"}
        return changed(schema, start, changes)

    def _check_buttons_have_figures(self) -> None:
        for button in self._buttons:
            if not self._page.has_figure(button.figure):
                raise TextError(
                    f"a button sets the page's first {button.figure} figure, and it has none.",
                    near=button.title,
                )

    def _read_task(self, name: str, caller: Callable[[], str] | None) -> Body:
        """Claim the name of a question or exercise, and return its body."""
        if caller is None:
            raise ValueError("write {% call … %}, then its text, then {% endcall %}")
        check_name(name, self._task_names)
        self._task_names.append(name)
        return split_body(unmask(caller()))


def markdown_file(lesson: Lesson) -> Path:
    if lesson.text is not None:
        return lesson.text
    return (lesson.templates or TEMPLATES) / "lessons" / f"{lesson.name}.md"


def chained(first: Callable[..., str], second: Callable[[str], str]) -> Callable[..., str]:
    """Return a function that calls `first`, and passes its result to `second`."""
    return lambda *arguments, **keywords: second(first(*arguments, **keywords))


def core_modules() -> tuple[str, ...]:
    """Return the names of the core's modules that a lesson may show."""
    names = (file.name for file in files("dimred").iterdir())
    return tuple(sorted(n.removesuffix(".py") for n in names if re.fullmatch(r"[a-z]+\.py", n)))
