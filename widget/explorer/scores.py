"""The table of errors, and the account of the data that goes with it."""

from collections.abc import Sequence

from markupsafe import Markup

from ..comparison.comparison import Comparison
from ..comparison.data import Data
from ..comparison.verdict import verdict
from ..draw.markup import join, table, tag
from ..engine.words import Words, percent
from .suggestions import suggestion_sentences


def error_table(c: Comparison, words: Words, waiting: Sequence[str] = ()) -> Markup:
    """`waiting` names the methods that are still in training."""

    def cell(name: str, error: float | None) -> Markup:
        return tag("td", c.show(error), data_cell=name, data_value=error)

    rows = [
        [words(f"method.{m}"), cell(f"{m}-train", e.train), cell(f"{m}-fresh", e.fresh)]
        for m, e in c.errors.items()
    ]
    rows += [[words(f"method.{m}"), "…", "…"] for m in waiting]
    return table(words("table.caption"), ["", words("table.train"), words("table.fresh")], rows)


def account(data: Data, words: Words) -> Markup:
    """What the data shows, what was used and left out, and who made it."""
    notes = tag("ul", *(tag("li", words.render(n)) for n in data.notes)) if data.notes else ""
    credit = data.source and data.source.facts.credit
    return join([notes, tag("p", credit) if credit else ""])


def introduction(data: Data, words: Words) -> str:
    if data.source is None:
        return ""
    facts = data.source.facts
    return words("file.yours", name=facts.title) if data.source.own else facts.about


def plain_text(c: Comparison, words: Words) -> str:
    data, kept = c.data, c.pca.variance_shares[: c.k].sum()
    rows = [("", words("table.train"), words("table.fresh"))]
    rows += [(words(f"method.{m}"), *map(c.show, e)) for m, e in c.errors.items()]  # type: ignore[misc]
    lines = [words.render(n) for n in data.notes]
    if "pca" in c.fits and len(c.fits) > 1:
        lines.append(words("wide.scree_text", k=c.k, d=len(data.columns), share=percent(kept)))
    lines += ["", words("table.caption"), *(f"{a:<12}{b:>12}{c:>12}" for a, b, c in rows), ""]
    lines.append(words.render(*verdict(c).notes))
    if suggestions := suggestion_sentences(data, words):
        lines += ["", *suggestions]
    return "\n".join(lines)


def judged_on(c: Comparison, words: Words) -> str:
    return words("table.fresh_error" if len(c.data.fresh) else "table.train_error")
