"""Finding each student's row in an LMS's grade book, and filling in their mark."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ..engine.words import listing
from .assignment import Assignment
from .gradebook import Gradebook, Student
from .marking import Marked, format_points
from .submissions import Submission, name_words

LISTED_STUDENTS = 1000  # In effect, all


class Filled(NamedTuple):
    file: bytes
    report: list[str]  # For the instructor to read before importing it


def fill_gradebook(book: Gradebook, everyone: Sequence[Marked], assignment: Assignment) -> Filled:
    """Enter each total that is certain to belong to one row."""
    claims: dict[Student, list[Marked]] = defaultdict(list)
    report = []
    for marked in everyone:
        students = students_matching(book, marked.submission)
        if len(students) == 1:
            claims[students[0]].append(marked)
        else:
            why = "several students have that name" if students else "not in the grade book"
            report.append(not_matched(marked, why))

    cells = {}
    for student, claimants in claims.items():
        by_id = [each for each in claimants if has_id_for(book, each.submission)]
        certain = by_id or claimants
        counted = certain[0] if len(certain) == 1 else None
        why = f"another submission also matches {student.name}"
        report += [not_matched(each, why) for each in claimants if each is not counted]
        if counted is None:
            continue
        work = counted.submission.file.work
        if work and counted.total == 0 and work.course not in (None, assignment.course_title):
            report.append(f"No mark for {student.name}, whose hand-in is from another course.")
            continue
        if work is None:
            report.append(f"No mark for {student.name}, who sent no hand-in that could be read.")
            continue
        mark = format_points(counted.total)
        cells[student.row] = mark.replace(".", ",") if "," in book.maximum else mark
        before = book.rows[student.row][book.column].strip()
        if before and number_in(before) != float(mark):
            report.append(f"{student.name} had {before}, and now has {mark}.")

    if absent := [student.name for student in book.students if student not in claims]:
        names = listing([f"“{name}”" for name in absent], LISTED_STUDENTS)
        report.append(f"No submission, and left as they were: {names}")
    points = assignment.points
    if book.maximum and number_in(book.maximum) != float(format_points(points)):
        report.append(
            f"These marks are out of {format_points(points)}, but {book.lms} has the assignment "
            f"out of {book.maximum}. They were not scaled."
        )
    summary = f"Filled in “{book.heading}” for {len(cells)} of {len(book.students)} students."
    return Filled(book.with_cells(cells), [summary, *report])


def has_id_for(book: Gradebook, submission: Submission) -> bool:
    """Whether the submission has an ID of this LMS. Canvas's anonymous codes are in no export."""
    origin = submission.origin
    if origin is None or origin.lms != book.lms:
        return False
    return origin.lms == "Moodle" or origin.id.isdecimal()


def students_matching(book: Gradebook, submission: Submission) -> list[Student]:
    """A typed name is used only where there is no ID, since anyone can type any name."""
    if submission.origin and has_id_for(book, submission):
        return [student for student in book.students if student.id == submission.origin.id]
    words = name_words(submission.name)
    return [student for student in book.students if words and words in spellings_of(student.name)]


def spellings_of(name: str) -> set[tuple[str, ...]]:
    """The words of a name as it stands, and of "Family, Given" the other way round."""
    family, _, given = name.partition(",")
    return {name_words(name), name_words(f"{given} {family}")}


def not_matched(marked: Marked, why: str) -> str:
    submission = marked.submission
    return (
        f"Not matched ({why}): {submission.name or 'no name'}, "
        f"with a total of {format_points(marked.total)}, in {submission.file.path}"
    )


def number_in(cell: str) -> float | None:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return None
