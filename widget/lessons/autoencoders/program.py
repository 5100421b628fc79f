"""A few lines of Python that print the table's numbers."""

from typing import TYPE_CHECKING

from ...comparison.comparison import Comparison
from ...comparison.settings import FITTING, OF_THE_TABLE
from ...engine.rules import declared

if TYPE_CHECKING:
    from .settings import Settings


def program(c: Comparison, s: "Settings") -> str:
    data, steps = c.data, [fit.step for fit in c.fits.values() if fit.recipe]
    paused = {"step": min(steps)} if steps and min(steps) < s.steps else {}
    plain = list(c.fits) == ["pca", "autoencoder"] and not (data.source or data.notes or s.edits)
    if plain and c.network and not paused:
        return from_the_core(c, s)
    rules = declared(type(s))
    given = {n: getattr(s, n) for n in FITTING if getattr(s, n) != rules[n].default} | paused
    given["hide"] = ",".join(method for method in s.METHODS if not s.shows(method))
    if data.source and data.source.facts.file:
        given |= {n: v for n, v in data.source.settings(s).items() if n in OF_THE_TABLE}
        given |= {"scale": data.scale, "log": "yes" * data.log, "dataset": "", "find": ""}
        given = {"data": data.source.facts.file} | given
    arguments = "".join(f"    {n}={v!r},\n" for n, v in given.items() if v != "")
    return (
        f"from dimred_widget import compare\n\nresult = compare(\n{arguments})\n"
        "for errors in result.errors.values():\n    print(*errors)\n"
    )


def from_the_core(c: Comparison, s: "Settings") -> str:
    assert c.network is not None
    _, r, _ = c.network
    return f"""import dimred

data = dict(curvature={s.curvature}, noise={s.noise}, seed={s.seed}, n={s.points})
X = dimred.make_points({s.dataset!r}, **data)
fresh = dimred.make_points({s.dataset!r}, fresh=True, **data)

pca = dimred.fit_pca(X, k={r.k})
net = dimred.fit_autoencoder(
    X, k={r.k}, activation={r.activation!r}, seed={r.seed},
    hidden={r.hidden}, steps={r.steps}, rate={r.rate},
)
for model in pca, net:
    print(*(dimred.reconstruction_error(model, P) for P in (X, fresh)))
"""
