"""Rendering a lesson, and the functions that its Markdown may call. See docs/lessons.md."""

import re
from collections.abc import Callable
from functools import partial, wraps
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup

from dimred.activations import ACTIVATIONS

from ..assets import TEMPLATES
from ..draw.markup import join
from ..engine.figure import Lesson
from ..engine.messages import State
from ..engine.registry import find_figure
from ..engine.settings import Choice, given_state, read_settings
from ..errors import BuildError
from ..explorer.result import compare_in
from ..lab.datasets import digest_of_data_named_in
from .attachments import Attachments
from .blocks import (
    Body,
    check_name,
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
from .headings import check_ids
from .lines import locate
from .markdown import TokenError, highlighted, to_html
from .masking import unmask
from .maths import typeset
from .page import LessonPage
from .targets import Target, Targets
from .values import public

# Settings that train next to nothing, for checking that the other settings suit a table
UNTRAINED = {"steps": 10, "step": 0}


class ButtonCall(NamedTuple):
    """What a lesson said of a button. `target` is a kind of figure, or one figure's ID."""

    hook: str
    title: str
    look: str
    target: str
    settings: dict[str, object]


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
        self._targets = Targets(self._course)
        self._early_buttons: dict[str, ButtonCall] = {}  # Above their figures, by placeholder

    def render(self) -> Markup:
        """Return the lesson as HTML. A mistake in it raises BuildError, with its line."""
        text = read_text(self._file)
        try:
            html = self._to_html(fill_in(text, self._file, self._names()))
            html = typeset(self._with_early_buttons(html))
            self._check_buttons_have_figures()
            check_ids(text, html)
        except TextError as error:
            raise locate(error, self._file, text) from None
        if self._page.has_marks:
            hand_in = self._page.render_part("handin", has_exercises=bool(self._page.exercises))
            return join([self._page.render_part("framed"), html, hand_in])
        return html

    def widget(self, figure: str = "compare", **settings: Any) -> Markup:
        """Show the main widget with the course's opening and buttons, or else another figure."""
        if figure.lower() != "compare":
            return self.figure(figure, **settings)
        state = self._state("compare", settings)
        self._targets.add("compare", state)
        return self._page.add_widget({**self._course.opening, **state}, self._config.tries)

    def figure(
        self, name: str = "compare", title: str = "", *, id: str = "", **settings: object
    ) -> Markup:
        """Show a live figure with these settings. Buttons and links can reach it by its `id`."""
        state = self._state(name, settings)
        self._targets.add(name, state, str(id))
        return self._page.add_figure(name, self._pin_data(name, state), title, str(id))

    def try_it(
        self, title: str, look: str = "", figure: str = "compare", **settings: object
    ) -> Markup:
        """Show a button that sets a figure, and says what to look for."""
        return self._add_button(ButtonCall("data_try", title, look, str(figure), settings))

    def explore(
        self, title: str, look: str = "", figure: str = "compare", **settings: object
    ) -> Markup:
        """Show a button as `try_it` does, but without the `data-try` hook."""
        return self._add_button(ButtonCall("data_open", title, look, str(figure), settings))

    def diagram(self, sizes: tuple[int, ...]) -> Markup:
        """Show both methods as layers of units."""
        if not (2 <= len(sizes) <= 20 and all(1 <= size <= 256 for size in sizes)):
            raise ValueError(
                "a diagram has 2 to 20 layers of 1 to 256 units, as in [2, 6, 1, 6, 2]"
            )
        return self._page.render_part("diagram", sizes=sizes)

    def why(self, title: str = "", caller: Callable[[], str] | None = None) -> Markup:
        """Fold away a derivation. Jinja passes the text between call and endcall as `caller`."""
        text = self._to_html(text_of_call(caller))
        return self._page.render_part("why", title=title, text=text)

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
        solution: bool | None = None,
        points: float = 1,
        caller: Callable[[], str] | None = None,
    ) -> Markup:
        """Set an exercise. Jinja passes the text between call and endcall as `caller`."""
        body = self._read_task(name, caller)
        exercise = make_exercise(name, body, tuple(self._page.exercises.values()), str(self._file))
        if solution is None:  # With the solution in the page, anyone could pass a hidden check.
            solution = not exercise.hidden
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
        compute = partial(compare_in, self._course, None, state)
        return public(self._page.cached("compare", state, compute))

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
        return public(self._page.cached(("numbers", name), state, compute))

    def _names(self) -> dict[str, object]:
        """Return everything that the lesson's expressions may use, by name."""
        block, inline = self._fragments.block, self._fragments.inline
        datasets = shipped_datasets(self._course) if self._is_shipped else self._course.datasets
        return {
            "widget": chained(self.widget, block),
            "figure": chained(self.figure, block),
            "diagram": chained(self.diagram, block),
            "source": chained(self.source, block),
            "why": chained(self.why, block),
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

    def _add_button(self, call: ButtonCall) -> Markup:
        target = self._targets.find(call.target)
        if target is not None:
            return self._make_button(call, target)
        placeholder = self._fragments.inline("")
        self._early_buttons[placeholder] = call
        return Markup(placeholder)

    def _make_button(self, call: ButtonCall, target: Target) -> Markup:
        changes = self._state(target.figure, call.settings)
        state = self._pin_data(target.figure, self._targets.state_after(target, changes))
        id = "" if call.target == target.figure else call.target
        button = TryButton(call.title, call.look or call.title, state, target.figure, id)
        self._buttons.append(button)
        if state.get("dataset") in self._course.datasets and target.figure == "compare":
            self.compare(**{**state, **UNTRAINED})  # So a mistake is traced to its line
            self._page.add_table_button(button)
        else:
            self._page.add_button(button)
        return button.button(call.hook)

    def _with_early_buttons(self, html: Markup) -> Markup:
        """Put in the buttons that stand above the figures whose IDs they name."""
        for placeholder, call in self._early_buttons.items():
            target = self._targets.find(call.target)
            if target is None:
                raise self._no_figure_error(call.target, call.title)
            try:
                self._fragments.replace(placeholder, self._make_button(call, target))
            except (BuildError, ValueError) as error:
                raise TextError(str(error), near=call.title) from None
        return Markup(self._fragments.restore(str(html)))

    def _check_buttons_have_figures(self) -> None:
        for button in self._buttons:
            if button.figure not in self._targets.names():
                raise self._no_figure_error(button.figure, button.title)

    def _no_figure_error(self, target: str, title: str) -> TextError:
        names = ", ".join(self._targets.names()) or "none"
        return TextError(
            f"a button sets the figure “{target}”, and the page has no figure of that kind or "
            f"with that ID. It has: {names}.",
            near=title,
        )

    def _read_task(self, name: str, caller: Callable[[], str] | None) -> Body:
        """Claim the name of a question or exercise, and return its body."""
        text = text_of_call(caller)
        check_name(name, self._task_names)
        self._task_names.append(name)
        return split_body(text)


def text_of_call(caller: Callable[[], str] | None) -> str:
    """Return the Markdown between a lesson's {% call %} and {% endcall %}."""
    if caller is None:
        raise ValueError("write {% call … %}, then its text, then {% endcall %}")
    return unmask(caller())


def markdown_file(lesson: Lesson) -> Path:
    if lesson.text is not None:
        return lesson.text
    return (lesson.templates or TEMPLATES) / "lessons" / f"{lesson.name}.md"


def chained(first: Callable[..., str], second: Callable[[str], str]) -> Callable[..., str]:
    """Return a function that calls `first`, and passes its result to `second`."""
    # `wraps` keeps the signature, against which a lesson's call is checked.
    return wraps(first)(lambda *arguments, **keywords: second(first(*arguments, **keywords)))


def core_modules() -> tuple[str, ...]:
    """Return the names of the core's modules that a lesson may show."""
    names = (file.name for file in files("dimred").iterdir())
    return tuple(sorted(n.removesuffix(".py") for n in names if re.fullmatch(r"[a-z]+\.py", n)))
