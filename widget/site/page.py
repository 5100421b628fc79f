"""One page in the making: its figures, and the results that it should carry."""

import json
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from fnmatch import fnmatch
from typing import TypeVar

from jinja2 import Environment
from markupsafe import Markup

from ..comparison.settings import SHIPPED_MARK
from ..course.buttons import TryButton
from ..draw.markup import join, tag
from ..engine.course import Course
from ..engine.messages import State
from ..engine.registry import find_figure
from ..engine.schema import Schema, schema_of
from ..engine.words import Words
from ..errors import BuildError
from ..lab.exercises import Exercise, Question
from ..runtime.archives import QUICK_COMPRESSION, compress
from .asset_store import Asset, AssetStore
from .choices import ignored_settings, states_of_each_data_set, states_of_pca_alone
from .neighbours import neighbouring_states
from .placed import PlacedFigure
from .results import Entry, Results

T = TypeVar("T")

FIGURE_ASSETS = ("core", "course", "worker")  # What any figure needs
LAB_ASSETS = ("library", "lab", "datasets", "lab-worker", "editor")
# How the keys begin of the strings that JavaScript shows by itself
SCRIPT_STRINGS = ("status.", "file.", "share.", "learn.play", "learn.pause", "problem.image")
# All that scripts show of `[lab]` on a page with nothing to hand in, which has a size to keep to:
# for questions, for the editor of "Edit and run", and for each way in which a run can go.
QUESTION_STRINGS = ("right", "not_so", "no_number", "unsaved")
EDITOR_STRINGS = ("no_editor", "changed", "use_version", "waiting", "running", "long", "behind")
RUN_STRINGS = (
    "unblock",
    "retry",
    "stopped",
    "ran",
    "error",
    "wrong",
    "unusable",
    "memory",
    "crashed",
)
PAGE_WIDE_SETTINGS = {"theme", "figure"}  # In a link, these are for every figure at once.


def script_strings(words: Words) -> dict[str, str]:
    """Return the strings that a figure's scripts show."""
    return strings_starting(SCRIPT_STRINGS, words)


def lab_strings(words: Words, has_marks: bool) -> dict[str, str]:
    """Return the strings for questions and for running code, and those for marks if needed."""
    if has_marks:
        return strings_starting(("lab.",), words)
    keys = (f"lab.{name}" for name in (*QUESTION_STRINGS, *EDITOR_STRINGS, *RUN_STRINGS))
    return {key: words.strings[key] for key in keys}


def strings_starting(prefixes: tuple[str, ...], words: Words) -> dict[str, str]:
    return {key: text for key, text in words.strings.items() if key.startswith(prefixes)}


def compressed_json(value: object) -> bytes:
    return compress(json.dumps(value, separators=(",", ":")).encode(), QUICK_COMPRESSION)


def in_links(schema: Schema) -> list[str]:
    """Return the names of the settings that a link can hold."""
    return [name for name, setting in schema.items() if setting["role"] != "passing"]


