"""Each test is a way in which embedded Pyodide pages have failed in the field."""

import pytest
from playwright.sync_api import expect

from support import DATA, ROOT, Widget, native

POLICY = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; "
    "connect-src 'self'; style-src 'self'; img-src data:"
)
ANYONE = {"Access-Control-Allow-Origin": "*"}


def works(widget):
    widget.ready().set(curvature=0.5, noise=0.1)
    return widget.source != "build" and widget.errors == native(curvature=0.5, noise=0.1)


@pytest.mark.parametrize(
    "behaviour",
    [
        {"prefix": "/course/week 4/"},
        {"wrong_types": True},
        {"headers": {"Content-Security-Policy": POLICY}},
    ],
    ids=["sub-path", "wrong types", "strict policy"],
)
def test_awkward_hosts(page, serve, site, behaviour):
    host, requests = serve(site, **behaviour), []
    page.context.on("request", lambda request: requests.append(request.url))
    page.goto(host.url + "index.html")
    assert works(Widget(page))
    assert Widget(page).upload("a.csv", (DATA / "iris.csv").read_bytes()).errors == native(
        DATA / "iris.csv"
    )
    assert all(url.removeprefix("blob:").startswith((host.origin, "data:")) for url in requests)


def test_the_documented_policy_is_the_tested_one():
    assert POLICY in " ".join((ROOT / "docs/hosting.md").read_text("utf-8").split())


@pytest.mark.parametrize(
    ("part", "fault", "message"),
    [
        ("wasm", "missing", "wasm.bin could not be downloaded"),
        ("wasm", "corrupt", "Python could not start"),
        ("core", "corrupt", "core.bin arrived damaged"),
        ("core", "cut", "core.bin arrived damaged"),
        pytest.param("core", "held", "stalled", marks=pytest.mark.slow),
        ("loader", "missing", "loader"),
        ("worker", "missing", "worker.js could not be downloaded"),
    ],
)
def test_a_bad_runtime_file_gives_a_message_and_retry(page, serve, site, part, fault, message):
    host = serve(site, faults={part: fault})
    page.goto(host.url + "embed.html#seed=5")
    widget = Widget(page)
    expect(widget.root).to_have_attribute("data-python", "failed")
    expect(widget.problems).to_contain_text(message)
    expect(widget("progress")).to_be_hidden()
    host.faults.clear()
    widget("[data-do=retry]").click()
    assert widget.ready().errors == native(seed=5)


def test_a_missing_data_set_leaves_python_running_and_can_be_retried(page, serve, site):
    host = serve(site, faults={"data-iris": "missing", "drawing-": "missing"})
    page.goto(host.url + "embed.html#panels=data")
    widget = Widget(page).ready().set(dataset="iris")
    expect(widget.problems).to_contain_text("data-iris.bin could not be downloaded")
    host.faults.clear()
    assert widget.press("retry").errors == native(dataset="iris")


def test_a_policy_that_forbids_webassembly_is_reported(page, serve, site):
    page.goto(
        serve(site, headers={"Content-Security-Policy": "script-src 'self'"}).url + "embed.html"
    )
    expect(Widget(page).problems).to_contain_text("WebAssembly")


def test_a_folder_opened_from_disk_says_what_to_do(page, site):
    page.goto((site / "embed.html").as_uri())
    expect(Widget(page).problems).to_contain_text("--single-file")
    expect(Widget(page)("[name=noise]")).to_be_disabled()


@pytest.mark.parametrize("name", ["embed.html", "index.html"])
def test_a_single_file_works_from_disk_with_no_network(new_page, single, name, tmp_path):
    (alone := tmp_path / "mailed.html").write_bytes((single / name).read_bytes())
    page = new_page(offline=True)
    page.goto(alone.as_uri())
    widget = Widget(page)
    assert works(widget)
    assert widget.upload("a.csv", (DATA / "wine.csv").read_bytes()).errors == native(
        DATA / "wine.csv"
    )
    assert widget.set(dataset="iris").errors == native(dataset="iris")
    assert (widget.press("seed").errors, widget.source) == (native(dataset="iris", seed=2), "live")


