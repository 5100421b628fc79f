"""Before a site is built: each solution must pass its check, and no starter may."""

import json
from collections.abc import Sequence
from pathlib import Path

from ..course.mistakes import read_text
from ..errors import BuildError
from ..runtime import cache
from .exercises import Exercise
from .library import lab_files
from .sandbox import attempt_all, sandbox


def vet(exercises: Sequence[Exercise]) -> None:
    """One page's, in the Python that students get. The outcome is kept until any code changes."""
    solutions = {each.name: each.solution for each in exercises}
    jobs = [
        each.job(solutions | {each.name: code})
        for each in exercises
        for code in (each.solution, each.starter)
    ]

    def make(out: Path) -> None:
        with sandbox() as root:
            outcomes = attempt_all(root, jobs)
        for each, solved, started in zip(exercises, outcomes[::2], outcomes[1::2], strict=True):
            if solved["state"] != "passed":
                why = solved["message"] or f"it was stopped ({solved['reason']})."
                raise mistake(each, f"its solution does not pass its check: {why}")
            if started["state"] == "passed":
                raise mistake(each, "its starter code already passes its check.")

    if jobs:
        key = cache.digest([json.dumps(jobs).encode(), *lab_files().values()])
        cache.entry(f"vetted-{key}", make)
        cache.forget_old("vetted-", keep=50)


def mistake(exercise: Exercise, told: str) -> BuildError:
    lines = enumerate(read_text(Path(exercise.file)).split("\n"), 1)
    line = next((i for i, text in lines if "exercise(" in text and exercise.name in text), 1)
    return BuildError(f"{exercise.file}, line {line}: exercise {exercise.name}: {told}")
