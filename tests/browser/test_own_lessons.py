import subprocess
import sys

import pytest
from PIL import Image
from playwright.sync_api import expect

from dimred_widget import compare
from dimred_widget.explorer.panels import PANELS
from support import (
    Widget,
    native,
    printed_errors,
    scrolls_sideways,
    serving,
    violations,
    wait_for_line,
)

MORE = r"""
Sets $\{x_{{1}}\}$ cost $5 or $6, and `{{ not_this }}` is
{{ compare(curvature=0.5).errors.pca.fresh | four }}.
<!-- {{ nor this
}} -->
<script>alert(1)</script> {#anchor} [Next](svd.html)

$$\frac{{a}}{\text{<b>}}$$

So
$$\begin{aligned} a &= {{ 1.234 | two }} \\ b &= 22222 + 22222 + 22222 + 22222 + 222 \end{aligned}$$
as [the table](leaves.csv) shows.

| j |
|---|
{% for j in range(3) %}
| {{ j }} |
{% endfor %}

```r
f <- function(x) {{ x$a }} # {% odd
```

![A red square](my%20picture.png)

{{ figure("picture", rank=5) }}
"""


@pytest.fixture
def course(command, tmp_path):
    assert command("new", tmp_path / "course")[0] == 0
    return tmp_path / "course"


@pytest.mark.parametrize("flags", [[], ["--single-file"]])
def test_an_instructors_page(course, command, new_page, serve, tmp_path, flags):
    config = course / "course.toml"
    config.write_text(config.read_text().replace("lessons = [", 'lessons = ["week1"] # '))
    with (course / "week1.md").open("a") as text:
        text.write(MORE)
    Image.new("RGB", (9, 9), "red").save(course / "my picture.png")
    out = tmp_path / "site"
    assert command("build", "--config", config, "--out", out, *flags)[0] == 0
    assert not (out / "svd.html").exists()
    page = new_page(320)
    page.goto((out / "index.html").as_uri() if flags else serve(out).url + "index.html")
    page.locator("main a").first.click()
    expect(page.locator("nav [aria-current]")).to_have_text("1. Week 1: a line or a curve?")

    text, number = page.locator("main").inner_text(), compare(curvature=0.5).errors["pca"].fresh
    assert f"cost $5 or $6, and {{{{ not_this }}}} is {number:.4f}." in text
    assert "<script>alert(1)</script> {#anchor} Next" in text
    assert "{{ x$a }} # {% odd" in text and "nor this" not in text
    expect(page.locator("mfrac")).to_have_count(2)
    expect(page.locator(".math.block mtr")).to_contain_text(["1.23", "b"])
    expect(page.locator(".table td")).to_have_count(3)
    expect(page.locator("a[download='leaves.csv']")).to_have_count(1)
    expect(page.locator("main b, main a[href='svd.html']")).to_have_count(0)
    assert page.get_by_alt_text("A red square").evaluate("image => image.naturalWidth") == 9

    page.get_by_role("button", name="Try it").click()
    assert Widget(page).ready().errors == native(course / "leaves.csv", layers="linear")
    alone = Widget(page, 1).set(curvature=0.9)
    assert alone(":is(input, select, button):visible").count() == 1
    expect(alone("[data-slot=plot] .pca")).to_have_count(2)
    expect(alone(".autoencoder")).to_have_count(0)
    assert "Rank 8" in Widget(page, 2).set(rank=8).text("verdict")
    assert (violations(page), scrolls_sideways(page)) == ([], False)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("{{ figur('compare') }}", "A lesson may use: widget, figure"),
        ("[Next](week9.md)", "week9.md is no lesson"),
        ("{{ compare().pca.variance_shares | percent }}", "takes one number"),
        ("{{ figure('pie') }}", "it must be one of: "),
        ("{{ figure('compare', noise=7) }}", "from 0 to 0.2"),
        ("{{ figure('compare', dataset='moon') }}", "parabola"),
        ("{{ compare(data='course.toml') }}", "no setting “data”"),
        ("{{ try_it('a', k=9) }}", "from 1 to 2"),
        ("{{ try_it('Press me', figure='picture') }}", "It has: none"),
        ("{{ 1 | five }}", "The filters are: abs"),
        ("{{ compare().eror }}", "It has: errors"),
        ("{{ compare().train.tofile('x') }}", "no attribute “tofile”"),
        ("{{ compare.__globals__.x }}", "no attribute"),
        ("{% include 'course.toml' %}", "cannot read another file"),
        ("{{ source('../widget/api') }}", "adam"),
        ("{{ 1 + }}", "Write {{ a value }}"),
        ("![a](https://example.org/a.png)", "contacts no other site"),
        ("![a](gone.png)", "there is no image"),
        (r"$\frak{a}{ \nosuch$", "LaTeX"),
    ],
)
def test_a_mistake_names_its_file_its_line_and_what_is_allowed(course, command, line, told):
    (course / "week1.md").write_text(f"One\n\n```\n{{{{\n```\n{line}\n")
    status, _, errors = command(
        "build", "--config", course / "course.toml", "--out", course / "site"
    )
    assert (status, "week1.md, line 6: " in errors, told in errors) == (2, True, True), errors


