"""The two checks of `dimred-widget check`: running each, here or in Pyodide, and wording it."""

import json
from typing import Any

from ..comparison import check as linear
from ..comparison import variants
from ..workers import pool_of_workers
from .report import CaseResult, Report

MOST_WORKERS = 8
CASES_PER_TASK = 16  # One case is so quick that sending each alone to a worker would show.


def check_linear(full: bool, pyodide: bool) -> Report:
    """Check that a trained linear autoencoder equals PCA."""
    cases = measure_linear(full, pyodide)
    results = [
        CaseResult(linear_name(case), None if case.passed else linear_gaps(case)) for case in cases
    ]
    failed = [case for case in cases if not case.passed]
    if failed:
        headline = f"FAILED: the linear autoencoder misses PCA at {len(failed)} of {len(cases)}"
    else:
        headline = f"Passed: the linear autoencoder equals PCA at all {len(cases)}"
    worst = max(cases, key=lambda case: case.gap)
    return Report(
        claim="linear autoencoder equals PCA",
        cases=results,
        text=f"{headline} settings (tolerance {linear.TOLERANCE:g}).\n"
        f"Worst case: {linear_name(worst)}: {linear_gaps(worst)}.",
        tolerances={"tolerance": linear.TOLERANCE},
        worst=worst._asdict(),
    )


def measure_linear(full: bool, pyodide: bool) -> list[linear.LinearCase]:
    if pyodide:
        rows = evaluate_in_pyodide(linear.__name__, f"list(map(measure, sweep({full})))")
        return [linear.LinearCase(*fields) for fields in rows]
    if full:
        with pool_of_workers(MOST_WORKERS) as pool:
            return list(pool.map(linear.measure, linear.sweep(full), chunksize=CASES_PER_TASK))
    return list(map(linear.measure, linear.sweep(full)))


def linear_name(case: linear.LinearCase) -> str:
    return f"curvature {case.curvature:g}, noise {case.noise:g}, seed {case.seed}"


def linear_gaps(case: linear.LinearCase) -> str:
    return (
        f"the errors differ by {case.train:.1e} on training points and {case.fresh:.1e} on fresh "
        f"ones, and the projectors by {case.subspace:.1e}"
    )


def check_variants(pyodide: bool) -> Report:
    """Check that linear denoising and variational autoencoders reach their closed forms."""
    cases = measure_variants(pyodide)
    results = [
        CaseResult(variant_name(case), None if case.passed else json.dumps(case.gaps))
        for case in cases
    ]
    failed = [case for case in cases if not case.passed]
    if failed:
        headline = (
            f"FAILED: {len(failed)} of {len(cases)} linear variants miss their closed forms, "
            f"such as {variant_name(failed[0])}."
        )
    else:
        headline = f"Passed: all {len(cases)} linear variants reach their closed forms."
    tolerances = variants.TOLERANCES
    worst = {name: max(case.gaps.get(name, 0) for case in cases) for name in tolerances}
    gaps = (f"{name} {gap:.2g} (tolerance {tolerances[name]:g})" for name, gap in worst.items())
    return Report(
        claim="linear variants reach their closed forms",
        cases=results,
        text=f"{headline}\nWorst gaps: {', '.join(gaps)}.",
        tolerances={"tolerances": tolerances},
        worst=worst,
    )


def measure_variants(pyodide: bool) -> list[variants.VariantCase]:
    if pyodide:
        rows = evaluate_in_pyodide(variants.__name__, "measure_all()")
        return [variants.VariantCase(*fields) for fields in rows]
    return variants.measure_all()


def variant_name(case: variants.VariantCase) -> str:
    return f"{case.variant} at {case.strength:g}, seed {case.seed}"


def evaluate_in_pyodide(module: str, expression: str) -> Any:
    """Evaluate an expression of a module's names in Pyodide. Its value comes back as JSON."""
    from ..runtime import stage  # Only here, since a native check needs no Deno.

    code = f"from {module} import *\nimport json\nprint(json.dumps({expression}))"
    with stage.stage() as root:
        return json.loads(stage.run(root, code))
