"""What the instructor is told of a student: why marks were lost, and what needs their judgement."""

import ast
import re
from collections.abc import Iterator

from ..engine.words import listing, shorten
from ..lab.exercises import Exercise, Question
from ..lab.runner.jobs import RunResult
from ..lab.runner.names import statements
from .assignment import Assignment
from .handin import HandIn
from .marking import ExerciseMark, Marked

LONGEST_REASON = 200  # Characters. The feedback has the whole message.
STOPPED = {"time": "ran too long", "memory": "ran out of memory"}
REPAIRS = {
    "definitions": "without the stray lines of",
    "solutions": "with the solutions in place of",
}


def reasons_for_marks(marked: Marked) -> Iterator[str]:
    """Why each lost mark was lost, and which were earned only with an earlier exercise mended."""
    if marked.submission.file.work is None:
        return
    for mark in marked.exercises:
        if reason := reason_for(mark):
            yield f"{mark.exercise.name} {reason}"
    for answer in marked.questions:
        if answer.question.points and not answer.is_right:
            reason = "is wrong" if answer.is_answered else "not attempted"
            yield f"question {answer.question.name} {reason}"


def reason_for(mark: ExerciseMark) -> str:
    result = mark.result
    if result is None:
        return "not attempted"
    if mark.outcome == "failed":
        return describe_failure(result)
    if mark.outcome == "failed hidden":
        return f"passed in the page, but in its hidden check {describe_failure(result)}"
    if result["repair"] in REPAIRS:
        uses = ", ".join(each.name for each in mark.exercise.earlier if each.name in result["uses"])
        return f"passed {REPAIRS[result['repair']]} {uses}"
    return ""


def describe_failure(result: RunResult) -> str:
    if result["state"] == "stopped":
        return STOPPED.get(result["reason"], "crashed")
    return f"is wrong: {gist_of(result)}"


def gist_of(result: RunResult) -> str:
    """A failure's message in one line: the check's words, or the end of a traceback."""
    lines = result["message"].strip().splitlines()
    if result["reason"] != "wrong":
        lines = lines[-1:]
    return shorten(" ".join(lines), LONGEST_REASON)


def matters_to_judge(marked: Marked, assignment: Assignment) -> Iterator[str]:
    """What may make a mark unfair, either way."""
    yield from marked.submission.remarks
    work = marked.submission.file.work
    if work is None:
        return
    yield from signs_of_another_course(work, assignment)
    for mark in marked.exercises:
        exercise = mark.exercise
        yield from changes_since(work, exercise, exercise.name, mark.outcome != "not attempted")
        if uses_dimred(mark.code) and not uses_dimred(exercise.starter):
            yield f"{exercise.name} calls dimred"
    for answer in marked.questions:
        title = f"question {answer.question.name}"
        if answer.given is not None and not answer.is_answered:
            yield f"{title} has changed, and no longer has the choice “{shorten(answer.given)}”"
        elif answer.question.points or answer.is_answered:
            yield from changes_since(work, answer.question, title, answer.is_answered)


def signs_of_another_course(work: HandIn, assignment: Assignment) -> Iterator[str]:
    if work.course and work.course != assignment.course_title:
        yield f"From another course, “{shorten(work.course)}”. Is --config missing or wrong?"
    elif work.course == "" and assignment.course_title:
        yield "From another course, which has no title"
    names = [name for name in (*work.code, *work.answers) if not name.startswith("dimred/")]
    if unknown := [name for name in names if name not in assignment.course_tasks]:
        yield f"Has work on {listing(unknown)}, which this course does not have or has renamed"


def changes_since(
    work: HandIn, task: Exercise | Question, title: str, is_attempted: bool
) -> Iterator[str]:
    """Say how a task differs from the one that the student saw. Format 1 does not tell."""
    if work.versions is None:
        return
    seen = work.versions.get(task.name)
    if seen is None:
        yield f"{title} was not in the course when this was handed in"
        return
    parts = [part for part, digest in task.version.items() if seen.get(part) != digest]
    if parts and is_attempted:
        yield f"{title} has changed since the hand-in: its {' and '.join(parts)}"


def uses_dimred(code: str) -> bool:
    """Whether the code imports or names the package. A comment or a docstring on it is no use."""
    for node in (node for statement in statements(code) for node in ast.walk(statement)):
        if isinstance(node, ast.Name):
            name = node.id
        elif isinstance(node, ast.alias):
            name = node.name
        elif isinstance(node, ast.ImportFrom):
            name = node.module or ""
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            name = node.value  # As import_module takes it
        else:
            continue
        if re.fullmatch(r"dimred(\.\w+)*", name):
            return True
    return False
