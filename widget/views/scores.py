"""The table of errors, and the account of the data that goes with it."""

from ..comparison.comparison import Comparison
from ..comparison.data import Data
from ..comparison.verdict import verdict
from ..draw.markup import Html, join, percent, table, tag
from ..words import Words


def error_table(c: Comparison, words: Words) -> Html:
    def cell(name: str, error: float | None) -> Html:
        return tag("td", c.show(error), data_cell=name, data_value=error)

    rows = (
        [words(f"method.{m}"), cell(f"{m}-train", e.train), cell(f"{m}-fresh", e.fresh)]
        for m, e in c.errors.items()
    )
    return table(words("table.caption"), ["", words("table.train"), words("table.fresh")], rows)


def account(data: Data, words: Words) -> Html:
    """What the data shows, what was used and left out, and who made it."""
    notes = tag("ul", *(tag("li", words.tell(n)) for n in data.notes)) if data.notes else ""
    credit = data.source and data.source.facts.credit
    return join([notes, tag("p", credit) if credit else ""])


def introduction(data: Data, words: Words) -> str:
    if data.source is None:
        return ""
    facts = data.source.facts
    return words("file.yours", name=facts.title) if data.source.own else facts.about


def plain_text(c: Comparison, words: Words) -> str:
    data, kept = c.data, c.pca.variance_shares[: c.recipe.k].sum()
    rows = [("", words("table.train"), words("table.fresh"))]
    rows += [(words(f"method.{m}"), *map(c.show, e)) for m, e in c.errors.items()]  # type: ignore[misc]
    lines = [words.tell(n) for n in data.notes]
    lines.append(words("wide.scree_text", k=c.recipe.k, d=len(data.columns), share=percent(kept)))
    lines += ["", words("table.caption"), *(f"{a:<12}{b:>12}{c:>12}" for a, b, c in rows), ""]
    return "\n".join([*lines, words.tell(*verdict(c).notes)])
