"""Keys to a chart's marks."""

from collections.abc import Iterable
from typing import NamedTuple

from markupsafe import Markup

from .chart import SYMBOLS
from .markup import tag


class Key(NamedTuple):
    """One entry of a legend."""

    kind: str  # The mark's class; empty for a remark with no mark
    text: str

    def swatch(self) -> Markup:
        """The mark, drawn in a box of 24 by 12."""
        if not self.kind:
            return Markup()
        mark = tag("path", d=self._outline(), class_=self.kind)
        if self.kind == "dot fresh":
            return mark + tag("path", d=self._outline(), class_="dot hole")
        return mark

    def _outline(self) -> str:
        if self.kind.startswith("symbol"):  # Such as "symbol class-3"
            return "M12 6" + SYMBOLS[int(self.kind[-1])]
        if self.kind.startswith("bar"):
            return "M7 1h10v10h-10z"
        if self.kind.startswith("dot"):
            return "M12 6h.01"
        if self.kind in ("ring", "cross", "walker", "handle"):
            return "M7.5 6a4.5 4.5 0 1 0 9 0a4.5 4.5 0 1 0-9 0"
        return "M1 6H23"


def legend(keys: Iterable[Key]) -> Markup:
    """The keys as an HTML list."""

    def item(key: Key) -> Markup:
        if not key.kind:
            return tag("li", key.text, class_="remark")
        swatch = tag("svg", key.swatch(), width=24, height=12, aria_hidden="true")
        return tag("li", swatch, key.text)

    return tag("ul", *map(item, keys), class_="legend")
