"""The arguments of `Training` and `fit_autoencoder`: their meanings, defaults and checks."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import ParamSpec, TypeVar

from .activations import Activation, check_activation
from .checks import Array, as_matrix, check_not_negative, check_number, check_whole
from .scaling import Scaling

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


@dataclass(eq=False, repr=False)
class Options:
    """What to train, and how."""

    X: Array  # The training rows, (n, d)
    k: int = 1  # The size of the code
    _: KW_ONLY
    activation: str | Activation = "tanh"
    seed: int = 1
    hidden: Sequence[int] = (6,)  # The layers between input and code. The decoder mirrors them.
    steps: int = 1200
    rate: float = 0.03  # Adam's step size α
    decay: bool = True  # Whether α falls to 0 on a cosine
    batch: int | None = None  # The rows seen in one step; None for all of them
    target: Array | None = None  # What the rows should be rebuilt as, if not as themselves
    centre: bool = True  # Whether to train on centred data of unit size, which one rate suits
    scaling: Scaling | None = None  # Another way to prepare the rows
    start: Array | None = None  # Weights to begin from, in place of random ones
    corrupt: float = 0.0  # The spread of the noise added to inputs, in X's units: see denoising.py
    beta: float = 0.0  # The KL term's weight, in the square of X's units: see variational.py

    def check(self) -> None:
        """Turn X and the target into arrays, and raise ValueError for any unusable option."""
        self.X = as_matrix(self.X)
        n, d = self.X.shape
        if self.target is not None:
            self.target = as_matrix(self.target, "target", columns=d)
            if len(self.target) != n:
                raise ValueError(f"target has {len(self.target)} rows; it must have X's {n}")
        check_whole("k", self.k, 1, d)
        check_activation(self.activation)
        check_number("rate", self.rate, above=0)
        check_hidden(self.hidden)
        check_whole("seed", self.seed, 1)
        check_whole("steps", self.steps, 1)
        if self.batch is not None:
            check_whole("batch", self.batch, 1)
        check_not_negative("corrupt", self.corrupt)
        check_not_negative("beta", self.beta)

    @property
    def batch_size(self) -> int:
        """The number of rows that each step sees."""
        return len(self.X) if self.batch is None else min(self.batch, len(self.X))

    def scaled_rows(self, scaling: Scaling) -> tuple[Array, Array]:
        """The inputs and their targets, as the network sees them."""
        target = self.X if self.target is None else self.target
        return scaling.apply(self.X), scaling.apply(target)


def check_hidden(hidden: object) -> None:
    """Require a list of layer sizes."""
    if not isinstance(hidden, Sequence):
        raise ValueError(f"hidden is {hidden!r}; it must be a list of sizes, such as (6,)")
    for size in hidden:
        check_whole("a hidden size", size, 1)


def same_arguments_as(
    original: Callable[Arguments, object],
) -> Callable[[Callable[..., Result]], Callable[Arguments, Result]]:
    """Tell type checkers that a function takes `original`'s arguments. It changes nothing else."""
    return lambda function: function
