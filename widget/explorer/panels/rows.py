"""The "rows" panel: the rows that each method rebuilds worst. Pressing one picks it out.

The actions that read out a row and search for one are here too.
"""

from markupsafe import Markup

from ...comparison.comparison import Comparison
from ...comparison.row_search import row_by_number, search_rows
from ...comparison.rows import names_of, worst
from ...draw.markup import join, table, tag
from ...engine.figure import Action, Context, Work
from ...engine.messages import Answer, State
from ...engine.words import Words
from ..panel import View
from ..row_inspector import row_details, row_title
from ..row_matches import match_list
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


def find_rows(settings: Settings, values: State, context: Context) -> Work[Answer]:
    """List the rows that match the reader's `text`, or just the one that has this `number`."""
    comparison = yield from trained_comparison(settings, context)
    data = comparison.data
    if "number" in values:
        matches = row_by_number(data, settings, int(values["number"]))
    else:
        matches = search_rows(data, settings, values["text"])
    text = values.get("number") or values["text"]
    markup = match_list(data, matches, text, settings, context.course.words)
    return {"type": "answer", "slots": {"matches": markup}}


INSPECT_ROW = Action(inspect_row, [{"index": "0"}])
FIND_ROWS = Action(find_rows, [{"text": "é"}, {"number": "2"}])
