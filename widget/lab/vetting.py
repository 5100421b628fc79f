"""Vetting exercises before a site is built: each solution must pass its check, and no starter."""

import json
from collections.abc import Sequence
from pathlib import Path

from ..errors import BuildError
from ..runtime import cache
from .exercises import Exercise
from .library import lab_files
from .sandbox import attempt_all, sandbox

PAGES_REMEMBERED = 50  # Each is an empty entry in the cache, so there is room for many courses.


class FaultyExerciseError(BuildError):
    """An exercise's check does not tell its solution from its starter code."""

    def __init__(self, exercise: Exercise, fault: str) -> None:
        super().__init__(f"exercise {exercise.name}: {fault}")
        self.exercise = exercise


def vet(exercises: Sequence[Exercise], seconds: float) -> None:
    """Run one page's exercises in the Python that students get, and raise for a faulty one.

    A page that passes is not run again until its code or the lab's changes.
    """
    if not exercises:
        return
    solutions = {exercise.name: exercise.solution for exercise in exercises}
    jobs = []
    for exercise in exercises:
        jobs.append(exercise.job(solutions))
        jobs.append(exercise.job(solutions | {exercise.name: exercise.starter}))

    def run_checks(_folder: Path) -> None:
        with sandbox() as root:
            outcomes = attempt_all(root, jobs, seconds)
        of_solutions, of_starters = outcomes[::2], outcomes[1::2]
        for exercise, solution, starter in zip(exercises, of_solutions, of_starters, strict=True):
            if solution["state"] != "passed":
                why = solution["message"] or f"it was stopped ({solution['reason']})."
                raise FaultyExerciseError(exercise, f"its solution does not pass its check: {why}")
            if starter["state"] == "passed":
                raise FaultyExerciseError(exercise, "its starter code already passes its check.")

    key = cache.digest([json.dumps([jobs, seconds]).encode(), *lab_files().values()])
    cache.entry(f"vetted-{key}", run_checks)
    cache.forget_old("vetted-", keep=PAGES_REMEMBERED)
