"""Answers a figure's requests. The build and the browser's worker both call `respond`."""

from collections.abc import Iterator, Mapping

from .comparison.settings import Settings
from .figure import Drawing, Figure, Message, Session
from .rules import read_settings, texts
from .views import widget
from .words import InputError


def find_figure(name: str) -> Figure:
    if name == "compare":
        return Figure(Settings, widget.draw)
    from .svd.figures import FIGURES

    return FIGURES[name]


def respond(name: str, state: Mapping[str, str], session: Session) -> Iterator[Message]:
    """Yield news of the work as it goes, and last a `result` or an `error`.

    A setting that cannot be used is reported and put back to its default.
    """
    if name != "compare":
        yield {"need": "svd"}
    figure, words = find_figure(name), session.course.words
    usable, problems = dict(state), []
    session.stopped = False
    while True:
        try:
            settings = read_settings(figure.settings, usable)
            work = figure.draw(settings, session)
            drawing = work if isinstance(work, Drawing) else (yield from work)
            break
        except InputError as error:
            if error.setting not in usable:
                yield {"error": words.tell(error.note), "slots": error.slots}
                return
            del usable[error.setting]
            problems.append(words("problem.default", problem=words.tell(error.note)))

    used = texts(settings)
    drawing.fixes = {n: used.get(n) for n in state if state[n] != used.get(n)} | drawing.fixes
    drawing.problems = problems
    drawing.keep &= not problems
    yield {"result": vars(drawing)}


def answer(name: str, state: Mapping[str, str], session: Session) -> Message:
    """The last word alone."""
    *_, last = respond(name, state, session)
    return last
