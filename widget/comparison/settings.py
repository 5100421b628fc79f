"""The settings of a comparison. Their names and meanings are public: links store them."""

from dataclasses import dataclass

from dimred.activations import ACTIVATIONS

from ..engine.settings import BaseSettings, Choice, Number, Text, declared, setting
from ..tables.options import encoding_name, row_numbers
from .edits import tidy_edits

UNITS_PER_METRE = {"m": 1, "cm": 100, "mm": 1000}
MOST_K = 64
SHIPPED_MARK = "_"  # Where a course has its own "iris", the shipped one is "_iris".
SEEDS = Number(1, 2**32 - 1)  # The generator's state has 32 bits.
YES_NO = Choice(("no", "yes"))
GAPS = Choice(("drop", "mean"))
DECIMAL = Choice(("point", "comma"), aliases={".": "point", "dot": "point", ",": "comma"})

# Groups of settings, named for what they describe. When that changes, the group is cleared.
OF_THE_FILE = ("sheet", "encoding", "decimal", "transpose", "header")
OF_THE_COLUMNS = ("columns", "omit", "also", "names", "label", "colour", "k", "find")
OF_THE_SHEET = (*OF_THE_COLUMNS, "header", "skip", "use")
OF_THE_TABLE = tuple(dict.fromkeys(OF_THE_FILE + OF_THE_SHEET))  # Each name once
OF_A_SHAPE = ("curvature", "noise", "points")  # These stay, for a return from a table.
OF_THE_VIEW = ("point", "axes", "turn", "tilt")
ABOUT_THE_DATA = (*OF_THE_TABLE, *OF_THE_VIEW, "scale", "log", "gaps", "edits", "yunit", "units")


def row_list(name: str) -> Text:
    """The rule for a setting that lists row numbers."""

    def tidy(text: str) -> str:
        if name == "header" and text.lower() == "none":
            return "none"
        row_numbers(text, name)  # Only to refuse a list that cannot be read
        return ",".join(text.replace(",", " ").split())

    return Text(tidy)


@dataclass(frozen=True)
class Settings(BaseSettings):
    """What to compare the methods on, and how to train. None leaves a choice to the data."""

    dataset: str = setting("parabola", Text(), clears=ABOUT_THE_DATA)
    seed: int = setting(1, SEEDS, clears=("edits",))
    scale: str | None = setting(None, Choice(("standard", "none")))
    k: int | None = setting(None, Number(1, MOST_K), private=True)

    # Shapes
    curvature: float = setting(1.0, Number(0, 1.5, 0.05))
    noise: float = setting(0.05, Number(0, 0.2, 0.01))
    points: int | None = setting(None, Number(5, 500))
    yunit: str = setting("m", Choice(tuple(UNITS_PER_METRE)))
    edits: str = setting("", Text(tidy_edits))

    # Tables
    columns: str = setting("", Text(), private=True)
    omit: str = setting("", Text(), private=True)
    also: str = setting("", Text(), private=True)
    names: str = setting("", Text(), private=True)
    label: str = setting("", Text(), private=True)
    colour: str = setting("", Text(), "view", private=True)
    skip: str = setting("", row_list("skip"), private=True)
    use: str = setting("", row_list("use"), private=True)
    log: str | None = setting(None, YES_NO)
    gaps: str | None = setting(None, GAPS)
    holdout: float = setting(0.25, Number(0, 0.9, 0.05))

    # Files
    sheet: str = setting("", Text(), clears=OF_THE_SHEET, private=True)
    encoding: str = setting("", Text(encoding_name), clears=("find",), private=True)
    decimal: str | None = setting(None, DECIMAL, private=True)
    transpose: str | None = setting(None, YES_NO, clears=OF_THE_SHEET, private=True)
    header: str = setting("", row_list("header"), clears=OF_THE_COLUMNS, private=True)

    # The network
    layers: str = setting("tanh", Choice(tuple(ACTIVATIONS)))
    units: int | None = setting(None, Number(1, 256))
    depth: int = setting(1, Number(1, 4))
    rate: float | None = setting(None, Number(0.0001, 10, 0.0001))
    steps: int = setting(1200, Number(10, 20000))
    corrupt: float = setting(0.0, Number(0, 1000, 0.01))
    beta: float = setting(0.0, Number(0, 100_000, 0.01))
    gamma: float = setting(0.0, Number(0, 1000, 0.01))  # Above 0, kernel PCA takes part.
    netseed: int | None = setting(None, SEEDS)

    # Above 0, t-SNE maps the rows too. It changes no other method's fit.
    perplexity: int = setting(0, Number(0, 599), "view")
    step: int | None = setting(None, Number(0, 20000), "view", cleared_by="fit")

    @property
    def plain_dataset(self) -> str:
        """The data set's name as it is known outside any course: without `SHIPPED_MARK`."""
        return self.dataset.removeprefix(SHIPPED_MARK)

    @property
    def last_step(self) -> int:
        """The step to train up to."""
        return self.steps if self.step is None else min(self.step, self.steps)

    def shows(self, method: str) -> bool:
        """Whether a method is wanted. Settings that can hide one override this."""
        return True

    def fit_key(self) -> tuple[object, ...]:
        """A key that two settings share exactly when they fit the same models to the same data."""
        return tuple(getattr(self, name) for name in FITTING)


# The settings that change what is fitted
FITTING = [name for name, declaration in declared(Settings).items() if declaration.role == "fit"]
