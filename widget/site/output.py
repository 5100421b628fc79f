"""Writing a site into a folder that may hold an older site, and other people's files."""

import json
from collections.abc import Mapping
from pathlib import Path

from ..errors import BuildError
from ..runtime.cache import digest, staging
from ..runtime.stage import write_files

RECORD = "dimred-files.json"  # For each file that a build wrote, digests of what it may hold


def write_site(out: Path, files: Mapping[str, bytes]) -> None:
    """Nothing is touched until every file is staged. Pages go in after the files they name."""
    out = out.resolve()
    out.parent.mkdir(parents=True, exist_ok=True)
    if not out.exists():
        with staging(out.parent, stale_after=60) as stage:
            write_files(stage, {**files, RECORD: record(digests(files))})
            stage.rename(out)
        return

    old, new = read_record(out), digests(files)
    both = {name: old.get(name, []) + new.get(name, []) for name in old | new}
    for name in files:
        path = out / name
        taken = path.is_symlink() or path.exists() or (path.parent.exists() > path.parent.is_dir())
        if path.parent.is_symlink() or (taken and not is_ours(out, name, both)):
            raise BuildError(
                f"{path} is in the way, and is not as a build left it. "
                "Move it, or choose another --out. Nothing was changed."
            )
    with staging(out) as stage:
        write_files(stage, {**files, "during": record(both), "after": record(new)})
        (stage / "during").replace(out / RECORD)  # So a build that is cut off can be run again.
        for name in sorted(files, key=lambda name: name.endswith(".html")):
            (out / name).parent.mkdir(exist_ok=True)
            (stage / name).replace(out / name)
        for name in old.keys() - new.keys():
            if is_ours(out, name, old):
                (out / name).unlink()
        (stage / "after").replace(out / RECORD)


def digests(files: Mapping[str, bytes]) -> dict[str, list[str]]:
    return {name: [digest([data])] for name, data in files.items()}


def record(known: dict[str, list[str]]) -> bytes:
    return json.dumps({"dimred-widget wrote": known}, indent=1, sort_keys=True).encode()


def read_record(out: Path) -> dict[str, list[str]]:
    if not out.is_dir():
        raise BuildError(f"{out} is a file; --out must name a folder.")
    if not (out / RECORD).exists():
        return {}
    try:
        return dict(json.loads((out / RECORD).read_bytes())["dimred-widget wrote"])
    except (ValueError, KeyError, TypeError):
        raise BuildError(f"{out / RECORD} is not a build's record. Move it away.") from None


def is_ours(out: Path, name: str, known: dict[str, list[str]]) -> bool:
    path = out / name
    plain = path.resolve() == path and path.is_relative_to(out) and path.is_file()
    return plain and digest([path.read_bytes()]) in known.get(name, [])
