"""From a pile of hand-ins to a grade book. Every mark is worked out again from the code."""

import csv
import json
import os
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple, TextIO

from ..errors import BuildError
from ..runtime.cache import progress
from ..tables.spreadsheet import escape_formula
from .exercises import SECONDS, Exercise, Question
from .sandbox import attempt_all, sandbox

FORMAT = 1  # Of a hand-in
MOST_BYTES = 5_000_000  # A real hand-in has a few thousand.
MOST_PROCESSES = 8  # Each holds a Pyodide in memory.
LONGEST_CELL = 300  # Characters: enough for any real name or path
UNPRINTABLE_IN_NAMES = "\u200c\u3000"  # Persian's non-joiner, and the ideographic space
STOPPED = {"time": "ran too long", "memory": "ran out of memory"}
REPAIRS = {
    "definitions": "without the stray lines of",
    "solutions": "with the solutions in place of",
}


class HandIn(NamedTuple):
    """One student's work: answers by question, and code by exercise."""

    name: str
    answers: dict[str, str]
    code: dict[str, str]


def read_hand_in(file: Path) -> HandIn:
    """Read a file that static/js/lab/handin.js wrote, or raise a ValueError that says why not."""
    if not file.is_file():
        raise ValueError("there is no such file")
    if file.stat().st_size > MOST_BYTES:
        raise ValueError("the file is over 5 MB")
    try:
        fields = json.loads(file.read_bytes())
        version, name, answers, code = (fields[key] for key in ("format", *HandIn._fields))
        if not all(isinstance(text, str) for text in (name, *answers.values(), *code.values())):
            raise TypeError
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise ValueError("the file is damaged, or is no hand-in") from None
    if version != FORMAT:
        raise ValueError("the file is from a later release")
    return HandIn(name, answers, code)


def grade(
    paths: Iterable[Path],
    exercises: Sequence[Exercise],
    questions: Sequence[Question],
    out: TextIO,
    seconds: float = SECONDS,
) -> None:
    """Write the grade book as CSV, with a row for each hand-in."""
    if not exercises and not questions:
        raise BuildError("This course has no exercises or questions to grade.")
    files = find_hand_ins(paths)
    writer = csv.writer(out, lineterminator="\n")
    with sandbox() as root:
        exercise_columns = [exercise.name for exercise in exercises]
        question_columns = [f"question {question.name}" for question in questions]
        writer.writerow(["file", "name", *exercise_columns, "total", *question_columns, "remarks"])
        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MOST_PROCESSES))
        try:
            rows = pool.map(partial(grade_file, root, exercises, questions, seconds), files)
            for done, row in enumerate(rows, 1):
                writer.writerow(row)
                progress(f"Graded {done} of {len(files)}")
        finally:
            pool.shutdown(cancel_futures=True)


def find_hand_ins(paths: Iterable[Path]) -> list[Path]:
    """List the files that are named, and the JSON files at any depth in the folders that are."""
    files = []
    for path in paths:
        if path.is_dir():
            files += sorted(path.rglob("*.json"))
        else:
            files.append(path)
    if not any(file.exists() for file in files):
        raise BuildError("No hand-ins were found. Give their .json files, or their folder.")
    return files


def grade_file(
    root: Path,
    exercises: Sequence[Exercise],
    questions: Sequence[Question],
    seconds: float,
    file: Path,
) -> list[object]:
    """Give one hand-in's row of the grade book. `root` is the sandbox's folder."""
    remarks = []
    try:
        work = read_hand_in(file)
    except (ValueError, OSError) as error:
        work = HandIn("", {}, {})
        remarks.append(f"Not graded: {error}")

    tried = [each for each in exercises if work.code.get(each.name, each.starter) != each.starter]
    if work.code and not any(exercise.name in work.code for exercise in exercises):
        remarks.append("None of this course's exercises is in the file")
    marks = {exercise.name: 0 for exercise in exercises}
    results = attempt_all(root, [exercise.job(work.code) for exercise in tried], seconds)
    for exercise, result in zip(tried, results, strict=True):
        marks[exercise.name] = int(result["state"] == "passed")
        if result["state"] == "passed" and result["repair"] in REPAIRS:
            uses = ", ".join(each.name for each in exercise.earlier if each.name in result["uses"])
            remarks.append(f"{exercise.name} passed {REPAIRS[result['repair']]} {uses}")
        if result["state"] == "stopped":
            remarks.append(f"{exercise.name} {STOPPED.get(result['reason'], 'crashed')}")

    question_marks = [mark_question(question, work) for question in questions]
    total = sum(marks.values())
    student = [as_text(str(file)), as_text(work.name)]
    return [*student, *marks.values(), total, *question_marks, "; ".join(remarks)]


def mark_question(question: Question, work: HandIn) -> int | str:
    """Give 1 or 0, or a blank if the question was not answered."""
    if question.name not in work.answers:
        return ""
    return int(question.is_right(work.answers[question.name]))


def as_text(text: str) -> str:
    """Make a student's text one short line, which a spreadsheet will not run."""
    characters = [
        character if character.isprintable() or character in UNPRINTABLE_IN_NAMES else " "
        for character in text[:LONGEST_CELL]
    ]
    return escape_formula("".join(characters).strip())
