"""The figures' Python, in packs: zips of only the compiled modules that a feature imports."""

import io
import json
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from ..comparison.settings import Settings
from ..comparison.sources import named_source
from ..engine.course import Course
from ..engine.registry import extended
from ..standard import standard_course
from . import cache, stage
from .archives import pack
from .interpreter import interpreter_files, is_shared_extension

RUN_TRACE = "from dimred_widget.runtime.trace import main; main()"
# No pack holds these, so a change to one need not renew the packs.
NEVER_PACKED = tuple(
    f"dimred_widget/{name}"
    for name in ("cli/", "site/", "course/", "api.py", "runtime/scripts", "lab/")
)


def runtime_files(course: Course) -> dict[str, bytes]:
    """Give the interpreter and the packs, which are made anew when their Python changes."""
    modules = list(dict.fromkeys([*course.figure_modules.values(), *course.methods]))
    sources = stage.package_sources(modules)
    packable = [data for name, data in sources.items() if not name.startswith(NEVER_PACKED)]
    key = cache.digest([*packable, repr(modules).encode()])
    packs = cache.entry(f"packs-{key}", partial(make_packs, modules))
    cache.forget_old("packs-")
    return interpreter_files() | packs


def data_files(course: Course) -> dict[str, bytes]:
    """Give each data set, parsed, under the path that the browser's course gives it."""
    files = {}
    for name, facts in course.to_json()["datasets"].items():
        source = named_source(course, Settings(dataset=name))
        if source:
            files[facts.path] = source.table.to_json()
    return files


def make_packs(modules: list[str], out: Path) -> None:
    """Run trace.py in Pyodide, and pack each folder of modules that it writes."""
    course = extended(standard_course(), *modules)
    with stage.stage(modules) as root:
        cache.progress("Trimming and compiling the runtime (about 5 s, once for each release) ...")
        stage.write_files(root, trace_inputs(course))
        stage.run(root, RUN_TRACE)
        for folder in (root / "out").iterdir():
            files = stage.read_files(folder)
            unshared = {name: data for name, data in files.items() if not is_shared_extension(name)}
            (out / f"{folder.name}.bin").write_bytes(pack(unshared))


def trace_inputs(course: Course) -> dict[str, bytes]:
    """Give the files that trace.py reads: the course, its data sets, and a workbook."""
    fields = course.to_json()
    fields["datasets"] = {
        name: facts._replace(path=f"/stage/{facts.path}")
        for name, facts in fields["datasets"].items()
    }
    inputs = {"course.json": json.dumps(fields).encode(), "sample.ods": sample_workbook()}
    return inputs | data_files(course)


def sample_workbook() -> bytes:
    """Make the smallest ods file that the widget can compare on."""
    cell = '<table:table-cell office:value-type="float" office:value="{}"/>'
    rows = "".join(
        f"<table:table-row>{cell.format(i / 2)}{cell.format(i * i)}</table:table-row>"
        for i in range(9)
    )
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="a">{rows}</table:table>')
    return buffer.getvalue()
