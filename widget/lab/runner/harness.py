"""Runs a student's code and then its check, and says what came of it.

This is the one rule by which both the page and the grader mark an exercise. Each sends a job, and
sends it again for as long as its result is not final.
"""

import io
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any

import numpy as np

import dimred

from .checking import HELPERS
from .jobs import Job, RunResult, new_result
from .loading import load
from .names import BUILTINS, defined_names
from .plots import Plots
from .running import Output, new_namespace, recording, run
from .tries import Plan, Provider, Try, plan_tries

STUDENT_FILE = "your code"  # As a traceback names it
CHECK_FILE = "the check"


def attempt(job: Job, show: Callable[[str], None]) -> RunResult:
    """Make a job's next try. `show` is given what one of its tries prints."""
    plan = plan_tries(job, {"dimred", "plot", "load", *HELPERS})
    previous = job.get("previous")
    made = previous["tries"] if previous else 0
    if previous and made >= len(plan.tries):  # The last try was killed.
        return concluded(previous, plan, made)
    held: list[str] = []
    output = Output(show if made == plan.shown else held.append)
    result = make_try(job, plan.tries[made], output)
    if made < plan.shown and result["state"] == "passed":
        show("".join(held))
    if previous and result["state"] != "passed" and is_same_failure(result, previous):
        result = previous  # So the earlier exercises are not the cause.
    return concluded(result, plan, made + 1)


def is_same_failure(a: RunResult, b: RunResult) -> bool:
    return (a["reason"], a["message"]) == (b["reason"], b["message"])


def concluded(result: RunResult, plan: Plan, made: int) -> RunResult:
    """The result, with what the plan says of it after so many tries."""
    passed = result["state"] == "passed"
    result["uses"], result["tries"] = plan.uses, made
    result["untried"] = [] if passed else plan.untried
    result["final"] = passed or made >= len(plan.tries)
    return result


def make_try(job: Job, this_try: Try, output: Output) -> RunResult:
    result = new_result("passed", "passed")
    result["repair"] = this_try.repair
    plot = Plots(job.get("css"), result["plots"])
    with recording(result, output):
        names = new_namespace(output, plot) | run_providers(this_try.providers, output)
        run(job["code"], STUDENT_FILE, names, echo=True)
        helpers: dict[str, object] = {"np": np, "dimred": dimred, "plot": plot, **HELPERS}
        if "load" not in defined_names(job["starter"]):  # An exercise may ask for one of its own.
            helpers["load"] = load
        run(job["check"], CHECK_FILE, visible_to_check(names, job["starter"]) | helpers)
    return result


def run_providers(providers: list[Provider], output: Output) -> dict[str, Any]:
    """Run earlier exercises, each in a namespace of its own, and give the names taken from them."""
    taken: dict[str, Any] = {}
    for provider in providers:
        names = new_namespace(output, Plots(None, [])) | taken
        with redirect_stdout(io.StringIO()):  # Their own trials belong to their own runs.
            for file, code in provider.sources:
                run(code, file, names)
        taken |= {name: names[name] for name in provider.gives if name in names}
    return taken


def visible_to_check(names: dict[str, Any], starter: str) -> dict[str, Any]:
    """A student's names, less any that hide Python's own, as `from numpy import *` hides `max`."""
    hiding = BUILTINS - defined_names(starter) - {"__name__"}
    return {name: value for name, value in names.items() if name not in hiding}
