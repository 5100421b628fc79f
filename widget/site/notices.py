"""The licences that must travel with a built site."""

from importlib.metadata import distribution
from typing import Any

from ..assets import STATIC
from ..runtime.fetch import PYODIDE, WHEELS


def notices(runtime: dict[str, bytes]) -> dict[str, Any]:
    folder = STATIC / "licences"
    texts = {
        "Pyodide: Mozilla Public License 2.0": (folder / "MPL-2.0.txt").read_text("utf-8"),
        "Python, and the software within it": (folder / "Python.txt").read_text("utf-8"),
        "NumPy, and the software within it": runtime["numpy.txt"].decode(),
        "python-calamine": runtime["python-calamine.txt"].decode(),
    }
    for name in ("dimred-widget", "charset-normalizer", "MarkupSafe"):
        found = [f for f in distribution(name).files or () if f.name.startswith("LICEN")]
        texts[name] = "\n\n".join(file.read_text("utf-8") for file in sorted(found))
    return {"pyodide": PYODIDE, "numpy": WHEELS["numpy"], "texts": texts}
