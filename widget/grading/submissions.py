"""Sorting files by student, and choosing the one of each student's that counts."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from .files import File
from .lms import Origin, origin_of


class Found(NamedTuple):
    file: File
    origin: Origin | None

    @property
    def typed_name(self) -> str:
        return self.file.work.name.strip() if self.file.work else ""


class Submission(NamedTuple):
    """All that one student sent."""

    file: File  # The latest hand-in, or if there is none, a file that is no hand-in
    origin: Origin | None
    name: str
    remarks: list[str]


def name_words(name: str) -> tuple[str, ...]:
    """A name without what people vary in typing it: capitals, spaces and punctuation."""
    plain = unicodedata.normalize("NFKC", name).casefold()
    # Letters, marks and numbers. A regular expression's \w would drop Hindi's vowel signs.
    kept = (each if unicodedata.category(each)[0] in "LMN" else " " for each in plain)
    return tuple("".join(kept).split())


def submissions_in(files: Sequence[File]) -> list[Submission]:
    """Tell students apart by the LMS's ID, and otherwise by the name in the hand-in."""
    everything = without_false_origins([Found(file, origin_of(file.parts)) for file in files])
    ids_of_name = defaultdict(set)
    for found in everything:
        if found.origin:
            ids_of_name[name_words(found.typed_name)].add(found.origin.student)

    students: dict[object, list[Found]] = defaultdict(list)
    for i, found in enumerate(everything):
        words = name_words(found.typed_name)
        if found.origin:
            students[found.origin.student].append(found)
        elif not words:
            students[i].append(found)
        elif len(ids_of_name[words]) == 1:  # As when a student has also mailed a file
            students[next(iter(ids_of_name[words]))].append(found)
        else:
            students[" ".join(words)].append(found)
    return [submission_of(sent) for sent in students.values()]


def without_false_origins(everything: list[Found]) -> list[Found]:
    """Canvas numbers each file. So lab_3_2027_ann and lab_3_2027_bo only look like its names."""
    names = defaultdict(set)
    for found in everything:
        if found.origin and found.origin.upload and found.file.work:
            names[found.origin].add(name_words(found.typed_name))
    return [
        found._replace(origin=None) if found.origin and len(names[found.origin]) > 1 else found
        for found in everything
    ]


def submission_of(sent: list[Found]) -> Submission:
    hand_ins = sorted((found for found in sent if found.file.work), key=age, reverse=True)
    counted = (hand_ins or sent)[0]
    origin = counted.origin or next((found.origin for found in sent if found.origin), None)
    remarks = []
    if not hand_ins:
        remarks.append(f"Not graded: {counted.file.problem}")
    if counted.origin and counted.origin.is_late:
        remarks.append("Handed in late")
    if len(hand_ins) > 1:
        earlier = ", ".join(describe_earlier(found, counted) for found in hand_ins[1:])
        remarks.append(f"The latest of {len(hand_ins)} hand-ins counts, and not {earlier}")
    for found in sent:
        if found is not counted and found.file.work is None:
            remarks.append(f"Also sent {found.file.parts[-1]}, but {found.file.problem}")
    name = counted.typed_name or (origin.name if origin else "")
    return Submission(counted.file, origin, name, remarks)


def age(found: Found) -> tuple[float, int, list[int]]:
    """Sorts hand-ins from the earliest. One of format 1 has no time but its file's.

    An LMS's zip may give all its files one time. Then Canvas's number decides, and last the (2)
    that a browser adds to the name of a second download.
    """
    assert found.file.work is not None
    copy_numbers = [int(n) for n in re.findall(r"\((\d{1,4})\)", found.file.parts[-1])]
    upload = found.origin.upload if found.origin else 0
    return found.file.work.time or found.file.modified, upload, copy_numbers


def describe_earlier(found: Found, counted: Found) -> str:
    name = found.file.parts[-1]
    if name == counted.file.parts[-1]:
        name = found.file.path
    if name_words(found.typed_name) != name_words(counted.typed_name):
        return f"{name} (by “{found.typed_name}”)"
    return name
