"""The setting that chooses between light and dark colours."""

from dataclasses import dataclass

from ..engine.settings import BaseSettings, Choice, setting


@dataclass(frozen=True)
class ThemedSettings(BaseSettings):
    """The base of any figure's settings that has a theme."""

    theme: str = setting("auto", Choice(("auto", "light", "dark")), "page")
