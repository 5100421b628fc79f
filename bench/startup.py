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
    """Measure the start on loopback and on the throttled link, and the bytes that it needs."""
    yield against_stock(rig)

    Counting.sent = 0
    slow_ms = ready_ms(rig, "index.html", slow=True)
    yield "Download for `index.html`, the largest", f"{Counting.sent / 1e6:.2f} MB"
    yield "Python ready, on the throttled link", f"{slow_ms / 1000:.1f} s"

    for name in ("embed.html", "index.html"):
        yield f"First picture of `{name}`, gzipped", f"{first_picture_kb(rig, name):.0f} KB"

    answer_ms = median(first_answer_ms(rig) for _ in range(5))
    yield "Sliders answer, on the throttled link", f"{answer_ms:.0f} ms"


def against_stock(rig: Rig) -> tuple[str, ...]:
    """Time our start and that of Pyodide with NumPy as they are published, in turns."""
    stock_files = pyodide_files() | {
        "index.html": STOCK_PAGE,
        "stock.js": (HERE / "stock.js").read_bytes(),
        "numpy.whl": cast(BytesIO, wheel("numpy").fp).getvalue(),
    }
    write_files(rig.folder / "stock", stock_files)
    turns = [(ready_ms(rig, "embed.html"), ready_ms(rig, "stock/index.html")) for _ in range(5)]
    ours, stock = map(median, zip(*turns, strict=True))
    return (
        "Python ready, on loopback",
        f"{ours:.0f} ms, {stock / ours:.2f}x sooner than stock's {stock:.0f} ms",
    )


def ready_ms(rig: Rig, address: str, slow: bool = False) -> float:
    """The time from opening a page to Python being ready."""
    with rig.page(address, slow) as page:
        return float(page.evaluate("probe.ready"))


def first_picture_kb(rig: Rig, name: str) -> float:
    """The gzipped size of all that a page needs before it can be painted."""
    files = [rig.folder / name, *rig.folder.glob("assets/*.css"), *rig.folder.glob("assets/boot-*")]
    return sum(len(gzip.compress(file.read_bytes())) for file in files) / 1000


def first_answer_ms(rig: Rig) -> float:
    """The time from opening a page on the throttled link to the result of a slider's move."""
    with rig.page("embed.html", slow=True) as page:
        return float(page.evaluate("probe.firstAnswer()"))
