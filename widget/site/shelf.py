"""Where a page's files go: under content-hashed names, or inside the page itself."""

import re
from base64 import b64encode
from functools import cache as remembered
from typing import Any

from ..assets import STATIC
from .cache import digest

TYPES = {"js": "text/javascript", "css": "text/css", "bin": "application/octet-stream"}
IMPORT = re.compile(r'(?m)^(import [^;]* from )"\./([\w-]+\.js)";$')
FIXED_NAMES = ("dimred-widget.js", "fit.js")  # Other people's pages link to these.


@remembered
def script_text(name: str) -> str:
    return (STATIC / "js" / name).read_text("utf-8")


class Shelf:
    def __init__(self, single_file: bool) -> None:
        self.single_file = single_file
        self.files = {} if single_file else {n: script_text(n).encode() for n in FIXED_NAMES}

    def add(self, name: str, data: bytes) -> dict[str, Any]:
        """`Asset` in static/js/types.d.ts."""
        stem, _, suffix = name.rpartition(".")
        if self.single_file:
            url = f"data:{TYPES[suffix]};base64,{b64encode(data).decode()}"
        else:
            url = f"assets/{stem}-{digest([data])}.{suffix}"
            self.files[url] = data
        return {"url": url, "size": len(data), "name": name}

    def script(self, name: str) -> dict[str, Any]:
        """A module, with each of its imports shelved too. So its hash covers them all."""

        def shelved(found: re.Match[str]) -> str:
            url = self.script(found[2])["url"].replace("assets/", "./", not self.single_file)
            return f'{found[1]}"{url}";'

        return self.add(name, IMPORT.sub(shelved, script_text(name)).encode())

    def imports_of(self, name: str) -> list[str]:
        """What to fetch ahead, since a browser would find each level a round trip later."""
        names = [name]
        for each in names:
            names += [n for _, n in IMPORT.findall(script_text(each)) if n not in names]
        return [] if self.single_file else [self.script(n)["url"] for n in names]
