"""Answers a figure's requests, for the build and for every backend."""

from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from .figure import Drawing, Session
from .messages import Drawn, Reply, State
from .registry import find_figure, pack_of
from .rules import Choice, read_settings, texts
from .words import InputError


def respond(
    name: str,
    state: Mapping[str, str],
    session: Session,
    earlier: Sequence[State] = (),
    action: tuple[str, State] | None = None,
) -> Iterator[Reply]:
    """Yield news of the work as it goes, and last a result, an answer or a refusal.

    A setting that cannot be used is reported. It gets its last good value among the earlier
    states, or else its default.
    """
    course, words = session.course, session.course.words
    if (pack := pack_of(course, name)) != "core":
        yield {"type": "need", "file": pack}
    figure, usable = find_figure(course, name), dict(state)
    problems: dict[str, str] = {}
    refused: set[tuple[str, str]] = set()
    while True:
        try:
            settings = read_settings(figure.settings, usable)
            if usable.get("figure"):
                Choice(tuple(course.homes)).read("figure", usable["figure"])
            if action:
                done = figure.actions[action[0]].do(settings, action[1], session)
                answer = done if isinstance(done, dict) else (yield from done)
                yield answer
                return
            work = figure.draw(settings, session)
            drawing = work if isinstance(work, Drawing) else (yield from work)
            break
        except InputError as error:
            if (at := error.setting) is None or at not in usable:
                yield {"type": "refusal", "text": words.tell(error.note), "slots": error.slots}
                return
            refused.add((at, usable.pop(at)))
            values = (before.get(at, "") for before in earlier)
            if good := next((text for text in values if (at, text) not in refused), ""):
                usable[at] = good
            key = "problem.unchanged" if good else "problem.default"
            problems.setdefault(at, words(key, problem=words.tell(error.note)))

    used = texts(settings)
    drawing.fixes = {n: used.get(n) for n in state if state[n] != used.get(n)} | drawing.fixes
    drawing.problems = list(problems.values())
    drawing.keep &= not problems
    yield {"type": "result", "drawing": cast(Drawn, vars(drawing))}


def last_reply(name: str, state: Mapping[str, str], session: Session) -> Reply:
    *_, last = respond(name, state, session)
    return last
