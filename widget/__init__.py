"""Interactive lessons on PCA, autoencoders and SVD. The maths is in the `dimred` package."""

import sys

from .engine.words import InputError

__all__ = ["InputError", "Result", "compare", "live"]

if sys.platform != "emscripten" or "dimred_finder" not in sys.modules:  # Our page needs none.
    from .api import Result, compare, live
