"""Running code that nobody vouches for: in Pyodide, in a Deno that may only read the runtime."""

import gzip
import json
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import BuildError
from ..runtime import deno
from ..runtime.fetch import pyodide_files
from ..runtime.scripts import grader_script
from ..runtime.stage import write_files
from .library import lab_files
from .runner.harness import Job, RunResult

SECONDS, STARTING_SECONDS = 15, 120
PROCESS_BYTES = 3 * 2**30  # Python's own limit is in static/js/lab/confine.js.
RIGHTS = ("--no-config", "--no-prompt", "--no-remote", "--no-npm", "--allow-read=.")


@contextmanager
def sandbox() -> Iterator[Path]:
    """A folder with the runtime and nothing else. Code arrives through a pipe."""
    with tempfile.TemporaryDirectory() as scratch:
        zips = {n.replace(".bin", ".zip"): gzip.decompress(d) for n, d in lab_files().items()}
        write_files(root := Path(scratch).resolve(), pyodide_files() | zips | grader_script())
        yield root


def attempt_all(root: Path, jobs: Sequence[Job], seconds: float = SECONDS) -> list[RunResult]:
    """One author's jobs. After one that is endless or fatal, the rest get a new process."""
    outcomes: list[RunResult] = []
    while len(outcomes) < len(jobs):
        outcomes += attempt_some(root, jobs[len(outcomes) :], seconds)
    return outcomes


def attempt_some(root: Path, jobs: Sequence[Job], seconds: float) -> Iterator[RunResult]:
    command = deno.command("run", *RIGHTS, "--v8-flags=--max-old-space-size=512", "grader.js")
    with subprocess.Popen(
        command,
        cwd=root,
        env=deno.environment(),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as process:
        late = threading.Event()

        def give_up() -> None:
            late.set()
            process.kill()

        def hear(limit: float) -> bytes:
            assert process.stdout is not None
            timer = threading.Timer(limit, give_up)
            timer.daemon = True
            timer.start()
            line: bytes = process.stdout.readline(1_000_000)
            timer.cancel()
            return line

        try:
            if sys.platform == "linux":
                import resource

                resource.prlimit(process.pid, resource.RLIMIT_DATA, (PROCESS_BYTES,) * 2)
            assert process.stdin is not None
            with suppress(BrokenPipeError), process.stdin:
                process.stdin.write(json.dumps(jobs).encode())
            if hear(STARTING_SECONDS).strip() != b"ready":
                raise BuildError("Could not start Pyodide under Deno to run the exercises.")
            for _ in jobs:
                if (outcome := understood(hear(seconds))) is None:
                    reason = "time" if late.is_set() else "crashed"
                    yield RunResult(state="stopped", reason=reason, message="", plots=[])
                    return
                yield outcome
                if outcome["state"] == "stopped":
                    return
        finally:
            process.kill()


def understood(line: bytes) -> RunResult | None:
    """The code ran in the process that wrote this, so nothing about its form is assumed."""
    try:
        state, reason, message = map(json.loads(line).get, ("state", "reason", "message"))
    except (ValueError, AttributeError, RecursionError):
        return None
    if state not in ("passed", "failed", "stopped"):
        return None
    return RunResult(state=state, reason=str(reason), message=str(message), plots=[])
