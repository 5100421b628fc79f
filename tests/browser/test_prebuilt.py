"""Data sets and buttons whose drawings the build made, and the page fetches on demand."""

import pytest
from playwright.sync_api import expect

from support import Widget, native


def without_python(page, address):
    page.route("**/worker-*", lambda route: None)  # It is never answered.
    page.goto(address)
    widget = Widget(page)
    expect(widget.root).to_have_attribute("data-wired", "")
    return widget


def test_every_data_set_shows_before_python_and_none_is_fetched_unasked(page, host):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    widget = without_python(page, host.url + "embed.html").open("data")
    assert not any("drawing-" in url for url in fetched)
    options = widget("[name=dataset] option:not([disabled])")
    names = options.evaluate_all("all => all.map(option => option.value)")
    verdicts = {widget.set(dataset=name).text("verdict") for name in names}
    assert len(verdicts) > 10 and widget.source == "build"
    assert widget.set(dataset="penguins").errors == native(dataset="penguins")


def test_a_tables_button_needs_no_python_and_a_slider_left_elsewhere_does_not_matter(page, host):
    widget = without_python(page, host.url + "index.html")
    page.get_by_role("button", name="Penguins").dblclick()
    assert widget.settled().errors == native(dataset="penguins")
    widget.follow(curvature=0.35, noise=0.11, dataset="iris")
    assert widget.errors == native(curvature=0.35, noise=0.11, dataset="iris")
    assert widget.source == "build"


@pytest.mark.parametrize("answer", [{"status": 404}, {"body": "damaged"}])
def test_python_draws_what_does_not_arrive(page, host, answer):
    page.route("**/drawing-*", lambda route: route.fulfill(**answer))
    page.goto(host.url + "embed.html#dataset=iris")
    widget = Widget(page).ready()
    assert (widget.errors, widget.source) == (native(dataset="iris"), "live")
    expect(widget.problems).to_be_empty()


def test_a_drawing_that_comes_late_does_not_replace_a_later_choice(page, host):
    held = []
    widget = without_python(page, host.url + "embed.html").open("data")
    page.route("**/drawing-*", lambda route: held.append(route), times=1)
    with page.expect_request("**/drawing-*"):
        widget.move("dataset", "wine")
    widget.set(dataset="iris")
    with page.expect_event("requestfinished"):
        held[0].continue_()
    assert widget.settled().errors == native(dataset="iris")
    assert widget.set(dataset="wine").text("introduction").startswith("Thirteen")
