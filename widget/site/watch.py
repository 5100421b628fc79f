"""Keeping a served folder in step with a course's files."""

import threading
from collections.abc import Iterable
from pathlib import Path

from ..course.config import read_config
from ..errors import BuildError
from ..runtime.cache import progress
from .build import Site
from .output import write_site

POLL_SECONDS = 0.25  # Less than it takes to go from the editor to the browser


class Watcher:
    """Builds a course into a folder, and again whenever a file that the build read changes."""

    def __init__(self, config: Path | None, out: Path) -> None:
        self._config = config
        self._out = out
        self._inputs = {config} if config else set()
        self._times_at_build: dict[Path, int] = {}

    def build(self) -> None:
        """Build the site, and note which files it read, even if it fails."""
        # The times are taken before the files are read, so an edit in mid-build is not missed.
        times_before = modification_times(self._inputs)
        site = None
        try:
            site = Site(read_config(self._config), single_file=False)
            write_site(self._out, site.files())
        finally:
            if site is not None:
                self._inputs.update(site.inputs)
            self._times_at_build = modification_times(self._inputs) | times_before

    def watch(self, stop: threading.Event) -> None:
        """Rebuild after each change, until `stop` is set."""
        is_built = True
        while not stop.wait(POLL_SECONDS):
            if not is_built and self._config:  # What is missing may be any new file beside it.
                self._inputs.update(self._config.parent.iterdir())
            if modification_times(self._inputs) != self._times_at_build:
                is_built = self._rebuild()

    def _rebuild(self) -> bool:
        """Build, report how it went, and return whether it succeeded."""
        try:
            self.build()
        except (BuildError, OSError) as error:
            progress(f"Not rebuilt: {error}")
            return False
        progress("Rebuilt. Reload the page.")
        return True


def modification_times(files: Iterable[Path]) -> dict[Path, int]:
    """Return when each file was last changed, or 0 for one that is not there."""
    return {file: file.stat().st_mtime_ns if file.is_file() else 0 for file in files}
