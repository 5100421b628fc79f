"""The direction of imports, and what the type checkers must catch."""

import ast
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import get_type_hints, is_typeddict

import pytest

from dimred_widget.engine import messages, schema
from dimred_widget.engine.registry import lessons
from dimred_widget.engine.settings import declared
from dimred_widget.standard import standard_course
from support import ROOT


def broken_contracts(root):
    """Runs import-linter on a copy of the packages."""
    command = [Path(sys.executable).with_name("lint-imports"), "--no-cache"]
    command += ["--config", ROOT / "pyproject.toml"]
    done = subprocess.run(command, cwd=root, capture_output=True, text=True)
    return re.findall(r"(?m)^(.*) BROKEN", done.stdout)


@pytest.mark.parametrize(
    ("file", "source", "contract"),
    [
        ("dimred_widget/tables/reader.py", "from ..site import build", "Layers"),
        ("dimred_widget/draw/chart.py", "def f():\n from ..comparison import run", "Layers"),
        ("dimred_widget/lessons/svd/scene.py", "from ..pca import line", "another"),
        ("dimred_widget/tables/cells.py", "if TYPE_CHECKING:\n from . import text", "cycle"),
        ("dimred_widget/lessons/svd/picture.py", "import jinja2", "browser"),
        ("dimred/pca.py", "import markupsafe", "core"),
    ],
)
def test_the_import_contracts_can_fail(tmp_path, file, source, contract):
    shutil.copytree(ROOT / "widget", tmp_path / "dimred_widget")
    shutil.copytree(ROOT / "dimred", tmp_path / "dimred")
    with (tmp_path / file).open("a") as module:
        module.write(f"\n{source}\n")
    assert any(contract in name for name in broken_contracts(tmp_path))


def test_the_engine_names_no_figure_and_no_setting():
    figures = [
        figure for lesson in lessons(standard_course()).values() for figure in lesson.figures
    ]
    names = {name for figure in figures for name in (figure.name, *declared(figure.settings))}
    names -= {"figure", "keep"}  # These are also fields of the messages.
    for file in (ROOT / "widget/engine").glob("*.py"):
        nodes = ast.walk(ast.parse(file.read_text("utf-8")))
        assert not names & {node.value for node in nodes if isinstance(node, ast.Constant)}, file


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
    interfaces = dict(re.findall(r"(?s)interface (\w+) \{(.*?)\n\}", text))
    kinds = [kind for kind in [*vars(messages).values(), schema.Setting] if is_typeddict(kind)]
    assert len(kinds) > 10
    for kind in kinds:
        fields = {n + "?" * (n in kind.__optional_keys__) for n in get_type_hints(kind)}
        assert set(re.findall(r"(?m)^  (\w+\??):", interfaces[kind.__name__])) == fields, kind


def test_the_editor_is_type_checked_against_the_versions_that_are_bundled():
    bundled = json.loads((ROOT / "static/editor/deno.json").read_bytes())["imports"]
    checked = json.loads((ROOT / "package.json").read_bytes())["devDependencies"]
    assert bundled == {name: f"npm:{name}@{checked[name]}" for name in bundled}
