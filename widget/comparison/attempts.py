"""Training from a random start, and then from PCA's answer if the recipe calls for that."""

from dimred import Autoencoder, DivergedError, Training, reconstruction_error
from dimred.checks import Array

from .recipe import Recipe


class Attempts:
    """A recipe's training, in runs of steps that can pause.

    A second try counts as part of the last step. So every earlier step is the random start's,
    and a step names the same network whether it was recorded, stopped at or asked for.
    """

    def __init__(self, recipe: Recipe, X: Array) -> None:
        self.recipe = recipe  # That of the network which `snapshot` gives
        self.done = False
        self._X = X
        self._first = recipe.start(X)
        self._second: Training | None = None
        self._reported = self._first

    @property
    def in_second_try(self) -> bool:
        return self._first.done and not self.done

    @property
    def step(self) -> int:
        """The step that `snapshot` shows. During a second try it stays one short of the last."""
        if self.in_second_try:
            # The rate has fallen to 0 by the last step, so these are the weights of the one before.
            return self._first.step - 1
        return self._first.step

    @property
    def progress(self) -> float:
        """The share of the work that is done, counting a second try until it is ruled out."""
        if self.done:
            return 1.0
        taken = self._first.step + (self._second.step if self._second else 0)
        return taken / (self.recipe.tries * self.recipe.steps)

    def advance(self, steps: int) -> None:
        """Take up to that many steps of the try in hand."""
        if self._second:
            self._advance_second(self._second, steps)
        else:
            self._advance_first(steps)

    def finish(self) -> None:
        while not self.done:
            self.advance(self.recipe.steps)

    def snapshot(self) -> Autoencoder:
        return self._reported.snapshot()

    def _advance_first(self, steps: int) -> None:
        self._first.advance(steps)
        if not self._first.done:
            return
        plan = self.recipe.second_try
        if plan and self._error(self._first) > plan.needed_above:
            self._second = self.recipe.starting_from_pca().start(self._X)
        else:
            self.done = True

    def _advance_second(self, second: Training, steps: int) -> None:
        try:
            second.advance(steps)
        except DivergedError:
            self.done = True  # The first try still stands.
            return
        self.done = second.done
        if second.done and self._error(second) < self._error(self._first):
            self.recipe = self.recipe.starting_from_pca()
            self._reported = second

    def _error(self, training: Training) -> float:
        return reconstruction_error(training.model, self._X)
