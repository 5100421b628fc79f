"""The whole site, as bytes by file name."""

import json
from functools import partial

from markupsafe import Markup

from ..assets import STATIC
from ..course.config import Config
from ..errors import BuildError
from ..lab.library import lab_files
from ..lab.vetting import vet
from ..runtime.packs import compress, data_files, runtime_files
from ..runtime.scripts import editor_script, scripts
from ..workers import pool_of_workers
from .asset_store import Asset, AssetStore
from .drafts import Draft, draft_pages
from .memo import Memo
from .notices import notices
from .styles import style_sheet
from .templating import templates_for

SINGLE_FILE_MB, SINGLE_LAB_MB = 12, 19
ALWAYS = ("loader", "wasm", "glue", "numpy")


class Site:
    def __init__(self, config: Config, single_file: bool) -> None:
        self.config, self.asset_store = config, AssetStore(single_file)
        self.course = course = config.course._replace(single_file=single_file)
        self.lessons, self.inputs = config.lessons, [*config.inputs]
        self.runtime = runtime_files(course) | scripts()
        self.runtime["styles.css"] = style_sheet(course).encode()
        self.templates = templates_for(course)
        head = {name: self.runtime[name] for name in ("styles.css", "page.js", "work.js")}
        head["boot.js"] = (STATIC / "js" / "boot.js").read_bytes()
        self.templates.globals |= {
            "navigation": [(lesson.page, lesson.title) for lesson in self.lessons],
            "notices": notices(self.runtime),
            "head": {name: self.asset_store.add(name, data)["url"] for name, data in head.items()},
        }

    def files(self) -> dict[str, bytes]:
        with pool_of_workers(4) as pool:
            drafts = draft_pages(self.config, self.course, self.templates, pool, self.inputs)
            for draft in drafts.values():
                vet(list(draft.page.exercises.values()))
            assets = self._assets(any(draft.page.runs_code for draft in drafts.values()))
            pages = {name: self._page(name, draft, assets) for name, draft in drafts.items()}
        if not self.course.single_file:
            pages["notices.html"] = self._notices()
        for name, draft in drafts.items() if self.course.single_file else ():
            limit = SINGLE_LAB_MB if draft.page.runs_code else SINGLE_FILE_MB
            if (size := len(pages[name]) / 1e6) > limit:
                raise BuildError(
                    f"As a single file, {name} would take {size:.1f} MB, past the limit of "
                    f"{limit} MB. Use smaller data sets, or build a folder."
                )
        return self.asset_store.files | pages

    def _assets(self, runs_code: bool) -> dict[str, Asset]:
        files = {
            n: data
            for n, data in self.runtime.items()
            if not n.endswith((".txt", "page.js", "work.js"))
        }
        files |= lab_files() | editor_script() if runs_code else {}
        files["course.bin"] = compress(json.dumps(self.course.to_json()).encode())
        for name, table in (
            Memo(self.course).get("tables", partial(data_files, self.course)).items()
        ):
            files[name.replace(".table", ".bin")] = compress(table, 6)
        return {
            name.partition(".")[0]: self.asset_store.add(name, data) for name, data in files.items()
        }

    def _page(self, name: str, draft: Draft, assets: dict[str, Asset]) -> bytes:
        title, page, content = draft
        if self.course.single_file:  # In a folder, elements from any lesson may share one worker.
            assets = {n: asset for n, asset in assets.items() if n in ALWAYS or page.may_need(n)}
        assets = assets | {
            "results": self.asset_store.add("results.bin", compress(page.prebuilt(), 6))
        }
        pages = {figure.name: each.page for each in self.lessons for figure in each.figures}
        template = self.templates.get_template(
            "embed.html" if name == "embed.html" else "lesson.html"
        )
        live = page.figures or page.questions or page.runs_code
        manifest = page.manifest(assets, pages, self.config.id) if live else None
        return template.render(page=name, title=title, content=content, manifest=manifest).encode()

    def _notices(self) -> bytes:
        content = Markup(self.templates.get_template("parts/notices.html").render())
        told = {"page": "notices.html", "title": "Licences and credits", "manifest": None}
        return self.templates.get_template("lesson.html").render(told, content=content).encode()
