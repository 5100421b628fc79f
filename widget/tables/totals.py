"""Finding the rows that only sum up others, by their arithmetic alone.

A row counts if it equals a statistic of other rows, to within its own rounding, in so many
columns that chance is no explanation. Evidence is minus the base-10 logarithm of that chance.
"""

from math import comb, log10

import numpy as np

from dimred.checks import Array, Indices

CELLS, MOST_COLUMNS = 400_000, 60  # The evidence comes from this much of a table.
FEWEST_ROWS, FEWEST_ADDED, MOST_AT_EDGE = 3, 5, 12
SURE = 4.0
COMMON = 2  # Of `statistics`, the sum and the mean may stand alone on less evidence.


class Evidence:
    def __init__(self, X: Array) -> None:
        self.X, self.unit = X, last_place(X)
        low, self.middle, high = quantiles(X[:: 1 + len(X) // 5000], np.array([0.25, 0.5, 0.75]))
        self.spread = (high - low) / 1.35
        self.finest = np.fmin.reduce(np.where(np.isnan(X), np.nan, self.unit))

    def match(self, rows: Indices | int, targets: Array, added: Array | float = 0) -> Array:
        """Which cells equal their targets. Each of the numbers added was rounded too."""
        slack = 0.501 * self.unit[rows] + 0.5 * np.sqrt(added) * self.finest
        return np.asarray(abs(self.X[rows] - targets) <= slack + 1e-12 * abs(targets))

    def weigh(self, row: int, target: Array, matched: Array, share: float = 0.5) -> float:
        """`share` of the columns must match, and at least two."""
        values, filled = self.X[row], int((~np.isnan(self.X[row])).sum())
        if matched.sum() < max(2, share * filled):
            return 0
        near = np.fmax(2 * abs(values - target), self.unit[row])[matched]
        reach = 2.5 * np.fmax(self.spread, abs(values - self.middle))[matched]
        chances = near / np.fmax(reach, near)
        return float(-np.log10(chances).sum()) - log10(comb(filled, int(matched.sum())))

    def has_twin(self, row: int, matched: Array, among: Indices) -> bool:
        """Whether another row is as good a match, which shows that matching is easy."""
        close = abs(self.X[among] - self.X[row]) <= 1.5 * self.unit[row]
        return bool(close[:, matched].all(axis=1).any())


def find_totals(values: Array, columns: Indices) -> list[int]:
    """The places, among the rows, of totals, subtotals and statistics."""
    count = max(4, min(MOST_COLUMNS, CELLS // max(len(values), 1)))
    X = values[:, columns[:: -(-len(columns) // count) or 1]]
    if len(X) <= FEWEST_ROWS or X.shape[1] < 2:
        return []
    with np.errstate(all="ignore"):
        evidence, rows = Evidence(X), np.arange(len(X))
        for _ in range(3):  # Subtotals of subtotals
            before = len(rows)
            for search in (subtotals, at_foot, bloc):
                for _ in ("downward", "upward"):
                    rows = np.delete(rows, search(evidence, rows))[::-1]
            if len(rows) == before:
                break
    return np.delete(np.arange(len(X)), rows).tolist()


def subtotals(e: Evidence, rows: Indices) -> list[int]:
    """A chain of rows that each equal the sum, or each the mean, of the rows since the last."""
    X = e.X[rows]
    none = np.zeros(X.shape[1])
    sums, counts = (np.vstack([none, M.cumsum(axis=0)]) for M in (np.nan_to_num(X), ~np.isnan(X)))
    filled = (~np.isnan(X)).sum(axis=1)
    for averaging in (False, True):
        chain: list[tuple[int, int, float]] = []  # Each row's place, group size and evidence
        start, at, span = 0, 1, 16
        while at < len(X):
            places = np.arange(at, min(at + span, len(X)))
            total, size = sums[places] - sums[start], counts[places] - counts[start]
            targets = total / size if averaging else total
            matched = e.match(rows[places], targets, 0 if averaging else size)
            needed = np.fmax(2, filled[places] * (0.75 if averaging else 0.5))
            at, span = at + span, 2 * span
            for i in np.flatnonzero(matched.sum(axis=1) >= needed)[:20].tolist():
                place, weight = int(places[i]), e.weigh(rows[places[i]], targets[i], matched[i])
                group = place - start
                if weight >= 1.5 + log10(group):
                    chain.append((place, group, weight - log10(group) - 1.5))
                    start, at, span = place + 1, place + 2, 16
                    break
        telling = [weight for _, group, weight in chain if group > 1]
        if len(telling) > 1 and 2 * len(telling) > len(chain):
            found = sum(telling) >= SURE + averaging and chain[-1][0] >= len(X) / 2
        else:  # Alone, it must be a sum of many.
            chain = [
                link
                for link in chain[:1]
                if link[1] >= FEWEST_ADDED and link[2] >= 2 and not averaging
            ]
            found = bool(chain)
        if found:
            return [place for place, _, _ in chain]
    return []


def at_foot(e: Evidence, rows: Indices) -> list[int]:
    """The last few rows, if they are statistics of all those before them."""
    X, best, found = e.X[rows], SURE, []
    most = min(MOST_AT_EDGE, len(X) - FEWEST_ROWS)
    if len(X) > 1000 and not near_a_statistic(X[-most:], X[:-most], e.spread):
        return []
    for first in range(len(X) - 1, len(X) - most - 1, -1):
        targets = statistics(X[:first])
        added = np.zeros((len(targets), 1))
        added[0] = added[-2:] = first
        matches = e.match(rows[first:, None], targets, added)  # By row, statistic and column
        if max(matches[0].sum(axis=1).max(), matches[:, 0].sum(axis=1).max()) < 2:
            continue
        weights = {}
        for place, matched in enumerate(matches, first):
            row, hopeful = rows[place], np.flatnonzero(matched.sum(axis=1) >= 2).tolist()
            options = [(e.weigh(row, targets[s], matched[s]) - (s >= COMMON), s) for s in hopeful]
            if first >= FEWEST_ADDED:  # Two sums are enough, beside any number of rates.
                options.append((e.weigh(row, targets[0], matched[0], share=0), 0))
            mixed = matched[0] | matched[1]  # Sums of amounts beside means of rates
            options.append(
                (e.weigh(row, np.where(matched[0], targets[0], targets[1]), mixed) - 1, -1)
            )
            weight, s = max(options)
            if weight > 1:
                twin = e.has_twin(row, mixed if s < 0 else matched[s], rows[:first][-2000:])
                weights[place] = (0.1 if twin else weight - 1, s)
        # The best student may top every column, so an extreme needs company.
        alone = len(weights) == 1 and weights.get(first, (0, 0))[1] in (2, 3)
        weight = sum(weight for weight, _ in weights.values())
        # A sum shows exactly which rows it covers. Those between are other aggregates.
        pinned = first >= FEWEST_ADDED and any(w > SURE and s == 0 for w, s in weights.values())
        if (first in weights or pinned) and not alone:
            block = list(range(first, max(weights) + 1))
            weight += 0.5 - 2 * (len(block) - len(weights)) - 0.3 * (len(X) - 1 - block[-1])
            if weight > best:
                best, found = weight, block
    return found


def bloc(e: Evidence, rows: Indices) -> list[int]:
    """The last row, if it is the sum of some number of the rows next to it."""
    sums = np.nan_to_num(e.X[rows[-2::-1]]).cumsum(axis=0)[FEWEST_ADDED - 1 :]
    if not len(sums):
        return []
    matched = e.match(rows[-1], sums, np.arange(FEWEST_ADDED, len(rows), 1.0)[:, None])
    best = int(matched.sum(axis=1).argmax())
    weight = e.weigh(rows[-1], sums[best], matched[best], share=0.75)
    return [len(rows) - 1] * (weight >= SURE + log10(len(rows)))


def near_a_statistic(rows: Array, above: Array, spread: Array) -> bool:
    """A quick look that spares a long table the search."""
    targets, sway = statistics(above), 100 / len(above)  # As far as a few more rows could move them
    slack = sway * (spread + 0.2 * abs(targets)) + last_place(rows)[:, None]
    near = abs(rows[:, None] - targets) <= slack
    return bool((near.mean(axis=2) >= 0.5).any())


def statistics(X: Array) -> Array:
    """Sum, mean, least, greatest, and the rest of what spreadsheets and `describe` offer."""
    n, total = (~np.isnan(X)).sum(axis=0), np.nan_to_num(X).sum(axis=0)
    mean = total / n
    squares = np.nan_to_num((X - mean) ** 2).sum(axis=0)
    sd = np.sqrt(squares / (n - 1))
    least, greatest, *quartiles = quantiles(X, np.array([0, 1, 0.25, 0.5, 0.75]))
    spreads = [sd, np.sqrt(squares / n), sd**2, squares / n, sd / np.sqrt(n), greatest - least]
    counted_again = [total / 2, total / 3]  # The grand total, where subtotals are among the rows
    rest = [*quartiles, *spreads, n, 100 * sd / mean, *counted_again]
    return np.array([total, mean, least, greatest, *rest])


def quantiles(X: Array, shares: Array) -> Array:
    """Of each column, without its missing values."""
    places = shares[:, None] * np.maximum((~np.isnan(X)).sum(axis=0) - 1, 0)
    ordered, columns = np.sort(X, axis=0), np.arange(X.shape[1])
    below, above = (ordered[f(places).astype(int), columns] for f in (np.floor, np.ceil))
    return np.asarray(below + (above - below) * (places % 1))


def last_place(X: Array) -> Array:
    """The value of each number's last digit: 0.01 for 2.89, and 1 for a whole number."""
    unit = 1e-9 * abs(X)
    for digits in range(8, -1, -1):
        unit[abs(X.round(digits) - X) <= 1e-13 * abs(X)] = 10.0**-digits
    return unit
