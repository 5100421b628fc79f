"""The marks as CSV, with a row for each student."""

import csv
import io
from collections.abc import Sequence

from ..tables.spreadsheet import escape_formula
from .assignment import Assignment
from .marking import Marked, QuestionMark, format_points
from .remarks import matters_to_judge, reasons_for_marks

LONGEST_NAME = 300  # Characters: enough for any real name or path
LONGEST_CELL = 30_000  # Excel's limit is a little more.
UNPRINTABLE_IN_NAMES = "\u200c\u3000"  # Persian's non-joiner, and the ideographic space


def marks_sheet(everyone: Sequence[Marked], assignment: Assignment) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    exercises = [exercise.name for exercise in assignment.exercises]
    questions = [f"question {question.name}" for question in assignment.questions]
    writer.writerow(["file", "name", *exercises, "total", *questions, "remarks"])
    for marked in everyone:
        remarks = "; ".join([*matters_to_judge(marked, assignment), *reasons_for_marks(marked)])
        writer.writerow(
            [
                escape_formula(one_line(marked.submission.file.path)),
                escape_formula(one_line(marked.submission.name)),
                *(format_points(mark.points) for mark in marked.exercises),
                format_points(marked.total),
                *map(question_cell, marked.questions),
                escape_formula(one_line(remarks, LONGEST_CELL)),
            ]
        )
    return text.getvalue()


def question_cell(mark: QuestionMark) -> str:
    """The points earned, or 1 or 0 for a question that has none. Blank if it is unanswered."""
    if not mark.is_answered:
        return ""
    return format_points(mark.points if mark.question.points else int(mark.is_right))


def one_line(text: str, longest: int = LONGEST_NAME) -> str:
    """Make a student's text one line, with nothing in it that a terminal would obey."""
    characters = [
        character if character.isprintable() or character in UNPRINTABLE_IN_NAMES else " "
        for character in text[:longest]
    ]
    return "".join(characters).strip()
