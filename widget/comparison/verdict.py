"""What the numbers say, in words. It claims nothing that they do not show: see docs/maths.md."""

from typing import Literal, NamedTuple

import numpy as np

from dimred import Autoencoder
from dimred.checks import Array
from dimred.objective import linear_optimum, variant_loss

from ..engine.words import Note, assignment, note, percent
from .comparison import Comparison, Fit
from .recipe import HIGH_RATE, LOSES_ABOVE, Recipe, is_nearly_flat, squeezes_nothing
from .settings import Settings
from .unrolling import unrolling_notes

LEVEL = LOSES_ABOVE - 1  # Errors within this share of PCA's are level with it.
MATCH = 0.001  # A linear network can equal PCA, so it is held to this share instead.
AT_OPTIMUM = 0.03  # A trained variant comes this near the linear optimum, with its loss estimated.
FEWEST_FRESH = 5  # With fewer fresh rows, even a t-test says little.
PLENTY_FRESH = 30  # Enough to need no t-test on a shape, which has no outliers to speak of
OVERFIT_GAP = 2  # Fresh over training error, as a multiple of PCA's: luck seldom doubles it.
MOST_OF_THE_GAP = 0.5  # A cause is named only if it accounts for over this share of a gap.
HEAVY_TAILS = 6  # The fourth moment of a row's distance from the mean; at most 3 for a normal
SLOW_RATE = 0.003  # Below this, the usual steps are too few.

Outcome = Literal["autoencoder", "pca", "tie", "unclear", "undertrained"]


class Verdict(NamedTuple):
    """Who won, and the sentences that say so."""

    outcome: Outcome | None  # None if there is nothing to compare
    notes: list[Note]


def verdict(comparison: Comparison) -> Verdict:
    """Judge each other method against PCA. The outcome is the autoencoder's."""
    if "pca" not in comparison.fits:
        outcome, notes = Verdict(None, [])
    elif len(comparison.fits) == 1:
        outcome, notes = pca_alone(comparison)
    elif squeezes_nothing(comparison.data.train, comparison.k):
        outcome, notes = without_a_squeeze(comparison)
    else:
        outcome, notes = judge_all(comparison)
    all_steps = comparison.settings.steps
    step = min((fit.step for fit in comparison.fits.values() if fit.recipe), default=all_steps)
    if step < all_steps:
        notes.insert(0, note("verdict.paused", step=step, steps=all_steps))
    return Verdict(outcome, notes)


def pca_alone(c: Comparison) -> Verdict:
    """With no other method to judge, say how much of the variance PCA keeps."""
    share = percent(c.pca.variance_shares[: c.k].sum())
    return Verdict(None, [note("wide.scree_text", k=c.k, d=len(c.data.columns), share=share)])


def without_a_squeeze(c: Comparison) -> Verdict:
    """The verdict where k is so large that PCA's training error is zero whatever the data."""
    if c.k == len(c.data.columns):
        reason = note("verdict.all_columns", k=c.k)
    else:
        reason = note("verdict.all_rows", k=c.k, rows=len(c.data.train))
    fit = c.fits.get("autoencoder")
    if fit is None:
        return Verdict(None, [reason])
    if match := linear_match(c, fit):
        return Verdict("tie", [match, reason])
    negligible = MATCH * c.pca.eigenvalues.sum()  # A share of PCA's zero would allow nothing.
    is_level = all(
        abs(error - pca) <= max(negligible, LEVEL * pca) for error, pca in error_pairs(c, fit)
    )
    return Verdict("tie" if is_linear(fit) and is_level else "unclear", [reason])


def judge_all(c: Comparison) -> Verdict:
    """Judge every method but PCA. The autoencoder gets full sentences, and any other gets one."""
    outcome, notes = None, []
    for method, fit in c.fits.items():
        if method == "autoencoder":
            outcome, sentences = judge(c, fit)
            notes += sentences + unrolling_notes(c)
        elif method != "pca":
            notes.append(other_method_note(c, method, fit))
    return Verdict(outcome, notes)


def other_method_note(c: Comparison, method: str, fit: Fit) -> Note:
    """One sentence on how a method other than the autoencoder compares with PCA."""
    return note(
        f"other.{judge(c, fit).outcome}",
        method=note(f"method.{method}"),
        own=c.show_in_sentence(fit.errors.judged),
        pca=c.show_in_sentence(c.errors["pca"].judged),
    )


