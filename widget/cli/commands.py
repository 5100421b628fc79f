"""What each command does. Each imports its own libraries, so that the others start quickly."""

import json
import sys
import tempfile
import threading
from argparse import Namespace
from contextlib import suppress
from pathlib import Path
from typing import Any

from .. import api
from ..assets import TEMPLATES
from ..comparison.sources import dataset_name
from ..course.config import course_of
from ..engine.words import InputError
from ..errors import BuildError
from ..standard import standard_course


def build(options: Namespace) -> None:
    """Write the site: a page for each lesson, and embed.html."""
    from ..course.config import read_config
    from ..site.build import Site
    from ..site.output import write_site

    mention_unused(options.config)
    config = read_config(options.config)
    write_site(options.out, files := Site(config, options.single_file).files())
    print(f"Wrote {', '.join(name for name in files if name.endswith('.html'))} to {options.out}")
    shipped = standard_course().datasets
    if own := [name for name in config.course.datasets if name not in shipped]:
        print(f"Readers can get every row and column of your data sets: {', '.join(own)}")


def serve(options: Namespace) -> None:
    """Build the site, serve it on this machine, and rebuild it when its files change."""
    from ..site.serve import open_server
    from ..site.watch import Watcher

    mention_unused(options.config)
    with tempfile.TemporaryDirectory() as folder, open_server(Path(folder), options.port) as server:
        (watcher := Watcher(options.config, Path(folder))).build()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        print(f"Serving at {server.address} (Ctrl+C stops it)", flush=True)
        with suppress(KeyboardInterrupt):
            watcher.watch(threading.Event())


def new(options: Namespace) -> None:
    """Write a starter course: its configuration, a lesson and a table."""
    starter = [file for file in (TEMPLATES / "starter").iterdir() if file.is_file()]
    for file in (options.folder / file.name for file in starter):
        if file.exists():
            raise BuildError(f"{file} is already there. Nothing was changed.")
    options.folder.mkdir(parents=True, exist_ok=True)
    for file in starter:
        (options.folder / file.name).write_bytes(file.read_bytes())
    print(f"Wrote {', '.join(sorted(file.name for file in starter))}. To see it, run:")
    print(f'dimred-widget serve --config "{options.folder / "course.toml"}"')


def mention_unused(config: Path | None) -> None:
    if config is None and Path("course.toml").is_file():
        print("There is a course.toml here. To use it, add --config course.toml.", file=sys.stderr)


def compare(options: Namespace) -> None:
    """Fit PCA and an autoencoder, and print their errors and the verdict."""
    result = api.compare(options.data, config=options.config, **options.settings)
    if options.svg:
        if options.data and options.svg.exists() and options.svg.samefile(options.data):
            raise BuildError(f"--svg would overwrite the data in {options.data}.")
        options.svg.write_text(result.svg(), "utf-8")
    print(json.dumps(result.summary(), indent=2) if options.json else result)


def check(options: Namespace) -> int:
    """Check that the linear autoencoder equals PCA."""
    from . import report as plain
    from . import variants

    report: Any = variants if options.variants else plain
    cases = (
        variants.run(options.pyodide)
        if options.variants
        else plain.run(options.full, options.pyodide)
    )
    if options.junit:
        options.junit.write_bytes(report.junit(cases))
    print(json.dumps(report.summary(cases), indent=2) if options.json else report.text(cases))
    return 0 if all(case.passed for case in cases) else 1


def grade(options: Namespace) -> None:
    """Run the checks on students' hand-ins, and print a CSV for the grade book."""
    from ..course.config import read_config
    from ..lab import grading
    from ..site.drafts import draft_pages
    from ..site.templating import templates_for

    mention_unused(options.config)
    config = read_config(options.config)
    drafts = draft_pages(config, config.course, templates_for(config.course), None, [])
    exercises = [each for draft in drafts.values() for each in draft.page.exercises.values()]
    questions = [each for draft in drafts.values() for each in draft.page.questions]
    if options.out is None:
        return grading.grade(options.files, exercises, questions, sys.stdout)
    with options.out.open("x", encoding="utf-8-sig", newline="") as file:  # The mark is for Excel.
        return grading.grade(options.files, exercises, questions, file)


def snippet(options: Namespace) -> None:
    """Print text to paste into a course page."""
    course, given = course_of(options.config), options.settings
    if "dataset" in given:
        try:
            given["dataset"] = dataset_name(course, given["dataset"])
        except InputError as error:
            raise BuildError(f"{error} A course's own data set needs its --config.") from None
    if options.single_file and options.target == "element":
        raise BuildError("The element needs the folder build. For a single file, use --for iframe.")
    course = course._replace(single_file=options.single_file)
    print(api.snippet_for(course, options.target, options.url, given))


def strings(options: Namespace) -> None:
    """Print the interface's strings, to translate or reword."""
    text = (TEMPLATES / "strings" / f"{options.language}.toml").read_text("utf-8")
    if options.out is None:
        return print(text, end="")
    with options.out.open("x", encoding="utf-8") as file:  # Never over someone's translation
        file.write(text)
    return None
