"""Runs untrusted code in Pyodide, inside a Deno that may do nothing but read the runtime."""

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

JOB_SECONDS = 15  # Ample for an exercise that trains a small network
START_SECONDS = 120  # A busy machine may be starting several Pyodides at once.
PROCESS_BYTES = 3 * 2**30  # A backstop: Python's own limit is in static/js/lab/confine.js.
LONGEST_LINE = 1_000_000  # Bytes. A true result is far shorter, and a forged one may be endless.
DENO_FLAGS = (
    "--allow-read=.",  # The only permission
    "--no-prompt",
    "--no-config",
    "--no-remote",  # Deno would import from some hosts, and from npm, with no permission.
    "--no-npm",
    "--v8-flags=--max-old-space-size=512",  # Megabytes of JavaScript objects
)


@contextmanager
def sandbox() -> Iterator[Path]:
    """Make a folder with the runtime and nothing else. The code to run arrives through a pipe."""
    deno.program()  # So that it is downloaded once, and not by each of the grader's threads
    zips = {
        name.replace(".bin", ".zip"): gzip.decompress(data) for name, data in lab_files().items()
    }
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve()
        write_files(root, pyodide_files() | zips | grader_script())
        yield root


def attempt_all(root: Path, jobs: Sequence[Job], seconds: float = JOB_SECONDS) -> list[RunResult]:
    """Run one author's jobs in a sandbox. After one is stopped, the rest get a new process."""
    results: list[RunResult] = []
    while len(results) < len(jobs):
        results += attempt_until_stopped(root, jobs[len(results) :], seconds)
    return results


def attempt_until_stopped(root: Path, jobs: Sequence[Job], seconds: float) -> list[RunResult]:
    """Run jobs in one process, up to and including the first that has to be stopped."""
    results = []
    with deno_process(root) as process:
        grader = Grader(process)
        grader.start(jobs)
        for _ in jobs:
            result = grader.next_result(seconds)
            results.append(result)
            if result["state"] == "stopped":
                break
    return results


@contextmanager
def deno_process(root: Path) -> Iterator[subprocess.Popen[bytes]]:
    """Start grader.js in a sandbox's folder, and afterwards leave nothing of the process.

    Deno allows `localStorage` and `caches` with no permission, and keeps them in DENO_DIR. So each
    process has a DENO_DIR of its own, or one student's code could leave things for the next.
    """
    with (
        # Windows may still hold a killed process's files open.
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as deno_dir,
        subprocess.Popen(
            deno.command("run", *DENO_FLAGS, "grader.js"),
            cwd=root,
            env=deno.environment(Path(deno_dir)),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as process,
    ):
        try:
            if sys.platform == "linux":
                import resource

                resource.prlimit(process.pid, resource.RLIMIT_DATA, (PROCESS_BYTES, PROCESS_BYTES))
            yield process
        finally:
            process.kill()


class Grader:
    """Our end of the pipes to static/js/lab/grader.js."""

    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        self._process = process
        self._timed_out = threading.Event()

    def start(self, jobs: Sequence[Job]) -> None:
        """Send the jobs, and wait for Python to start, which counts against no job's time."""
        assert self._process.stdin is not None
        with suppress(BrokenPipeError), self._process.stdin as pipe:
            pipe.write(json.dumps(jobs).encode())
        if self._read_line(START_SECONDS).strip() != b"ready":
            raise BuildError("Could not start Pyodide under Deno to run the exercises.")

    def next_result(self, seconds: float) -> RunResult:
        """Wait for the next job's result. A job that gives none in time counts as stopped."""
        result = parse_result(self._read_line(seconds))
        if result is not None:
            return result
        reason = "time" if self._timed_out.is_set() else "crashed"
        return RunResult(state="stopped", reason=reason, message="", plots=[])

    def _read_line(self, seconds: float) -> bytes:
        """Read a line. After `seconds` the process is killed, which ends the wait."""
        assert self._process.stdout is not None
        timer = threading.Timer(seconds, self._time_out)
        timer.daemon = True
        timer.start()
        line: bytes = self._process.stdout.readline(LONGEST_LINE)
        timer.cancel()
        return line

    def _time_out(self) -> None:
        self._timed_out.set()
        self._process.kill()


def parse_result(line: bytes) -> RunResult | None:
    """Read a job's result, or give None. Untrusted code may have written the line."""
    try:
        fields = json.loads(line)
    except (ValueError, RecursionError):
        return None
    if not isinstance(fields, dict) or fields.get("state") not in ("passed", "failed", "stopped"):
        return None
    return RunResult(
        state=fields["state"],
        reason=str(fields.get("reason")),
        message=str(fields.get("message")),
        plots=[],
    )
