import json
import socket
import sys
from xml.etree import ElementTree

import pytest

import dimred.training
from dimred_widget.errors import BuildError
from dimred_widget.runtime.fetch import PYODIDE, PYODIDE_FILES
from dimred_widget.site.serve import open_server
from support import DATA


def test_compare_prints_the_table_and_verdict(command):
    status, out, _ = command("compare")
    assert status == 0
    assert all(part in out for part in ("0.0921", "0.0911", "78.2%", "autoencoder wins"))


def test_compare_as_json_from_a_file(command, tmp_path):
    svg = tmp_path / "a.svg"
    _, out, _ = command(
        "compare", "--data", DATA / "iris.csv", "--holdout", 0, "--json", "--svg", svg
    )
    told = json.loads(out)
    assert told["rows"] == {"train": 150, "fresh": 0}
    assert told["pca"]["fresh"] is None
    assert len(told["variance_shares"]) == len(told["columns"]) == 4
    assert ElementTree.parse(svg).getroot().tag.endswith("svg")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("compare --noise 3", "0 to 0.2"),
        ("compare --data nowhere.csv", "nowhere.csv"),
        ("compare --nois 0.1", "--nois"),
        ("snippet --url javascript:alert(1)", "not a web address"),
        ("snippet --url https://a.org --dataset moon", "parabola"),
        ("build --config nowhere.toml", "nowhere.toml"),
        ("serve --port 99999", "99999"),
        ("dance", "dance"),
    ],
)
def test_bad_input_is_one_line_and_status_2(command, arguments, cause):
    status, out, errors = command(*arguments.split())
    assert (status, out, errors.count("\n")) == (2, "", 1)
    assert cause in errors


@pytest.mark.parametrize(
    ("flags", "cases"),
    [
        ([], 109),
        (["--pyodide"], 109),
        (["--variants", "--pyodide"], 25),
        pytest.param(["--full"], 31 * 21 * 3, marks=pytest.mark.slow),
    ],
)
def test_check_passes(command, flags, cases):
    status, out, _ = command("check", "--json", *flags)
    assert (status, json.loads(out)["cases"], json.loads(out)["failed"]) == (0, cases, 0)


def test_check_fails_when_training_is_broken(command, monkeypatch, tmp_path):
    decay = dimred.training.cosine_decay
    monkeypatch.setattr(dimred.training, "cosine_decay", lambda rate, *at: decay(rate / 100, *at))
    status, out, _ = command("check", "--junit", tmp_path / "report.xml")
    assert status == 1
    assert "FAILED" in out
    assert "Worst case: curvature" in out
    assert ElementTree.parse(tmp_path / "report.xml").findall(".//failure")


def test_a_diverged_variant_fails_in_every_form_of_the_report(command, monkeypatch, tmp_path):
    def diverge(*arguments, **options):
        raise dimred.DivergedError(1)

    monkeypatch.setattr("dimred_widget.comparison.variants.fit_autoencoder", diverge)
    status, out, _ = command("check", "--variants", "--json", "--junit", tmp_path / "report.xml")
    summary = json.loads(out)
    assert (status, summary["passed"], summary["failed"]) == (1, False, 25)
    assert summary["worst"]["map"] is None
    assert len(ElementTree.parse(tmp_path / "report.xml").findall(".//failure")) == 25
    assert command("check", "--variants")[1].startswith("FAILED: 25 of 25")


@pytest.mark.parametrize(("platform", "reuses"), [("win32", False), ("linux", True)])
def test_serve_reuses_no_address_on_windows(tmp_path, monkeypatch, platform, reuses):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        server = open_server(tmp_path, 0)
    with server:
        assert bool(server.socket.getsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR)) is reuses


def test_serve_leaves_a_busy_port_alone(tmp_path, monkeypatch):
    with open_server(tmp_path, 0) as first:
        with pytest.raises(BuildError, match=f"Port {first.server_port} cannot be used"):
            open_server(tmp_path, first.server_port)
        monkeypatch.setattr("dimred_widget.site.serve.USUAL_PORT", first.server_port)
        with open_server(tmp_path, None) as second:
            assert second.server_port != first.server_port


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("echo 'error: offline' >&2; exit 1", "needs a network"),
        (
            f"mkdir -p $DENO_DIR/pyodide/{PYODIDE}; cd $DENO_DIR/*/*; "
            f"touch {' '.join(PYODIDE_FILES)}",
            "wrong SHA-256",
        ),
    ],
)
def test_a_failed_or_false_download_is_refused(command, monkeypatch, tmp_path, script, message):
    (deno := tmp_path / "deno").write_text(f"#!/bin/sh\n{script}\n")
    deno.chmod(0o755)
    monkeypatch.setattr("dimred_widget.runtime.deno.INSTALLED_PROGRAM", deno)
    monkeypatch.setenv("DIMRED_CACHE", str(tmp_path / "cache"))
    status, _, errors = command("build", "--out", tmp_path / "site")
    assert status == 2
    assert message in errors
    assert not list((tmp_path / "cache").iterdir())


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (
            "--for link --noise 0.10 --hide seed,noise",
            "https://a.org/w/embed.html#noise=0.1&hide=noise,seed",
        ),
        (
            "--for element --curvature 0",
            '<dimred-widget curvature="0"><a href="https://a.org/w/embed.html#curvature=0">'
            "PCA and an autoencoder, side by side</a></dimred-widget>",
        ),
        (
            "--for link --figure picture --rank 5",
            "https://a.org/w/svd.html#figure=picture&rank=5\n",
        ),
        ('--for element --label "><b>', 'label="&#34;&gt;&lt;b&gt;"'),
    ],
)
def test_snippets(command, arguments, expected):
    assert expected in command("snippet", "--url", "https://a.org/w", *arguments.split())[1]


def test_a_single_files_snippet_has_no_script(command):
    assert "<script" in command("snippet", "--url", "embed.html")[1]
    assert "<script" not in command("snippet", "--url", "embed.html", "--single-file")[1]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--url example.org/dimred", "https://"),
        ("--url dimred --dataset leaves", "--config"),
        ("--url dimred --single-file --for element", "folder build"),
    ],
)
def test_a_snippet_that_could_not_work_is_refused(command, arguments, cause):
    status, _, errors = command("snippet", *arguments.split())
    assert status == 2
    assert cause in errors


def test_the_jupyter_snippet_of_a_figure_runs(command):
    code = command(
        "snippet", "--url=https://a.org/w", "--for=jupyter", "--figure=picture", "--rank=5"
    )[1]
    exec(code.replace("dimred_widget.live", "frame = dimred_widget.live"), found := {})
    assert "https://a.org/w/svd.html#figure=picture&amp;rank=5" in found["frame"]


def test_a_url_with_a_query_keeps_its_page(command):
    assert (
        command("snippet", "--url=https://a.org/w?v=2", "--for=link")[1]
        == "https://a.org/w/embed.html?v=2\n"
    )
