"""A few lines of Python that print the table's numbers."""

from typing import TYPE_CHECKING

import numpy as np

from ..comparison.comparison import Comparison
from ..comparison.data import Data
from ..comparison.settings import FITTING, OF_THE_TABLE
from ..engine.course import Course
from ..engine.settings import declared
from ..engine.words import listing

if TYPE_CHECKING:
    from .settings import Settings


INSTALL = """\
# This needs dimred-widget, which is on no package index. Install it with:
#     pip install {}
"""
ASK = "ADDRESS    (its folder, wheel or git+https address: your course has it)"


def program(c: Comparison, s: "Settings", course: Course, most_rows: int | None = None) -> str:
    """A course's data goes inside it. `most_rows` cuts that short, for a look."""
    data, steps = c.data, [fit.step for fit in c.fits.values() if fit.recipe]
    paused = {"step": min(steps)} if steps and min(steps) < s.steps else {}
    plain = list(c.fits) == ["pca", "autoencoder"] and not (data.source or data.notes or s.edits)
    head = INSTALL.format(course.install or ASK)
    if plain and c.network and not paused:
        return head + from_the_core(c, s)
    rules, rows = declared(type(s)), ""
    given = {n: getattr(s, n) for n in FITTING if getattr(s, n) != rules[n].default} | paused
    given["hide"] = ",".join(method for method in s.METHODS if not s.shows(method))
    if data.source and data.source.facts.file:
        given |= {"scale": data.scale, "log": "yes" * data.log, "dataset": ""}
        if data.source.own:
            given = {"data": data.source.facts.file} | given
        else:
            given = {n: value for n, value in given.items() if n == "k" or n not in OF_THE_TABLE}
            rows = as_python(data, most_rows)
    arguments = "    rows,\n" * bool(rows) + "".join(
        f"    {n}={v!r},\n" for n, v in given.items() if v != ""
    )
    return (
        f"{head}from dimred_widget import compare\n\n{rows}result = compare(\n{arguments})\n"
        "for errors in result.errors.values():\n    print(*errors)\n"
    )


def as_python(data: Data, most: int | None) -> str:
    rows = data.own[np.argsort(data.order)]
    lines = [f"    {row},\n" for row in rows[:most, : most and 8].tolist()]
    more = "    ...  # The download has every row and column.\n" * (most is not None)
    return f"# {listing(data.columns)}\nrows = [\n{''.join(lines)}{more}]\n"


def from_the_core(c: Comparison, s: "Settings") -> str:
    assert c.network is not None
    _, r, _ = c.network
    return f"""import dimred

data = dict(curvature={s.curvature}, noise={s.noise}, seed={s.seed}, n={len(c.data.train)})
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
