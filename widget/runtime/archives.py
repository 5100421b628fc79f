"""The form in which files travel to the browser: gzipped, and zipped first if they are many."""

import io
from collections.abc import Mapping
from zipfile import ZipFile, ZipInfo

from deflate import gzip_compress

SMALLEST = 12  # libdeflate's highest level, for what is made once and downloaded often
QUICK = 6  # For what is made anew on every build

QUICK_COMPRESSION = 6  # For what is compressed anew at every build: zlib's usual level


def compress(data: bytes, level: int = SMALLEST) -> bytes:
    """Gzip a file in advance, since many hosts compress nothing. libdeflate saves 4% on zlib."""
    return bytes(gzip_compress(data, level))


def pack(files: Mapping[str, bytes], level: int = SMALLEST) -> bytes:
    """Make a gzipped zip. The zip compresses nothing, so that gzip sees all its files together."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            archive.writestr(ZipInfo(name), data)
    return compress(buffer.getvalue(), level)
