"""Keys to a chart's marks."""

from collections.abc import Iterable
from typing import NamedTuple

from markupsafe import Markup

from .chart import SYMBOLS
from .markup import join, tag


class Key(NamedTuple):
    kind: str  # The mark's class; empty for a remark with no mark
    text: str

    def swatch(self) -> Markup:
        """The mark, drawn in a box of 24 by 12."""
        if self.kind.startswith("symbol"):
            d = "M12 6" + SYMBOLS[int(self.kind[-1])]
        elif self.kind.startswith("bar"):
            d = "M7 1h10v10h-10z"
        else:
            d = "M12 6h.01" if self.kind.startswith("dot") else "M1 6H23"
        kinds = [self.kind, "dot hole"] if self.kind == "dot fresh" else [self.kind]
        return join(tag("path", d=d, class_=kind) for kind in kinds if kind)


def legend(keys: Iterable[Key]) -> Markup:
    def item(key: Key) -> Markup:
        swatch = tag("svg", key.swatch(), width=24, height=12, aria_hidden="true")
        return tag("li", swatch, key.text) if key.kind else tag("li", key.text, class_="remark")

    return tag("ul", *map(item, keys), class_="legend")
