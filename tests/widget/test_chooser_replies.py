"""What a page is told when it changes how a file is read, or asks for what cannot be."""

import pytest

from dimred_widget import compare
from dimred_widget.engine.figure import Context, Upload
from dimred_widget.engine.respond import respond
from dimred_widget.engine.words import InputError, shipped
from dimred_widget.standard import standard_course
from tables import FOLDER, as_csv

ROWS = [[i * i % 11 + 0.5, i * 7 % 13, i**3 % 17, i % 5 + 0.25] for i in range(30)]
POLISH = as_csv([["długość", '"Łódź, km"', "wiek", "źródło"], *ROWS]).encode("cp1250")
AMBIGUOUS = b"a\tb\n850\t1\n" + b"".join(b"%d.500\t%d\n" % (i + 1, i * i % 7) for i in range(9))


def ask(context, **state):
    *_, reply = respond("compare", {"steps": "10", **state}, context)
    return reply


def test_column_choices_follow_the_encoding_even_past_one_that_was_never_shown():
    context = Context(standard_course(), Upload("a.csv", POLISH))
    state = {"omit": '"£ódŸ, km"', "label": "Ÿród³o", "also": "wiek"}
    before = ask(context, encoding="windows-1252", **state)["drawing"]
    ask(context, encoding="windows-1251", **state)
    after = ask(context, encoding="windows-1250", **state)["drawing"]
    assert (before["problems"], after["problems"]) == ([], [])
    assert after["fixes"] == {"omit": '"Łódź, km"', "label": "źródło"}
    assert after["slots"]["table"] == before["slots"]["table"]


def test_another_file_inherits_no_spellings():
    context = Context(standard_course(), Upload("a.csv", POLISH))
    ask(context, encoding="windows-1250")
    context.upload = Upload("b.csv", as_csv([list("abcd"), *ROWS]).encode())
    assert "cannot be “wiek”" in ask(context, omit="wiek")["drawing"]["problems"][0]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("data", "state", "keys"),
    [
        (AMBIGUOUS, {}, ["control.decimal", "option.decimal.comma"]),
        (
            (FOLDER / "samples-in-columns.csv").read_bytes(),
            {},
            ["control.transpose", "option.transpose.yes"],
        ),
        (b"a,b,c\n1,,2\n,5,7\n4,3,\n8,,1\n,9,4\n", {}, ["control.gaps", "option.gaps.mean"]),
        (POLISH, {"header": "99"}, ["control.header"]),
        (POLISH, {"header": "x"}, ["control.header"]),
        (POLISH, {"k": "9"}, ["control.k"]),
        (POLISH, {"holdout": "2"}, ["control.holdout"]),
        (POLISH, {"colour": "x"}, ["control.label"]),
        (POLISH, {"label": "x"}, ["control.label_column"]),
        (POLISH, {"axes": "1,9"}, ["control.axes"]),
    ],
    ids=lambda value: "file" if isinstance(value, bytes) else str(value),
)
def test_a_page_is_told_in_the_words_on_its_controls(language, data, state, keys):
    words = shipped(language)
    reply = ask(Context(standard_course(words), Upload("a.csv", data)), **state)
    text = reply.get("text") or reply["drawing"]["problems"][0]
    for key in keys:
        assert f"“{words(key)}”" in text


def test_a_program_is_told_in_keywords(tmp_path):
    (file := tmp_path / "a.tsv").write_bytes(AMBIGUOUS)
    with pytest.raises(InputError, match="Set decimal to point or comma"):
        compare(file)
    with pytest.raises(InputError, match="holdout is “2”"):
        compare(holdout=2)
