"""Putting the main widget's drawing together from a comparison and the open panels."""

from markupsafe import Markup

from ..comparison.comparison import IN_SPACE, Comparison
from ..comparison.mapping import Mapping
from ..comparison.recipe import largest_k
from ..comparison.verdict import verdict
from ..draw.chart import Chart
from ..draw.legend import legend
from ..draw.markup import join, tag
from ..engine.figure import Drawing
from ..engine.messages import Control, Slots
from .code_plots import code_charts
from .map_view import score_table
from .panel import View
from .panels import DRAW
from .plane import Plane
from .scores import data_notes, error_table, introduction
from .settings import Settings
from .suggestions import suggestion_boxes
from .viewpoint import view_angles
from .wide_view import wide_slots


def compose(view: View, panels: list[str]) -> Drawing:
    """Fill the view's drawing, all but the layers of the plane that need no training."""
    comparison, drawing = view.comparison, view.drawing
    in_training = [method for method in view.run.names if method not in comparison.fits]
    outcome, notes = verdict(comparison)
    drawing.kind = comparison.kind
    drawing.outcome = outcome or ""
    drawing.slots["verdict"] = join([view.words.on_page().render(*notes)])
    drawing.slots |= text_slots(view, in_training)
    drawing.controls = data_controls(comparison, view.settings) | network_controls(comparison)

    # The panels come before the plot, since some of them add curves and marks to it.
    for name in panels:
        if name in DRAW:
            DRAW[name](view)

    if view.plane is None:
        drawing.slots |= wide_slots(comparison, view.settings, view.words, in_training)
    else:
        drawing.slots |= plane_slots(view, view.plane)
    if comparison.mapping:
        drawing.slots["table"] = join(
            [drawing.slots["table"], map_scores(view, comparison.mapping)]
        )
    return drawing


def map_scores(view: View, mapping: Mapping) -> Markup:
    """The maps' scores, after a line on how far t-SNE has got if it has not finished."""
    tsne = mapping.tsne
    progress = {"step": tsne.step, "steps": tsne.steps}
    if view.live and not tsne.done:  # Scoring takes as long as many steps.
        return tag("p", view.words("map.running", **progress))
    scores = score_table(mapping, view.comparison.map_scores, view.words)
    if tsne.done:
        return scores
    return join([tag("p", view.words("map.stopped", **progress)), scores])


def text_slots(view: View, in_training: list[str]) -> Slots:
    """The table of errors, and what is said about the data and the network."""
    comparison, words = view.comparison, view.words
    slots: Slots = {
        "table": error_table(comparison, words, in_training),
        "introduction": join([introduction(comparison.data, words)]),
        "account": data_notes(comparison, words),
        "suggestions": suggestion_boxes(comparison.data, words),
    }
    if comparison.network:
        net, _, _ = comparison.network
        slots["sizes"] = "-".join(map(str, net.sizes))
    return slots


def data_controls(comparison: Comparison, settings: Settings) -> dict[str, Control]:
    """What the controls show whose defaults and limits follow from the data."""
    data = comparison.data
    controls: dict[str, Control] = {
        "k": {"value": comparison.k, "max": largest_k(data)},
        "scale": {"value": data.scale},
        "log": {"value": "yes" if data.log else "no"},
    }
    if data.source is None:
        # Editing adds and removes training points, but never fresh ones.
        controls["points"] = {"value": settings.points or len(data.fresh)}
    if comparison.kind in IN_SPACE:
        turn, tilt = view_angles(data, settings)
        controls |= {"turn": {"value": turn}, "tilt": {"value": tilt}}
    return controls


def network_controls(comparison: Comparison) -> dict[str, Control]:
    """What the network's controls show, if there is a network."""
    if comparison.network is None:
        return {}
    _, recipe, step = comparison.network
    return {
        "units": {"value": recipe.hidden[0]},
        "rate": {"value": recipe.rate},
        "netseed": {"value": recipe.seed},
        "step": {"max": recipe.steps, "value": step},
    }


def plane_slots(view: View, plane: Plane) -> Slots:
    """The plane's curves and legend, and any marks that the panels have laid over it."""
    slots: Slots = {
        "curve": plane.curves(view.comparison, view.curves).html(),
        "legend": legend(plane.keys(view.comparison)),
    }
    if view.settings.perplexity:  # A map is best compared with the other methods' codes.
        charts, _ = code_charts(view.comparison, view.settings, view.words)
        slots["codes"] = tag("div", *(chart.html() for chart in charts), class_="pair with-map")
    if view.marks:
        description = view.words("edit.layer") if view.marks_take_keys else ""
        slots["marks"] = Chart("plane", description, join(view.marks)).html(role="application")
    return slots
