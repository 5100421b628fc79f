"""Matrices as pictures, in PNG so that they show without scripts and in print."""

import struct
import zlib
from binascii import b2a_base64

import numpy as np
from markupsafe import Markup

from dimred.checks import Array

from .markup import tag

GREYS = bytes(np.repeat(np.arange(256, dtype=np.uint8), 3))
# Dark blue for negative, white for zero, light orange for positive: they differ in brightness too.
SIGNED = bytes(
    np.column_stack(
        [
            np.interp(np.arange(256), [0, 127.5, 255], c)
            for c in ((8, 255, 235), (48, 255, 140), (130, 255, 20))
        ]
    ).astype(np.uint8)
)


def png(shades: Array, palette: bytes, effort: int) -> str:
    """Shades from 0 to 1, (height, width), as a data: address."""
    height, width = shades.shape
    rows = np.zeros((height, width + 1), dtype=np.uint8)  # Each starts with its filter type, 0.
    rows[:, 1:] = np.clip(shades * 255 + 0.5, 0, 255)
    chunks = (
        b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 3, 0, 0, 0),
        b"PLTE" + palette,
        b"IDAT" + zlib.compress(rows.tobytes(), effort),
        b"IEND",
    )
    file = b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks
    )
    return "data:image/png;base64," + b2a_base64(file, newline=False).decode()


def signed_png(M: Array, effort: int = 1) -> str:
    """Three times the entries' typical size saturates."""
    return png(0.5 + M / (6 * np.sqrt((M**2).mean()) or 1.0), SIGNED, effort)


def picture(address: str, description: str, kind: str = "") -> Markup:
    return tag("img", src=address, alt=description, class_=f"bitmap {kind}".strip())
