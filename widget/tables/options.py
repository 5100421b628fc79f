"""What a user may overrule, and how rows and encodings are named."""

import re
from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from ..engine.words import InputError, named, not_a_choice, shorten

LAST_ROW = 2**20  # A spreadsheet's
ENCODINGS = {  # By the name that people know, for Python's codecs
    "utf-8": "utf_8",
    "utf-16": "utf_16",
    "utf-16-le": "utf_16_le",
    "utf-16-be": "utf_16_be",
    "utf-32": "utf_32",
    **{f"windows-{page}": f"cp{page}" for page in (1252, 1250, 1251, *range(1253, 1259), 874)},
    "iso-8859-1": "iso8859_1",
    "iso-8859-2": "iso8859_2",
    "iso-8859-15": "iso8859_15",
    "mac-roman": "mac_roman",
    "ibm-850": "cp850",
    "koi8-r": "koi8_r",
    "gb18030": "gb18030",
    "big5": "big5",
    "shift-jis": "cp932",
    "euc-jp": "euc_jp",
    "euc-kr": "cp949",
}
SUPERSETS = {  # Other codecs, and the one of ours that reads all that each does
    "utf_8_sig": "utf_8",
    "ascii": "utf_8",
    "latin_1": "iso8859_1",
    "gbk": "gb18030",
    "gb2312": "gb18030",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
}


class Reading(NamedTuple):
    """The settings that decide how a file is read, as text. Empty lets the reader decide."""

    sheet: str = ""
    encoding: str = ""
    decimal: str = ""
    transpose: str = ""
    header: str = ""
    skip: str = ""
    use: str = ""


class Choices(NamedTuple):
    """The settings that decide which columns and rows are used, likewise."""

    columns: str = ""
    omit: str = ""
    also: str = ""
    names: str = ""
    skip: str = ""
    use: str = ""
    label: str = ""
    gaps: str = ""
    class_column: str = ""  # A data set's own label, which a reader's `label` does not bring back


Options = TypeVar("Options", Reading, Choices)


def options(kind: type[Options], settings: Mapping[str, str]) -> Options:
    """Pick the fields of a `Reading` or of `Choices` out of all the settings."""
    return kind(*(settings.get(name, "") for name in kind._fields))


def row_numbers(text: str, setting: str = "") -> set[int]:
    """The rows that a setting lists: `3,7-9` is rows 3, 7, 8 and 9."""
    rows: set[int] = set()
    for part in text.replace(",", " ").split():
        ends = re.fullmatch(r"([0-9]{1,7})(?:-([0-9]{1,7}))?", part)
        first, last = (int(ends[1]), int(ends[2] or ends[1])) if ends else (0, 0)
        if not 1 <= first <= last <= LAST_ROW:
            name, value = named(setting), shorten(part)
            raise InputError("problem.row_list", setting=setting, name=name, value=value)
        rows.update(range(first, last + 1))
    return rows


def encoding_name(text: str) -> str:
    """Our name for an encoding, from any of the usual ones."""
    from encodings.aliases import aliases

    key = re.sub(r"[\W_]+", "_", text.lower())
    codec = aliases.get(key, key)
    for name, ours in ENCODINGS.items():
        if text.lower() == name or ours == SUPERSETS.get(codec, codec):
            return name
    allowed = ", ".join(ENCODINGS)
    raise not_a_choice("encoding", text, allowed)
