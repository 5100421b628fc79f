"""What every download shares: pip as the client, a pinned hash, and a message when it fails."""

import hashlib
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from ..errors import BuildError
from . import cache

LONGEST_REASON = 300  # Characters of a tool's error that fit in our one-line message


def download_wheel(name: str, version: str, target: Sequence[str], out: Path) -> None:
    """Put one wheel in `out`. `target` is pip's options that say which platform it is for."""
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    command += ["--retries=1", *target, f"{name}=={version}"]
    done = subprocess.run(command, cwd=out, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        raise download_error(name, done.stderr)


def download_error(name: str, output: str) -> BuildError:
    """Make the error for a failed download, from the output of the tool that tried."""
    reason = next((line for line in output.splitlines() if "error" in line.lower()), "")
    return BuildError(
        f"Could not download {name} ({reason.strip()[-LONGEST_REASON:]}). "
        "The first build needs a network; "
        f"or copy the folder {cache.folder()} from a machine that has built the site."
    )


def verify(name: str, folder: Path, sha256: str) -> None:
    """Refuse a download unless the folder's files, joined in order of name, have this hash."""
    joined = b"".join(file.read_bytes() for file in sorted(folder.iterdir()))
    if hashlib.sha256(joined).hexdigest() != sha256:
        raise BuildError(
            f"The download of {name} has the wrong SHA-256, so it was discarded. "
            "Check your package mirror."
        )
