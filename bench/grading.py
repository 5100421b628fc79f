"""Grading a class's complete hand-ins, beside nbgrader on the same exercises and cores.

nbgrader gets the lab's own checks as test cells, and runs them on native NumPy. It marks one
notebook at a time, so the class is split among as many of its processes as there are cores.
"""

import csv
import gzip
import io
import json
import os
import subprocess
import sys
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from zipfile import ZipFile

from dimred_widget.course.config import read_config
from dimred_widget.lab.datasets import datasets_pack
from dimred_widget.lab.exercises import Exercise
from dimred_widget.lab.library import lab_files

from .lessons import lab_exercises
from .rig import Rig, Rows, command, seconds

HAND_INS = 120
CORES = os.cpu_count() or 1
FIRST_CELL = """import sys
sys.path.insert(0, {folder!r})
import numpy as np
import dimred
from dimred_widget.lab.runner import loading
from dimred_widget.lab.runner.checking import HELPERS
from dimred_widget.lab.runner.plots import Plots
loading.ARCHIVE = {folder!r} + "/datasets.zip"
globals().update(HELPERS, load=loading.load, plot=Plots(None, []))"""


def measure(rig: Rig) -> Rows:
    """Time both graders, and require of each that every student got every mark."""
    exercises = lab_exercises()
    ours = time_ours(rig.folder, exercises)
    theirs = time_nbgrader(rig.folder, exercises)
    yield (
        f"Grading {HAND_INS} complete hand-ins on {CORES} cores",
        f"{ours:.0f} s; nbgrader {theirs:.0f} s; {theirs / ours:.1f}x",
    )


def code_of(exercise: Exercise, student: int) -> str:
    """A right answer that no other student has."""
    return f"{exercise.solution}# {student}"


def time_ours(folder: Path, exercises: Sequence[Exercise]) -> float:
    with ZipFile(folder / "submissions.zip", "w") as archive:
        for student in range(HAND_INS):
            code = {each.name: code_of(each, student) for each in exercises}
            work = {"format": 1, "name": f"Student {student}", "answers": {}, "code": code}
            archive.writestr(f"student_{student + 1}_{student + 1}_hand-in.json", json.dumps(work))
    marks = folder / "marks.csv"
    took = seconds(lambda: command("grade", folder / "submissions.zip", "--out", marks), repeats=1)
    assert totals(marks, "total") == [len(exercises)] * HAND_INS
    return took


def time_nbgrader(folder: Path, exercises: Sequence[Exercise]) -> float:
    """Time `nbgrader autograde` alone. Setting the assignment and exporting marks are not timed."""
    helpers = folder / "helpers"
    ZipFile(io.BytesIO(gzip.decompress(lab_files()["lab.bin"]))).extractall(helpers)
    (helpers / "datasets.zip").write_bytes(gzip.decompress(datasets_pack(read_config(None).course)))
    courses = [folder / f"course-{core}" for core in range(CORES)]
    for core, course in enumerate(courses):
        write_notebook(course / "source", exercises, helpers, student=-1)
        nbgrader(course, "generate_assignment", "lab")
        for student in range(core, HAND_INS, CORES):
            write_notebook(course / f"submitted/s{student}", exercises, helpers, student)
    with ThreadPoolExecutor(CORES) as pool:
        took = seconds(
            lambda: list(pool.map(lambda each: nbgrader(each, "autograde", "lab"), courses)),
            repeats=1,
        )
    scores = []
    for course in courses:
        nbgrader(course, "export")
        scores += totals(course / "grades.csv", "score")
    assert scores == [len(exercises)] * HAND_INS
    return took


def write_notebook(
    folder: Path, exercises: Sequence[Exercise], helpers: Path, student: int
) -> None:
    cells = [cell("first", FIRST_CELL.format(folder=str(helpers)), locked=True)]
    for each in exercises:
        cells.append(cell(each.name, code_of(each, student), solution=True))
        cells.append(cell(f"{each.name}-check", each.check, grade=True, locked=True, points=1))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"cells": cells, "metadata": {"kernelspec": kernel}}
    (folder / "lab").mkdir(parents=True)
    text = json.dumps(notebook | {"nbformat": 4, "nbformat_minor": 5})
    (folder / "lab/lab.ipynb").write_text(text, "utf-8")


def cell(name: str, source: str, **roles: object) -> dict[str, object]:
    usual = {"schema_version": 3, "grade": False, "solution": False, "locked": False}
    return {
        "id": name,
        "cell_type": "code",
        "source": source,
        "execution_count": None,
        "outputs": [],
        "metadata": {"nbgrader": usual | roles | {"grade_id": name}},
    }


def nbgrader(course: Path, *arguments: str) -> None:
    """Run nbgrader in a course's folder, with one BLAS thread, as our command has."""
    programs = Path(sys.executable).parent
    path = f"{programs}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "OPENBLAS_NUM_THREADS": "1"}
    subprocess.run(
        [programs / "nbgrader", *arguments],
        cwd=course,
        env=environment,
        check=True,
        capture_output=True,
    )


def totals(file: Path, column: str) -> list[float]:
    with file.open(encoding="utf-8-sig", newline="") as lines:
        return [float(row[column]) for row in csv.DictReader(lines)]
