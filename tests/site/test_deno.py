"""How Deno is found, and what still works on a system that has no wheel of it."""

import json
import os
import subprocess
import sys
import tomllib
from zipfile import ZipFile

import pytest

from dimred_widget import compare
from dimred_widget.errors import BuildError
from dimred_widget.runtime import deno
from support import DATA, ROOT

WITHOUT_DENO = """
import sys
import packaging.tags
sys.modules["deno"] = None  # Importing it now fails.
packaging.tags.platform_tags = lambda: [{platform!r}]
"""
COMMAND = "from dimred_widget.cli.main import main; sys.exit(main())"
IRIS = DATA / "iris.csv"


@pytest.fixture
def without_deno(tmp_path):
    """Runs Python with an empty cache, as on a system that Deno does not support."""

    def run(code, *arguments, platform="musllinux_1_2_x86_64"):
        return subprocess.run(
            [sys.executable, "-c", WITHOUT_DENO.format(platform=platform) + code, *arguments],
            cwd=tmp_path,
            env=os.environ | {"DIMRED_CACHE": str(tmp_path / "cache")},
            capture_output=True,
            encoding="utf-8",
        )

    return run


def test_compare_and_the_notebooks_widget_need_no_deno(without_deno):
    done = without_deno(
        "from dimred_widget import compare, widget\n"
        "print(compare(sys.argv[1]).errors)\n"
        "print(widget(sys.argv[1]).result.errors)",
        IRIS,
    )
    assert done.stdout.splitlines() == [str(compare(IRIS).errors)] * 2, done.stderr


def test_the_compare_command_needs_no_deno(without_deno):
    done = without_deno(COMMAND, "compare", "--data", IRIS, "--json")
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["verdict"] == compare(IRIS).verdict


@pytest.mark.parametrize(
    ("platform", "arguments"),
    [
        ("musllinux_1_2_x86_64", ["build"]),
        ("win_arm64", ["build"]),
        ("musllinux_1_2_x86_64", ["serve", "--port=0"]),
        ("musllinux_1_2_x86_64", ["grade", ROOT / "tests/stored/hand-in-1.json"]),
    ],
)
def test_a_command_that_needs_deno_says_so_in_one_line(without_deno, platform, arguments):
    done = without_deno(COMMAND, *arguments, platform=platform)
    assert (done.returncode, done.stdout) == (2, "")
    (line,) = done.stderr.splitlines()
    assert "needs Deno, which has no wheel for this system" in line


def test_the_extra_installs_the_version_that_is_downloaded():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert project["optional-dependencies"]["deno"] == [f"deno=={deno.VERSION}"]


def test_a_false_download_of_deno_is_refused(tmp_path, monkeypatch):
    def download_wheel(name, version, target, out):
        with ZipFile(out / "deno.whl", "w") as wheel:
            wheel.writestr(f"deno-{version}.data/scripts/deno", "")

    monkeypatch.setattr(deno, "download_wheel", download_wheel)
    monkeypatch.setenv("DIMRED_CACHE", str(tmp_path))
    with pytest.raises(BuildError, match="wrong SHA-256"):
        deno.downloaded_program.__wrapped__()
    assert not list(tmp_path.iterdir())
