"""From a file's bytes to its text."""

import re
from contextlib import suppress
from itertools import filterfalse, islice

import chardet

from ..engine.words import InputError, listing
from .options import ENCODINGS, encoding_name
from .table import Found

# What spreadsheets write. A longer list makes wrong guesses likelier on files of mostly digits.
GUESSED = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
GUESSED += ["cp1252", "cp1251", "gb18030", "cp932"]
# Offered in place of a guess, in this order
LIKELY = ["windows-1252", "windows-1250", "windows-1251", "gb18030", "shift-jis", "mac-roman"]
SAMPLE_LINES, SAMPLE_WORDS = 20, 3


def decode(data: bytes, encoding: str, found: Found) -> str:
    """Decode the bytes in the given encoding, or if that is empty, in the one that is guessed."""
    found.encoding = encoding or guess_encoding(data)
    try:
        text = data.decode(ENCODINGS[found.encoding])
    except UnicodeError:
        raise InputError("problem.encoding", name=found.encoding) from None
    if not encoding and not found.encoding.startswith("utf"):
        found.spellings = spellings(data, found.encoding)
    return text


def guess_encoding(data: bytes) -> str:
    guess = chardet.detect(
        data, max_bytes=len(data) + 1, include_encodings=GUESSED, compat_names=False
    )
    if guess["encoding"] is None:
        raise InputError("problem.binary")
    return encoding_name(guess["encoding"])


def spellings(data: bytes, guess: str) -> dict[str, str]:
    """The first words that are in doubt, under each likely encoding that spells them anew."""
    doubtful = filterfalse(bytes.isascii, data.splitlines())
    sample = b"\n".join(islice(doubtful, SAMPLE_LINES))
    if not sample:
        return {}  # Plain ASCII reads the same in all of them.
    found: dict[str, str] = {}
    for encoding in [LIKELY[0], guess, *LIKELY[1:]]:
        with suppress(UnicodeError):
            cells = re.split(r'[,;\t\n"]', sample.decode(ENCODINGS[encoding]))
            words = dict.fromkeys(cell.strip() for cell in cells if not cell.isascii())
            spelling = listing(list(words)[:SAMPLE_WORDS])
            if spelling not in found.values():
                found[encoding] = spelling
    return found
