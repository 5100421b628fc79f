"""Building the whole site, as bytes by file name."""

import json
from functools import cached_property, partial
from pathlib import Path

from markupsafe import Markup

from ..assets import STATIC
from ..course.config import Config
from ..course.errors import error_at_line
from ..course.lines import line_of_exercise
from ..errors import BuildError
from ..lab.datasets import datasets_pack
from ..lab.exercises import Version
from ..lab.library import lab_files
from ..lab.vetting import FaultyExerciseError, vet
from ..runtime.archives import QUICK_COMPRESSION, compress
from ..runtime.packs import data_files, runtime_files
from ..runtime.scripts import editor_script, scripts
from ..workers import pool_of_workers
from .asset_store import Asset, AssetStore
from .build_cache import BuildCache
from .drafts import Draft, draft_pages
from .lab_facts import lab_facts
from .maths_files import link_maths
from .notices import notices
from .page import Page
from .styles import style_sheet
from .templating import templates_for

# The most that a page may take as a single file. One that runs code carries a second Python.
SINGLE_FILE_MB = 12
SINGLE_LAB_MB = 19
PYTHON_ASSETS = ("loader", "wasm", "glue", "numpy")  # Every live page needs these.
MOST_WORKERS = 4  # Processes that draw results while the main one writes the pages


class Site:
    """One build of a course. `inputs` grows to hold every file that the build reads."""

    def __init__(self, config: Config, single_file: bool) -> None:
        self.inputs = list(config.inputs)
        self._config = config
        self._versions: dict[str, Version] = {}  # Of every task in the course
        self._course = config.course._replace(single_file=single_file)
        self._store = AssetStore(single_file)
        self._runtime = runtime_files(self._course) | scripts()
        self._runtime["styles.css"] = style_sheet(self._course).encode()
        self._templates = templates_for(self._course)
        self._templates.globals |= {
            "course_title": config.title,
            "navigation": [(lesson.page, lesson.title) for lesson in config.lessons],
            "notices": notices(self._runtime),
            "urls": self._add_linked_files(),
        }

    def files(self) -> dict[str, bytes]:
        """Build the pages, and return them and their assets by path."""
        with pool_of_workers(MOST_WORKERS) as pool:
            drafts = draft_pages(self._config, self._course, self._templates, pool, self.inputs)
            for draft in drafts.values():
                if draft.page.exercises:
                    vet_exercises(draft.page, self._datasets, self._config.seconds)
                self._versions |= {task.name: task.version for task in draft.page.tasks}
            runs_code = any(draft.page.runs_code for draft in drafts.values())
            assets = self._add_fetched_files(runs_code)
            pages = {name: self._render_page(name, draft, assets) for name, draft in drafts.items()}
        if self._course.single_file:
            for name, draft in drafts.items():
                check_single_file_size(name, pages[name], draft.page.runs_code)
        else:
            pages["notices.html"] = self._render_notices()
        return self._store.files | pages

    @cached_property
    def _datasets(self) -> bytes:
        """The pack from which `load` gives students' code the data sets."""
        return BuildCache(self._course).get("datasets", partial(datasets_pack, self._course))

    def _add_linked_files(self) -> dict[str, str]:
        """Store the files that a page's own tags link to, and return their addresses."""
        files = {name: self._runtime[name] for name in ("styles.css", "page.js", "work.js")}
        files["boot.js"] = (STATIC / "js" / "boot.js").read_bytes()
        return {name: self._store.add(name, data)["url"] for name, data in files.items()}

    def _add_fetched_files(self, runs_code: bool) -> dict[str, Asset]:
        """Store the files that a page's scripts fetch, and return them by name without suffix."""
        files = {
            name: data
            for name, data in self._runtime.items()
            if not name.endswith((".txt", "page.js", "work.js"))  # Licences, and linked scripts
        }
        if runs_code:
            files |= lab_files() | editor_script() | {"datasets.bin": self._datasets}
        files["course.bin"] = compress(json.dumps(self._course.to_json()).encode())
        tables = BuildCache(self._course).get("tables", partial(data_files, self._course))
        for name, table in tables.items():
            files[name.replace(".table", ".bin")] = compress(table, QUICK_COMPRESSION)
        return {name.partition(".")[0]: self._store.add(name, data) for name, data in files.items()}

    def _render_page(self, name: str, draft: Draft, assets: dict[str, Asset]) -> bytes:
        template = "embed.html" if name == "embed.html" else "lesson.html"
        manifest = self._manifest(draft.page, assets)
        content, maths = link_maths(draft.content, self._store)
        html = self._templates.get_template(template).render(
            page=name, title=draft.title, content=content, manifest=manifest, maths=maths
        )
        return html.encode()

    def _manifest(self, page: Page, assets: dict[str, Asset]) -> dict[str, object] | None:
        """Return what a page's scripts need to know, or None for a page that has no scripts."""
        if self._course.single_file:  # In a folder, elements from any lesson may share one worker.
            assets = {
                name: asset
                for name, asset in assets.items()
                if name in PYTHON_ASSETS or page.may_need(name)
            }
        results = page.prebuilt(self._store)
        if not (page.figures or page.questions or page.runs_code):
            return None
        figure_pages = {
            figure.name: lesson.page for lesson in self._config.lessons for figure in lesson.figures
        }
        lab = lab_facts(page, self._config, self._versions)
        return page.manifest(assets | {"results": results}, figure_pages, lab)

    def _render_notices(self) -> bytes:
        content = Markup(self._templates.get_template("parts/notices.html").render())
        html = self._templates.get_template("lesson.html").render(
            page="notices.html", title="Licences and credits", content=content, manifest=None
        )
        return html.encode()


def vet_exercises(page: Page, datasets: bytes, seconds: float) -> None:
    """Run a page's exercises against their checks, and name the line of any that is at fault."""
    try:
        vet(list(page.exercises.values()), datasets, seconds)
    except FaultyExerciseError as error:
        file = Path(error.exercise.file)
        raise error_at_line(file, line_of_exercise(file, error.exercise.name), str(error)) from None


def check_single_file_size(name: str, html: bytes, runs_code: bool) -> None:
    limit = SINGLE_LAB_MB if runs_code else SINGLE_FILE_MB
    megabytes = len(html) / 1e6
    if megabytes > limit:
        raise BuildError(
            f"As a single file, {name} would take {megabytes:.1f} MB, past the limit of "
            f"{limit} MB. Use smaller data sets, or build a folder."
        )
