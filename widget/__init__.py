"""Interactive lessons on PCA, autoencoders and SVD. The maths is in the `dimred` package."""

from importlib import import_module
from typing import TYPE_CHECKING

from .engine.words import InputError

__all__ = ["InputError", "Result", "compare", "live", "widget"]

if TYPE_CHECKING:
    from .api import compare, live, widget
    from .explorer.result import Result
else:

    def __getattr__(name: str) -> object:
        """Import a public name when it is first used, since the browser needs none of them."""
        if name == "sklearn":
            return import_module(".sklearn", __name__)
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(".api", __name__), name)

    def __dir__() -> list[str]:
        return __all__
