"""One training, against the JavaScript trainers in the same page. The turns alternate."""

from statistics import median

from .rig import HERE, NO_IDLE_WORK, Rig, Rows, peer_timer

TURNS = 31  # Each has its own curvature, so that no result comes from the cache.
WARM_UP_TURNS = 3
TFJS_TURNS = 5  # It is much slower than the others.


def measure(rig: Rig) -> Rows:
    """Compare our training's time with each peer's."""
    ms = median_times(rig)
    ours = ms["ours"]
    baseline = ms["baseline"]
    yield (
        "One uncached tanh training",
        f"{ours:.1f} ms, {ours / baseline:.2f}x baseline.js's {baseline:.1f} ms",
    )
    for peer, title in [("convnet", "ConvNetJS, which runs Adadelta"), ("tfjs", "TensorFlow.js")]:
        yield (
            f"The same, against {title}",
            f"{ms[peer] / ours:.1f}x as fast as its {ms[peer]:.0f} ms",
        )
    yield "Uncached input to result, beyond training", f"{ms['overhead']:.1f} ms"


def median_times(rig: Rig) -> dict[str, float]:
    """The median milliseconds of each trainer, and the "overhead" that our page adds to ours."""
    times: dict[str, list[float]] = {"ours": [], "overhead": [], "baseline": [], "convnet": []}
    with rig.ready(f"embed.html#{NO_IDLE_WORK}&seed=4711") as page:
        time_peer = peer_timer(page)
        page.add_script_tag(path=HERE / "node_modules/convnetjs/build/convnet.js")
        page.add_script_tag(path=HERE / "node_modules/@tensorflow/tfjs/dist/tf.min.js")
        for turn in range(TURNS):
            move = page.evaluate(f"probe.move('curvature', {turn / 20})")
            times["ours"].append(move["train"])
            times["overhead"].append(move["ms"] - move["train"])
            times["baseline"].append(time_peer("baseline"))
            times["convnet"].append(time_peer("convnet"))
        tfjs = [time_peer("tfjs") for _ in range(TFJS_TURNS)]
    medians = {name: median(each[WARM_UP_TURNS:]) for name, each in times.items()}
    return medians | {"tfjs": median(tfjs)}
