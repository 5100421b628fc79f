"""The licences that must travel with a built site."""

from importlib.metadata import distribution
from typing import Any

from ..assets import STATIC
from .fetch import NUMPY, PYODIDE


def notices(numpy_licences: bytes) -> dict[str, Any]:
    folder = STATIC / "licences"
    texts = {
        "Pyodide: Mozilla Public License 2.0": (folder / "MPL-2.0.txt").read_text("utf-8"),
        "Python, and the software within it": (folder / "Python.txt").read_text("utf-8"),
        "NumPy, and the software within it": numpy_licences.decode(),
    }
    for name in ("dimred-widget", "charset-normalizer", "openpyxl", "et_xmlfile"):
        found = [f for f in distribution(name).files or () if f.name.startswith("LICEN")]
        texts[name] = "\n\n".join(file.read_text("utf-8") for file in sorted(found))
    return {"pyodide": PYODIDE, "numpy": NUMPY, "texts": texts}
