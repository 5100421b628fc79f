"""The browser's runtime: Pyodide, and packs of only the compiled modules that we use."""

import io
import json
from collections.abc import Mapping
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from deflate import gzip_compress

from ..comparison.settings import Settings
from ..comparison.sources import named_source
from ..engine.course import Course
from ..engine.registry import extended
from ..standard import standard_course
from . import cache, stage
from .fetch import WHEELS, pyodide_files, wheel

TRACE = "from dimred_widget.runtime.trace import main; main()"
NATIVE = tuple(
    f"dimred_widget/{name}"
    for name in ("cli/", "site/", "course/", "api.py", "runtime/scripts", "lab/")
)


def is_shared(name: str) -> bool:
    """NumPy's two large extensions travel alone, since the figures and the lab both need them."""
    return name.endswith(".so") and ("/_multiarray_umath." in name or "/_umath_linalg." in name)


def compress(data: bytes, effort: int = 12) -> bytes:
    """Everything ships gzipped, since many hosts compress nothing. libdeflate saves 4% on zlib."""
    return bytes(gzip_compress(data, effort))


def pack(files: Mapping[str, bytes], effort: int = 12) -> bytes:
    """A zip that stores its files as they are, so that gzip can compress them all together."""
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        for name, data in files.items():
            archive.writestr(ZipInfo(name), data)
    return compress(file.getvalue(), effort)


def data_files(course: Course) -> dict[str, bytes]:
    """Each data set, parsed, under the path that the browser's course gives it."""
    paths = {name: facts.path for name, facts in course.to_json()["datasets"].items()}
    sources = {name: named_source(course, Settings(dataset=name)) for name in paths}
    return {paths[name]: source.table.to_json() for name, source in sources.items() if source}


def runtime_files(course: Course) -> dict[str, bytes]:
    """From the cache. The packs are made anew when any Python that goes into them changes."""
    modules = list(dict.fromkeys([*course.figure_modules.values(), *course.methods]))
    sources = stage.package_sources(modules)
    shipped = [data for name, data in sources.items() if not name.startswith(NATIVE)]
    key = cache.digest([*shipped, repr(modules).encode()])
    packs = cache.entry(f"packs-{key}", partial(make_packs, modules))
    cache.forget_old("packs-")
    return engine_files() | packs


def engine_files() -> dict[str, bytes]:
    recipe = [Path(__file__).with_name(name).read_bytes() for name in ("fetch.py", "packs.py")]
    files = cache.entry(f"engine-{cache.digest(recipe)}", make_engine)
    cache.forget_old("engine-")
    return files


def make_engine(out: Path) -> None:
    stock = pyodide_files()
    lock = {"info": json.loads(stock["pyodide-lock.json"])["info"], "packages": {}}
    loader = stock["pyodide.mjs"].partition(b"//# sourceMappingURL")[0]
    with wheel("numpy") as numpy:
        compiled = {name: numpy.read(name) for name in numpy.namelist() if is_shared(name)}
    files = {
        "numpy.bin": pack(compiled),
        "loader.js": loader + f"export const lock = {json.dumps(lock)};\n".encode(),
        "plain-glue.js": stock["pyodide.asm.mjs"],
        "glue.bin": compress(stock["pyodide.asm.mjs"]),
        "wasm.bin": compress(stock["pyodide.asm.wasm"]),
        **{f"{name}.txt": licences(name) for name in WHEELS},
    }
    stage.write_files(out, files)


def make_packs(modules: list[str], out: Path) -> None:
    course = extended(standard_course(), *modules)
    with stage.stage(modules) as root:
        cache.progress("Trimming and compiling the runtime (about 5 s, once for each release) ...")
        told = course.to_json()
        told["datasets"] = {
            n: d._replace(path=f"/stage/{d.path}") for n, d in told["datasets"].items()
        }
        inputs = {"course.json": json.dumps(told).encode(), "sample.ods": sample_workbook()}
        stage.write_files(root, inputs | data_files(course))
        stage.run(root, TRACE)
        for folder in (root / "out").iterdir():
            names = sorted(
                f.relative_to(folder).as_posix() for f in folder.rglob("*") if f.is_file()
            )
            (out / f"{folder.name}.bin").write_bytes(
                pack({n: (folder / n).read_bytes() for n in names if not is_shared(n)})
            )


def licences(name: str) -> bytes:
    with wheel(name) as archive:
        names = sorted(n for n in archive.namelist() if "/licenses/" in n and n[-1] != "/")
        texts = [n.partition("/licenses/")[2].encode() + b"\n\n" + archive.read(n) for n in names]
        for listed in (n for n in archive.namelist() if n.endswith(".cyclonedx.json")):
            parts = json.loads(archive.read(listed))["components"]
            lines = (f"{p['name']} {p['version']}: {p['licenses'][0]['expression']}" for p in parts)
            texts.append("\n".join(["It is compiled with these Rust crates:", *lines]).encode())
    return b"\n\n".join(texts)


def sample_workbook() -> bytes:
    """The least that an ods file can be."""
    cell = '<table:table-cell office:value-type="float" office:value="{}"/>'
    rows = "".join(
        f"<table:table-row>{cell.format(i / 2)}{cell.format(i * i)}</table:table-row>"
        for i in range(9)
    )
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="a">{rows}</table:table>')
    return file.getvalue()
