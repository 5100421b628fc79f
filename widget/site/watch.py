"""Keeping a served folder in step with a course's files."""

import threading
import time
import traceback
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..course.config import read_config
from ..course.errors import ConfigError
from ..course.files import read_toml
from ..engine.words import InputError
from ..errors import BuildError
from ..runtime.cache import progress
from .build import Site
from .output import write_site

POLL_SECONDS = 0.25  # Less than it takes to go from the editor to the browser
CLOCK_TICK_NS = 20_000_000  # A file's times may lag the clock by this much.
FILE_KEYS = ("file", "strings")  # The keys of course.toml that name a file
OWN_FAULT = "This is a fault in dimred-widget, and the terminal has the details to report."


class Stamp(NamedTuple):
    """What tells one version of a file from another, even one that was moved in with its date."""

    changed_ns: int = 0
    modified_ns: int = 0
    size: int = 0


NO_FILE = Stamp()


class Watcher:
    """Builds a course into a folder, and again whenever a file that the build read changes."""

    def __init__(self, config: Path | None, out: Path) -> None:
        self.problem = ""  # Why the last build failed, if it did
        self._config = config
        self._out = out
        self._stamps: dict[Path, Stamp] = {}  # Of each file, as the last build found it
        self._is_setting_up = False  # Fetching and bundling, which no course's file can mend

    def start(self) -> None:
        """Build for the first time. A failure is raised only if no edit could mend it."""
        try:
            self._build()
        except Exception as error:
            if self._is_setting_up or self._config is None or not self._config.is_file():
                raise
            self.problem = message_for(error)
            progress(f"Not built: {self.problem}")

    def watch(self, stop: threading.Event) -> None:
        """Rebuild after each change, until `stop` is set."""
        while not stop.wait(POLL_SECONDS):
            self.rebuild_if_changed()

    def rebuild_if_changed(self) -> None:
        if stamps_of(self._stamps) == self._stamps:
            return
        try:
            self._build()
        except Exception as error:
            self.problem = message_for(error)
            progress(f"Not rebuilt: {self.problem}")
        else:
            self.problem = ""
            progress("Rebuilt.")

    def _build(self) -> None:
        """Build the site, and note which files it read or looked for, even if it fails."""
        started_ns = time.time_ns() - CLOCK_TICK_NS
        # Stamps are taken before the files are read, so that an edit in mid-build is not missed.
        self._stamps = stamps_of(self._stamps)
        if self._config:
            self._stamps |= stamps_of([self._config])
            self._stamps |= stamps_of(files_named_in(self._config))
        config = read_config(self._config)
        self._is_setting_up = True
        site = Site(config, single_file=False)
        self._is_setting_up = False
        try:
            write_site(self._out, site.files())
        finally:
            for file, stamp in stamps_of(site.inputs).items():
                # A file that only this build named may have changed since it was read.
                is_settled = max(stamp.changed_ns, stamp.modified_ns) < started_ns
                self._stamps.setdefault(file, stamp if is_settled else NO_FILE)


def message_for(error: Exception) -> str:
    """Return what to tell the author. A fault of this program also prints its traceback."""
    if isinstance(error, BuildError | InputError | OSError):
        return str(error)
    traceback.print_exception(error)
    return OWN_FAULT


def files_named_in(config: Path) -> list[Path]:
    """Return the files that a course.toml names, even if some are missing or it has mistakes."""
    try:
        return [config.parent / name for name in file_names(read_toml(config))]
    except (ConfigError, OSError, UnicodeError):
        return []  # The build reports that.


def file_names(value: object) -> Iterator[str]:
    """Yield every file's name in a TOML value, however deep."""
    if isinstance(value, list):
        for item in value:
            yield from file_names(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            if key in FILE_KEYS and isinstance(item, str):
                yield item
            else:
                yield from file_names(item)


def stamps_of(files: Iterable[Path]) -> dict[Path, Stamp]:
    return {file: stamp_of(file) for file in files}


def stamp_of(file: Path) -> Stamp:
    try:
        if not file.is_file():  # A link to "#heading" names the lesson's folder.
            return NO_FILE
        status = file.stat()
    except OSError:  # An editor may remove a file for a moment as it saves.
        return NO_FILE
    return Stamp(status.st_ctime_ns, status.st_mtime_ns, status.st_size)
