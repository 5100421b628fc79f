"""The whole site, as bytes by file name."""

import json
import os
from concurrent.futures import ProcessPoolExecutor
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from dimred.shapes import SHAPES

from ..assets import STATIC, TEMPLATES
from ..draw.markup import Html
from ..svd.scene import SIDE
from ..tables.table import MAX_BYTES
from .config import Config
from .errors import BuildError
from .figures import Results
from .lesson import Lesson
from .notices import notices
from .page import Page
from .runtime import data_files, pack, runtime_files, squeeze
from .shelf import Shelf

SINGLE_FILE_BYTES = 11_000_000
LESSONS = {"embed.html": None, "index.html": "autoencoders.md", "svd.html": "svd.md"}
ALWAYS = ("loader.js", "wasm.bin", "glue.bin", "core.bin")
FOR_TABLES, FOR_SVD = ("reader.bin", "workbook.bin"), ("svd.bin",)


class Site:
    def __init__(self, config: Config, single_file: bool) -> None:
        self.config, self.runtime = config, runtime_files()
        self.course = course = config.course._replace(single_file=single_file)
        self.shelf = Shelf(single_file)
        self.templates = Environment(
            loader=FileSystemLoader(TEMPLATES),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
        )
        sheets = [(STATIC / "css" / f"{n}.css").read_text("utf-8") for n in ("widget", "page")]
        self.styles = self.shelf.add("styles.css", "".join([course.figure_css, *sheets]).encode())
        self.templates.globals |= {
            "t": course.words,
            "opening": course.opening,
            "single_file": single_file,
            "datasets": course.datasets,
            "tries": config.tries,
            "shapes": SHAPES,
            "max_bytes": MAX_BYTES,
            "picture_side": SIDE,
            "notices": notices(self.runtime),
            "head": {
                "styles": self.styles["url"],
                "page": self.shelf.script("page.js")["url"],
                "boot": self.shelf.script("boot.js")["url"],
                "modules": self.shelf.imports_of("page.js"),
            },
        }

    def files(self) -> dict[str, bytes]:
        with ProcessPoolExecutor(min(os.cpu_count() or 1, 4)) as pool:
            results = Results(self.course, pool)
            drafts = {name: self._draft(name, results) for name in LESSONS}
            common = self._common()
            first = common | self._runtime(FOR_TABLES) | self._datasets()
            second = common | self._runtime(FOR_SVD)
        if not self.course.single_file:  # Elements from both lessons may share one worker.
            first = second = first | second
        pages = {
            name: self._page(name, *draft, second if name == "svd.html" else first)
            for name, draft in drafts.items()
        }
        if not self.course.single_file:
            pages["notices.html"] = self._notices()
        elif (size := max(map(len, pages.values()))) > SINGLE_FILE_BYTES:
            raise BuildError(
                f"A single file would take {size / 1e6:.1f} MB, past the limit of 11 MB. "
                "Use smaller data sets, or build a folder."
            )
        return self.shelf.files | pages

    def _draft(self, name: str, results: Results) -> tuple[Page, Html]:
        """A page's content. The results that it will carry are ordered, but not waited for."""
        page, text = Page(self.templates, results), LESSONS[name]
        lesson = Lesson(page, self.course)
        if name != "svd.html":
            page.offer(*self.config.tries)
        return page, lesson.render(text) if text else lesson.widget()

    def _page(self, name: str, page: Page, content: Html, files: dict[str, Any]) -> bytes:
        files = files | {"results": self.shelf.add("results.bin", squeeze(page.prebuilt(), 6))}
        manifest = page.manifest(files, dict(self.course.words.strings))
        title = {
            "embed.html": self.config.title or self.course.words("widget.title"),
            "index.html": self.config.title or "Autoencoders and PCA",
            "svd.html": "PCA and SVD",
        }[name]
        template = self.templates.get_template("lesson.html" if LESSONS[name] else "embed.html")
        return template.render(page=name, title=title, content=content, manifest=manifest).encode()

    def _notices(self) -> bytes:
        content = Html(self.templates.get_template("parts/notices.html").render())
        told = {"page": "notices.html", "title": "Licences and credits", "manifest": None}
        return self.templates.get_template("lesson.html").render(told, content=content).encode()

    def _runtime(self, names: tuple[str, ...]) -> dict[str, Any]:
        return {n.partition(".")[0]: self.shelf.add(n, self.runtime[n]) for n in names}

    def _common(self) -> dict[str, Any]:
        course = pack({"course.json": json.dumps(self.course.to_json()).encode()})
        files = self._runtime(ALWAYS) | {
            "course": self.shelf.add("course.bin", course),
            "worker": self.shelf.script("worker.js"),
        }
        if not self.course.single_file:
            files |= self._runtime(("plain-glue.js",))
            files |= {"element": self.shelf.script("element.js"), "styles": self.styles}
        return files

    def _datasets(self) -> dict[str, Any]:
        tables = zip(self.course.datasets, data_files(self.course).items(), strict=True)
        return {
            f"data-{name}": self.shelf.add(f"data-{name}.bin", pack(dict([table]), 6))
            for name, table in tables
        }
