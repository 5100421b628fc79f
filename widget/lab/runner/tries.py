"""The ways in which an exercise is tried, so that a mistake in an earlier one costs no second mark.

The earlier exercises that it uses are run as they are written; then without their stray lines;
and last with their solutions in place. The first try that passes earns the mark.
"""

from typing import NamedTuple

from .jobs import Earlier, Job
from .names import defined_names, has_stray_lines, needed_names, offered_names, without_stray_lines


class Source(NamedTuple):
    file: str  # As a traceback names it
    code: str


class Provider(NamedTuple):
    """An earlier exercise, as one try runs it."""

    name: str
    sources: list[Source]
    gives: set[str]  # The names that are taken from it


class Try(NamedTuple):
    repair: str  # "", "definitions" or "solutions"
    providers: list[Provider]


class Plan(NamedTuple):
    tries: list[Try]
    uses: list[str]  # The earlier exercises that any of them runs
    untried: list[str]  # Those among them whose solutions the job lacks
    shown: int  # The try whose output the student is to read, unless one before it passes


def plan_tries(job: Job, given_to_checks: set[str]) -> Plan:
    """Decide how a job is tried. A check has the names `given_to_checks` from the harness."""
    own = defined_names(job["code"]) | defined_names(job["starter"])
    wanted = needed_names(job["code"]) | (needed_names(job["check"]) - own - given_to_checks)
    earlier = job["earlier"]
    as_written = providers_of(wanted, earlier, "")
    tries = [Try("", as_written)]
    if any(has_stray_lines(earlier[each.name]["code"]) for each in as_written):
        tries.append(Try("definitions", providers_of(wanted, earlier, "definitions")))

    solved = providers_of(wanted, earlier, "solutions")
    untried = [each.name for each in solved if "solution" not in earlier[each.name]]
    differ = any(
        earlier[each.name].get("solution") != earlier[each.name]["code"] for each in solved
    )
    shown = 0
    if differ and not untried:
        tries.append(Try("solutions", solved))
        # What code prints when it calls an untouched starter would only mislead.
        if any(earlier[each.name]["code"] == earlier[each.name]["starter"] for each in solved):
            shown = len(tries) - 1
    used = {provider.name for provider in [*as_written, *solved]}
    return Plan(tries, [name for name in earlier if name in used], untried, shown)


def providers_of(wanted: set[str], earlier: dict[str, Earlier], repair: str) -> list[Provider]:
    """The nearest earlier exercise that defines each wanted name, and those that it uses."""
    wanted = wanted - {"np"}  # Everyone has it, so importing it again ties no two together.
    providers = []
    for name, exercise in reversed(earlier.items()):
        sources = sources_of(name, exercise, repair)
        # The starter shows what an exercise is for, even while its code does not compile.
        offered = offered_names(exercise["starter"])
        offered.update(*(offered_names(source.code) for source in sources))
        if gives := wanted & offered:
            providers.append(Provider(name, sources, gives))
            wanted = (wanted - gives).union(*(needed_names(each.code) for each in sources)) - {"np"}
    return providers[::-1]


def sources_of(name: str, exercise: Earlier, repair: str) -> list[Source]:
    """What is run for an earlier exercise. Its student's own helpers stay beside a solution."""
    code = without_stray_lines(exercise["code"]) if repair else exercise["code"]
    sources = [Source(f"your code for {name}", code)]
    if repair == "solutions" and "solution" in exercise:
        sources.append(Source(f"the solution of {name}", exercise["solution"]))
    return sources
