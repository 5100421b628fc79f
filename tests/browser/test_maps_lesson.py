"""Each claim of maps.html, over several seeds, and t-SNE in the main widget."""

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.spatial.distance import cdist

from dimred_widget import compare
from support import Widget

SEEDS = (2, 3, 4)  # The page carries the first, so Python computes these.


def figure(page, host, name):
    page.goto(f"{host.url}maps.html#figure={name}")
    widget = Widget(page, ["neighbours", "sizes", "gaps", "clumps"].index(name))
    return widget.ready()


def test_sizes_and_gaps_are_evened_out_and_noise_falls_into_clumps(page, host):
    for seed in SEEDS:
        data, mapped = figure(page, host, "sizes").set(sizes_sample=seed, ratio=10).values("table")
        assert data > 8 and 0.7 < mapped < 1.4
        data, mapped = figure(page, host, "gaps").set(gaps_sample=seed, far=5).values("table")
        assert data > 4.5 and 0.6 < mapped < 1.7
        widget = figure(page, host, "clumps")
        data, loose = widget.set(clumps_sample=seed, clumps_perplexity=30).values("table")
        _, tight = widget.set(clumps_perplexity=2).values("table")
        assert data / tight > 3 and data / loose < 1.5
        assert widget.source == "live"


def test_tsne_keeps_most_neighbours_but_has_no_such_lead_in_distances(page, host):
    widget = figure(page, host, "neighbours")
    for _ in SEEDS:
        (pca, network, tsne) = np.reshape(widget.press("seed").values("table"), (3, 2))
        assert tsne[0] > network[0] + 0.1 and network[0] > pca[0] + 0.1
        assert tsne[1] < pca[1] + 0.05


def test_a_digits_true_neighbours_light_up_in_every_map_before_python_is_there(page, host):
    page.route("**/worker*", lambda route: route.abort())
    page.goto(host.url + "maps.html")
    widget = Widget(page)
    expect(widget.root).to_have_attribute("data-wired", "")
    widget("[data-do=next]").click()

    def points(path):
        return np.array([each.split("h")[0].split("m")[0].split() for each in path[1:].split("M")])

    X = compare(dataset="digits", hide="autoencoder").train[:500]
    for method in ("pca", "autoencoder", "tsne"):
        places, ring, near = (
            points(widget(f"[data-slot={method}] .{kind}").get_attribute("d")).astype(float)
            for kind in ("places", "ring", "near")
        )
        row = cdist(ring, places).argmin()
        distances = cdist(X[[row]], X)[0]
        lit = cdist(near, places).argmin(axis=1)
        assert np.sort(distances[lit]) == pytest.approx(np.sort(distances)[1:11])
    expect(widget("[data-neighbours]")).to_contain_text("each map keeps")


def test_the_map_unfolds_in_the_main_widget_and_can_be_stopped(visit):
    widget = visit("embed.html#dataset=digits&panels=network").ready()
    errors, verdict = widget.errors, widget.text("verdict")
    widget.move("perplexity", 30)
    expect(widget("[data-slot=table]")).to_contain_text("t-SNE is unfolding")
    widget.press("stop")
    expect(widget("[data-slot=table]")).to_contain_text("t-SNE was stopped")
    widget.set(perplexity=20)
    assert "Neighbours kept" in widget.text("table") and "stopped" not in widget.text("table")
    assert (widget.errors, widget.text("verdict")) == (errors, verdict)
    widget("[data-do=next]").click()
    expect(widget("[data-slot=plot] .ring[d^=M]")).to_have_count(3)
