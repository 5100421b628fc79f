"""Where a page's files go: under content-hashed names, or inside the page itself."""

from base64 import b64encode
from typing import TypedDict

from ..assets import STATIC
from ..runtime.cache import digest

MEDIA_TYPES = {"js": "text/javascript", "css": "text/css", "bin": "application/octet-stream"}
FIXED_NAMES = ("dimred-widget.js", "fit.js")  # Other people's pages link to these.


class Asset(TypedDict):
    """A file, as a page's manifest lists it."""

    url: str
    size: int
    name: str


class AssetStore:
    """Gives each file an address, and collects those that must be written beside the pages."""

    def __init__(self, single_file: bool) -> None:
        self.single_file = single_file
        self.files: dict[str, bytes] = {}
        if not single_file:
            for name in FIXED_NAMES:
                self.files[name] = (STATIC / "js" / name).read_bytes()

    def add(self, name: str, data: bytes) -> Asset:
        stem, _, suffix = name.rpartition(".")
        if self.single_file:
            url = f"data:{MEDIA_TYPES[suffix]};base64,{b64encode(data).decode()}"
        else:
            url = f"assets/{stem}-{digest([data])}.{suffix}"
            self.files[url] = data
        return {"url": url, "size": len(data), "name": name}
