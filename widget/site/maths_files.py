"""The style sheet, font and script that only a page with formulas has."""

import re

from markupsafe import Markup

from ..assets import STATIC
from .asset_store import AssetStore
from .styles import compact

FORMULA = re.compile(r"(?s)<math[ >].*?</math>")
INLINE_STYLE = re.compile(r'(<[^<>]*) style="([^"]*)"')


def link_maths(content: Markup, store: AssetStore) -> tuple[Markup, dict[str, str]]:
    """Store what a page's formulas need. Return the content to show, and the files' addresses."""
    if not FORMULA.search(content):
        return content, {}
    content, rules = without_inline_styles(content)
    css = rules + compact((STATIC / "css" / "maths.css").read_text("utf-8"))
    script = (STATIC / "js" / "maths-font.js").read_bytes()
    font = (STATIC / "fonts" / "lesson-maths.woff2").read_bytes()
    return content, {
        "styles": store.add("maths.css", css.encode())["url"],
        "script": store.add("maths-font.js", script)["url"],
        "font": store.add("maths-font.bin", font)["url"],
    }


def without_inline_styles(content: str) -> tuple[Markup, str]:
    """Move the formulas' styles into CSS rules, since a host's policy may bar inline ones."""
    numbers: dict[str, int] = {}

    def numbered(element: re.Match[str]) -> str:
        return f'{element[1]} data-style="{numbers.setdefault(element[2], len(numbers))}"'

    content = FORMULA.sub(lambda formula: INLINE_STYLE.sub(numbered, formula[0]), content)
    rules = (f'[data-style="{number}"]{{{style}}}' for style, number in numbers.items())
    return Markup(content), "".join(rules)