def test_the_second_lesson_as_a_single_file(new_page, single):
    page = new_page(offline=True)
    page.goto((single / "svd.html").as_uri())
    assert "Rank 33" in Widget(page, 1).ready().set(rank=33).text("verdict")


@pytest.mark.parametrize(
    ("build", "sandbox", "headers"),
    [("single", "", {}), ("site", "allow-same-origin", {}), ("site", "", ANYONE)],
)
def test_sandboxed_frames(page, serve, request, build, sandbox, headers):
    host = serve(request.getfixturevalue(build), headers=headers)
    page.goto(
        host.page(
            f'<iframe src="embed.html" sandbox="allow-scripts {sandbox}" width=900 height=700>'
        )
    )
    assert works(Widget(page.frame_locator("iframe")))


def test_a_frame_that_may_not_fetch_says_so(page, host):
    page.goto(host.page('<iframe src="embed.html" sandbox="allow-scripts">'))
    expect(Widget(page.frame_locator("iframe")).problems).to_contain_text("could not load")


def test_a_frame_fits_itself_and_leaves_focus_and_scroll_alone(
    page, host, serve, tmp_path, command
):
    course = serve(tmp_path)
    snippet = command("snippet", "--url", host.url)[1]
    page.goto(course.page(f"<input autofocus><p style='height: 600px'></p>{snippet}"))
    frame = page.frame_locator("iframe")
    widget = Widget(frame).ready()
    assert page.evaluate("[scrollY, document.activeElement.tagName]") == [0, "INPUT"]
    for toggle in ("check", "uncheck"):
        getattr(widget("[name=panels][value=learn]"), toggle)()
        widget.settled()
        height = frame.locator("body").evaluate(
            "body => Math.ceil(body.getBoundingClientRect().height)"
        )
        expect(page.locator("iframe")).to_have_css("height", f"{height}px")


@pytest.mark.parametrize("target", ["canvas", "moodle"])
def test_a_mock_lms_that_allows_only_a_plain_sandboxed_frame(
    page, host, serve, tmp_path, command, target
):
    snippet = command("snippet", "--url", host.url, "--for", target)[1]
    assert "<script" not in snippet
    assert "srcdoc" not in snippet
    listener = "<script>onmessage = ({data}) => window.asked = data</script>"
    sandboxed = snippet.replace("<iframe", '<iframe sandbox="allow-scripts allow-same-origin"')
    page.goto(serve(tmp_path).page(listener + sandboxed))
    assert works(Widget(page.frame_locator("iframe")))
    assert page.evaluate("[asked.subject, asked.height > 400]") == ["lti.frameResize", True]


def test_a_configured_course(page, serve, command, tmp_path):
    config = ROOT / "tests/stored/format-1/course.toml"
    assert command("build", "--config", config, "--out", tmp_path)[0] == 0
    page.goto(serve(tmp_path).url + "index.html")
    widget = Widget(page).ready()
    expect(page.locator("nav b")).to_have_text("Week 4 <b>& more</b>")
    expect(widget("[name=curvature]")).to_have_accessible_name("<i>弯</i>")
    expect(widget("[name=noise]")).to_be_hidden()
    expect(widget("[data-slot=plot] .pca")).to_have_css("stroke", "rgb(0, 102, 68)")
    assert widget.errors == native(curvature=0.5)
    assert "自编码器胜出" in widget.set(curvature=1, layers="relu").text("verdict")
    assert "curvature=1&" in page.url

    page.get_by_text("{{ 6 * 7 }} <em>leaves</em>").click()
    expect(widget(".hint p")).to_have_text("Look <b>here</b>")
    leaves = native(config.with_name("leaves.csv"), columns="length,width", layers="linear")
    assert widget.settled().set(layers="linear").errors == leaves
    assert widget.text("introduction") == "Made-up leaves </script><img src=x>"
