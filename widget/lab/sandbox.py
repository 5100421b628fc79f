"""Runs untrusted code in Pyodide, inside a Deno that may do nothing but read the runtime."""

import gzip
import io
import json
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from zipfile import ZipFile

import psutil

from ..errors import BuildError
from ..runtime import deno
from ..runtime.fetch import pyodide_files
from ..runtime.scripts import grader_script
from ..runtime.stage import write_files
from .exercises import SECONDS
from .library import lab_files
from .runner.jobs import Job, RunResult, new_result

START_SECONDS = 120  # A busy machine may be starting several Pyodides at once.
POLL_SECONDS = 0.1  # Between two looks at the processor time
LONGEST_WAIT = 20  # Times the limit, on the clock. Code that sleeps uses no processor time.
PROCESS_BYTES = 3 * 2**30  # A backstop: Python's own limit is in static/js/lab/confine.js.
LONGEST_LINE = 1_000_000  # Bytes. A true result is far shorter, and a forged one may be endless.
MOST_TRIES = 3  # See runner/tries.py. A forged result could ask for ever more.
DENO_FLAGS = (
    "--allow-read=.",  # The only permission
    "--no-prompt",
    "--no-config",
    "--no-remote",  # Deno would import from some hosts, and from npm, with no permission.
    "--no-npm",
    # Megabytes of JavaScript objects; and a short run gains less from optimising than that costs.
    "--v8-flags=--max-old-space-size=512,--wasm-tiering-budget=100000000",
)


@contextmanager
def sandbox(datasets: bytes) -> Iterator[Path]:
    """Make a folder with only the runtime and a pack of data sets. Code arrives through a pipe."""
    packs = lab_files() | {"datasets.bin": datasets}
    zips = {name.replace(".bin", ".zip"): gzip.decompress(data) for name, data in packs.items()}
    extensions = extensions_in(zips["library.zip"]) | extensions_in(zips["numpy.zip"])
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch).resolve()
        write_files(root, pyodide_files() | zips | extensions | grader_script())
        setup = ("run", *DENO_FLAGS, "--allow-write=snapshot.bin", "grader-setup.js")
        deno.run(root, "start Pyodide under Deno to run the exercises", *setup)
        yield root


def extensions_in(archive: bytes) -> dict[str, bytes]:
    """A zip's compiled modules, under the paths at which static/js/lab/snapshot.js finds them."""
    with ZipFile(io.BytesIO(archive)) as files:
        return {
            f"extensions/{name.partition('.')[0].replace('/', '.')}.so": files.read(name)
            for name in files.namelist()
            if name.endswith(".so")
        }


def attempt_all(root: Path, jobs: Sequence[Job], seconds: float = SECONDS) -> list[RunResult]:
    """Run one author's jobs in a sandbox, each try with so many seconds of processor time."""
    with Sandboxed(root, seconds, threading.Event()) as python:
        return [python.mark(job) for job in jobs]


class Sandboxed(ExitStack):
    """One author's Python. Its process starts when needed, and is replaced after being stopped."""

    def __init__(self, root: Path, seconds: float, stop: threading.Event) -> None:
        """Once another thread sets `stop`, `mark` raises CancelledError."""
        super().__init__()
        self._root, self._seconds, self._stop = root, seconds, stop
        self._grader: Grader | None = None

    def mark(self, job: Job) -> RunResult:
        """Make a job's tries until its result is final, as static/js/lab/runner.js does."""
        result = self._run(job, 1)
        for tries in range(2, MOST_TRIES + 2):  # One more, to conclude after a last that is killed
            if result["final"]:
                break
            result = self._run({**job, "previous": result}, tries)
        return result

    def _run(self, job: Job, tries: int) -> RunResult:
        if self._grader is None:
            self._grader = Grader(self.enter_context(deno_process(self._root)), self._stop)
        result, is_spent = self._grader.run(job, self._seconds)
        result["tries"] = tries
        if is_spent:
            self.close()
            self._grader = None
        return result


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
    """Our end of the pipes to static/js/lab/grader.js: a line for each job, and one in reply."""

    def __init__(self, process: subprocess.Popen[bytes], stop: threading.Event) -> None:
        self._process, self._stop = process, stop
        self._usage = psutil.Process(process.pid)
        if self._read_line(START_SECONDS).strip() != b"ready":
            raise BuildError("Could not start Pyodide under Deno to run the exercises.")

    def run(self, job: Job, seconds: float) -> tuple[RunResult, bool]:
        """Give a job's result, and whether the process is of no more use."""
        assert self._process.stdin is not None
        with suppress(OSError):
            self._process.stdin.write(json.dumps(job).encode() + b"\n")
            self._process.stdin.flush()
        try:
            reply = parse_reply(self._read_line(seconds))
        except TimeoutError:
            return killed("time"), True
        return reply or (killed("crashed"), True)

    def _read_line(self, seconds: float) -> bytes:
        """Read a line, or raise TimeoutError once the process has worked for so many seconds."""
        assert self._process.stdout is not None
        pipe, lines = self._process.stdout, SimpleQueue[bytes]()
        reader = threading.Thread(
            target=lambda: lines.put(pipe.readline(LONGEST_LINE)), daemon=True
        )
        reader.start()
        limit = self._processor_seconds() + seconds
        deadline = time.monotonic() + LONGEST_WAIT * seconds
        while self._processor_seconds() < limit and time.monotonic() < deadline:
            if self._stop.is_set():
                raise CancelledError
            with suppress(Empty):
                return lines.get(timeout=POLL_SECONDS)
        self._process.kill()
        reader.join()
        raise TimeoutError

    def _processor_seconds(self) -> float:
        try:
            times = self._usage.cpu_times()
        except psutil.Error:
            return 0  # It has ended, so its pipe is about to.
        return times.user + times.system


def killed(reason: str) -> RunResult:
    """The result of a try that gave none. The harness knows whether another try is due."""
    result = new_result("stopped", reason)
    result["final"] = False
    return result


def parse_reply(line: bytes) -> tuple[RunResult, bool] | None:
    """Read a job's reply, or give None. Untrusted code may have written the line."""
    try:
        reply = json.loads(line)
        fields = reply["result"]
        if fields["state"] not in ("passed", "failed", "stopped"):
            return None
        result = new_result(fields["state"], str(fields["reason"]))
        result["message"], result["repair"] = str(fields["message"]), str(fields["repair"])
        result["uses"] = [str(name) for name in fields["uses"]]
        result["final"] = bool(fields["final"])
        return result, bool(reply["spent"])
    except (ValueError, RecursionError, TypeError, KeyError):
        return None
