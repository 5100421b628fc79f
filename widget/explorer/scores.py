"""The table of errors, and the notes on the data that go with it."""

from collections.abc import Sequence

from markupsafe import Markup

from ..comparison.comparison import Comparison
from ..comparison.data import Data
from ..comparison.verdict import verdict
from ..draw.markup import join, table, tag
from ..engine.words import Words, percent
from .map_view import score_caption, score_texts
from .suggestions import suggestion_sentences


def error_table(comparison: Comparison, words: Words, in_training: Sequence[str] = ()) -> Markup:
    """Each method's training and fresh error. A method that is still `in_training` gets dots."""

    def cell(name: str, error: float | None) -> Markup:
        return tag("td", comparison.show(error), data_cell=name, data_value=error)

    rows = []
    for method, errors in comparison.errors.items():
        train = cell(f"{method}-train", errors.train)
        fresh = cell(f"{method}-fresh", errors.fresh)
        rows.append([words(f"method.{method}"), train, fresh])
    rows += [[words(f"method.{method}"), "…", "…"] for method in in_training]
    return table(words("table.caption"), ["", words("table.train"), words("table.fresh")], rows)


def judged_error_title(comparison: Comparison, words: Words) -> str:
    """The name of the error that methods are judged by: the fresh one, if there are fresh rows."""
    return words("table.fresh_error" if len(comparison.data.fresh) else "table.train_error")


def introduction(data: Data, words: Words) -> str:
    """A sentence on what a table is. A shape has none."""
    if data.source is None:
        return ""
    facts = data.source.facts
    return words("file.yours", name=facts.title) if data.source.is_upload else facts.about


def data_notes(comparison: Comparison, words: Words) -> Markup:
    """What was used of the data and what was left out, and who made it."""
    data, parts = comparison.data, []
    if comparison.notes:
        parts.append(tag("ul", *(tag("li", words.render(note)) for note in comparison.notes)))
    if data.source and data.source.facts.credit:
        parts.append(tag("p", data.source.facts.credit))
    return join(parts)


def plain_text(comparison: Comparison, words: Words) -> str:
    """The notes, the errors, the verdict and any suggestions, for a terminal."""
    data, k = comparison.data, comparison.k
    lines = [words.render(note) for note in comparison.notes]
    if "pca" in comparison.fits and len(comparison.fits) > 1:  # For PCA alone, the verdict says it.
        kept = percent(comparison.pca.variance_shares[:k].sum())
        lines.append(words("wide.scree_text", k=k, d=len(data.columns), share=kept))
    lines += ["", words("table.caption"), *error_lines(comparison, words), ""]
    lines.append(words.render(*verdict(comparison).notes))
    if comparison.mapping:
        lines += ["", score_caption(comparison.mapping, words), *score_lines(comparison, words)]
    if suggestions := suggestion_sentences(data, words):
        lines += ["", *suggestions]
    return "\n".join(lines)


def error_lines(comparison: Comparison, words: Words) -> list[str]:
    """The table of errors as lines of aligned text."""
    rows = [("", words("table.train"), words("table.fresh"))]
    for method, errors in comparison.errors.items():
        train, fresh = comparison.show(errors.train), comparison.show(errors.fresh)
        rows.append((words(f"method.{method}"), train, fresh))
    return [f"{name:<12}{train:>12}{fresh:>12}" for name, train, fresh in rows]


def score_lines(comparison: Comparison, words: Words) -> list[str]:
    """The table of the maps' scores as lines of aligned text."""
    rows = [("", words("map.kept"), words("map.order"))]
    for method, scores in comparison.map_scores.items():
        rows.append((words(f"method.{method}"), *score_texts(scores)))
    return [f"{name:<12}{kept:>18}{order:>18}" for name, kept, order in rows]
