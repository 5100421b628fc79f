"""Deno, from its makers' Python package. It fetches from npm, bundles, and runs Pyodide."""

import os
import subprocess
from pathlib import Path

from deno import find_deno_bin

from ..errors import BuildError
from . import cache

PROGRAM = find_deno_bin()  # Now, since two threads that look for it at once can fail


def command(*arguments: object) -> list[str]:
    return [str(PROGRAM), *map(str, arguments)]


def environment(store: Path | None = None) -> dict[str, str]:
    """Deno's own downloads go in our cache, and it trusts the certificates that the system does."""
    ours = {"DENO_DIR": str(store or cache.folder() / "deno"), "DENO_NO_UPDATE_CHECK": "1"}
    usual = {"NO_COLOR": "1", "DENO_TLS_CA_STORE": "mozilla,system", "DENO_NO_PACKAGE_JSON": "1"}
    return usual | dict(os.environ) | ours


def run(folder: Path, doing: str, *arguments: object, store: Path | None = None) -> str:
    done = subprocess.run(
        command(*arguments),
        cwd=folder,
        env=environment(store),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if done.returncode:
        raise BuildError(f"Could not {doing}: {done.stderr.strip()[-1500:]}")
    return done.stdout
