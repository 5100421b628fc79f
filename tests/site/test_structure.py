"""The direction of imports, and what the type checkers must catch."""

import ast
import json
import re
import subprocess
import sys
from importlib.util import resolve_name
from typing import get_type_hints, is_typeddict

import pytest

from dimred_widget.engine import messages, schema
from support import ROOT

# Each part, and the others that it may import. Everything in the first group runs in the browser.
MAY_IMPORT = {
    "engine": {"assets"},
    "draw": {"engine"},
    "tables": {"engine"},
    "comparison": {"engine", "tables"},
    "snippets": {"engine", "draw"},
    "lessons": {"engine", "draw", "tables", "comparison", "snippets"},
    "lab": {"draw"},
    "browser": {"engine"},
}
BROWSER_LIBRARIES = {"numpy", "dimred", "markupsafe", "chardet", "python_calamine"}
BELOW = {*MAY_IMPORT, "assets", "errors", "standard", "workers"}
NATIVE = {
    "assets": set(),
    "errors": set(),
    "workers": set(),
    "standard": {"assets", "engine", "lessons"},
    "runtime": BELOW,
    "api": BELOW | {"site", "notebook"},
    "notebook": BELOW | {"api", "site"},
    "sklearn": {"comparison", "engine"},
    "site": BELOW | {"runtime", "api"},
    "cli": BELOW | {"runtime", "api", "site"},
    "__init__": {"engine", "api"},
}


def imports(source, module):
    """Every name that a module imports, in full."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (name.name for name in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = resolve_name("." * node.level + (node.module or ""), module.rpartition(".")[0])
            yield from (f"{base}.{name.name}" for name in node.names)


def wrong_imports(source, module):
    part, wrong = module.split(".")[1], set()
    for name in imports(source, module):
        package, _, rest = name.partition(".")
        if package == "dimred_widget":
            if rest.partition(".")[0] not in {part, *(MAY_IMPORT | NATIVE)[part]}:
                wrong.add(name)
        elif part in MAY_IMPORT and package not in BROWSER_LIBRARIES | sys.stdlib_module_names:
            wrong.add(name)
    return wrong


def test_imports_point_one_way():
    for file in (ROOT / "widget").rglob("*.py"):
        module = ".".join(
            ("dimred_widget", *file.relative_to(ROOT / "widget").with_suffix("").parts)
        )
        assert not wrong_imports(file.read_text("utf-8"), module), module


@pytest.mark.parametrize(
    ("source", "module"),
    [
        ("from .. import site", "dimred_widget.tables.reader"),
        ("import dimred_widget.site.build", "dimred_widget.draw.chart"),
        ("def f():\n from dimred_widget import lessons", "dimred_widget.comparison.run"),
        ("from .cli.main import main", "dimred_widget.snippets"),
        ("import jinja2", "dimred_widget.lessons.svd.picture"),
    ],
)
def test_the_import_check_can_fail(source, module):
    assert wrong_imports(source, module)


def test_the_core_imports_only_numpy_and_the_standard_library():
    files = (ROOT / "dimred").glob("*.py")
    names = {n.partition(".")[0] for f in files for n in imports(f.read_text("utf-8"), "dimred.x")}
    assert names - sys.stdlib_module_names == {"numpy", "dimred"}


def test_mypy_catches_a_misspelt_option_and_a_figure_with_anothers_settings(tmp_path):
    (file := tmp_path / "mistakes.py").write_text(
        "import dimred\n"
        "from dimred_widget.engine.figure import Figure\n"
        "from dimred_widget.lessons.svd import picture, routes\n"
        "Figure('a', routes.Settings, routes.draw)\n"
        "Figure('a', routes.Settings, picture.draw)\n"
        "dimred.fit_autoencoder(dimred.make_points(), activaton='relu')\n"
    )
    done = subprocess.run(
        [sys.executable, "-m", "mypy", file], cwd=ROOT, capture_output=True, text=True
    )
    assert re.findall(r"mistakes.py:(\d+): error", done.stdout) == ["5", "6"]


def test_the_page_declares_each_message_as_python_does():
    text = (ROOT / "static/js/types.d.ts").read_text("utf-8")
    declared = dict(re.findall(r"(?s)interface (\w+) \{(.*?)\n\}", text))
    kinds = [kind for kind in [*vars(messages).values(), schema.Setting] if is_typeddict(kind)]
    assert len(kinds) > 10
    for kind in kinds:
        fields = {n + "?" * (n in kind.__optional_keys__) for n in get_type_hints(kind)}
        assert set(re.findall(r"(?m)^  (\w+\??):", declared[kind.__name__])) == fields, kind


def test_the_editor_is_type_checked_against_the_versions_that_are_bundled():
    bundled = json.loads((ROOT / "static/editor/deno.json").read_bytes())["imports"]
    checked = json.loads((ROOT / "package.json").read_bytes())["devDependencies"]
    assert bundled == {name: f"npm:{name}@{checked[name]}" for name in bundled}
