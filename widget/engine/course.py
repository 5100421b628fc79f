"""What one site offers: its language, look, opening state and data sets."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from .words import Words


class DataSet(NamedTuple):
    """A table that a course offers by name."""

    path: str
    title: str
    about: str = ""
    credit: str = ""
    settings: Mapping[str, str] = {}  # They stand in for those that a reader leaves empty.
    file: str = ""  # The name under which Python finds it; empty for a shipped set


class Course(NamedTuple):
    words: Words
    figure_css: str  # Goes inside exported figures.
    datasets: Mapping[str, DataSet]
    opening: Mapping[str, str] = {}
    single_file: bool = False
    figure_modules: Mapping[str, str] = {}  # Each figure's module: see registry.py
    packs: Mapping[str, str] = {}  # The download that holds each figure's code
    lessons: tuple[str, ...] = ()  # The lessons' modules, in order
    methods: tuple[str, ...] = ()  # The modules of methods that are not shipped
    install: str = ""  # What students give to pip
    tables: Mapping[str, Any] = {}  # In a notebook, the data sets that are already read

    def to_json(self) -> dict[str, Any]:
        """The course as the browser gets it, where each data set is a file already parsed."""
        datasets = {n: d._replace(path=f"data-{n}.table") for n, d in self.datasets.items()}
        return self._asdict() | {"words": self.words.strings, "datasets": datasets}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Course":
        datasets = {name: DataSet(*values) for name, values in fields["datasets"].items()}
        return cls(**fields)._replace(words=Words(fields["words"]), datasets=datasets)
