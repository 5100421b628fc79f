"""One training, against the JavaScript trainers in the same page. The turns alternate."""

from statistics import median

from .rig import HERE, NO_IDLE_WORK, Rig, Rows, peer_timer


def measure(rig: Rig) -> Rows:
    times: dict[str, list[float]] = {
        n: [] for n in ("ours", "extra", "baseline", "convnet", "tfjs")
    }
    with rig.ready(f"embed.html#{NO_IDLE_WORK}&seed=4711") as page:
        time_peer = peer_timer(page)
        page.add_script_tag(path=HERE / "node_modules/convnetjs/build/convnet.js")
        page.add_script_tag(path=HERE / "node_modules/@tensorflow/tfjs/dist/tf.min.js")
        for turn in range(31):
            ours = page.evaluate(f"probe.move('curvature', {turn / 20})")
            found = {"ours": ours["train"], "extra": ours["ms"] - ours["train"]}
            found |= {name: time_peer(name) for name in ("baseline", "convnet")}
            for name, ms in found.items() if turn >= 3 else ():  # The first turns warm up.
                times[name].append(ms)
        times["tfjs"] = [time_peer("tfjs") for _ in range(5)]

    ours, extra, baseline, convnet, tfjs = map(median, times.values())
    yield (
        "One uncached tanh training",
        f"{ours:.1f} ms, {ours / baseline:.2f}x baseline.js's {baseline:.1f} ms",
    )
    for name, ms in [("ConvNetJS, which runs Adadelta", convnet), ("TensorFlow.js", tfjs)]:
        told = f"{ms / ours:.1f}x as fast as its {ms:.0f} ms"
        yield f"The same, against {name}", told
    yield "Uncached input to result, beyond training", f"{extra:.1f} ms"