class Page:
    """Collects what a page holds. `LessonPage` in course/page.py describes a lesson's side."""

    def __init__(self, course: Course, templates: Environment, results: Results) -> None:
        self.course = course
        self.figures: list[PlacedFigure] = []
        self.questions: list[Question] = []
        self.exercises: dict[str, Exercise] = {}
        self.runs_code = False
        self._templates = templates
        self._results = results
        self._buttons: list[TryButton] = []
        self._table_buttons: list[TryButton] = []
        self._entries: list[Future[Entry]] = []  # They come with the page,
        self._fetched_entries: list[Future[Entry]] = []  # and these only when they are wanted.

    @property
    def tasks(self) -> list[Exercise | Question]:
        return [*self.exercises.values(), *self.questions]

    @property
    def has_marks(self) -> bool:
        """Whether there is anything on the page to hand in."""
        return bool(self.exercises) or any(question.points for question in self.questions)

    def add_widget(self, state: State, tries: Sequence[TryButton]) -> Markup:
        self._buttons.extend(tries)
        return self._place("compare", state, tries=tries).render(self._templates)

    def add_figure(self, name: str, state: State, title: str, id: str) -> Markup:
        placed = self._place(name, state, title)
        placed.id = id
        markup = placed.render(self._templates)
        if not placed.linked or "figure" not in placed.schema:
            return markup
        text = self.course.words("widget.alone")
        link = tag("a", text, href=f"#figure={name}", data_alone=name)
        return join([markup, tag("p", link, class_="apart")])

    def add_button(self, button: TryButton) -> None:
        self._results.draw_now(button.figure, button.state)  # So a mistake is traced to its line
        self._buttons.append(button)

    def add_table_button(self, button: TryButton) -> None:
        self._table_buttons.append(button)

    def render_part(self, part: str, /, **values: object) -> Markup:
        return Markup(self._templates.get_template(f"parts/{part}.html").render(values))

    def cached(self, key: object, state: State, compute: Callable[[], T]) -> T:
        return self._results.cache_for(state).get((key, state), compute)

    def prebuilt(self, store: AssetStore) -> Asset:
        """Wait for the page's results, and store them as static/js/figure/results.js reads them."""
        for button in self._buttons:
            future = self._results.submit(button.figure, self._state_after(button))
            # A drawing that is too large for the page's cache is fetched, as a table's is.
            is_kept = future.result().drawing["keep"]
            (self._entries if is_kept else self._fetched_entries).append(future)
        for button in self._table_buttons:
            self._offer(button.figure, self._state_after(button))
        entries = [future.result() for future in dict.fromkeys(self._entries)]
        drawings = [entry for entry in entries if entry.drawing["keep"]]

        offers = []
        for future in dict.fromkeys(self._fetched_entries):
            # Settings that fail on some data set are left to the browser, which explains why.
            if future in self._entries or isinstance(future.exception(), BuildError):
                continue
            figure, state, drawing = future.result()
            asset = store.add("drawing.bin", compressed_json(drawing))
            offers.append([figure, state, ignored_settings(figure, state, self.course), asset])
        return store.add("results.bin", compressed_json({"drawings": drawings, "offers": offers}))

    def may_need(self, asset: str) -> bool:
        """Tell whether anything on the page could ask for an asset."""
        asset = asset.replace(f"data-{SHIPPED_MARK}", "data-")  # Figures list the plain names.
        patterns: list[str] = []
        for placed in self.figures:
            patterns += [*FIGURE_ASSETS, self.course.packs[placed.figure.name]]
            patterns += placed.figure.files
        states = [placed.state for placed in self.figures]
        states += [button.state for button in self._buttons]
        for state in states:
            if dataset := state.get("dataset"):
                patterns.append(f"data-{dataset.lower().removeprefix(SHIPPED_MARK)}")
        if self.runs_code:
            patterns += LAB_ASSETS
        return any(fnmatch(asset, pattern) for pattern in patterns)

    def manifest(
        self, files: dict[str, Asset], figure_pages: dict[str, str], lab: dict[str, object]
    ) -> dict[str, object]:
        """Return what the page's scripts need to know: `Manifest` in static/js/types.d.ts."""
        strings = script_strings(self.course.words)
        has_lab = bool(self.questions) or self.runs_code
        if has_lab:
            strings |= lab_strings(self.course.words, self.has_marks)
        return {
            "lab": lab if has_lab else None,
            "files": files,
            "pages": figure_pages,
            "schemas": {placed.figure.name: placed.schema for placed in self.figures},
            "strings": strings,
        }

    def _place(
        self, name: str, state: State, title: str = "", tries: Sequence[TryButton] = ()
    ) -> PlacedFigure:
        """Draw a figure and add it to the page, and start on the results that are one move away."""
        figure = find_figure(self.course, name)
        schema = schema_of(figure.settings, self.course.figure_modules)
        first = all(placed.figure.name != name for placed in self.figures)
        placed = PlacedFigure(
            figure,
            schema,
            title or self.course.words(figure.title or f"{name}.title"),
            state,
            self._results.draw_now(name, state).drawing,
            linked=first and self._link_has_room_for(schema),
            first=first,
            tries=tries,
        )
        self.figures.append(placed)
        for each in (state, *neighbouring_states(placed)):
            self._entries.append(self._results.submit(name, each))
        for each in (*states_of_each_data_set(placed, self.course), *states_of_pca_alone(placed)):
            self._offer(name, each)
        return placed

    def _offer(self, figure: str, state: State) -> None:
        """Start on a result that the page will fetch if it is wanted."""
        ignored = ignored_settings(figure, state, self.course)
        deciding = {name: text for name, text in state.items() if name not in ignored}
        self._fetched_entries.append(self._results.submit(figure, deciding))

    def _link_has_room_for(self, schema: Schema) -> bool:
        """Tell whether no figure in the page's link has a setting of the same name as these."""
        taken = {name for each in self.figures if each.linked for name in in_links(each.schema)}
        return (taken - PAGE_WIDE_SETTINGS).isdisjoint(in_links(schema))

    def _state_after(self, button: TryButton) -> State:
        """Return the state that a button leads to. Its figure keeps the look that it has."""
        of_its_kind = [each for each in self.figures if each.figure.name == button.figure]
        placed = next(each for each in of_its_kind if button.id in ("", each.id))
        look = {
            name: text
            for name, text in placed.state.items()
            if placed.schema[name]["role"] == "page"
        }
        return button.state | look
