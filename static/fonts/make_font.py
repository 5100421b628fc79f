"""Make lesson-maths.woff2 from Latin Modern Math 1.959, as Debian's fonts-lmodern has it.

    pip install fonttools brotli
    python make_font.py latinmodern-math.otf

Every character and the MATH table stay. Hints go, and so do the separate designs for subscripts.
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.pens.boundsPen import BoundsPen
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.transformPen import TransformPen
from fontTools.ttLib import TTFont

PRIMES = "′″‴⁗"
ACCENTS = "ˆ˜¯˙¨ˇ˘˚´`\u20d7"
ACCENT_GAP = 70  # In thousandths of an em
NAME_IDS = (1, 3, 4, 6, 16)  # The GUST Font License asks that a changed font take another name.


def lower_accent(font: TTFont, name: str) -> None:
    """Move an accent down to the baseline. WebKit keeps all the space below it as a gap."""
    glyph = font.getGlyphSet()[name]
    bounds = BoundsPen(None)
    glyph.draw(bounds)
    left, bottom, right, _ = bounds.bounds
    width = glyph.width or round(right - left)  # A combining one has none.
    shift = 0 if glyph.width else -left
    outlines = font["CFF "].cff[0].CharStrings
    old = outlines[name]
    pen = T2CharStringPen(width - old.private.nominalWidthX, None)
    glyph.draw(TransformPen(pen, (1, 0, 0, 1, shift, ACCENT_GAP - bottom)))
    outlines[name] = pen.getCharString(old.private, old.globalSubrs)
    font["hmtx"][name] = width, round(left + shift)
    attachments = font["MATH"].table.MathGlyphInfo.MathTopAccentAttachment
    if name in attachments.TopAccentCoverage.glyphs:
        index = attachments.TopAccentCoverage.glyphs.index(name)
        attachments.TopAccentAttachment[index].Value += round(shift)


def main(source: str) -> None:
    font = TTFont(source, recalcTimestamp=False)
    # The plain primes are already raised, so they would stand too high as superscripts.
    for table in font["cmap"].tables:
        for code in map(ord, PRIMES):
            if code in table.cmap and not table.cmap[code].endswith(".st"):
                table.cmap[code] += ".st"
    for accent in ACCENTS:
        lower_accent(font, font.getBestCmap()[ord(accent)])
    for record in font["name"].names:
        if record.nameID in NAME_IDS:
            record.string = "LessonMaths"
    font["CFF "].cff.fontNames = ["LessonMaths"]
    options = subset.Options(
        layout_features=["dtls"], hinting=False, desubroutinize=True, name_IDs=["*"]
    )
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=font.getBestCmap())
    subsetter.subset(font)
    font.flavor = "woff2"
    font.save(Path(__file__).with_name("lesson-maths.woff2"))


if __name__ == "__main__":
    main(sys.argv[1])
