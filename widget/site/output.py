"""Writing a site into a folder that may hold an older site, and other people's files.

A record in the folder lists what builds wrote. Only a file that still matches it is ever replaced
or removed.
"""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TypeAlias

from ..errors import BuildError
from ..runtime.cache import digest, staging
from ..runtime.stage import write_files

Record: TypeAlias = dict[str, list[str]]  # For each file, the digests of what it may hold

RECORD_FILE = "dimred-files.json"
RECORD_KEY = "dimred-widget wrote"
# Beside a new site, a staging folder that is younger than this may belong to a running build.
STALE_SECONDS = 60


def write_site(out: Path, files: Mapping[str, bytes]) -> None:
    """Write a site's files into a folder. Nothing there is touched until all are staged."""
    out = out.resolve()
    out.parent.mkdir(parents=True, exist_ok=True)
    if out.exists():
        update_folder(out, files)
    else:
        create_folder(out, files)


def create_folder(out: Path, files: Mapping[str, bytes]) -> None:
    with staging(out.parent, stale_after=STALE_SECONDS) as stage:
        write_files(stage, {**files, RECORD_FILE: encode_record(record_of(files))})
        stage.rename(out)


def update_folder(out: Path, files: Mapping[str, bytes]) -> None:
    old = read_record(out)
    new = record_of(files)
    # While files are moved, the record allows both versions. So a build that is cut off can be
    # run again.
    either = {name: old.get(name, []) + new.get(name, []) for name in old | new}
    check_nothing_in_the_way(out, files, either)
    with staging(out) as stage:
        write_files(stage, {**files, "during": encode_record(either), "after": encode_record(new)})
        (stage / "during").replace(out / RECORD_FILE)
        for name in pages_last(files):
            (out / name).parent.mkdir(exist_ok=True)
            (stage / name).replace(out / name)
        for name in old.keys() - new.keys():
            if is_as_recorded(out, name, old):
                (out / name).unlink()
        (stage / "after").replace(out / RECORD_FILE)


def pages_last(names: Iterable[str]) -> list[str]:
    """Order file names so that no page goes in before the files that it links to."""
    return sorted(names, key=lambda name: name.endswith(".html"))


def check_nothing_in_the_way(out: Path, names: Iterable[str], record: Record) -> None:
    for name in names:
        if is_in_the_way(out, name, record):
            raise BuildError(
                f"{out / name} is in the way, and is not as a build left it. "
                "Move it, or choose another --out. Nothing was changed."
            )


def is_in_the_way(out: Path, name: str, record: Record) -> bool:
    """Tell whether writing a file would replace someone else's, or follow a symbolic link."""
    path = out / name
    folder = path.parent
    if folder.is_symlink() or (folder.exists() and not folder.is_dir()):
        return True
    if path.is_symlink() or path.exists():
        return not is_as_recorded(out, name, record)
    return False


def is_as_recorded(out: Path, name: str, record: Record) -> bool:
    """Tell whether a name is of an ordinary file in the folder, with the content on record."""
    path = out / name
    if path.resolve() != path or not path.is_relative_to(out) or not path.is_file():
        return False
    return digest([path.read_bytes()]) in record.get(name, [])


def record_of(files: Mapping[str, bytes]) -> Record:
    return {name: [digest([data])] for name, data in files.items()}


def encode_record(record: Record) -> bytes:
    return json.dumps({RECORD_KEY: record}, indent=1, sort_keys=True).encode()


def read_record(out: Path) -> Record:
    if not out.is_dir():
        raise BuildError(f"{out} is a file; --out must name a folder.")
    file = out / RECORD_FILE
    if not file.exists():
        return {}
    try:
        return dict(json.loads(file.read_bytes())[RECORD_KEY])
    except (ValueError, KeyError, TypeError):
        raise BuildError(f"{file} is not a build's record. Move it away.") from None
