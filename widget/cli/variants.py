"""Telling the outcome of `check --variants`."""

import json
from typing import Any

from ..comparison.variants import TOLERANCES, Case, measure_all
from .report import in_pyodide, junit_of


def run(pyodide: bool) -> list[Case]:
    if not pyodide:
        return measure_all()
    return [Case(*fields) for fields in in_pyodide("variants", "measure_all()")]


def worst(cases: list[Case]) -> dict[str, float]:
    return {name: max(case.gaps.get(name, 0) for case in cases) for name in TOLERANCES}


def name(case: Case) -> str:
    return f"{case.variant} at {case.strength:g}, seed {case.seed}"


def text(cases: list[Case]) -> str:
    failed = [case for case in cases if not case.passed]
    outcome = (
        f"FAILED: {len(failed)} of {len(cases)} linear variants miss their closed forms, "
        f"such as {name(failed[0])}."
        if failed
        else f"Passed: all {len(cases)} linear variants reach their closed forms."
    )
    gaps = (f"{n} {gap:.2g} (tolerance {TOLERANCES[n]:g})" for n, gap in worst(cases).items())
    return f"{outcome}\nWorst gaps: {', '.join(gaps)}."


def summary(cases: list[Case]) -> dict[str, Any]:
    failed = sum(not case.passed for case in cases)
    gaps = {n: gap if gap < 1e300 else None for n, gap in worst(cases).items()}
    counts = {"passed": not failed, "cases": len(cases), "failed": failed}
    return counts | {"tolerances": TOLERANCES, "worst": gaps}


def junit(cases: list[Case]) -> bytes:
    failures = {name(case): "" if case.passed else json.dumps(case.gaps) for case in cases}
    return junit_of("linear variants reach their closed forms", [*failures.items()])
