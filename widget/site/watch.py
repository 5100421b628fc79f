"""Keeping a served folder in step with a course's files."""

import threading
from collections.abc import Iterable
from pathlib import Path

from ..course.config import read_config
from ..errors import BuildError
from ..runtime.cache import progress
from .build import Site
from .output import write_site

POLL_SECONDS = 0.25


class Watcher:
    def __init__(self, config: Path | None, out: Path) -> None:
        self.config, self.out = config, out
        self.inputs = {config} if config else set()
        self.seen: dict[Path, int] = {}

    def build(self) -> None:
        """Files are stamped before they are read, so that an edit in mid-build is not missed."""
        self.seen, site = stamps(self.inputs), None
        try:
            site = Site(read_config(self.config), single_file=False)
            write_site(self.out, site.files())
        finally:
            self.inputs |= set(site.inputs if site else ())
            self.seen = stamps(self.inputs) | self.seen

    def watch(self, stop: threading.Event) -> None:
        broken = False
        while not stop.wait(POLL_SECONDS):
            if broken and self.config:  # What is missing may be any new file beside it.
                self.inputs |= set(self.config.parent.iterdir())
            if stamps(self.inputs) != self.seen:
                try:
                    self.build()
                    progress("Rebuilt. Reload the page.")
                    broken = False
                except (BuildError, OSError) as error:
                    progress(f"Not rebuilt: {error}")
                    broken = True


def stamps(files: Iterable[Path]) -> dict[Path, int]:
    return {file: file.stat().st_mtime_ns if file.is_file() else 0 for file in files}
