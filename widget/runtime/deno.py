"""Finds and runs Deno, which fetches from npm, bundles the scripts, and runs Pyodide.

Deno's Python package is no plain dependency of ours. On musl and on Windows on Arm it fails to
install, which would stop ours too, and no environment marker can tell musl from glibc. So its
wheel is downloaded on first use, unless the `deno` extra has installed it.
"""

import functools
import os
import subprocess
import tempfile
from importlib.metadata import version
from pathlib import Path
from zipfile import ZipFile

from packaging import tags

from ..errors import BuildError
from . import cache
from .download import download_wheel, verify

VERSION = "2.9.9"  # Pinned, here and in pyproject.toml, since `deno bundle` is experimental.
WHEEL_SHA256 = {  # For every platform that has a wheel
    "macosx_10_12_x86_64": "11b9e12f11afccf78349357ac350db09f48e0c2573a81cc917e8557b513a3c71",
    "macosx_11_0_arm64": "587a79f0ea985e6515b4955c6cb03afd634ee7c4e4ac9eca068dc5b37bd0e69b",
    "manylinux_2_27_aarch64": "f693a51b9181a30ec4d5c93dbe56783663a0557ba2c7cba45115cbf35d1d48bc",
    "manylinux_2_27_x86_64": "f7ecb463b29d75a766566ef8cb70b1c0ca22985c99e6039fcf1155157eaf3cd1",
    "win_amd64": "76e2b0446b16010c93a6e21c7f690d6111056e9f072bcb2dc21731fe1654d22b",
}
LONGEST_ERROR = 1500  # Characters, from the end of Deno's output, where a traceback has its cause


def installed_program() -> Path | None:
    """Give the program of the installed `deno` package, if there is one of the pinned version."""
    try:
        from deno import find_deno_bin

        return Path(find_deno_bin()) if version("deno") == VERSION else None
    except (ImportError, FileNotFoundError):
        return None


INSTALLED_PROGRAM = installed_program()  # Now, since two threads that look for it at once can fail


@functools.cache
def downloaded_program() -> Path:
    """Give the program in the cache, which is downloaded if it is absent or damaged."""
    platform = wheel_platform()
    name = "deno.exe" if platform.startswith("win") else "deno"

    def make(out: Path) -> None:
        cache.progress(f"Downloading Deno {VERSION} (once) ...")
        with tempfile.TemporaryDirectory() as scratch:
            download_wheel("deno", VERSION, ["--platform", platform], Path(scratch))
            verify("Deno", Path(scratch), WHEEL_SHA256[platform])
            (wheel,) = Path(scratch).iterdir()
            with ZipFile(wheel) as archive:
                (out / name).write_bytes(archive.read(f"deno-{VERSION}.data/scripts/{name}"))

    entry = f"deno-{VERSION}-{platform}"
    cache.entry(entry, make)
    file = cache.folder() / entry / name
    if not os.access(file, os.X_OK):  # It is new, or the cache was copied without its modes.
        file.chmod(0o755)
    return file


def wheel_platform() -> str:
    """Give the platform of the wheel that this machine can run, or say that there is none."""
    for platform in tags.platform_tags():
        if platform in WHEEL_SHA256:
            return platform
    raise BuildError(
        "This command needs Deno, which has no wheel for this system: there is none for musl "
        "(as on Alpine) or Windows on Arm. Run it on macOS, Linux with glibc 2.27 or later, or "
        "Windows on x86-64. `compare` and the notebook's widget work here."
    )


def program() -> Path:
    """Give the path of the Deno to run."""
    return INSTALLED_PROGRAM or downloaded_program()


def command(*arguments: object) -> list[str]:
    return [str(program()), *map(str, arguments)]


def environment(deno_dir: Path | None = None) -> dict[str, str]:
    """Give Deno's environment. It keeps its downloads and storage in `deno_dir`, or our cache."""
    defaults = {
        "NO_COLOR": "1",
        "DENO_TLS_CA_STORE": "mozilla,system",  # So that a company's proxy is trusted
        "DENO_NO_PACKAGE_JSON": "1",
    }
    fixed = {"DENO_DIR": str(deno_dir or cache.folder() / "deno"), "DENO_NO_UPDATE_CHECK": "1"}
    return defaults | dict(os.environ) | fixed


def run(folder: Path, purpose: str, *arguments: object, deno_dir: Path | None = None) -> str:
    """Run Deno in a folder, and give what it prints. `purpose` completes "Could not ..."."""
    done = subprocess.run(
        command(*arguments),
        cwd=folder,
        env=environment(deno_dir),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if done.returncode != 0:
        raise BuildError(f"Could not {purpose}: {done.stderr.strip()[-LONGEST_ERROR:]}")
    return done.stdout
