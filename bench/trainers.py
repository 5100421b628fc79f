"""One training, against the JavaScript trainers in the same page. The turns alternate."""

from statistics import median

from playwright.sync_api import Page

from dimred_widget import compare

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
    yield on_digits(rig)


def load_libraries(page: Page) -> None:
    page.add_script_tag(path=HERE / "node_modules/convnetjs/build/convnet.js")
    page.add_script_tag(path=HERE / "node_modules/@tensorflow/tfjs/dist/tf.min.js")


def on_digits(rig: Rig) -> tuple[str, ...]:
    """Train the digits' network in each library, with the same layers, batches and steps."""
    comparison = compare(dataset="digits", step=0).comparison
    assert comparison.network is not None
    net, recipe, _ = comparison.network
    points = net.scaling.apply(comparison.data.train).tolist()
    job = {"points": points, "sizes": net.sizes, "batch": recipe.batch, "steps": recipe.steps}
    turns = []
    with rig.ready(f"embed.html#{NO_IDLE_WORK}") as page:
        time_peer = peer_timer(page, job)
        load_libraries(page)
        for seed in (50, 51, 52):
            ours = page.evaluate(f"probe.follow('dataset=digits&seed={seed}')")["train"]
            turns.append((ours, time_peer("convnet"), time_peer("tfjs")))
    ours, convnet, tfjs = map(median, zip(*turns, strict=True))
    return (
        f"Digits, {'-'.join(map(str, net.sizes))}",
        f"{ours:.0f} ms; {convnet / ours:.1f}x as fast as ConvNetJS, "
        f"and {tfjs / ours:.1f}x as fast as TensorFlow.js",
    )


def median_times(rig: Rig) -> dict[str, float]:
    """The median milliseconds of each trainer, and the "overhead" that our page adds to ours."""
    times: dict[str, list[float]] = {"ours": [], "overhead": [], "baseline": [], "convnet": []}
    with rig.ready(f"embed.html#{NO_IDLE_WORK}&seed=4711") as page:
        time_peer = peer_timer(page)
        load_libraries(page)
        for turn in range(TURNS):
            move = page.evaluate(f"probe.move('curvature', {turn / 20})")
            times["ours"].append(move["train"])
            times["overhead"].append(move["ms"] - move["train"])
            times["baseline"].append(time_peer("baseline"))
            times["convnet"].append(time_peer("convnet"))
        tfjs = [time_peer("tfjs") for _ in range(TFJS_TURNS)]
    medians = {name: median(each[WARM_UP_TURNS:]) for name, each in times.items()}
    return medians | {"tfjs": median(tfjs)}
