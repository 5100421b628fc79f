"""Vetting exercises before a site is built: each solution must pass its check, and no starter."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..errors import BuildError
from ..runtime import cache
from .exercises import Exercise
from .library import lab_files
from .runner.jobs import Job
from .sandbox import attempt_all, sandbox

PAGES_REMEMBERED = 50  # Each is an empty entry in the cache, so there is room for many courses.


class Trial(NamedTuple):
    exercise: Exercise
    job: Job
    must_pass: str | None  # For a solution, which check. A starter must fail.


class FaultyExerciseError(BuildError):
    """An exercise's check does not tell its solution from its starter code."""

    def __init__(self, exercise: Exercise, fault: str) -> None:
        super().__init__(f"exercise {exercise.name}: {fault}")
        self.exercise = exercise


def vet(exercises: Sequence[Exercise], datasets: bytes, seconds: float) -> None:
    """Run one page's exercises in the Python that students get, and raise for a faulty one.

    A page that passes is not run again until its code, the data sets or the lab's code changes.
    """
    solutions = {exercise.name: exercise.solution for exercise in exercises}
    trials = []
    for each in exercises:
        trials.append(Trial(each, each.job(solutions), "check"))
        trials.append(Trial(each, each.job(solutions | {each.name: each.starter}), None))
        if each.hidden:
            trials.append(Trial(each, each.hidden_job(solutions), "hidden check"))
    jobs = [trial.job for trial in trials]

    def run_checks(_folder: Path) -> None:
        with sandbox(datasets) as root:
            results = attempt_all(root, jobs, seconds)
        for (exercise, _, must_pass), result in zip(trials, results, strict=True):
            passed = result["state"] == "passed"
            if must_pass and not passed:
                why = result["message"] or f"it was stopped ({result['reason']})."
                fault = f"its solution does not pass its {must_pass}: {why}"
                raise FaultyExerciseError(exercise, fault)
            if passed and not must_pass:
                raise FaultyExerciseError(exercise, "its starter code already passes its check.")

    key = cache.digest([json.dumps([jobs, seconds]).encode(), datasets, *lab_files().values()])
    cache.entry(f"vetted-{key}", run_checks)
    cache.forget_old("vetted-", keep=PAGES_REMEMBERED)
