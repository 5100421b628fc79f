"""The `grade` command, from its paths to its results."""

import sys
from collections.abc import Sequence
from pathlib import Path

from ..course.config import Config
from ..errors import BuildError
from ..lab.datasets import datasets_pack
from ..lab.sandbox import sandbox
from ..runtime.cache import progress
from .assignment import Assignment, read_assignment
from .feedback import feedback_pages
from .files import File, find_files
from .gradebook import read_gradebook
from .marking import Marked, mark_class
from .matching import fill_gradebook
from .remarks import matters_to_judge
from .results import check_destinations, place_for_details, write_results
from .sheet import LONGEST_CELL, marks_sheet, one_line
from .submissions import submissions_in

FOR_EXCEL = "utf-8-sig"  # It reads a CSV as UTF-8 only if that begins with a byte order mark.


def grade(
    paths: Sequence[Path],
    config: Config,
    *,
    lesson: str | None,
    out: Path | None,
    feedback: Path | None,
    gradebook: Path | None,
    column: str | None,
) -> None:
    """Grade the hand-ins, and write the CSV to `out` or print it.

    If `out` is a grade book, which holds only totals, the detailed marks go in a second file.
    Everything that could be refused is read first, so that no mistake shows only after the wait.
    """
    if column is not None and gradebook is None:
        raise BuildError("--column names a column of the file that --gradebook gives.")
    check_destinations(out, feedback)
    files = find_files(paths)
    assignment = read_assignment(config, lesson)
    book = read_gradebook(gradebook, column, assignment.title) if gradebook else None
    submissions = submissions_in([file for file in files if not file.is_system_file])

    with sandbox(datasets_pack(config.course)) as root:
        everyone = mark_class(submissions, assignment, root, config.seconds)

    report = [account_for(files, everyone), *lines_to_judge(everyone, assignment)]
    marks = marks_sheet(everyone, assignment)
    if book:
        sheet, entered = fill_gradebook(book, everyone, assignment)
        report += entered
    else:
        sheet = marks.encode(FOR_EXCEL if out else "utf-8")
    pages = feedback_pages(everyone, assignment, config.course, config.seconds) if feedback else {}

    check_destinations(out, feedback)  # Again, since grading takes minutes
    sheets = {out: sheet} if out else {}
    if book and out:
        details = place_for_details(out, feedback)
        sheets[details] = marks.encode(FOR_EXCEL)
        report.append(f"Each exercise's marks, and the remarks, are in {details}.")
    write_results(sheets, feedback, pages)
    if out is None:
        sys.stdout.buffer.write(sheet)
        sys.stdout.flush()
    for line in report:
        progress(one_line(line, LONGEST_CELL))


def account_for(files: Sequence[File], everyone: Sequence[Marked]) -> str:
    graded = sum(marked.submission.file.work is not None for marked in everyone)
    hand_ins = sum(file.work is not None for file in files)
    system_files = sum(file.is_system_file for file in files)
    counts = {
        "graded": graded,
        "replaced by a later hand-in": hand_ins - graded,
        "not read as a hand-in": len(files) - hand_ins - system_files,
        "made by macOS or Windows": system_files,
    }
    parts = [f"{count} {what}" for what, count in counts.items() if count]
    return f"Files: {len(files)} found, {', '.join(parts)}."


def lines_to_judge(everyone: Sequence[Marked], assignment: Assignment) -> list[str]:
    """These are printed too, since an LMS's grade book has no column for remarks."""
    lines = []
    for marked in everyone:
        if matters := "; ".join(matters_to_judge(marked, assignment)):
            submission = marked.submission
            who = submission.name if submission.file.work else ""
            lines.append(f"{who or submission.file.path}: {matters}")
    return lines
