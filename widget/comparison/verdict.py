"""What the numbers say, in words. It claims nothing that they do not show: see docs/maths.md."""

from typing import Literal, NamedTuple

import numpy as np

from dimred.checks import Array

from ..engine.words import Note, note, percent
from .comparison import Comparison, Fit
from .recipe import Recipe

WINS_BELOW, LOSES_ABOVE = 0.8, 1.2  # The autoencoder's error over PCA's
MATCH = 0.001
FEWEST_FRESH = 5
PLENTY_FRESH = 30  # For a shape, whose fresh points have no outliers to speak of
HEAVY_TAILS = 6  # The fourth moment of a row's distance from the mean; at most 3 for a normal

Outcome = Literal["autoencoder", "pca", "tie", "unclear", "undertrained"]


class Verdict(NamedTuple):
    outcome: Outcome | None  # None if there is nothing to compare
    notes: list[Note]


def verdict(c: Comparison) -> Verdict:
    """Each other method against PCA. The outcome is the autoencoder's."""
    challengers = [method for method in c.fits if method != "pca"]
    if "pca" not in c.fits or not challengers:
        share = percent(c.pca.variance_shares[: c.k].sum())
        alone = note("wide.scree_text", k=c.k, d=len(c.data.columns), share=share)
        outcome, notes = None, [alone] * ("pca" in c.fits)
    else:
        judged = [judge(c, c.fits["pca"], c.fits[method], method) for method in challengers]
        outcome = judged[0].outcome if "autoencoder" in c.fits else None
        notes = [n for each in judged for n in each.notes]
    steps = [fit.step for fit in c.fits.values() if fit.recipe]
    if steps and min(steps) < c.settings.steps:
        notes.insert(0, note("verdict.paused", step=min(steps), steps=c.settings.steps))
    return Verdict(outcome, notes)


def judge(c: Comparison, baseline: Fit, challenger: Fit, name: str) -> Verdict:
    pca, net, recipe = baseline.errors, challenger.errors, challenger.recipe

    variant = recipe is not None and bool(recipe.corrupt or recipe.beta)
    gives_up = variant and net.train > LOSES_ABOVE * pca.train

    def within(a: float, b: float, share: float) -> bool:
        return abs(a - b) <= share * b or (c.is_zero(a) and c.is_zero(b))

    def told(outcome: Outcome, *notes: Note) -> Verdict:
        """The autoencoder has sentences of its own. Any other method gets its numbers."""
        if name == "autoencoder":
            return Verdict(outcome, [*notes, *[note("verdict.on_purpose")] * gives_up])
        errors = {"own": c.spell(net.judged), "pca": c.spell(pca.judged)}
        return Verdict(outcome, [note(f"other.{outcome}", method=note(f"method.{name}"), **errors)])

    linear = recipe is not None and recipe.activation == "linear"
    pairs = [(a, p) for a, p in zip(net, pca, strict=True) if a is not None and p is not None]
    if linear and all(within(a, p, 1 - WINS_BELOW) for a, p in pairs):
        if all(c.show(a) == c.show(p) for a, p in pairs):
            return told("tie", note("verdict.equal"))
        if all(within(a, p, MATCH) for a, p in pairs):
            return told("tie", note("verdict.close"))
    slack = MATCH if linear else LOSES_ABOVE - 1
    if recipe and not variant and net.train > pca.train and not within(net.train, pca.train, slack):
        return told("undertrained", *undertrained(c, baseline, challenger, recipe))
    if pca.fresh is None or net.fresh is None:
        errors = {"pca": c.show(pca.train), "autoencoder": c.show(net.train)}
        return told("unclear", note("verdict.no_fresh", **errors))

    rows, level = len(c.data.fresh), within(net.fresh, pca.fresh, LOSES_ABOVE - 1)
    if rows < FEWEST_FRESH:
        return told("unclear", note("verdict.few_rows", rows=rows))
    gaps = (challenger.squared - baseline.squared)[-rows:]
    if not level and (c.data.source or rows < PLENTY_FRESH) and within_sampling_error(gaps):
        return told("unclear", note("verdict.luck", rows=rows))
    outcome: Outcome = "tie" if level else "autoencoder" if net.fresh < pca.fresh else "pca"
    notes = [note("verdict.tie") if level else win(c, outcome, pca.fresh, net.fresh)]

    # PCA's own gap between training and fresh error shows how much is luck of the draw.
    visible = c.show(net.fresh) != c.show(net.train) and net.fresh > net.train
    wide_gap = net.fresh * pca.train > 2 * net.train * pca.fresh
    if visible and net.train < pca.train and (outcome == "pca" or wide_gap):
        notes.append(note("verdict.overfit"))
    return told(outcome, *notes)


def win(c: Comparison, winner: Outcome, pca: float, net: float) -> Note:
    """A ratio is given only where the table has the digits to bear it out."""
    least, most = sorted((pca, net))
    if c.is_legible(least):
        return note(f"verdict.{winner}", times=times(most / least))
    if winner == "pca" and c.is_dust(pca):
        return note("verdict.exact")
    return note(f"verdict.{winner}_small", pca=c.spell(pca), autoencoder=c.spell(net))


def undertrained(c: Comparison, baseline: Fit, challenger: Fit, r: Recipe) -> list[Note]:
    if r.activation == "linear":
        return [note("verdict.narrow" if min(r.hidden) < r.k else "verdict.undertrained")]
    pca, net = (c.spell(fit.errors.train) for fit in (baseline, challenger))
    told = note("verdict.behind", pca=pca, autoencoder=net)
    if challenger.step < r.steps:
        return [told]
    squares = ((c.data.train - c.pca.mean) ** 2).sum(axis=1)
    if min(r.hidden) < r.k:
        advice = "units"
    elif c.data.can_log and np.mean((squares / squares.mean()) ** 2) > HEAVY_TAILS:
        advice = "log"
    else:
        hurried = r.steps < 1200 or r.rate < 0.003
        advice = "lower" if r.rate > 0.03 else "steps" if hurried else "either"
    return [told, note(f"advice.{advice}")]


def within_sampling_error(gaps: Array) -> bool:
    """Whether a paired t-test on the fresh rows fails to tell the methods apart, at 5%."""
    gaps = gaps / (np.abs(gaps).max() or 1.0)  # Squaring them again must not overflow.
    free = len(gaps) - 1
    t = 1.96 + 2.37 / free + 3.5 / free**2  # Student's 97.5% point, to 0.01 from 5 rows up
    return bool(abs(gaps.mean()) <= t * gaps.std(ddof=1) / len(gaps) ** 0.5)


def times(ratio: float) -> str:
    return f"{ratio:,.0f}" if ratio >= 10 else f"{ratio:.1f}"
