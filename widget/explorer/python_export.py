"""Writing a short Python program that repeats a comparison and prints its errors."""

import numpy as np

from ..comparison.comparison import Comparison
from ..comparison.data import Data
from ..comparison.settings import FITTING, OF_THE_TABLE
from ..engine.course import Course
from ..engine.settings import declared
from ..engine.words import listing
from .parts import METHODS
from .runs import paused_step
from .settings import Settings

INSTALL_COMMENT = """\
# This needs dimred-widget, which is on no package index. Install it with:
#     pip install {}
"""
UNKNOWN_ADDRESS = "ADDRESS    (its folder, wheel or git+https address: your course has it)"
PREVIEW_COLUMNS = 8  # A program that is cut short shows no more, to keep its lines short.


def program(
    comparison: Comparison, settings: Settings, course: Course, most_rows: int | None = None
) -> str:
    """Write the program. A course's data goes inside it, cut to `most_rows` for a preview."""
    comment = INSTALL_COMMENT.format(course.install or UNKNOWN_ADDRESS)
    if core_is_enough(comparison, settings):
        return comment + core_program(comparison, settings)
    return comment + compare_program(comparison, settings, most_rows)


def core_is_enough(comparison: Comparison, settings: Settings) -> bool:
    """Whether `dimred` alone can repeat it: the two usual methods, fully trained on a plain shape.

    The data has a note for anything unusual, such as scaling or a variant of the network.
    """
    data = comparison.data
    if data.source or data.notes or settings.edits:
        return False
    if list(comparison.fits) != ["pca", "autoencoder"] or comparison.network is None:
        return False
    return paused_step(comparison, settings) is None


def core_program(comparison: Comparison, settings: Settings) -> str:
    """A program that makes the points and fits both methods with `dimred`."""
    assert comparison.network is not None
    _, recipe, _ = comparison.network
    shape = f"curvature={settings.curvature}, noise={settings.noise}, seed={settings.seed}"
    return f"""import dimred

data = dict({shape}, n={len(comparison.data.train)})
X = dimred.make_points({settings.plain_dataset!r}, **data)
fresh = dimred.make_points({settings.plain_dataset!r}, fresh=True, **data)

pca = dimred.fit_pca(X, k={recipe.k})
net = dimred.fit_autoencoder(
    X, k={recipe.k}, activation={recipe.activation!r}, seed={recipe.seed},
    hidden={recipe.hidden}, steps={recipe.steps}, rate={recipe.rate},
)
for model in pca, net:
    print(*(dimred.reconstruction_error(model, P) for P in (X, fresh)))
"""


def compare_program(comparison: Comparison, settings: Settings, most_rows: int | None) -> str:
    """A program that calls `compare` on a shipped data set, the user's file, or rows within it."""
    data, source = comparison.data, comparison.data.source
    keywords = changed_settings(comparison, settings)
    if "dataset" in keywords:  # The program runs outside the course.
        keywords["dataset"] = settings.plain_dataset
    rows = ""
    arguments = []
    if source and source.facts.file:  # It is not shipped, so `dataset` cannot name it.
        keywords |= {"scale": data.scale, "log": "yes" if data.log else "", "dataset": ""}
        keywords["gaps"] = "" if data.fill is None else "mean"
        if source.is_upload:
            arguments.append(f"data={source.facts.file!r}")
        else:
            rows = rows_as_python(data, most_rows)
            arguments.append("rows")
            # The rows and columns are already chosen, but the size of the code is not.
            keywords = {
                name: value
                for name, value in keywords.items()
                if name == "k" or name not in OF_THE_TABLE
            }
    arguments += [f"{name}={value!r}" for name, value in keywords.items() if value != ""]
    argument_lines = "".join(f"    {argument},\n" for argument in arguments)
    return (
        "from dimred_widget import compare\n\n"
        f"{rows}result = compare(\n{argument_lines})\n"
        "for errors in result.errors.values():\n    print(*errors)\n"
    )


def changed_settings(comparison: Comparison, settings: Settings) -> dict[str, object]:
    """The settings that decide the errors and are not at their defaults. Some may be empty."""
    declarations = declared(type(settings))
    changed: dict[str, object] = {
        name: getattr(settings, name)
        for name in FITTING
        if getattr(settings, name) != declarations[name].default
    }
    step = paused_step(comparison, settings)
    if step is not None:
        changed["step"] = step
    changed["hide"] = ",".join(method for method in METHODS if not settings.shows(method))
    return changed


def rows_as_python(data: Data, most_rows: int | None) -> str:
    """Python that sets `rows` to the rows used, in their file's order."""
    rows = data.with_gaps[np.argsort(data.order)]
    remark = ""
    if most_rows is not None:
        rows = rows[:most_rows, :PREVIEW_COLUMNS]
        remark = "    ...  # The download has every row and column.\n"
    lines = "".join(f"    {row},\n".replace("nan", 'float("nan")') for row in rows.tolist())
    return f"# {listing(data.columns)}\nrows = [\n{lines}{remark}]\n"