def judge(c: Comparison, fit: Fit) -> Verdict:
    """Judge one method against PCA: first its training, if it has any, and then its fresh error."""
    if fit.recipe is None:
        return judge_fresh(c, fit)
    if fit.recipe.from_pca:
        return judge_second_try(c, fit, fit.recipe)
    if match := linear_match(c, fit):
        return Verdict("tie", [match])
    if fit.recipe.is_variant:
        return judge_variant(c, fit, fit.recipe)
    if is_behind(c, fit.errors.train, c.errors["pca"].train, MATCH if is_linear(fit) else LEVEL):
        return undertrained(c, fit, fit.recipe)
    return judge_fresh(c, fit)


def judge_second_try(c: Comparison, fit: Fit, recipe: Recipe) -> Verdict:
    """Judge a network that began at PCA's answer, and so shows nothing by staying near it."""
    if is_behind(c, fit.errors.train, c.errors["pca"].train, LEVEL):
        outcome, notes = undertrained(c, fit, recipe)
    else:
        outcome, notes = judge_fresh(c, fit)
    if outcome == "tie":
        outcome, notes = "unclear", [note("verdict.stayed")]
    return Verdict(outcome, [*notes, note("verdict.second_try")])


def judge_variant(c: Comparison, fit: Fit, recipe: Recipe) -> Verdict:
    """Judge the training on its own loss, against the best that linear layers can do on that."""
    assert isinstance(fit.model, Autoencoder)
    loss = variant_loss(fit.model, c.data.train, recipe.corrupt, recipe.beta)
    best = linear_optimum(c.pca, recipe.corrupt, recipe.beta)
    pca, error = c.errors["pca"].train, fit.errors.train
    # Under strong noise or β, even no training comes within a fifth of the optimum.
    # So only a loss that is at the optimum can excuse an error that is behind PCA's.
    needs_excuse = is_behind(c, error, pca, LEVEL)
    if is_behind(c, loss, best.loss, AT_OPTIMUM if needs_excuse else LEVEL):
        behind = note(
            "verdict.behind_on_loss",
            loss=c.show_in_sentence(loss),
            best=c.show_in_sentence(best.loss),
        )
        return Verdict("undertrained", [behind, *advice(c, fit, recipe)])

    outcome, notes = judge_fresh(c, fit)
    # The optimum's error counts any filled cells, so it is set against PCA's over those too.
    optimum_gives_up = best.error - float(c.pca.eigenvalues[c.k :].sum())
    optimum_gives_up_as_much = optimum_gives_up > MOST_OF_THE_GAP * (error - pca)
    if needs_excuse and (optimum_gives_up_as_much or loss < best.loss):
        notes.append(note("verdict.on_purpose"))
    return Verdict(outcome, notes)


def judge_fresh(c: Comparison, fit: Fit) -> Verdict:
    """Compare the errors on fresh rows, if there are enough of those to tell."""
    pca, errors = c.errors["pca"], fit.errors
    if pca.fresh is None or errors.fresh is None:
        shown = {"pca": c.show(pca.train), "autoencoder": c.show(errors.train)}
        return Verdict("unclear", [note("verdict.no_fresh", **shown)])
    rows = len(c.data.fresh)
    if rows < FEWEST_FRESH:
        return Verdict("unclear", [note("verdict.few_rows", rows=rows)])

    outcome: Outcome
    if within(c, errors.fresh, pca.fresh, LEVEL):
        key = "verdict.tie_so_far" if may_yet_improve(c, fit) else "verdict.tie"
        outcome, notes = "tie", [note(key)]
    elif could_be_luck(c, fit):
        return Verdict("unclear", [note("verdict.luck", rows=rows)])
    else:
        outcome = "autoencoder" if errors.fresh < pca.fresh else "pca"
        notes = [win_note(c, outcome, pca.fresh, errors.fresh)]
    if overfits(c, fit, outcome):
        notes.append(note("verdict.overfit"))
    return Verdict(outcome, notes)


def within(c: Comparison, error: float, reference: float, share: float) -> bool:
    """Whether an error is within that share of a reference, or both show as zero."""
    if abs(error - reference) <= share * reference:
        return True
    return c.is_zero(error) and c.is_zero(reference)


def is_behind(c: Comparison, error: float, reference: float, share: float) -> bool:
    """Whether an error is above a reference by more than that share of it."""
    return error > reference and not within(c, error, reference, share)


def is_linear(fit: Fit) -> bool:
    return fit.recipe is not None and fit.recipe.activation == "linear"


def may_yet_improve(c: Comparison, fit: Fit) -> bool:
    """Whether a network that is level with PCA may only be passing it on its way down."""
    if fit.recipe is None or c.is_negligible(c.errors["pca"].judged):
        return False
    if fit.step < max(fit.recipe.steps, Settings.steps):
        return True
    # On a nearly flat table, what training has yet to remove can be as large as PCA's error.
    return c.data.source is not None and not is_linear(fit) and is_nearly_flat(c.pca, c.k)


