"""From a pile of hand-ins to a grade book. Every mark is worked out again from the code."""

import csv
import json
import os
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple, TextIO

from ..errors import BuildError
from ..runtime.cache import progress
from ..tables.spreadsheet import escape_formula
from .exercises import Exercise, Question
from .sandbox import attempt_all, sandbox

FORMAT, MOST_BYTES = 1, 5_000_000
STOPPED = {"time": "ran too long", "memory": "ran out of memory", "flood": "printed too much"}


class HandIn(NamedTuple):
    name: str
    answers: dict[str, str]
    code: dict[str, str]


def read_hand_in(file: Path) -> HandIn:
    """static/js/lab/handin.js writes these."""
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
    paths: Iterable[Path], exercises: Sequence[Exercise], questions: Sequence[Question], out: TextIO
) -> None:
    if not exercises and not questions:
        raise BuildError("This course has no exercises or questions to grade.")
    files = [
        f for path in paths for f in (sorted(path.rglob("*.json")) if path.is_dir() else [path])
    ]
    if not any(file.exists() for file in files):
        raise BuildError("No hand-ins were found. Give their .json files, or their folder.")

    def row(file: Path) -> list[object]:
        try:
            work, remarks = read_hand_in(file), []
        except (ValueError, OSError) as error:
            work, remarks = HandIn("", {}, {}), [f"Not graded: {error}"]
        tried = [each for each in exercises if each.name in work.code]
        if work.code and not tried:
            remarks.append("None of this course's exercises is in the file")
        marks = dict.fromkeys((each.name for each in exercises), 0)
        outcomes = attempt_all(root, [each.job(work.code) for each in tried])
        for each, outcome in zip(tried, outcomes, strict=True):
            marks[each.name] = int(outcome["state"] == "passed")
            if outcome["state"] == "stopped":
                remarks.append(f"{each.name} {STOPPED.get(outcome['reason'], 'crashed')}")
        given = [(q, work.answers.get(q.name)) for q in questions]
        right = ["" if answer is None else int(q.is_right(answer)) for q, answer in given]
        total, said = sum(marks.values()), "; ".join(remarks)
        return [as_text(str(file)), as_text(work.name), *marks.values(), total, *right, said]

    writer = csv.writer(out, lineterminator="\n")
    asked = [f"question {each.name}" for each in questions]
    writer.writerow(
        ["file", "name", *(each.name for each in exercises), "total", *asked, "remarks"]
    )
    with sandbox() as root:
        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))
        try:
            for done, cells in enumerate(pool.map(row, files), 1):
                writer.writerow(cells)
                progress(f"Graded {done} of {len(files)}")
        finally:
            pool.shutdown(cancel_futures=True)


def as_text(text: str) -> str:
    """One line, which a spreadsheet will not run."""
    return escape_formula(
        "".join(c if c.isprintable() or c in "\u200c\u3000" else " " for c in text[:300]).strip()
    )
