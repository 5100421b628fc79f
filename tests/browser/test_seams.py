import random

import pytest
from playwright.sync_api import expect

from dimred_widget import compare
from dimred_widget.course.config import Config
from dimred_widget.engine import schema as rules
from dimred_widget.engine.registry import extended
from dimred_widget.explorer.parts import PARTS
from dimred_widget.explorer.settings import Settings
from dimred_widget.site.build import Site
from dimred_widget.site.output import write_site
from dimred_widget.standard import standard_course
from support import ROOT, Widget


@pytest.mark.slow
def test_a_figure_and_a_method_from_outside_run_in_the_page(page, serve, tmp_path):
    write_site(tmp_path, Site(Config(extended(standard_course(), "extension")), False).files())
    page.goto(serve(tmp_path).url + "index.html#dataset=cloud&seed=2")
    widget, result = Widget(page).ready(), compare(dataset="cloud", seed=2)
    expected = ((result.fresh - result.train.mean(axis=0))[:, 1] ** 2).mean()
    assert (widget.errors["first-fresh"], widget.source) == (pytest.approx(expected), "live")
    assert "First columns loses to PCA" in widget.text("verdict")
    expect(widget("[data-slot=curve] .method")).to_have_count(1)

    page.get_by_role("link", name="Squares").click()
    assert Widget(page).ready().set(side=12).text("area") == "144"
    assert page.url.endswith("squares.html#side=12")


def test_python_and_the_page_apply_the_schema_alike(page, serve):
    schema, rng = rules.schema_of(Settings), random.Random(1)

    def state():
        names = rng.sample([*schema, "hide", "show", "hide", "show", "step"], 6)
        words = [*PARTS, "pca", "autoencoder", "Noise", "dark", "nonsense"]
        texts = ("", "2", *(rng.choice(", ").join(rng.sample(words, n)) for n in (1, 2, 4)))
        return {name: rng.choice([schema[name]["default"], *texts]) for name in names}

    cases = [(state() | {"constructor": "1"}, state(), rng.random() < 0.5) for _ in range(300)]
    page.goto(serve(ROOT / "static/js").page(""))
    found = page.evaluate(
        """async ([schema, cases]) => {
            const js = await import("./figure/settings.js");
            return cases.map(([a, b, own]) => [
                js.changed(schema, a, b),
                Object.entries(js.cacheKey(schema, a)),
                js.linkSettings(schema, a, b, own),
                js.hiddenParts(schema, a),
            ]);
        }""",
        [schema, cases],
    )
    assert found == [
        [
            rules.changed(schema, a, b),
            [list(pair) for pair in rules.cache_key(schema, a).items()],
            rules.link_settings(schema, a, b, own),
            Settings.hidden_parts(a),
        ]
        for a, b, own in cases
    ]
