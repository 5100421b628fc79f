"""The first lesson's widget: from settings, through training, to every slot that is in view."""

from collections.abc import Iterator
from dataclasses import replace

from ..comparison.comparison import Comparison
from ..comparison.recipe import most_k
from ..comparison.run import Run, last_step
from ..comparison.settings import OF_THE_TABLE, Settings
from ..comparison.sources import dataset_name
from ..comparison.verdict import verdict
from ..course import Course
from ..draw.chart import Chart
from ..draw.legend import legend
from ..draw.markup import Html, join, tag
from ..figure import Drawing, Session, Work
from ..rules import changes, read_settings
from ..words import InputError
from . import wide
from .codes import code_slots
from .files import download, program
from .handles import handles
from .learning import learning_slots
from .opening import find_source
from .plane import Plane
from .reading import table_slots
from .scores import account, error_table, introduction
from .snippets import snippet
from .studies import seeds_panel, sweep_panel

QUICK = 25_000_000  # In the units of `Run.work`: about 150 ms in a browser


def draw(s: Settings, session: Session) -> Work:
    words, recording = session.course.words, "learn" in s.panels
    s = replace(s, dataset=dataset_name(session.course, s.dataset))
    source = yield from find_source(s, session)
    run: Run | None = session.kept.get("run")
    if new := run is None or not run.serves(s, source, recording):
        try:
            run = session.kept["run"] = Run(s, source, recording)
        except InputError as error:
            if source and not error.setting:  # Other columns or rows may do.
                error.slots = table_slots(source, s, words)
            raise
    assert run is not None

    base = run.baseline(s)
    plane = None if base.kind == "wide" else Plane(base, words)
    plot = {"plot": plane.baseline().html(), "axes": plane.axes().html()} if plane else {}
    if new and base.kind == "shape":
        yield {"preview": plot, "kind": base.kind}
    try:
        yield from session.until_stopped(work(run, s, base.kind))
    except Exception:
        del session.kept["run"]
        raise

    c = run.comparison(s)
    drawing = compose(run, c, plane, session.course)
    drawing.slots |= plot
    drawing.keep = not (session.stopped or session.upload or s.download or s.probe is not None)
    drawing.quick = (
        drawing.keep and run.work < QUICK and not {"learn", "seeds", "sweep"} & {*s.panels}
    )
    if s.step is not None or c.step < s.steps:
        drawing.fixes["step"] = str(c.step) if c.step < s.steps else ""
    return drawing


def work(run: Run, s: Settings, kind: str) -> Iterator[float]:
    yield from run.train(last_step(s))
    if "seeds" in s.panels and kind != "wide":
        yield from run.train_rivals()
    if "sweep" in s.panels and kind == "wide":
        yield from run.sweep()


def compose(run: Run, c: Comparison, plane: Plane | None, course: Course) -> Drawing:
    s, words, data = c.settings, course.words, c.data
    outcome, notes = verdict(c)
    drawing = Drawing(kind=c.kind, outcome=outcome, train_ms=1000 * run.seconds)
    drawing.slots = slots = {
        "table": error_table(c, words),
        "verdict": join([words.tell(*notes)]),
        "introduction": join([introduction(data, words)]),
        "account": account(data, words),
        "sizes": "-".join(map(str, c.autoencoder.sizes)),
    }
    drawing.controls = {
        "k": {"value": c.recipe.k, "max": most_k(data)},
        "scale": {"value": data.scale},
        "log": {"value": "yes" if data.log else "no"},
        "units": {"value": c.recipe.hidden[0]},
        "rate": {"value": c.recipe.rate},
        "netseed": {"value": c.recipe.seed},
        "step": {"max": s.steps, "step": run.stride, "value": c.step},
    }
    if plane:
        compose_plane(drawing, run, c, plane)
    else:
        charts, keys = wide.code_charts(c, words)
        slots["plot"] = tag("div", *(chart.html() for chart in charts), class_="pair")
        slots |= {"legend": legend(keys), "details": wide.details(c, words)}
        if "sweep" in s.panels:
            slots["sweep"] = sweep_panel(run, c, words)

    if "learn" in s.panels:
        slots |= learning_slots(run, c, words)
    if "data" in s.panels and data.source:
        slots |= table_slots(data.source, s, words)
    if "save" in s.panels:
        slots["program"] = join([program(c)])
    if "share" in s.panels and s.url:
        slots["snippet"] = join([shared(c, course)])
    if s.download:
        drawing.download = download(s.download, c, course)
    return drawing


def compose_plane(drawing: Drawing, run: Run, c: Comparison, plane: Plane) -> None:
    slots, panels, marks = drawing.slots, c.settings.panels, Html("")
    slots["curve"] = plane.learnt(c, run.rivals.values() if "seeds" in panels else ()).html()
    slots["legend"] = legend(plane.keys())
    if "seeds" in panels:
        slots["seeds"] = seeds_panel(run, c, plane.words)
    if "code" in panels:
        more, marks = code_slots(plane, c)
        slots |= more
        slots["marks"] = Chart("plane", "", marks).html()
    if "edit" in panels and c.kind == "shape":
        layer, controls = handles(plane)
        drawing.controls |= controls
        both = Chart("plane", plane.words("edit.layer"), join([marks, layer]))
        slots["marks"] = both.html(role="application")


def shared(c: Comparison, course: Course) -> str:
    """The snippet for what is on screen. A reader's own table stays out of it, names and all."""
    s = c.settings
    hide = tuple(part for part in s.share_hide if part != "none")
    s = replace(
        s, hide=hide, theme=s.share_theme, panels=tuple(p for p in s.panels if p != "share")
    )
    if c.data.source and c.data.source.own:
        s = replace(s, **{name: getattr(Settings, name) for name in OF_THE_TABLE})
    state = changes(s, read_settings(Settings, course.opening))
    return snippet(s.share_for, s.url, state, course.words, course.single_file)
