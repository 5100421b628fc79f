"""The errors for mistakes in a course's files, and how they come to say where the mistake is."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..engine.words import InputError
from ..errors import BuildError


class ConfigError(ValueError):
    """A mistake in course.toml, or in a file that it names. `error_context` adds where it is."""


class TextError(ValueError):
    """A mistake in a lesson, and a piece of the text by which to find its line."""

    def __init__(self, message: str, near: str) -> None:
        super().__init__(message)
        self.near = near


class LessonError(ValueError):
    """A mistake in a lesson's expression, worded for its writer. `fill_in` adds the line."""


class LatexError(TextError):
    """A mistake in a formula. `near` is the command at fault, if that is known."""

    formula = ""  # The whole of it, as the lesson has it


class AddressError(ValueError):
    """The address of an image or a link cannot be used."""


@contextmanager
def error_context(place: object) -> Iterator[None]:
    """Put a file's or key's name before the message of any mistake that is found inside."""
    try:
        yield
    except (InputError, ConfigError, OSError, UnicodeError) as error:
        raise ConfigError(f"{place}: {error}") from None


def error_at_line(file: Path, line: int, message: str) -> BuildError:
    return BuildError(f"{file}, line {line}: {message}")
