"""Where a page's files go: under content-hashed names, or inside the page itself."""

from base64 import b64encode
from typing import TypedDict

from ..assets import STATIC
from ..runtime.cache import digest

TYPES = {"js": "text/javascript", "css": "text/css", "bin": "application/octet-stream"}
FIXED_NAMES = ("dimred-widget.js", "fit.js")  # Other people's pages link to these.


class Asset(TypedDict):
    url: str
    size: int
    name: str


class AssetStore:
    def __init__(self, single_file: bool) -> None:
        self.single_file = single_file
        self.files = {n: (STATIC / "js" / n).read_bytes() for n in FIXED_NAMES if not single_file}

    def add(self, name: str, data: bytes) -> Asset:
        stem, _, suffix = name.rpartition(".")
        if self.single_file:
            url = f"data:{TYPES[suffix]};base64,{b64encode(data).decode()}"
        else:
            url = f"assets/{stem}-{digest([data])}.{suffix}"
            self.files[url] = data
        return {"url": url, "size": len(data), "name": name}