def test_new_overwrites_nothing(course, command):
    (course / "week1.md").write_text("Mine")
    assert (command("new", course)[0], (course / "week1.md").read_text()) == (2, "Mine")


def test_serve_rebuilds_on_a_change_and_outlives_a_mistake(course, page):
    program = [sys.executable, "-c", "from dimred_widget.cli.main import main; main()"]
    with serving(*program, "serve", "--config=course.toml", cwd=course) as (url, server):
        for text, told in [("{{ oops }}", "Not rebuilt"), ("Second draft", "Rebuilt")]:
            (course / "week1.md").write_text(text)
            wait_for_line(server, told)
            page.goto(url + "week1.html")
            expect(page.locator("main")).to_contain_text("each leaf" if "oops" in text else text)


def test_a_downloaded_program_brings_the_courses_data(course, command, page, serve, tmp_path):
    command("build", "--config", course / "course.toml", "--out", tmp_path / "site")
    page.goto(serve(tmp_path / "site").url + "embed.html#dataset=leaves&panels=save&skip=3")
    widget = Widget(page).ready()
    with page.expect_download() as download:
        widget("[data-format=py]").click()
    assert "pip install" in download.value.path().read_text("utf-8")
    printed = subprocess.check_output(
        [sys.executable, download.value.path()], cwd=tmp_path, text=True
    )
    assert printed_errors(printed)[0] == pytest.approx(widget.errors)


def test_a_data_set_with_a_shipped_name(course, command, page, tmp_path):
    (course / "mine.md").write_text("{{ widget() }}")
    (course / "course.toml").write_text(
        'format = 1\nlessons = ["pca"]\n[[lesson]]\nfile = "mine.md"\n'
        '[datasets.iris]\nfile = "leaves.csv"\n[datasets.helix]\nfile = "leaves.csv"'
    )
    out = tmp_path / "site"
    _, printed, _ = command(
        "build", "--config", course / "course.toml", "--out", out, "--single-file"
    )
    assert printed.endswith("of your data sets: iris, helix\n")

    page.goto((out / "mine.html").as_uri() + "#dataset=iris&panels=data")
    widget = Widget(page).ready()
    assert widget.errors == native(course / "leaves.csv")
    assert widget.set(dataset="_iris").errors == native(dataset="iris")
    assert widget.set(dataset="_helix").errors == native(dataset="helix")

    page.goto((out / "pca.html").as_uri() + "#figure=count&measurements=iris")
    expect(page.locator("[data-figure=count] [data-slot=verdict]")).to_contain_text("95.8%")


@pytest.mark.parametrize("method", ["pca", "autoencoder"])
def test_either_method_alone(visit, method):
    widget = visit(f"embed.html#show={method}")
    for dataset in ("parabola", "wine", "digits"):
        widget.follow(show=method, dataset=dataset, steps=20, panels=",".join(PANELS))
        assert list(widget.errors) == [f"{method}-train", f"{method}-fresh"], dataset
        expect(widget.problems).to_be_hidden()
        expect(widget("[name=layers]")).to_be_visible(visible=method == "autoencoder")
        has_scree = method == "pca" and dataset != "parabola"
        expect(widget("[data-slot=scree]")).to_be_visible(visible=has_scree)


@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768), (960, 600)])
@pytest.mark.parametrize(
    "link", ["embed.html#dataset=wine", "embed.html#panels=learn", "svd.html#figure=picture"]
)
def test_a_fixed_frame_is_fitted(new_page, host, link, size):
    page = new_page(*size)
    page.goto(
        host.page(
            f'<body style="margin: 0"><iframe src="{link}" '
            f'style="border: 0; display: block" width={size[0]} height={size[1]}>'
        )
    )
    frame = page.frame_locator("iframe")
    widget = Widget(frame, 1 if "svd" in link else 0).ready()
    assert frame.locator("html").evaluate("html => html.scrollHeight <= innerHeight")
    expect(widget("[data-slot=verdict]")).to_be_in_viewport(ratio=0.99)


def test_a_button_sets_a_later_figure_and_unfolds_it(command, page, serve, tmp_path):
    (tmp_path / "mine.md").write_text(
        "{{ figure('classes') }}\n\n{{ try_it('Widen', 'See PC1', figure='folded', gap=4) }}\n"
        "{% call why('More') %}\n{{ figure('classes', id='folded', gap=1) }}\n{% endcall %}"
    )
    config = tmp_path / "course.toml"
    config.write_text("format = 1\nlessons = []\n[[lesson]]\nfile = 'mine.md'")
    assert command("build", "--config", config, "--out", tmp_path / "site")[0] == 0
    page.goto(serve(tmp_path / "site").url + "mine.html")
    first, second = Widget(page), Widget(page, 1)
    expect(second.root).to_be_hidden()
    page.get_by_role("button", name="Widen").dblclick()
    expect(second("[name=gap]")).to_have_value("4")
    expect(second(".hint")).to_be_in_viewport()
    assert "PC1 has turned" in second.settled().text("verdict")
    expect(first("[name=gap]")).to_have_value("1.4")
