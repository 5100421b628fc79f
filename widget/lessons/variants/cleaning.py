"""Noisy digits, cleaned by a denoising network and by PCA."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from dimred import fit_pca
from dimred.rng import gaussians

from ...draw.markup import captioned, join, table, tag
from ...engine.figure import Context, Drawing, Work
from ...engine.settings import Number, setting
from ...explorer.pictures import strip
from ..digits import digits, digits_training
from ..settings import LessonSettings
from ..study import Results, Study, train_and_draw

K = 16  # The network's code size
SHOWN = 10  # The digits in each strip
HELPS_BELOW = 0.8  # Times PCA's error: the same margin as a win in the main widget


@dataclass(frozen=True)
class Settings(LessonSettings):
    """The figure's controls."""

    grain: float = setting(6.0, Number(2, 8, 2))  # The noise's spread, where black is 16


def study(settings: Settings, context: Context) -> Work[Study]:
    """A denoising network for the digits, with PCA and the noisy fresh digits to compare it on."""
    data = yield from digits(context)
    training = digits_training(data.train, K, corrupt=settings.grain)

    # PCA gets the k that suits this noise: it keeps each direction with more signal than noise.
    full_pca = fit_pca(data.train, len(data.columns))
    k = max(1, int((full_pca.eigenvalues > settings.grain**2).sum()))
    pca = full_pca.first(k)

    clean = data.fresh
    noisy = clean + settings.grain * gaussians(1, clean.shape)
    rows = {"clean": clean, "noisy": noisy, "pca": pca.decode(pca.encode(noisy))}

    def measure() -> Results:
        net = training.model
        every = rows | {"network": net.decode(net.encode(noisy))}
        errors = {name: float(np.mean(((P - clean) ** 2).sum(axis=1))) for name, P in every.items()}
        return {"data": data, "rows": every, "errors": errors, "k": k}

    return Study([training], measure)


def draw(settings: Settings, context: Context) -> Work[Drawing]:
    started = yield from study(settings, context)
    return (yield from train_and_draw(started, partial(drawing_of, context), context))


def drawing_of(context: Context, results: Results) -> Drawing:
    words = context.course.words
    errors = results["errors"]
    code_sizes = {"pca": results["k"], "network": K}
    titles = {name: words(f"cleaning.{name}", k=code_sizes.get(name)) for name in errors}
    strips = [
        captioned(titles[name], strip(results["data"], P[:SHOWN], words))
        for name, P in results["rows"].items()
    ]
    rows = [[titles[name], f"{error:.0f}"] for name, error in errors.items() if name != "clean"]
    ratio = errors["network"] / errors["pca"]
    verdict = "cleaning.helps" if ratio < HELPS_BELOW else "cleaning.no_help"
    slots: dict[str, str] = {
        "plot": tag("div", *strips, class_="pictures"),
        "table": table(words("cleaning.caption"), ["", words("line.lost")], rows),
        "verdict": join([words(verdict, ratio=f"{ratio:.2f}")]),
    }
    return Drawing(slots)
