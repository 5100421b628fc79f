"""Training that is drawn as it goes, stopped, or run from other seeds."""

import json
import re
from itertools import count

import pytest

from dimred_widget import compare
from dimred_widget.engine import progress
from dimred_widget.engine.figure import Context
from dimred_widget.engine.respond import last_reply, respond
from dimred_widget.engine.scheduler import Scheduler
from dimred_widget.standard import standard_course

SLOW = {"units": "64", "depth": "2", "steps": "120"}
SPARSELY_RECORDED = {"units": "128", "depth": "3", "steps": "20000", "panels": "learn"}


@pytest.fixture
def every_slice(monkeypatch):
    """Has a preview fall due after every slice, whatever this machine's speed."""
    monkeypatch.setattr(progress, "PREVIEW_SECONDS", 0)
    monkeypatch.setattr(progress, "WORK_PER_PREVIEW", 0)


def watched():
    return Context(standard_course(), watched=True)


def is_live(reply):
    return reply["type"] == "preview" and reply["live"]


def watch(state, context, stop_after=None):
    """The slots of each live preview, and the final drawing."""
    previews = []
    context.stopped = False
    for reply in respond("compare", state, context):
        if is_live(reply):
            previews.append(reply["slots"])
            context.stopped = len(previews) == stop_after
    return previews, reply["drawing"]


@pytest.mark.parametrize(
    ("state", "moving"),
    [
        ({"dataset": "parabola", "panels": "learn,code,edit,save"}, ["curve", "history"]),
        ({"dataset": "mpg"}, ["curve"]),
        ({"dataset": "saddle"}, ["plot", "codes"]),
        ({"dataset": "iris", "panels": "rows,data,components"}, ["plot", "worst"]),
        ({"dataset": "digits", "panels": "decode", "steps": "10"}, ["plot", "pictures"]),
    ],
)
def test_training_is_drawn_with_no_verdict_and_ends_the_same(every_slice, state, moving):
    state = SLOW | {"steps": "20"} | state
    previews, drawing = watch(state, watched())
    for slot in [*moving, "table"]:
        assert len({slots[slot] for slots in previews}) > 3, slot
    assert all("learning" in slots["verdict"] for slots in previews)
    unwatched = last_reply("compare", state, Context(standard_course()))["drawing"]
    assert drawing | {"train_ms": 0} == unwatched | {"train_ms": 0}


@pytest.mark.parametrize("cost", [1, 20, 300, 2000])
def test_previews_take_a_bounded_share_of_the_time(monkeypatch, cost):
    milliseconds, times = 0, []
    monkeypatch.setattr(progress, "perf_counter", lambda: milliseconds / 1000)

    def work():
        nonlocal milliseconds
        for _ in range(6000):
            milliseconds += 5
            yield {"type": "progress", "done": milliseconds / 1e6, "text": ""}

    def preview():
        nonlocal milliseconds
        times.append(milliseconds)
        milliseconds += cost

    list(progress.with_previews(work(), preview, watched()))
    assert times[0] < 300
    assert (len(times) - 1) * cost <= 30_000 / 5
    if cost <= 20:
        assert len(times) / (milliseconds / 1000) > 4


@pytest.mark.parametrize(("channel", "expected"), [("reader", True), ("idle", False)])
def test_only_a_waiting_reader_gets_live_previews(every_slice, channel, expected):
    scheduler = Scheduler(standard_course())
    ask = {"type": "ask", "id": 1, "channel": channel, "figure": "compare"}
    scheduler.receive(json.dumps(ask | {"state": {"steps": "10"}}))
    replies = [json.loads(turn)["reply"] for turn in iter(lambda: scheduler.work(0), "")]
    assert any(is_live(reply) for reply in replies if reply) == expected


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("dataset", ["parabola", "saddle", "iris"])
def test_a_network_that_runs_away_is_not_drawn(every_slice, dataset):
    state = {"dataset": dataset, "layers": "linear", "depth": "4", "units": "64", "steps": "20"}
    previews, drawing = watch(state | {"rate": "10"}, watched())
    assert "diverged" in drawing["problems"][0]
    assert len(previews) == len(watch(state, watched())[0])


