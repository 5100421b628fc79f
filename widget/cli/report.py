"""Running the check natively or in Pyodide, and telling its outcome."""

import json
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from ..comparison.check import TOLERANCE, Case, measure, sweep
from ..workers import pool_of_workers


def run_here(full: bool) -> list[Case]:
    if not full:
        return list(map(measure, sweep(full)))
    with pool_of_workers(8) as pool:
        return list(pool.map(measure, sweep(full), chunksize=16))


def run(full: bool, pyodide: bool) -> list[Case]:
    if not pyodide:
        return run_here(full)
    return [Case(*fields) for fields in in_pyodide("check", f"list(map(measure, sweep({full})))")]


def in_pyodide(module: str, expression: str) -> Any:
    from ..runtime import stage

    code = f"from dimred_widget.comparison.{module} import *\n"
    code += f"import json\nprint(json.dumps({expression}))"
    with stage.stage() as root:
        return json.loads(stage.run(root, code))


def name(case: Case) -> str:
    return f"curvature {case.curvature:g}, noise {case.noise:g}, seed {case.seed}"


def gaps(case: Case) -> str:
    return (
        f"the errors differ by {case.train:.1e} on training points and {case.fresh:.1e} on fresh "
        f"ones, and the projectors by {case.subspace:.1e}"
    )


def worst(cases: list[Case]) -> Case:
    return max(cases, key=lambda case: case.gap)


def text(cases: list[Case]) -> str:
    failed = sum(not case.passed for case in cases)
    outcome = (
        f"FAILED: the linear autoencoder misses PCA at {failed} of {len(cases)} settings"
        if failed
        else f"Passed: the linear autoencoder equals PCA at all {len(cases)} settings"
    )
    case = worst(cases)
    return f"{outcome} (tolerance {TOLERANCE:g}).\nWorst case: {name(case)}: {gaps(case)}."


def summary(cases: list[Case]) -> dict[str, Any]:
    failed = sum(not case.passed for case in cases)
    # JSON has no infinity, which is what a diverged run's gaps are.
    fields = {k: v if v < 1e300 else None for k, v in worst(cases)._asdict().items()}
    counts = {"cases": len(cases), "failed": failed}
    return {"passed": not failed, **counts, "tolerance": TOLERANCE, "worst": fields}


def junit(cases: list[Case]) -> bytes:
    failures = [(name(case), "" if case.passed else gaps(case)) for case in cases]
    return junit_of("linear autoencoder equals PCA", failures)


def junit_of(title: str, cases: list[tuple[str, str]]) -> bytes:
    """Each case's name, and what is wrong with it, if anything."""
    failed = sum(bool(failure) for _, failure in cases)
    suite = Element("testsuite", name=title, tests=str(len(cases)), failures=str(failed))
    for case, failure in cases:
        test = SubElement(suite, "testcase", classname="dimred-widget check", name=case)
        if failure:
            SubElement(test, "failure", message=failure)
    return bytes(tostring(suite, "utf-8", xml_declaration=True))
