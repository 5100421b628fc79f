"""The variants' figures are drawn as they train, and Stop keeps what is there."""

import pytest

from dimred_widget.engine import progress
from dimred_widget.engine.figure import Context
from dimred_widget.engine.respond import respond
from dimred_widget.lessons import study
from dimred_widget.standard import standard_course


@pytest.mark.parametrize("name", ["arrows", "cleaning", "switching", "unmixing", "inventing"])
def test_training_is_drawn_and_stop_keeps_it_with_no_verdict(monkeypatch, name):
    monkeypatch.setattr(progress, "PREVIEW_SECONDS", 0)
    monkeypatch.setattr(progress, "WORK_PER_PREVIEW", 0)
    monkeypatch.setattr(study, "SLICE", 10_000)
    context, previews = Context(standard_course(), watched=True), []
    for reply in respond(name, {}, context):
        if reply["type"] == "preview":
            previews.append(reply["slots"])
            context.stopped = len(previews) == 8
    drawing = reply["drawing"]
    assert previews[0]["plot"] != previews[-1]["plot"] == drawing["slots"]["plot"]
    assert all("still learning" in slots["verdict"] for slots in previews)
    assert drawing["slots"]["verdict"].startswith("Stopped at step")
    assert not drawing["keep"]
