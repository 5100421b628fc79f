"""The licences that must travel with a built site."""

from importlib.metadata import distribution
from typing import Any

from ..assets import STATIC
from ..runtime.fetch import PYODIDE, WHEELS


def notices(runtime: dict[str, bytes]) -> dict[str, Any]:
    files = sorted((STATIC / "licences").glob("*.txt"), key=lambda file: file.stem.lower())
    texts = {file.stem.replace("HACL", "HACL*"): file.read_text("utf-8") for file in files}
    texts |= {name: runtime[f"{name}.txt"].decode() for name in WHEELS}
    for name in ("dimred-widget", "chardet", "MarkupSafe"):
        found = [f for f in distribution(name).files or () if f.name.startswith("LICEN")]
        texts[name] = "\n\n".join(file.read_text("utf-8") for file in sorted(found))
    return {"pyodide": PYODIDE, "numpy": WHEELS["numpy"], "texts": texts}
