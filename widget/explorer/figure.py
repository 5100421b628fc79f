"""The main widget: from settings, through training, to every slot that is in view."""

from dimred.shapes import SHAPES

from ..comparison.comparison import IN_PLANE, IN_SPACE, OF_TABLES, Kind
from ..comparison.edits import FIRST_ADDED
from ..comparison.recipe import most_k
from ..comparison.verdict import verdict
from ..draw.chart import Chart
from ..draw.legend import legend
from ..draw.markup import join
from ..engine.figure import Context, Drawing, Figure, Work
from ..engine.messages import Slots
from ..tables.table import MAX_BYTES
from .codes import axes_of
from .panel import Panel, View
from .panels import PANELS
from .plane import Plane
from .pointing import places
from .prepare import find_run, perform, train
from .scores import account, error_table, introduction
from .settings import Settings
from .suggestions import suggestion_boxes
from .wide import wide_slots

QUICK = 25_000_000  # In the units of `Learner.work`: about 150 ms in a browser


def draw(s: Settings, context: Context) -> Work[Drawing]:
    words = context.course.words
    run, new = yield from find_run(s, context)
    known = run.comparison(s, trained=False)
    quick = sum(learner.work for learner in run.learners.values()) < QUICK
    plane = Plane(known, s, words) if known.kind in IN_PLANE else None
    plot: Slots = {"plot": plane.baseline().html(), "axes": plane.axes().html()} if plane else {}
    if not plane:
        axes_of(known, s)  # A wrong pair is told before the wait.
    if new and known.kind is Kind.SHAPE:
        yield {"type": "preview", "slots": plot, "kind": known.kind, "whole": False}
    elif new and not quick:
        early = compose(
            View(s, run, known, context.course, plane, Drawing()),
            [PANELS["data"]] * ("data" in s.panels),
        )
        yield {"type": "preview", "slots": early.slots | plot, "kind": known.kind, "whole": True}

    yield from train(run, s, context)
    panels = [PANELS[name] for name in s.panels if known.kind in PANELS[name].kinds]
    panels = [panel for panel in panels if all(method in run.names for method in panel.needs)]
    run.halted &= {"training", *s.panels}
    for panel in panels:
        if panel.work and panel.name not in run.halted:
            work = iter(()) if context.stopped else panel.work(run)
            yield from perform(run, panel.name, work, context)

    c = run.comparison(s)
    drawing = compose(View(s, run, c, context.course, plane, Drawing()), panels)
    if plane and c.kind is Kind.PAIR:  # Only now are the worst rows known.
        plot["plot"] = plane.baseline(places(plane.frame, c, s, plane.place)).html()
    drawing.slots |= plot
    drawing.train_ms = 1000 * sum(learner.seconds for learner in run.learners.values()) or None
    drawing.keep = not (run.halted or context.upload)
    drawing.quick = drawing.keep and quick and not any(p.work or p.name == "learn" for p in panels)
    step = min((fit.step for fit in c.fits.values() if fit.recipe), default=s.steps)
    if s.step is not None or step < s.steps:
        drawing.fixes["step"] = str(step) if step < s.steps else ""
    return drawing


def compose(view: View, panels: list[Panel]) -> Drawing:
    c, words, drawing, plane = view.c, view.words, view.drawing, view.plane
    waiting = [method for method in view.run.names if method not in c.fits]
    outcome, notes = verdict(c)
    drawing.kind, drawing.outcome = c.kind, outcome or ""
    slots = drawing.slots
    slots |= {
        "table": error_table(c, words, waiting),
        "verdict": join([words.render(*notes)]),
        "introduction": join([introduction(c.data, words)]),
        "account": account(c.data, words),
        "suggestions": suggestion_boxes(c.data, words),
    }
    drawing.controls = {
        "k": {"value": c.k, "max": most_k(c.data)},
        "points": {"value": view.s.points or len(c.data.fresh)},
        "scale": {"value": c.data.scale},
        "log": {"value": "yes" if c.data.log else "no"},
    }
    if c.data.source:
        del drawing.controls["points"]
    if c.network:
        net, recipe, step = c.network
        slots["sizes"] = "-".join(map(str, net.sizes))
        drawing.controls |= {
            "units": {"value": recipe.hidden[0]},
            "rate": {"value": recipe.rate},
            "netseed": {"value": recipe.seed},
            "step": {"max": recipe.steps, "value": step},
        }
    for panel in panels:
        if panel.draw:
            panel.draw(view)

    if plane is None:
        slots |= wide_slots(c, view.s, words, waiting)
    else:
        slots["curve"] = plane.learnt(c, view.curves).html()
        slots["legend"] = legend(plane.keys(c))
        if view.marks:
            marks = Chart("plane", words("edit.layer") * view.handled, join(view.marks))
            slots["marks"] = marks.html(role="application")
    return drawing


EVERYTHING = {"panels": ",".join(PANELS), "steps": "10", "fresh": "yes", "errors": "pca"}
EVERYTHING |= {"arrows": "yes", "corrupt": "0.1", "beta": "0.1", "gamma": "0.1"}
COMPARE = Figure(
    "compare",
    Settings,
    draw,
    title="widget.title",
    actions={name: action for panel in PANELS.values() for name, action in panel.actions.items()},
    moves=("curvature", "noise", "layers", "errors", "fresh", "seed", "panels"),
    samples=[
        EVERYTHING | {"dataset": name, "layers": "linear"}
        for name in ("arc", "saddle", "mpg", "iris", "wine", "digits")
    ],
    files=("reader", "workbook", "data-*"),
    given={
        "panels": PANELS.values(),
        "shapes": SHAPES,
        "made_up": "shape solid",
        "tables": " ".join(OF_TABLES),
        "spaces": " ".join(IN_SPACE),
        "max_bytes": MAX_BYTES,
        "first_added": FIRST_ADDED,
    },
)
