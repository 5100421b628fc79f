"""The package as users install it."""

import shutil
import subprocess
import sys
import tomllib
from urllib.request import urlopen

import pytest

from support import ROOT, serving


def run(*command, cwd):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("origin", ["wheel", "git"])
def test_it_works_when_installed_outside_the_checkout(origin, tmp_path, monkeypatch):
    copy, env = tmp_path / "copy", tmp_path / "env"
    for folder in ("dimred", "widget", "static", "templates"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for file in ("pyproject.toml", "README.md", "LICENSE", "build.py"):
        shutil.copy(ROOT / file, copy)
    if origin == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", copy, cwd=tmp_path)
        (package,) = tmp_path.glob("*.whl")
    else:
        who = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        for step in (["init"], ["add", "."], [*who, "commit", "-m", "copy"]):
            run("git", *step, cwd=copy)
        package = f"git+{copy.as_uri()}"
    run(sys.executable, "-m", "venv", env, cwd=tmp_path)
    run(env / "bin/pip", "install", "--no-compile", package, cwd=tmp_path)
    shutil.rmtree(copy)

    monkeypatch.setenv("PATH", str(env / "bin"))  # No Node,
    monkeypatch.setenv("DIMRED_CACHE", str(tmp_path / "cache"))  # and nothing downloaded
    assert shutil.which("node") is None
    run("dimred-widget", "new", "course", cwd=tmp_path)
    assert "Passed" in run(env / "bin/dimred-widget", "check", cwd=tmp_path)
    with serving("dimred-widget", "serve", "--config=course/course.toml", cwd=tmp_path) as (url, _):
        assert "0.0921" in urlopen(url + "embed.html").read().decode()
        assert "each leaf" in urlopen(url + "week1.html").read().decode()


@pytest.mark.slow
@pytest.mark.parametrize("platform", ["musllinux_1_2_x86_64", "musllinux_1_2_aarch64", "win_arm64"])
def test_every_dependency_has_a_wheel_where_deno_has_none(platform, tmp_path):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = project["dependencies"] + project["optional-dependencies"]["notebook"]
    # A system also takes wheels for an older musl, which pip does not infer from --platform.
    target = ["--platform", platform, "--platform", platform.replace("_1_2_", "_1_1_")]
    options = ["--only-binary=:all:", "--python-version=3.12", *target]
    run(sys.executable, "-m", "pip", "download", *options, *wanted, cwd=tmp_path)
    assert list(tmp_path.glob(f"numpy-*-{platform}.whl"))
