"""The licences that must travel with a built site."""

from importlib.metadata import distribution
from typing import Any

from ..assets import STATIC
from ..runtime.fetch import PYODIDE, WHEELS

COPIED_PACKAGES = ("dimred-widget", "chardet", "MarkupSafe")  # From this Python into the site


def notices(runtime: dict[str, bytes]) -> dict[str, Any]:
    """Return the versions and licence texts that templates/parts/notices.html shows."""
    texts = {}
    for file in sorted((STATIC / "licences").glob("*.txt"), key=lambda file: file.stem.lower()):
        name = file.stem.replace("HACL", "HACL*")  # Windows allows no * in a file's name.
        texts[name] = file.read_text("utf-8")
    for name in WHEELS:
        texts[name] = runtime[f"{name}.txt"].decode()
    for name in COPIED_PACKAGES:
        texts[name] = installed_licences(name)
    return {"pyodide": PYODIDE, "numpy": WHEELS["numpy"], "texts": texts}


def installed_licences(package: str) -> str:
    files = [file for file in distribution(package).files or () if file.name.startswith("LICEN")]
    return "\n\n".join(file.read_text("utf-8") for file in sorted(files))
