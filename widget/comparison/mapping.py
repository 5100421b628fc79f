"""t-SNE beside the other methods, and the two scores that need no rebuild."""

from collections.abc import Iterator
from typing import NamedTuple

from dimred import TSNE, distance_order, neighbours_kept
from dimred.checks import Array

from ..engine.words import InputError, Note, named, note

MAP_ROWS = 600  # As many as a plot draws. The time grows with their square.
MOST_DIMENSIONS = 2  # A map is there to be looked at.
NEIGHBOURS = 10
MOST_SCORES = 8  # That are remembered. Playback passes through new codes at every step.
PAIRS_IN_A_SLICE = 700_000  # About 5 ms in a browser


class MapScores(NamedTuple):
    """How well one method's codes keep the layout of the mapped rows."""

    neighbours_kept: float
    distance_order: float


class Mapping:
    """t-SNE of the first training rows, in slices. A table's are shuffled, so they are a sample."""

    def __init__(self, train: Array, k: int, perplexity: float, seed: int) -> None:
        self.X = train[:MAP_ROWS]
        self.perplexity = perplexity
        self.neighbours = neighbours_counted(len(self.X))
        self._k = k
        self._rows = len(train)
        self._scores: dict[bytes, MapScores] = {}
        self.tsne = TSNE(self.X, min(k, MOST_DIMENSIONS), perplexity, seed)

    def unfold(self) -> Iterator[float]:
        """Run t-SNE to its end, yielding the share of the work done."""
        tsne = self.tsne
        while not tsne.done:
            tsne.advance(1 + PAIRS_IN_A_SLICE // len(self.X) ** 2)
            yield tsne.step / tsne.steps

    def score(self, Z: Array) -> MapScores:
        """Score any method's codes for the mapped rows. A redrawing finds them already scored."""
        key = Z.tobytes()
        if key not in self._scores:
            if len(self._scores) >= MOST_SCORES:
                del self._scores[next(iter(self._scores))]
            kept = neighbours_kept(self.X, Z, self.neighbours)
            self._scores[key] = MapScores(kept, distance_order(self.X, Z))
        return self._scores[key]

    def notes(self) -> list[Note]:
        """What a reader should know of the map."""
        notes = [note("map.no_error")]
        if self._rows > MAP_ROWS:
            notes.append(note("map.sample", count=MAP_ROWS, rows=f"{self._rows:,}"))
        if self._k > MOST_DIMENSIONS:
            notes.append(note("map.fewer", k=self._k))
        return notes


def neighbours_counted(rows: int) -> int:
    """How many neighbours to score. If they were most of the rows, any map would keep them."""
    return max(1, min(NEIGHBOURS, rows // 4))


def check_perplexity(perplexity: float, train: Array) -> None:
    """Refuse a perplexity, other than 0 for no map, that so few rows cannot have."""
    most = min(len(train), MAP_ROWS) - 1
    if perplexity > most or (perplexity and most < 2):
        name = named("perplexity")
        raise InputError(
            "problem.perplexity", setting="perplexity", name=name, value=perplexity, rows=most + 1
        )
