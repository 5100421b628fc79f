"""Reading the file that Canvas's grade book, or Moodle's grading worksheet, is exported as."""

import codecs
import csv
import io
import re
from pathlib import Path
from typing import NamedTuple

from ..errors import BuildError
from .lms import Lms

CANVAS_ASSIGNMENT = re.compile(r"(?s)(.*) \(\d+\)")  # Its title, and then its ID
PARTICIPANT = re.compile(r"\D+?(\d+)")  # "Participant 12", in the teacher's language
DECIMAL = re.compile(r"\d+([.,]\d+)?")


class Student(NamedTuple):
    row: int
    id: str
    name: str


class Gradebook(NamedTuple):
    """An exported file, and where in it the marks belong."""

    lms: Lms
    rows: list[list[str]]
    students: list[Student]
    column: int
    maximum: str  # The points that the LMS has the assignment out of, as written, if it says
    delimiter: str
    line_end: str
    encoding: str

    @property
    def heading(self) -> str:
        return self.rows[0][self.column]

    def with_cells(self, cells: dict[int, str]) -> bytes:
        """The file with these rows' marks replaced, and all else as it was."""
        text = io.StringIO()
        writer = csv.writer(text, delimiter=self.delimiter, lineterminator=self.line_end)
        for i, row in enumerate(self.rows):
            if i in cells:
                row = [*row[: self.column], cells[i], *row[self.column + 1 :]]
            writer.writerow(row)
        return text.getvalue().encode(self.encoding)


def read_gradebook(file: Path, column_name: str | None, title: str) -> Gradebook:
    """Read an export. Without a column's name, `title` is what the assignment may be called."""
    data = file.read_bytes()
    encoding = "utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "utf-8"
    try:
        text = data.decode(encoding)
        delimiter = max(",;\t", key=text.partition("\n")[0].count)  # It follows the language.
        rows = list(csv.reader(io.StringIO(text, newline=""), delimiter=delimiter))
    except (UnicodeDecodeError, csv.Error):
        raise BuildError(f"{file} is no CSV in UTF-8. Give it as the LMS exported it.") from None
    header = rows[0] if rows else []
    rows = [row + [""] * (len(header) - len(row)) if row else row for row in rows]
    body = {i: row for i, row in enumerate(rows) if i > 0 and any(row)}

    lms: Lms
    if "ID" in header:
        lms, students = "Canvas", canvas_students(header, body)
        column = canvas_column(header, column_name, title)
        possible = [row for row in body.values() if not row[header.index("ID")]]
        maximum = next((row[column] for row in possible if DECIMAL.fullmatch(row[column])), "")
    elif len(header) > 1 and body and all(PARTICIPANT.fullmatch(row[0]) for row in body.values()):
        lms, students = "Moodle", moodle_students(body)
        column = moodle_column(header, list(body.values()), column_name)
        maximum = shared_number(list(body.values()), column + 1)
    else:
        raise BuildError(
            f"{file} is neither Canvas's grade book, which has a column ID, nor Moodle's offline "
            "grading worksheet, whose first column is Identifier."
        )
    line_end = "\r\n" if "\r\n" in text else "\n"
    return Gradebook(lms, rows, students, column, maximum, delimiter, line_end, encoding)


def canvas_students(header: list[str], body: dict[int, list[str]]) -> list[Student]:
    """The rows with an ID. The others give posting policies and the points possible."""
    place = header.index("ID")
    return [Student(i, row[place], ", ".join(row[:place])) for i, row in body.items() if row[place]]


def moodle_students(body: dict[int, list[str]]) -> list[Student]:
    return [Student(i, PARTICIPANT.sub(r"\1", row[0]), row[1]) for i, row in body.items()]


def canvas_column(header: list[str], name: str | None, title: str) -> int:
    """Only a column that is there will do, since Canvas makes a new assignment of any other."""
    titles = {
        j: match[1] for j, each in enumerate(header) if (match := CANVAS_ASSIGNMENT.fullmatch(each))
    }
    if name is None and len(titles) == 1:
        return next(iter(titles))
    wanted = (name or title).strip().casefold()
    matches = [j for j in titles if wanted in (titles[j].casefold(), header[j].casefold())]
    if len(matches) != 1:
        raise no_column(name, [header[j] for j in titles])
    return matches[0]


def moodle_column(header: list[str], rows: list[list[str]], name: str | None) -> int:
    """The column that is named, or Grade. In any language, that is before the maximum grade."""
    wanted = (name or "Grade").strip().casefold()
    matches = [j for j, heading in enumerate(header) if heading.casefold() == wanted]
    if not matches and name is None:
        maxima = [j for j in range(2, len(header)) if shared_number(rows, j)]
        matches = [j - 1 for j in maxima if j + 1 not in maxima]
    if len(matches) != 1:
        raise no_column(name, header)
    return matches[0]


def shared_number(rows: list[list[str]], column: int) -> str:
    """The number that every row has in a column, or "" if there is none."""
    cells = {"".join(row[column : column + 1]) for row in rows}
    cell = cells.pop()
    return cell if not cells and DECIMAL.fullmatch(cell) else ""


def no_column(name: str | None, headings: list[str]) -> BuildError:
    if not headings:
        return BuildError("The grade book has no assignment. Make it in the LMS, and export again.")
    problem = "could take the marks in several columns" if name is None else f"has no one “{name}”"
    choices = ", ".join(f"“{heading}”" for heading in headings)
    return BuildError(f"The grade book {problem}. Give --column one of: {choices}.")
