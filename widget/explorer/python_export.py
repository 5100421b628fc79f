"""Writing a Python program that prints a comparison's errors, and then trains its network again.

Training can magnify a difference in the last digit, so another machine may end at other weights.
The program therefore carries the weights that the page has.
"""

import numpy as np

from dimred.checks import Array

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
NUMBERS_ON_A_LINE = 4  # At full precision, they fill about 100 characters.

NETWORK_IMPORTS = "import numpy as np\n\nimport dimred\nfrom dimred.scaling import Scaling\n"
PAGE_HEADING = 'print("Training and fresh error, as on the page:")'
RETRAINING_HEADING = """\
# At a high rate, rounding alone can send training elsewhere, so these errors may differ.
print("Trained again on this machine:")"""


def program(
    comparison: Comparison, settings: Settings, course: Course, most_rows: int | None = None
) -> str:
    """Write the program, with the network's weights and any data of a course inside it.

    With `most_rows` it is a preview, which has only that many rows, and no weights.
    """
    comment = INSTALL_COMMENT.format(course.install or UNKNOWN_ADDRESS)
    network = network_as_python(comparison, is_preview=most_rows is not None)
    if core_is_enough(comparison, settings):
        return comment + core_program(comparison, settings, network)
    return comment + compare_program(comparison, settings, network, most_rows)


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


def core_program(comparison: Comparison, settings: Settings, network: str) -> str:
    """A program that makes the points and fits both methods with `dimred`."""
    assert comparison.network is not None
    _, recipe, _ = comparison.network
    shape = f"curvature={settings.curvature}, noise={settings.noise}, seed={settings.seed}"
    return f"""{NETWORK_IMPORTS}
{network}
data = dict({shape}, n={len(comparison.data.train)})
X = dimred.make_points({settings.plain_dataset!r}, **data)
fresh = dimred.make_points({settings.plain_dataset!r}, fresh=True, **data)
pca = dimred.fit_pca(X, k={recipe.k})

{PAGE_HEADING}
for method, model in ("pca", pca), ("autoencoder", net):
    print(method, *(dimred.reconstruction_error(model, P) for P in (X, fresh)))

{RETRAINING_HEADING}
try:
    again = dimred.fit_autoencoder(
        X, k={recipe.k}, activation={recipe.activation!r}, seed={recipe.seed},
        hidden={recipe.hidden}, steps={recipe.steps}, rate={recipe.rate},
    )
    print("autoencoder", *(dimred.reconstruction_error(again, P) for P in (X, fresh)))
except dimred.DivergedError as error:
    print(error)
"""


def compare_program(
    comparison: Comparison, settings: Settings, network: str, most_rows: int | None
) -> str:
    """A program that calls `compare`. `network` is the Python that sets `net`, if there is one."""
    given = settings_as_python(comparison, settings, most_rows)
    if not network:
        return f"""from dimred_widget import compare

{given}
{PAGE_HEADING}
for method, errors in compare(**settings).errors.items():
    print(method, *errors)
"""
    return f"""{NETWORK_IMPORTS}from dimred_widget import InputError, compare

{network}
{given}result = compare(**dict(settings, step=0))  # This trains nothing.
page_errors = dict(result.errors, autoencoder=result.errors_of(net))

{PAGE_HEADING}
for method, errors in page_errors.items():
    print(method, *errors)

{RETRAINING_HEADING}
try:
    print("autoencoder", *compare(**settings).errors["autoencoder"])
except InputError as error:
    print(error)
"""


def network_as_python(comparison: Comparison, is_preview: bool) -> str:
    """Python that sets `net` to the network as it stands. It is empty if there is none."""
    if comparison.network is None:
        return ""
    net, recipe, _ = comparison.network
    if is_preview:
        return "net = dimred.Autoencoder(...)  # The download has the page's weights here.\n"
    scaling = "".join(
        f"        {name}={array_as_python(array, indent=8)},\n"
        for name, array in net.scaling._asdict().items()
        if array is not None
    )
    return f"""# The network that the page trained
net = dimred.Autoencoder(
    sizes={net.sizes},
    activation={recipe.activation!r},
    scaling=Scaling(
{scaling}    ),
    theta={array_as_python(net.theta, indent=4)},
)
"""


def array_as_python(array: Array, indent: int) -> str:
    """An expression that gives the array to its last digit, for a line with that indent."""
    margin = " " * indent
    numbers = [repr(number) for number in array.ravel().tolist()]
    lines = "".join(
        f"{margin}    {', '.join(numbers[i : i + NUMBERS_ON_A_LINE])},\n"
        for i in range(0, len(numbers), NUMBERS_ON_A_LINE)
    )
    reshape = f".reshape{array.shape}" if array.ndim > 1 else ""
    return f"np.array([\n{lines}{margin}]){reshape}"


def settings_as_python(comparison: Comparison, settings: Settings, most_rows: int | None) -> str:
    """Python that sets `settings` for a shipped data set, the user's file, or rows within it."""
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
            arguments.append("data=rows")
            # The rows and columns are already chosen, but the size of the code is not.
            keywords = {
                name: value
                for name, value in keywords.items()
                if name == "k" or name not in OF_THE_TABLE
            }
    arguments += [f"{name}={value!r}" for name, value in keywords.items() if value != ""]
    argument_lines = "".join(f"    {argument},\n" for argument in arguments)
    return f"{rows}settings = dict(\n{argument_lines})\n"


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
