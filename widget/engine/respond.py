"""Answers a figure's requests, for the build and for every backend."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, cast

from .figure import Context, Drawing, Figure, Work
from .messages import Answer, Drawn, Reply, State
from .registry import CORE_PACK, find_figure
from .settings import (
    BaseSettings,
    Choice,
    FigureName,
    OutdatedError,
    as_texts,
    declared,
    read_settings,
)
from .words import InputError, Words


def respond(
    name: str,
    state: Mapping[str, str],
    context: Context,
    earlier: Sequence[State] = (),
    action: tuple[str, State] | None = None,
    on_page: bool = True,
) -> Iterator[Reply]:
    """Draw the figure of that name, or do one of its actions with some values.

    It yields news of the work as it goes, and last a result, an answer or a refusal. A setting
    that cannot be used is reported, and gets its last good value among the `earlier` states, or
    else its default. `on_page` has such a report name the setting as its control does.
    """
    course = context.course
    if course.packs[name] != CORE_PACK:
        yield {"type": "need", "file": course.packs[name]}
    words = course.words.on_page() if on_page else course.words
    figure, usable = find_figure(course, name), UsableState(state, earlier, words)
    while True:
        try:
            settings = checked_settings(figure, usable.state, context)
            if action:
                yield (yield from act(figure, settings, *action, context))
                return
            work = figure.draw(settings, context)
            drawing = work if isinstance(work, Drawing) else (yield from work)
            break
        except OutdatedError as outdated:
            usable.state |= outdated.changes
        except InputError as error:
            if not usable.fall_back(error):
                text = words.render(error.note)
                yield {"type": "refusal", "text": text, "slots": error.slots}
                return

    used = as_texts(settings)
    differing = {n: used.get(n) for n, text in state.items() if text != used.get(n)}
    drawing.fixes = differing | drawing.fixes
    drawing.problems = list(usable.problems.values())
    if drawing.problems:
        drawing.keep = False
    yield {"type": "result", "drawing": cast(Drawn, vars(drawing))}


class UsableState:
    """The settings that were asked for, less each value that has been refused."""

    def __init__(self, state: Mapping[str, str], earlier: Sequence[State], words: Words) -> None:
        self.state = dict(state)
        self.problems: dict[str, str] = {}  # What to tell the reader, by setting
        self._earlier, self._words = earlier, words
        self._refused: set[tuple[str, str]] = set()

    def fall_back(self, error: InputError) -> bool:
        """Put an earlier value in place of the one at fault. False if no setting is at fault."""
        name = error.setting
        if name is None or name not in self.state:
            return False
        self._refused.add((name, self.state.pop(name)))
        values = (before.get(name, "") for before in self._earlier)
        good = next((text for text in values if (name, text) not in self._refused), "")
        if good:
            self.state[name] = good
        key = "problem.unchanged" if good else "problem.default"
        self.problems.setdefault(name, self._words(key, problem=error.note))
        return True


def checked_settings(figure: Figure[Any], state: State, context: Context) -> BaseSettings:
    """Read the settings, and check that any figure which they name is in the course."""
    settings: BaseSettings = read_settings(figure.settings, state)
    for name, declaration in declared(figure.settings).items():
        if isinstance(declaration.rule, FigureName) and state.get(name):
            Choice(tuple(context.course.figure_modules)).read(name, state[name])
    return settings


def act(
    figure: Figure[Any], settings: BaseSettings, action: str, values: State, context: Context
) -> Work[Answer]:
    work = figure.actions[action].do(settings, values, context)
    if isinstance(work, dict):
        return work
    return (yield from work)


def last_reply(name: str, state: Mapping[str, str], context: Context) -> Reply:
    """Draw a figure in one go, and give the result or the refusal, worded for a program."""
    *_, last = respond(name, state, context, on_page=False)
    return last
