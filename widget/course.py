"""What one site offers: its language, look, opening state and data sets."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from .words import Words, english


class DataSet(NamedTuple):
    path: str
    title: str
    about: str = ""
    credit: str = ""
    settings: Mapping[str, str] = {}  # They stand in for those that a reader leaves empty.
    picture: int = 0  # If each row is a square picture, its side.
    file: str = ""  # The name under which Python finds it; empty for a shipped set


class Course(NamedTuple):
    words: Words
    figure_css: str  # Goes inside exported figures.
    datasets: Mapping[str, DataSet]
    opening: Mapping[str, str] = {}
    single_file: bool = False

    def to_json(self) -> dict[str, Any]:
        """As the browser gets it. There, each data set is a table that is already parsed."""
        datasets = {n: d._replace(path=f"data/{n}.table") for n, d in self.datasets.items()}
        return self._asdict() | {"words": self.words.strings, "datasets": datasets}

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> "Course":
        datasets = {name: DataSet(*values) for name, values in fields["datasets"].items()}
        return cls(**fields)._replace(words=Words(fields["words"]), datasets=datasets)


def standard_course(words: Words | None = None) -> Course:
    import tomllib

    from .assets import STATIC

    words = words or english()
    sets = tomllib.loads((STATIC / "data" / "sets.toml").read_text("utf-8"))
    datasets = {
        name: DataSet(
            str(STATIC / "data" / f"{name}.csv"),
            words(f"option.dataset.{name}"),
            words(f"about.{name}"),
            **facts,
        )
        for name, facts in sets.items()
    }
    return Course(words, (STATIC / "css" / "figure.css").read_text("utf-8"), datasets)
