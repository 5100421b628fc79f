"""What the page and the grader ask of the lab's Python, and what they get back, as JSON.

static/js/types.d.ts has the same shapes.
"""

from typing import Literal, NotRequired, TypedDict


class Earlier(TypedDict):
    """An exercise higher on the page, whose functions a student may call."""

    code: str
    starter: str
    solution: NotRequired[str]  # A page lacks it if the instructor has kept it back.


class RunResult(TypedDict):
    """What came of a job so far."""

    state: Literal["passed", "failed", "stopped"]
    reason: str  # A key under `lab` in the strings
    message: str
    plots: list[tuple[str, str]]  # Each one's SVG and description
    uses: list[str]  # The earlier exercises that the result depends on
    repair: str  # How those were mended to get it: "", "definitions" or "solutions"
    untried: list[str]  # Those whose solutions the grader has, and this run lacked
    tries: int  # How many have been made
    final: bool  # If not, the job is to be sent again, with this as `previous`.


class Job(TypedDict):
    """A student's code, and the check to run after it."""

    code: str
    check: str
    starter: str
    earlier: dict[str, Earlier]  # In the page's order
    css: NotRequired[str]  # With it, plots are drawn.
    previous: NotRequired[RunResult]


class CoreJob(TypedDict):
    """A trial of a student's edits to the core."""

    core: dict[str, str]  # The edited modules, by name
    activation: str
    css: NotRequired[str]


def new_result(state: Literal["passed", "failed", "stopped"], reason: str) -> RunResult:
    return RunResult(
        state=state,
        reason=reason,
        message="",
        plots=[],
        uses=[],
        repair="",
        untried=[],
        tries=1,
        final=True,
    )
