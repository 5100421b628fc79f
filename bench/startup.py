"""From opening a page with an empty cache to Python being ready, against stock Pyodide."""

import gzip
from io import BytesIO
from statistics import median
from typing import cast

from dimred_widget.runtime.fetch import pyodide_files, wheel
from dimred_widget.runtime.stage import write_files

from .rig import HERE, Counting, Rig, Rows

STOCK_PAGE = b"""<!doctype html><script>
new Worker("stock.js", {type: "module"}).onmessage = () => document.body.dataset.python = "ready"
</script><body>"""


def measure(rig: Rig) -> Rows:
    own = {"index.html": STOCK_PAGE, "stock.js": (HERE / "stock.js").read_bytes()}
    numpy = cast(BytesIO, wheel("numpy").fp)
    write_files(rig.folder / "stock", pyodide_files() | own | {"numpy.whl": numpy.getvalue()})

    def ready(address: str, slow: bool = False) -> float:
        with rig.page(address, slow) as page:
            return float(page.evaluate("probe.ready"))

    turns = [(ready("embed.html"), ready("stock/index.html")) for _ in range(5)]
    ours, stock = map(median, zip(*turns, strict=True))
    told = f"{ours:.0f} ms, {stock / ours:.2f}x sooner than stock's {stock:.0f} ms"
    yield "Python ready, on loopback", told

    Counting.sent = 0
    slow = ready("index.html", slow=True)
    size = Counting.sent / 1e6
    yield "Download for `index.html`, the largest", f"{size:.2f} MB"
    yield "Python ready, on the throttled link", f"{slow / 1000:.1f} s"

    for name in ("embed.html", "index.html"):
        needed = [
            rig.folder / name,
            *rig.folder.glob("assets/*.css"),
            *rig.folder.glob("assets/boot-*"),
        ]
        size = sum(len(gzip.compress(file.read_bytes())) for file in needed) / 1000
        yield f"First picture of `{name}`, gzipped", f"{size:.0f} KB"

    def first_answer() -> float:
        with rig.page("embed.html", slow=True) as page:
            return float(page.evaluate("probe.firstAnswer()"))

    ms = median(first_answer() for _ in range(5))
    yield "Sliders answer, on the throttled link", f"{ms:.0f} ms"
