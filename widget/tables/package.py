"""What must be known of a zipped workbook before calamine loads a sheet as one dense block."""

import io
import re
from typing import NamedTuple, TypeAlias
from zipfile import ZipFile

from ..engine.words import InputError
from .limits import check_raw_size
from .table import MAX_BYTES

FILLED = re.compile(rb'<(?:\w+:)?c r="([A-Z]+)(\d+)"[^>]*(?<!/)>')
PAST_Z = re.compile(rb'c r="[A-Z]{2}')
TAIL_BYTES = 10_000
UNSAVED = re.compile(  # A formula that is not of text, with no value after it
    rb'<c r="([A-Z]+(\d+))"(?![^>]*t="(?:str|s|inlineStr)")[^>]*>'
    rb"<f\b(?:[^>]*/>|[^<]*</f>)(?:<v ?/>|<v></v>)?</c>"
)
SAVED = re.compile(rb"(?:</f>|<f\b[^>]*/>)<v>[^<]")
ODS_PART = re.compile(rb"<table:(table-row|(?:covered-)?table-cell)\b([^>]*)>(\s*<text:p)?")

Block: TypeAlias = tuple[tuple[int, int], tuple[int, int]]  # Two corners, counted from 0


class OdsSheet(NamedTuple):
    unsaved: dict[int, str]  # By row, a formula that has no saved value
    merged: list[Block]


class Package:
    """The XML inside an xlsx or ods file. An xls file has none, and its sheets are small."""

    def __init__(self, data: bytes) -> None:
        self._zip = ZipFile(io.BytesIO(data)) if data.startswith(b"PK") else None
        members = self._zip.infolist() if self._zip else []
        if sum(member.file_size for member in members) > MAX_BYTES:
            raise InputError("problem.unpacked", limit=MAX_BYTES // 10**6)
        self._names = {member.filename for member in members}
        self.is_ods = "content.xml" in self._names
        # calamine loads all sheets of an ods at once.
        tables = self._read("content.xml").split(b"<table:table ")[1:]
        self._ods_sheets = {attribute(t[:2000], "table:name"): inspect_ods(t) for t in tables}

    def inspect(self, sheet: str) -> dict[int, str]:
        """Refuses a sheet that is too large. Gives, by row, a formula that has no saved value."""
        if self.is_ods:
            return self._ods_sheet(sheet).unsaved
        xml = self._read(self._path_of(sheet))
        # With no column past Z, only the number of the last row can pass a limit.
        last_places = [] if PAST_Z.search(xml) else FILLED.findall(xml[-TAIL_BYTES:])
        places = last_places or FILLED.findall(xml)
        if places:
            width = max(map(column_number, {letters for letters, _ in places}))
            check_raw_size(int(places[-1][1]), width)
        # A program saves the values of all formulas or of none. So beside one that has a value,
        # those without have empty text as theirs.
        if b"<f" not in xml or SAVED.search(xml):
            return {}
        return {int(row): cell.decode() for cell, row in reversed(UNSAVED.findall(xml))}

    def merged(self, sheet: str) -> list[Block]:
        """The merged cells of a sheet in an ods file, which calamine does not give."""
        return self._ods_sheet(sheet).merged

    def _ods_sheet(self, name: str) -> OdsSheet:
        return self._ods_sheets.get(name, OdsSheet({}, []))

    def _path_of(self, sheet: str) -> str:
        tags = re.findall(rb"<(?:\w+:)?sheet\b[^>]*>", self._read("xl/workbook.xml"))
        keys = [attribute(tag, r"\w+:id") for tag in tags if attribute(tag, "name") == sheet]
        for link in self._read("xl/_rels/workbook.xml.rels").split(b"<"):
            if attribute(link, "Id") in keys:
                return "xl/" + attribute(link, "Target").removeprefix("/xl/")
        return ""

    def _read(self, name: str) -> bytes:
        return self._zip.read(name) if self._zip and name in self._names else b""


def column_number(letters: bytes) -> int:
    """A spreadsheet's column as a number: A is 1, and AA is 27."""
    return sum((letter - ord("A") + 1) * 26**i for i, letter in enumerate(reversed(letters)))


def attribute(tag: bytes, name: str) -> str:
    """The value of an XML tag's attribute whose name matches a pattern, or else ""."""
    found = re.search(rf'(?:^|\s){name}="([^"]*)"'.encode(), tag)
    text = found[1].decode(errors="replace") if found else ""
    for entity, sign in (("lt", "<"), ("gt", ">"), ("quot", '"'), ("apos", "'"), ("amp", "&")):
        text = text.replace(f"&{entity};", sign)
    return text


def inspect_ods(table: bytes) -> OdsSheet:
    """Refuse a sheet that is too large. One element may stand for any number of rows or cells."""
    sheet, row, column, height, width = OdsSheet({}, []), 0, 0, 0, 0
    has_saved_formula = False
    for part, attributes, text in ODS_PART.findall(table):
        if part == b"table-row":
            row, column = row + count(attributes, "rows-repeated"), 0
            continue
        if b"-spanned=" in attributes:
            down, across = count(attributes, "rows-spanned"), count(attributes, "columns-spanned")
            sheet.merged.append(((row - 1, column), (row + down - 2, column + across - 1)))
        column += count(attributes, "columns-repeated")
        if b"value-type=" in attributes:
            height, width = row, max(width, column)
        if b"formula=" in attributes:
            if text or re.search(rb'value="|"string"', attributes):
                has_saved_formula = True
            else:
                sheet.unsaved[row] = f"R{row}C{column}"
    check_raw_size(height, width)
    return sheet._replace(unsaved={}) if has_saved_formula else sheet


def count(attributes: bytes, what: str) -> int:
    """The value of an ods element's table:number-WHAT, which is 1 unless it says otherwise."""
    if what.encode() not in attributes:
        return 1
    return int(attribute(attributes, f"table:number-{what}") or 1)
