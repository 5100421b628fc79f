from hypothesis import given
from hypothesis import strategies as st

from dimred_widget.draw.markup import tag
from dimred_widget.draw.ticks import linear_axis
from dimred_widget.engine.words import shorten_all


@given(st.floats(-99, 99), st.floats(0.01, 99), st.integers(3, 7))
def test_an_axis_has_at_least_two_ticks(low, span, most):
    assert 2 <= len(linear_axis("x", low, low + span, most).ticks) <= most + 2


@given(st.sets(st.text("ab", max_size=4), min_size=2), st.integers(0, 60), st.integers(0, 60))
def test_long_names_stay_apart(middles, before, after):
    names = [f"Q{'x' * before}{middle}{'y' * after}" for middle in sorted(middles)]
    short = shorten_all(names, 24)
    assert len(set(short)) == len(names)
    assert max(map(len, short)) <= 30


def test_markup_stays_markup_when_joined_and_text_stays_text():
    assert tag("p", tag("b", "1") + tag("i", "2") + "<") == "<p><b>1</b><i>2</i>&lt;</p>"
