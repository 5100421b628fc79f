"""Matrices as pictures, in PNG so that they show without scripts and in print."""

import struct
import zlib
from binascii import b2a_base64

import numpy as np
from markupsafe import Markup

from dimred.checks import Array

from .markup import tag

PNG_SIGNATURE = b"\x89PNG\r\n\x1a\n"
BIT_DEPTH = 8
USES_A_PALETTE = 3  # PNG's number for that colour type
SATURATES_AT = 3  # Times the entries' typical size, so that one large entry cannot fade the rest


def diverging_palette(*colours: tuple[int, int, int]) -> bytes:
    """256 colours that run through three: the lowest, the middle and the highest."""
    channels = [
        np.interp(np.arange(256), [0, 127.5, 255], levels) for levels in zip(*colours, strict=True)
    ]
    return bytes(np.column_stack(channels).astype(np.uint8))


GREYS = bytes(np.repeat(np.arange(256, dtype=np.uint8), 3))
# Dark blue for negative, white for zero, light orange for positive: they differ in brightness too.
SIGNED = diverging_palette((8, 48, 130), (255, 255, 255), (235, 140, 20))


def png(shades: Array, palette: bytes, effort: int) -> str:
    """Shades from 0 to 1, (height, width), as a data: address. `effort` is zlib's level."""
    height, width = shades.shape
    rows = np.zeros((height, width + 1), dtype=np.uint8)  # Each starts with its filter type, 0.
    rows[:, 1:] = np.clip(shades * 255 + 0.5, 0, 255)
    header = struct.pack(">IIBBBBB", width, height, BIT_DEPTH, USES_A_PALETTE, 0, 0, 0)
    chunks = [
        png_chunk(b"IHDR", header),
        png_chunk(b"PLTE", palette),
        png_chunk(b"IDAT", zlib.compress(rows.tobytes(), effort)),
        png_chunk(b"IEND", b""),
    ]
    file = PNG_SIGNATURE + b"".join(chunks)
    return "data:image/png;base64," + b2a_base64(file, newline=False).decode()


def png_chunk(kind: bytes, data: bytes) -> bytes:
    """One chunk of a PNG file: its length, kind, data and checksum."""
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def signed_png(M: Array, effort: int = 1) -> str:
    """A matrix of positive and negative entries, as a data: address."""
    span = 2 * SATURATES_AT * np.sqrt((M**2).mean())
    return png(0.5 + M / (span or 1.0), SIGNED, effort)


def picture(address: str, description: str, kind: str = "") -> Markup:
    """The <img> for a bitmap. `kind` is a further CSS class."""
    return tag("img", src=address, alt=description, class_=f"bitmap {kind}".strip())
