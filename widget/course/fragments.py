"""Carrying finished HTML through Markdown, which would escape it."""

import re

# Characters from Unicode's private use area, apart from those in masking.py
START, END, BLOCK = "\ue010", "\ue011", "\ue012"


class Fragments:
    """Pieces of HTML, each of which a numbered placeholder stands for in the Markdown."""

    def __init__(self) -> None:
        self._html: list[str] = []

    def inline(self, html: str) -> str:
        """Keep a piece of HTML, and return a placeholder for use within a line."""
        self._html.append(html)
        return f"{START}{len(self._html) - 1}{END}"

    def block(self, html: str) -> str:
        """Keep a piece of HTML, and return a placeholder that is a paragraph by itself."""
        return f"\n\n{BLOCK}{self.inline(html)}\n\n"

    def replace(self, placeholder: str, html: str) -> None:
        """Change the HTML that a placeholder from `inline` stands for."""
        self._html[int(placeholder.strip(START + END))] = html

    def restore(self, rendered: str) -> str:
        """Put the pieces into rendered Markdown. A block loses the <p> that it was given."""
        rendered = re.sub(f"<p>{BLOCK}(.*?)</p>", r"\1", rendered).replace(BLOCK, "")
        return re.sub(rf"{START}(\d+){END}", lambda match: self._html[int(match[1])], rendered)


def without_placeholders(markdown: str) -> str:
    """Return a text less its placeholders, whose numbers depend on the rest of its lesson."""
    return re.sub(rf"{BLOCK}?{START}\d+{END}", "", markdown).strip()
