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


def run_in_pyodide(full: bool) -> list[Case]:
    from ..runtime import stage

    code = (
        "import json\nfrom dimred_widget.comparison.check import measure, sweep\n"
        f"print(json.dumps(list(map(measure, sweep({full})))))"
    )
    with stage.stage() as root:
        return [Case(*fields) for fields in json.loads(stage.run(root, code))]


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
    failed = sum(not case.passed for case in cases)
    title = "linear autoencoder equals PCA"
    suite = Element("testsuite", name=title, tests=str(len(cases)), failures=str(failed))
    for case in cases:
        test = SubElement(suite, "testcase", classname="dimred-widget check", name=name(case))
        if not case.passed:
            SubElement(test, "failure", message=gaps(case))
    return bytes(tostring(suite, "utf-8", xml_declaration=True))
