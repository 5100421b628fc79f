"""What each command does. A function's name is its command's, and its docstring is the help.

Each imports the libraries that only it needs, so that the others start quickly.
"""

import json
import secrets
import sys
import tempfile
import threading
from argparse import Namespace
from contextlib import suppress
from functools import partial
from pathlib import Path

from .. import api
from ..assets import TEMPLATES
from ..comparison.sources import dataset_name
from ..course.config import Config, read_config
from ..course.datasets import instructors_datasets
from ..engine.registry import lesson_of
from ..engine.words import InputError, shorten
from ..errors import BuildError
from ..explorer.snippets import PUBLISHED_ONLY_TARGETS, is_on_the_web


def build(options: Namespace) -> None:
    """Write the site: a page for each lesson, and embed.html."""
    from ..site.build import Site
    from ..site.output import write_site

    mention_unused_config(options.config)
    config = read_config(options.config)
    files = Site(config, options.single_file).files()
    write_site(options.out, files)
    pages = [name for name in files if name.endswith(".html")]
    print(f"Wrote {', '.join(pages)} to {options.out}")
    if published := instructors_datasets(config.course):
        print(f"Readers can get every row and column of your data sets: {', '.join(published)}")


def serve(options: Namespace) -> None:
    """Build the site, serve it on this machine, and rebuild and reload it when its files change."""
    from ..site.preview import PreviewHandler
    from ..site.serve import open_server
    from ..site.watch import Watcher

    mention_unused_config(options.config)
    with tempfile.TemporaryDirectory() as folder:
        watcher = Watcher(options.config, Path(folder))
        handler = partial(PreviewHandler, problem=lambda: watcher.problem)
        with open_server(Path(folder), options.port, handler) as server:
            watcher.start()
            threading.Thread(target=server.serve_forever, daemon=True).start()
            print(f"Serving at {server.address} (Ctrl+C stops it)", flush=True)
            with suppress(KeyboardInterrupt):
                watcher.watch(threading.Event())


def new(options: Namespace) -> None:
    """Write a starter course: its configuration, a lesson, an assignment and a table."""
    starter = [file for file in (TEMPLATES / "starter").iterdir() if file.is_file()]
    for file in starter:
        target = options.folder / file.name
        if target.exists():
            raise BuildError(f"{target} is already there. Nothing was changed.")
    options.folder.mkdir(parents=True, exist_ok=True)
    course_id = f"course-{secrets.token_hex(4)}"  # So that no two courses share saved work
    for file in starter:
        content = file.read_bytes().replace(b"NEW-ID", course_id.encode())
        (options.folder / file.name).write_bytes(content)
    print(f"Wrote {', '.join(sorted(file.name for file in starter))}. To see it, run:")
    print(f'dimred-widget serve --config "{options.folder / "course.toml"}"')


def mention_unused_config(config: Path | None) -> None:
    """Point out a course.toml in this folder, since none is read unless it is named."""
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
    from .checks import check_linear, check_variants

    if options.variants:
        report = check_variants(options.pyodide)
    else:
        report = check_linear(options.full, options.pyodide)
    if options.junit:
        options.junit.write_bytes(report.junit())
    print(json.dumps(report.summary(), indent=2) if options.json else report.text)
    return 1 if report.failed else 0


def grade(options: Namespace) -> None:
    """Mark students' hand-ins, and write a CSV for the grade book and feedback for them."""
    from ..grading.grade import grade

    mention_unused_config(options.config)
    config = read_config(options.config)
    grade(
        options.paths,
        config._replace(seconds=options.seconds or config.seconds),
        lesson=options.lesson,
        out=options.out,
        feedback=options.feedback,
        gradebook=options.gradebook,
        column=options.column,
    )


def snippet(options: Namespace) -> None:
    """Print text to paste into a course page."""
    config = read_config(options.config)
    course, settings = config.course, options.settings
    check_figure_is_published(config, api.figure_named_in(course, settings))
    if "dataset" in settings:
        try:
            settings["dataset"] = dataset_name(course, settings["dataset"])
        except InputError as error:
            raise BuildError(f"{error} A course's own data set needs its --config.") from None
    if options.single_file and options.target == "element":
        raise BuildError("The element needs the folder build. For a single file, use --for iframe.")
    if options.target in PUBLISHED_ONLY_TARGETS and not is_on_the_web(options.url):
        raise BuildError(
            f"--for {options.target} needs the whole address of a published site, such as "
            f"https://example.org/dimred. Its pages cannot reach “{shorten(options.url)}”."
        )
    course = course._replace(single_file=options.single_file)
    print(api.snippet_for(course, options.target, options.url, settings))


def check_figure_is_published(config: Config, name: str) -> None:
    """Refuse a figure whose lesson the course leaves out, since a snippet points at that page."""
    published = [figure.name for lesson in config.lessons for figure in lesson.figures]
    if name != "compare" and name not in published:  # Every site has embed.html.
        lesson = lesson_of(config.course, name).name
        raise BuildError(
            f"The figure {name} is in the lesson {lesson}, which {config.file} leaves out. "
            f'Add "{lesson}" to `lessons`.'
        )


def strings(options: Namespace) -> None:
    """Print the interface's strings, to translate or reword."""
    text = (TEMPLATES / "strings" / f"{options.language}.toml").read_text("utf-8")
    if options.out is None:
        print(text, end="")
    else:
        with options.out.open("x", encoding="utf-8") as file:  # Never over someone's translation
            file.write(text)
