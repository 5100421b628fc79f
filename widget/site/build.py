"""The whole site, as bytes by file name."""

import json
from typing import NamedTuple

from markupsafe import Markup

from ..assets import STATIC, TEMPLATES
from ..draw.markup import tag
from ..errors import BuildError
from ..runtime.packs import data_files, runtime_files, squeeze
from ..runtime.scripts import scripts
from ..workers import pool_of_workers
from .config import Config
from .lesson import Writer
from .notices import notices
from .page import Page
from .results import Results
from .shelf import Asset, Shelf
from .styles import style_sheet
from .templating import templates_for

SINGLE_FILE_BYTES = 11_000_000
ALWAYS = ("loader", "wasm", "glue", "core", "course", "worker")


class Draft(NamedTuple):
    title: str
    page: Page
    content: Markup


class Site:
    def __init__(self, config: Config, single_file: bool) -> None:
        self.config, self.shelf = config, Shelf(single_file)
        self.course = course = config.course._replace(single_file=single_file)
        self.lessons, self.inputs = config.lessons, [*config.inputs]
        self.runtime = runtime_files(course) | scripts()
        self.runtime["styles.css"] = style_sheet(course).encode()
        self.templates = templates_for(course)
        head = {name: self.runtime[name] for name in ("styles.css", "page.js")}
        head["boot.js"] = (STATIC / "js" / "boot.js").read_bytes()
        self.templates.globals |= {
            "navigation": [(lesson.page, lesson.title) for lesson in self.lessons],
            "notices": notices(self.runtime),
            "head": {name: self.shelf.add(name, data)["url"] for name, data in head.items()},
        }

    def files(self) -> dict[str, bytes]:
        with pool_of_workers(4) as pool:
            drafts = self._drafts(Results(self.course, pool))
            assets = self._assets()
            pages = {name: self._page(name, draft, assets) for name, draft in drafts.items()}
        if not self.course.single_file:
            pages["notices.html"] = self._notices()
        elif (size := max(map(len, pages.values()))) > SINGLE_FILE_BYTES:
            raise BuildError(
                f"A single file would take {size / 1e6:.1f} MB, past the limit of 11 MB. "
                "Use smaller data sets, or build a folder."
            )
        return self.shelf.files | pages

    def _drafts(self, results: Results) -> dict[str, Draft]:
        """Each page's content. The results that it will carry are ordered, but not waited for."""
        page, title = Page(self.course, self.templates, results), self.config.title
        content = Writer(page, self.config).widget()
        drafts = {"embed.html": Draft(title or self.course.words("widget.title"), page, content)}
        for lesson in self.lessons:
            page = Page(self.course, self.templates, results)
            writer = Writer(page, self.config)
            try:
                text = (lesson.templates or TEMPLATES) / "lessons" / f"{lesson.name}.md"
                content = writer.render(lesson.text or text)
            finally:
                self.inputs += writer.inputs
            own = title if lesson.name == "autoencoders" else ""
            drafts[lesson.page] = Draft(own or lesson.title, page, content)
        if "index.html" not in drafts:
            links = (tag("li", tag("a", each.title, href=each.page)) for each in self.lessons)
            page = Page(self.course, self.templates, results)
            drafts["index.html"] = Draft(title or "Contents", page, tag("ol", *links))
        return drafts

    def _assets(self) -> dict[str, Asset]:
        files = {n: data for n, data in self.runtime.items() if not n.endswith((".txt", "page.js"))}
        files["course.bin"] = squeeze(json.dumps(self.course.to_json()).encode())
        for name, table in data_files(self.course).items():
            files[name.replace(".table", ".bin")] = squeeze(table, 6)
        return {name.partition(".")[0]: self.shelf.add(name, data) for name, data in files.items()}

    def _page(self, name: str, draft: Draft, assets: dict[str, Asset]) -> bytes:
        title, page, content = draft
        if self.course.single_file:  # In a folder, elements from any lesson may share one worker.
            assets = {n: asset for n, asset in assets.items() if n in ALWAYS or page.may_need(n)}
        assets = assets | {"results": self.shelf.add("results.bin", squeeze(page.prebuilt(), 6))}
        pages = {figure.name: each.page for each in self.lessons for figure in each.figures}
        template = self.templates.get_template(
            "embed.html" if name == "embed.html" else "lesson.html"
        )
        manifest = page.manifest(assets, pages) if page.figures else None
        return template.render(page=name, title=title, content=content, manifest=manifest).encode()

    def _notices(self) -> bytes:
        content = Markup(self.templates.get_template("parts/notices.html").render())
        told = {"page": "notices.html", "title": "Licences and credits", "manifest": None}
        return self.templates.get_template("lesson.html").render(told, content=content).encode()
