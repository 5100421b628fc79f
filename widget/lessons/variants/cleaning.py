"""Noisy digits, cleaned by a denoising network and by PCA."""

from dataclasses import dataclass

import numpy as np

from dimred import fit_pca
from dimred.rng import gaussians

from ...draw.markup import captioned, join, table, tag
from ...engine.figure import Context, Drawing, Work
from ...engine.settings import Number, setting
from ...explorer.pictures import strip
from ..settings import LessonSettings
from .work import Found, digits, on_digits, train

K, SHOWN = 16, 10


@dataclass(frozen=True)
class Settings(LessonSettings):
    grain: float = setting(6.0, Number(2, 8, 2))  # The noise's spread, where black is 16


def study(s: Settings, context: Context) -> Work[Found]:
    data = yield from digits(context)
    yield from train(context, training := on_digits(data, K, corrupt=s.grain))
    clean, net, whole = data.fresh, training.model, fit_pca(data.train, len(data.columns))
    noisy = clean + s.grain * gaussians(1, clean.shape)
    # PCA gets the k that suits this noise: it keeps each direction with more signal than noise.
    pca = whole.first(k := max(1, int((whole.eigenvalues > s.grain**2).sum())))
    rows = {"clean": clean, "noisy": noisy}
    rows |= {"pca": pca.decode(pca.encode(noisy)), "network": net.decode(net.encode(noisy))}
    errors = {name: float(np.mean(((P - clean) ** 2).sum(axis=1))) for name, P in rows.items()}
    return {"data": data, "rows": rows, "errors": errors, "k": k}


def draw(s: Settings, context: Context) -> Work[Drawing]:
    words, found = context.course.words, (yield from study(s, context))
    errors, sizes = found["errors"], {"pca": found["k"], "network": K}
    names = {name: words(f"cleaning.{name}", k=sizes.get(name)) for name in errors}
    strips = (
        captioned(names[n], strip(found["data"], P[:SHOWN], words))
        for n, P in found["rows"].items()
    )
    rows = ([names[name], f"{error:.0f}"] for name, error in errors.items() if name != "clean")
    ratio = errors["network"] / errors["pca"]
    slots = {
        "plot": tag("div", *strips, class_="pictures"),
        "table": table(words("cleaning.caption"), ["", words("line.lost")], rows),
        "verdict": join(
            [words("cleaning.helps" if ratio < 0.8 else "cleaning.no_help", ratio=f"{ratio:.2f}")]
        ),
    }
    return Drawing({**slots})
