"""The "rows" panel: the rows that each method rebuilds worst. Pressing one picks it out."""

from markupsafe import Markup

from ...comparison.comparison import Comparison
from ...comparison.rows import names_of, worst
from ...draw.markup import join, table, tag
from ...engine.figure import Action, Context, Work
from ...engine.messages import Answer, State
from ...engine.words import Words
from ..panel import View
from ..row_inspector import row_details, row_title
from ..runs import trained_comparison
from ..settings import Settings


def draw(view: View) -> None:
    """Draw a table for each method."""
    comparison = view.comparison
    tables = [worst_rows_table(comparison, method, view.words) for method in comparison.fits]
    view.drawing.slots["worst"] = join(tables)


def worst_rows_table(comparison: Comparison, method: str, words: Words) -> Markup:
    """The rows that one method rebuilds worst, with every method's error on them."""
    data = comparison.data
    indices = worst(comparison, method)
    rows = []
    for i, name in zip(indices, names_of(data, indices), strict=True):
        title = row_title(data, data.numbers[i], name, words)
        button = tag("button", title, type="button", data_row=i, data_key=f"{method}-{i}")
        errors = [comparison.show(fit.squared[i]) for fit in comparison.fits.values()]
        rows.append([button, *errors])
    caption = words("row.worst", method=words(f"method.{method}"))
    head = ["", *(words(f"method.{each}") for each in comparison.fits)]
    return table(caption, head, rows)


def inspect_row(settings: Settings, values: State, context: Context) -> Work[Answer]:
    """Give the details of the row at `index`, which was picked here or in a plot."""
    comparison = yield from trained_comparison(settings, context)
    details = row_details(comparison, int(values["index"]), context.course.words)
    return {"type": "answer", "slots": {"row": details}}


INSPECT_ROW = Action(inspect_row, [{"index": "0"}])
