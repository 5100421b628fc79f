import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dimred_widget import InputError
from dimred_widget.engine.figure import Context
from dimred_widget.engine.respond import last_reply
from dimred_widget.engine.settings import as_texts, declared, read_settings
from dimred_widget.engine.words import english, shipped
from dimred_widget.explorer.settings import Settings
from dimred_widget.standard import standard_course

VALUES = st.one_of(
    st.text(max_size=12), st.text("0123456789.,:;-e", max_size=12), st.floats().map(str)
)


@given(st.dictionaries(st.sampled_from(list(declared(Settings))), VALUES, max_size=2))
def test_any_text_is_refused_or_read_back_the_same(given):
    try:
        settings = read_settings(Settings, given)
    except InputError:
        return
    assert read_settings(Settings, as_texts(settings)) == settings


@pytest.mark.parametrize(
    ("name", "value", "message"),
    [
        ("noise", "0.3", "from 0 to 0.2"),
        ("noise", "nan", "from 0 to 0.2"),
        ("seed", "1.5", "whole number"),
        ("layers", "sine", "tanh, linear, relu"),
        ("edits", "1:99,0", "within ±10"),
        ("k", "3", "from 1 to 2"),
        ("dataset", "moon", "parabola"),
        ("shade", "red", "no setting"),
    ],
)
def test_a_bad_value_is_reported_and_left_at_its_default(name, value, message):
    result = last_reply("compare", {name: value, "steps": "10"}, Context(standard_course()))[
        "drawing"
    ]
    assert message in result["problems"][0]
    assert result["fixes"][name] in (None, as_texts(Settings()).get(name))


def test_chinese_has_every_string_with_the_same_placeholders():
    def placeholders(words):
        return {key: set(re.findall(r"\{\w+\}", text)) for key, text in words.strings.items()}

    assert placeholders(shipped("zh")) == placeholders(english())