@pytest.mark.parametrize("panels", ["", "learn"])
def test_every_stop_keeps_the_network_that_was_on_show(every_slice, panels):
    context, state, steps = watched(), SPARSELY_RECORDED | {"panels": panels}, [0]
    for _ in range(3):
        previews, drawing = watch(state, context, stop_after=3)
        step = drawing["fixes"]["step"]
        assert int(step) > steps[-1]
        steps.append(int(step))
        assert drawing["slots"]["curve"] == previews[-1]["curve"]
        more, again = watch(state | {"step": step}, context)
        assert (more, again["slots"]) == ([], drawing["slots"])


def test_a_stop_is_kept_when_a_recording_passes_it_and_is_stopped_in_turn(every_slice):
    context = watched()
    _, first = watch(SPARSELY_RECORDED | {"panels": ""}, context, stop_after=3)
    _, second = watch(SPARSELY_RECORDED | first["fixes"], context, stop_after=6)
    assert second["fixes"] == first["fixes"] == {"step": "3"}
    assert second["slots"]["curve"] == first["slots"]["curve"]


def test_a_recording_that_was_stopped_goes_on_to_the_same_moments(every_slice):
    state = SPARSELY_RECORDED | {"steps": "60", "units": "256"}
    stopped, whole = watched(), Context(standard_course())
    step = int(watch(state, stopped, stop_after=2)[1]["fixes"]["step"])
    stopped.watched = False
    learners = []
    for context in (stopped, whole):
        watch(state, context)
        learners.append(context.kept["run"].learners["autoencoder"])
    assert learners[0].moment(step).step == step != learners[1].moment(step).step
    for other in set(range(61)) - {step}:
        assert learners[0].moment(other).errors == learners[1].moment(other).errors


def test_other_seeds_are_drawn_as_they_train_and_stop_keeps_them(every_slice):
    context, state = watched(), SLOW | {"steps": "20"}
    verdict = watch(state, context)[1]["slots"]["verdict"]
    previews, drawing = watch(state | {"panels": "seeds"}, context, stop_after=3)
    assert len({slots["curve"] for slots in previews}) == 3
    assert all("Still training" in slots["seeds"] for slots in previews)
    assert {slots["verdict"] for slots in previews} == {verdict}
    assert drawing["slots"]["curve"] == previews[-1]["curve"]
    assert re.search(r"Stopped after 1 of 4.*Seed \d, at step \d", drawing["slots"]["seeds"])


def diverges(**settings):
    try:
        compare(**settings)
    except ValueError as error:
        assert "diverged" in str(error)
        return True
    return False


def test_another_seed_that_diverges_is_marked_and_the_run_is_kept():
    # Training at such a rate is chaotic, so the seeds at fault may differ between machines.
    state = {"rate": "1", "steps": "100"}
    for seed in count(1):
        assert seed < 50
        bad = [other for other in range(seed, seed + 4) if diverges(**state, netseed=other)]
        if bad and seed not in bad:
            break
    state["netseed"] = str(seed)
    _, drawing = watch(state | {"panels": "seeds"}, watched())
    slots = drawing["slots"]
    assert (drawing["problems"], drawing["controls"]["rate"]) == ([], {"value": 1})
    assert slots["table"] == watch(state, watched())[1]["slots"]["table"]
    rows = [row for row in slots["seeds"].split("<tr>") if ">diverged<" in row]
    assert [int(re.search(r"Seed (\d+)", row)[1]) for row in rows] == bad
    assert len(set(re.findall(r"rival-\d", slots["curve"]))) == 3 - len(bad)


def test_another_k_that_diverges_is_marked_and_the_run_is_kept():
    state = {"dataset": "iris", "layers": "relu", "rate": "0.5", "steps": "100"}
    bad = [str(k) for k in range(1, 5) if diverges(**state, k=k)]
    _, drawing = watch(state | {"k": "1", "panels": "sweep"}, watched())
    assert drawing["problems"] == []
    assert f"At k = {', '.join(bad)}, training diverged" in drawing["slots"]["sweep"]


@pytest.mark.parametrize(("slices", "first_at"), [(15, None), (100, 3)])
def test_long_work_is_previewed_at_once_and_quick_work_never(monkeypatch, slices, first_at):
    now = 0
    monkeypatch.setattr(progress, "perf_counter", lambda: now / 100)

    def work():
        nonlocal now
        for now in range(1, slices + 1):
            yield {"type": "progress", "done": now / slices, "text": ""}

    context = Context(standard_course(), watched=True)
    news = progress.with_previews(work(), lambda: {"type": "preview", "at": now}, context)
    times = [each["at"] for each in news if each["type"] == "preview"]
    assert next(iter(times), None) == first_at
    assert all(time <= slices - 10 for time in times)
