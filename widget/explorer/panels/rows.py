"""Rows rebuilt worst: a list for each method. Pressing one lights it in the plots."""

from typing import TYPE_CHECKING

from ...comparison.comparison import OF_TABLES
from ...comparison.rows import names_of, worst
from ...draw.markup import join, table, tag
from ...engine.figure import Action, Context, Work
from ...engine.messages import Answer, State
from ..panel import Panel, View
from ..pointing import reading_of, title_of
from ..prepare import trained

if TYPE_CHECKING:
    from ..settings import Settings


def draw(view: View) -> None:
    c, words, lists = view.c, view.words, []
    for method in c.fits:
        rows, found = [], worst(c, method)
        for i, name in zip(found, names_of(c.data, found), strict=True):
            title = title_of(c, c.data.numbers[i], name, words)
            button = tag("button", title, type="button", data_row=i, data_key=f"{method}-{i}")
            rows.append([button, *(c.show(fit.squared[i]) for fit in c.fits.values())])
        caption = words("row.worst", method=words(f"method.{method}"))
        lists.append(table(caption, ["", *(words(f"method.{m}") for m in c.fits)], rows))
    view.drawing.slots["worst"] = join(lists)


def read_row(s: "Settings", values: State, context: Context) -> Work[Answer]:
    c = (yield from trained(s, context)).comparison(s)
    reading = reading_of(c, int(values["index"]), context.course.words)
    return {"type": "answer", "slots": {"row": reading}}


PANEL = Panel("rows", OF_TABLES, draw=draw, actions={"row": Action(read_row, [{"index": "0"}])})
