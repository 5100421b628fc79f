"""Working out each student's marks again from their code, in a sandbox for each."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from pathlib import Path
from typing import Literal, NamedTuple

from ..lab.exercises import Exercise, Question, digest_of
from ..lab.runner.jobs import Job, RunResult
from ..lab.sandbox import POLL_SECONDS, Sandboxed
from ..runtime.cache import progress
from .assignment import Assignment
from .handin import HandIn
from .submissions import Submission

MOST_PROCESSES = 8  # Each holds a Pyodide in memory.
PROGRESS_STEP = 10  # Students between two reports
NO_WORK = HandIn("", {}, {})

Outcome = Literal["passed", "not attempted", "failed", "failed hidden"]


class ExerciseMark(NamedTuple):
    exercise: Exercise
    outcome: Outcome
    code: str = ""
    result: RunResult | None = None  # For "failed hidden", it may quote that check's cases.

    @property
    def points(self) -> float:
        return self.exercise.points if self.outcome == "passed" else 0


class QuestionMark(NamedTuple):
    question: Question
    given: str | None

    @property
    def is_answered(self) -> bool:
        """As in the page, a choice that the question no longer has is no answer."""
        choices = self.question.choices
        return self.given is not None and (not choices or self.given in choices)

    @property
    def is_right(self) -> bool:
        return self.given is not None and self.question.is_right(self.given)

    @property
    def points(self) -> float:
        return self.question.points if self.is_right else 0


class Marked(NamedTuple):
    """One student's marks."""

    submission: Submission
    exercises: list[ExerciseMark]
    questions: list[QuestionMark]

    @property
    def total(self) -> float:
        marks: list[ExerciseMark | QuestionMark] = [*self.exercises, *self.questions]
        return sum(mark.points for mark in marks)


def format_points(points: float) -> str:
    return f"{points:.10g}"


def mark_class(
    submissions: Sequence[Submission], assignment: Assignment, root: Path, seconds: float
) -> list[Marked]:
    """Mark several students at a time. Any error, or Ctrl+C, stops every sandbox at once."""
    stop = threading.Event()

    def mark_in_sandbox(submission: Submission) -> Marked:
        with Sandboxed(root, seconds, stop) as python:
            return mark_submission(submission, assignment, python.mark)

    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_PROCESSES))
    try:
        futures = [pool.submit(mark_in_sandbox, submission) for submission in submissions]
        waiting, count = set(futures), 0
        while waiting:
            # On Windows, Ctrl+C does not end a wait that has no timeout.
            done, waiting = wait(waiting, POLL_SECONDS, FIRST_COMPLETED)
            for future in done:
                future.result()
                count += 1
                if count % PROGRESS_STEP == 0:
                    progress(f"Graded {count} of {len(futures)}")
        return [future.result() for future in futures]
    finally:
        stop.set()
        pool.shutdown(cancel_futures=True)


def mark_submission(
    submission: Submission, assignment: Assignment, run: Callable[[Job], RunResult]
) -> Marked:
    work = submission.file.work or NO_WORK
    marks = [mark_as_the_page_does(exercise, work, run) for exercise in assignment.exercises]
    # Hidden checks come last, so that no message that a student will see can follow from one.
    marks = [with_hidden_check(mark, work, run) for mark in marks]
    answers = [QuestionMark(each, work.answers.get(each.name)) for each in assignment.questions]
    return Marked(submission, marks, answers)


def mark_as_the_page_does(
    exercise: Exercise, work: HandIn, run: Callable[[Job], RunResult]
) -> ExerciseMark:
    code = work.code.get(exercise.name, exercise.starter)
    starter_then = (work.versions or {}).get(exercise.name, {}).get("starter")
    if code == exercise.starter or digest_of(code) == starter_then:
        return ExerciseMark(exercise, "not attempted")
    result = run(exercise.job(work.code))
    outcome: Outcome = "passed" if result["state"] == "passed" else "failed"
    return ExerciseMark(exercise, outcome, code, result)


def with_hidden_check(
    mark: ExerciseMark, work: HandIn, run: Callable[[Job], RunResult]
) -> ExerciseMark:
    if mark.outcome != "passed" or not mark.exercise.hidden:
        return mark
    result = run(mark.exercise.hidden_job(work.code))
    outcome: Outcome = "passed" if result["state"] == "passed" else "failed hidden"
    return mark._replace(outcome=outcome, result=result)