def error_pairs(c: Comparison, fit: Fit) -> list[tuple[float, float]]:
    """A method's error beside PCA's, on the training rows and on any fresh ones."""
    pairs = zip(fit.errors, c.errors["pca"], strict=True)
    return [(error, pca) for error, pca in pairs if error is not None and pca is not None]


def linear_match(c: Comparison, fit: Fit) -> Note | None:
    """The sentence for a linear network that has found PCA's answer, if this is one."""
    pairs = error_pairs(c, fit)
    if not is_linear(fit) or not all(within(c, error, pca, LEVEL) for error, pca in pairs):
        return None
    if all(c.show(error) == c.show(pca) for error, pca in pairs):
        return note("verdict.equal")
    if all(within(c, error, pca, MATCH) for error, pca in pairs):
        return note("verdict.close")
    return None


def could_be_luck(c: Comparison, fit: Fit) -> bool:
    """Whether other fresh rows might well have closed the gap to PCA."""
    rows = len(c.data.fresh)
    if c.data.source is None and rows >= PLENTY_FRESH:
        return False
    gaps = fit.squared - c.fits["pca"].squared
    return within_sampling_error(gaps[-rows:])


def overfits(c: Comparison, fit: Fit, outcome: Outcome) -> bool:
    """Whether a method beats PCA on the training rows, and fresh rows take that lead away."""
    pca, errors = c.errors["pca"], fit.errors
    if outcome == "autoencoder" or errors.train >= pca.train:
        return False
    if errors.judged <= errors.train or c.show(errors.judged) == c.show(errors.train):
        return False
    # PCA's own gap between training and fresh error shows how much is luck of the draw.
    return outcome == "pca" or errors.judged * pca.train > OVERFIT_GAP * errors.train * pca.judged


def win_note(c: Comparison, winner: Outcome, pca: float, net: float) -> Note:
    """The sentence for a win. It gives a ratio only if the table's digits bear that out."""
    least, most = sorted((pca, net))
    if c.is_legible(least):
        return note(f"verdict.{winner}", times=times(most / least))
    if winner == "pca" and c.is_negligible(pca):
        return note("verdict.exact")
    return note(
        f"verdict.{winner}_small", pca=c.show_in_sentence(pca), autoencoder=c.show_in_sentence(net)
    )


def undertrained(c: Comparison, fit: Fit, recipe: Recipe) -> Verdict:
    """The verdict on a network that is behind PCA on the training rows."""
    if is_linear(fit):
        key = "verdict.narrow" if min(recipe.hidden) < recipe.k else "verdict.undertrained"
        return Verdict("undertrained", [note(key)])
    errors = {
        "pca": c.show_in_sentence(c.errors["pca"].train),
        "autoencoder": c.show_in_sentence(fit.errors.train),
    }
    return Verdict("undertrained", [note("verdict.behind", **errors), *advice(c, fit, recipe)])


def advice(c: Comparison, fit: Fit, recipe: Recipe) -> list[Note]:
    """What to try for an undertrained network. One that is only paused needs nothing."""
    if fit.step < recipe.steps:
        return []
    if min(recipe.hidden) < recipe.k:
        return [note("advice.units")]
    if c.data.can_log and has_heavy_tails(c):
        return [note("advice.log", how=assignment("log", "yes"))]
    if recipe.rate > HIGH_RATE:
        return [note("advice.lower")]
    if recipe.steps < Settings.steps or recipe.rate < SLOW_RATE:
        return [note("advice.steps")]
    return [note("advice.either")]


def has_heavy_tails(c: Comparison) -> bool:
    """Whether a few training rows lie much farther from the mean than the rest."""
    squares = ((c.data.train - c.pca.mean) ** 2).sum(axis=1)
    return bool(np.mean((squares / squares.mean()) ** 2) > HEAVY_TAILS)


def within_sampling_error(gaps: Array) -> bool:
    """Whether a paired t-test on the fresh rows fails to tell the methods apart, at 5%."""
    gaps = gaps / (np.abs(gaps).max() or 1.0)  # Squaring them again must not overflow.
    degrees = len(gaps) - 1  # Of freedom
    t = 1.96 + 2.37 / degrees + 3.5 / degrees**2  # Student's 97.5% point, to 0.01 from 5 rows up
    return bool(abs(gaps.mean()) <= t * gaps.std(ddof=1) / len(gaps) ** 0.5)


def times(ratio: float) -> str:
    """A ratio as text: to one decimal, or to none from 10 up."""
    return f"{ratio:,.0f}" if ratio >= 10 else f"{ratio:.1f}"
