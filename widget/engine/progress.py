"""Telling a page how far some work has got, and showing it, but not too often."""

from collections.abc import Callable
from math import inf
from time import perf_counter
from typing import NamedTuple

from .figure import Context, Work
from .messages import News, Preview, Progress
from .words import Words

REPORT_SECONDS = 0.1  # Between two reports
SETTLING_SECONDS = 0.5  # Before this, the pace is mostly the cost of starting.
WORTH_ESTIMATING = 3  # Seconds left
LONGEST_IN_UNIT = 90  # Past 90 seconds it speaks of minutes, and past 90 minutes of hours.
PREVIEW_SECONDS = 0.2  # Of work between live previews, so quick work has none
PACE_SECONDS = 0.02  # Enough work to tell roughly how long all of it will take
WORK_PER_PREVIEW = 5  # Work goes on for at least this many times as long as a preview took.


def with_previews(
    work: Work[None],
    preview: Callable[[], Preview | None],
    context: Context,
    last_took: float | None = None,
) -> Work[None]:
    """Do some work, and between its slices send previews of it, as often as their cost allows.

    `last_took` is the seconds that it took to draw a preview that is already on show. With none,
    the first is sent as soon as the work's pace shows that it will be long.
    """
    started = perf_counter()
    due = started + pause_after(last_took or 0)
    is_first = last_took is None
    for news in work:
        yield news
        began = perf_counter()
        if not context.watched or context.stopped:
            continue
        elapsed = began - started
        left = seconds_left(news, elapsed)
        looks_long = is_first and elapsed > PACE_SECONDS and left > 2 * PREVIEW_SECONDS
        if began < due and not looks_long:
            continue
        if not is_first and left < PREVIEW_SECONDS / 2:  # It would only delay the result.
            continue
        drawn = preview()
        ended = perf_counter()
        due = ended + pause_after(ended - began)
        is_first = False
        if drawn:
            yield drawn


def pause_after(preview_seconds: float) -> float:
    """The seconds of work between a preview that took so long and the next."""
    return max(PREVIEW_SECONDS, WORK_PER_PREVIEW * preview_seconds)


def seconds_left(news: News, elapsed: float) -> float:
    """How much longer some work will take at its pace so far, or infinity if that is unknown."""
    if news["type"] != "progress" or news["done"] == 0:
        return inf
    return elapsed * (1 - news["done"]) / news["done"]


class Stage(NamedTuple):
    """One kind of work, such as reading or training, and the moment when it was first seen."""

    text: str
    began: float
    done: float


class ProgressReporter:
    def __init__(self, words: Words) -> None:
        self._words = words
        self._last_report = perf_counter()
        self._stage: Stage | None = None

    def restart(self) -> None:
        """Forget the pace so far."""
        self._stage = None

    def report(self, progress: Progress) -> Progress | None:
        """The progress to send, or None if the last was sent only a moment ago."""
        now, done, stage = perf_counter(), progress["done"], self._stage
        if stage is None or progress["text"] != stage.text or done < stage.done:
            stage = self._stage = Stage(progress["text"], now, done)
        if now < self._last_report + REPORT_SECONDS:
            return None
        self._last_report = now
        elapsed = now - stage.began
        if elapsed > SETTLING_SECONDS and done > stage.done:
            left = elapsed * (1 - done) / (done - stage.done)
            if left > WORTH_ESTIMATING:
                progress["text"] += " " + self._time_left(left)
        return progress

    def _time_left(self, seconds: float) -> str:
        if seconds <= LONGEST_IN_UNIT:
            return self._words("status.seconds", count=round(seconds))
        if seconds <= 60 * LONGEST_IN_UNIT:
            return self._words("status.minutes", count=round(seconds / 60))
        return self._words("status.hours", count=round(seconds / 3600))
