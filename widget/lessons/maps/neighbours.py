"""The digits under PCA, an autoencoder and t-SNE, with each one's true neighbours."""

from dataclasses import dataclass
from itertools import chain
from typing import Any

from dimred import Training, fit_pca
from dimred.checks import Array
from dimred.neighbours import nearest_neighbours, neighbours_in_common

from ...comparison.data import Data
from ...comparison.mapping import NEIGHBOURS, Mapping
from ...draw.chart import GROUND, chart, frame_around
from ...draw.legend import Key, legend
from ...draw.markup import captioned, join, tag
from ...engine.course import Course
from ...engine.figure import Action, Context, Drawing, Work, finish
from ...engine.messages import Answer, Preview, State
from ...engine.progress import with_previews
from ...engine.settings import Number, setting
from ...engine.words import Words
from ...explorer.classes import training_marks
from ...explorer.map_view import score_table
from ...explorer.marks import row_places
from ...explorer.pictures import strip
from ..digits import digits, digits_training
from ..settings import LessonSettings
from ..study import Study

ROWS = 500


@dataclass(frozen=True)
class Settings(LessonSettings):
    """The figure's controls. The seed starts both the network and t-SNE."""

    perplexity: int = setting(30, Number(2, 100), "view")
    seed: int = setting(1, Number(1, 1000), "view")


def network(data: Data, seed: int, context: Context) -> Training:
    """The autoencoder's training, which is kept, since perplexity has no part in it."""
    if context.kept.get("seed") != seed:
        context.kept.update(seed=seed, training=digits_training(data.train[:ROWS], 2, seed=seed))
    training: Training = context.kept["training"]
    return training


def fit_maps(settings: Settings, context: Context) -> Work[tuple[Data, Mapping, dict[str, Array]]]:
    """Map the digits in three ways, with previews of t-SNE as it unfolds."""
    data = yield from digits(context)
    X = data.train[:ROWS]
    mapping = Mapping(X, 2, settings.perplexity, settings.seed)
    training = network(data, settings.seed, context)

    def preview() -> Preview:
        slots = {"tsne": plot("tsne", mapping.tsne.Z, data, context.course.words)}
        return {"type": "preview", "slots": slots, "kind": "", "whole": False, "live": True}

    work = chain(mapping.unfold(), Study([training], dict).train())
    yield from with_previews(context.until_stopped(work), preview, context)
    maps = {
        "pca": fit_pca(X, 2).encode(X),
        "autoencoder": training.model.encode(X),
        "tsne": mapping.tsne.Z,
    }
    return data, mapping, maps


def numbers(settings: Settings, course: Course) -> dict[str, Any]:
    """Each method's two scores, and how many rows and neighbours they are of."""
    _, mapping, maps = finish(fit_maps(settings, Context(course)))
    scores = {method: mapping.score(Z) for method, Z in maps.items()}
    return {
        "kept": {method: each.neighbours_kept for method, each in scores.items()},
        "order": {method: each.distance_order for method, each in scores.items()},
        "rows": ROWS,
        "neighbours": NEIGHBOURS,
    }


def draw(settings: Settings, context: Context) -> Work[Drawing]:
    words = context.course.words
    data, mapping, maps = yield from fit_maps(settings, context)
    scores = {method: mapping.score(Z) for method, Z in maps.items()}
    frame = frame_around(maps["pca"], "square")
    _, keys = training_marks(frame, maps["pca"], data, words)
    keys = [key for key in keys if key.kind]
    keys += [Key("dot near", words("neighbours.near"))]

    if context.stopped:
        verdict = words("neighbours.stopped")
    else:
        best = max(scores, key=lambda method: scores[method].neighbours_kept)
        share = f"{scores[best].neighbours_kept:.0%}"
        verdict = words("neighbours.verdict", method=words(f"method.{best}"), share=share)
    slots: dict[str, str] = {method: plot(method, Z, data, words) for method, Z in maps.items()}
    slots |= {
        "legend": legend(keys),
        "table": score_table(mapping, scores, words),
        "verdict": join([verdict]),
        "neighbours": neighbour_lists(mapping.X, maps, words),
    }
    return Drawing(slots, keep=not context.stopped)


def plot(method: str, Z: Array, data: Data, words: Words) -> str:
    """One map, with an empty path on which the page marks a digit's neighbours."""
    frame = frame_around(Z, "square", equal=method != "autoencoder")
    marks, _ = training_marks(frame, Z, data, words)
    near = tag("path", class_="dot near")
    canvas = frame.canvas(tag("g", marks, class_="crowd"), near, row_places(frame, Z, range(ROWS)))
    name = words(f"method.{method}")
    description = words("wide.codes", method=name, count=ROWS)
    return captioned(name, chart(frame, description, GROUND, canvas).html())


def neighbour_lists(X: Array, maps: dict[str, Array], words: Words) -> str:
    """Each row's true neighbours, and how many each map keeps, for static/js/panels/near.js.

    They come with the drawing, since another run of t-SNE would not give this very map.
    """
    lists = ",".join(" ".join(map(str, row)) for row in nearest_neighbours(X, NEIGHBOURS).tolist())
    counts = []
    for method, Z in maps.items():
        kept = " ".join(map(str, neighbours_in_common(X, Z, NEIGHBOURS).tolist()))
        counts.append(tag("span", words(f"method.{method}"), " ", tag("b", data_kept=kept)))
    lead = words("neighbours.kept", count=NEIGHBOURS)
    return tag(
        "p", lead, *(join([" ", count]) for count in counts), data_neighbours=lists, hidden=""
    )


def show_row(settings: Settings, values: State, context: Context) -> Work[Answer]:
    """Picture the digit at `index`, and its true neighbours."""
    words = context.course.words
    data = yield from digits(context)
    if "nearest" not in context.kept:
        context.kept["nearest"] = nearest_neighbours(data.train[:ROWS], NEIGHBOURS)
    index = int(values["index"])
    rows = data.original[[index, *context.kept["nearest"][index]]]
    caption = words("neighbours.pictures", count=NEIGHBOURS)
    return {"type": "answer", "slots": {"row": captioned(caption, strip(data, rows, words))}}


SHOW_ROW = Action(show_row, [{"index": "0"}])
