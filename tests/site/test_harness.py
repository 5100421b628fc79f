"""The one rule that marks an exercise: what it may use, and what a mistake elsewhere costs."""

import pytest

from dimred_widget.lab.exercises import Exercise
from dimred_widget.lab.sandbox import attempt_all, sandbox
from dimred_widget.runtime.archives import pack
from support import marked

DOUBLE = "def double(x):\n    return 2 * x\n"
FIRST = Exercise("first", "def double(x):\n    return x\n", DOUBLE, "assert double(2) == 4")
OTHER = Exercise("other", "", "", "", (FIRST,))
SECOND = Exercise("second", "", "", "assert f(2) == 4, 'Not 4.'", (FIRST, OTHER))
USES_DOUBLE = "def f(x):\n    return double(x)\n"


def mark(second, first=DOUBLE, other="1 / 0"):
    return marked(SECOND.job({"first": first, "other": other, "second": second}))


@pytest.mark.parametrize(
    ("second", "first"),
    [
        ("def f(x): return double (x)", DOUBLE),
        ("def f(x): return next(map(double, [x]))", DOUBLE),
        ("def f(x, g=double): return g(x)", DOUBLE),
        ("f = double", DOUBLE),
        ("double = double\nf = lambda x: double(x)", DOUBLE),
        ("class F:\n    def m(self, x): return double(x)\nf = F().m", DOUBLE),
        ("def f(x): return int(math.pow(x, 2))", "import math\n" + DOUBLE),
        ("def f(x): return power(x, 2)", "from numpy import *\n" + DOUBLE),
        ("def f(x): return max(double(x), 1)", "from numpy import *\n" + DOUBLE),
        ("def f(x): return TWO * x", "TWO = 2\n" + DOUBLE),
        (
            "def twice(x): return 0\nf = double",
            "def twice(x): return 2 * x\ndouble = lambda x: twice(x)",
        ),
    ],
)
def test_an_earlier_name_is_found_however_it_is_used(second, first):
    result = mark(second, first)
    assert (result["state"], result["uses"], result["repair"]) == ("passed", ["first"], "")


@pytest.mark.parametrize(
    "second",
    [
        "def f(x): return 2 * x  # double(x)",
        "def f(double): return 2 * double",
        "def double(x): return x + x\nf = double",
        "def f(x): return int(np.add(x, x))",
    ],
)
def test_an_exercise_that_is_not_used_is_not_run(second):
    result = mark(second, "import numpy as np\ndef double(x): pass\n1 / 0")
    assert (result["state"], result["uses"], result["tries"]) == ("passed", [], 1)


@pytest.mark.parametrize(
    ("first", "repair"),
    [
        (DOUBLE + "print(double(X))", "definitions"),
        (DOUBLE.replace("2 *", "3 *"), "solutions"),
        (DOUBLE + "def broken(:", "solutions"),
        ("", "solutions"),
    ],
)
def test_a_mistake_in_an_earlier_exercise_costs_no_second_mark(first, repair):
    result = mark(USES_DOUBLE, first)
    assert (result["state"], result["repair"]) == ("passed", repair)
    wrong = mark(USES_DOUBLE.replace("(x)\n", "(x) + 1000\n"), first)
    assert (wrong["state"], wrong["message"]) == ("failed", "Not 4.")


def test_a_students_own_helper_stays_beside_the_solution():
    first = "def same(x): return x\ndef double(x): return 0"
    assert mark("def f(x): return same(double(x))", first)["state"] == "passed"


def test_a_page_without_the_solution_says_what_it_could_not_try():
    job = SECOND.job({"first": "def double(x): return 0", "second": USES_DOUBLE})
    del job["earlier"]["first"]["solution"]
    result = marked(job)
    assert (result["state"], result["untried"]) == ("failed", ["first"])


def test_a_students_names_do_not_hide_pythons_own_from_the_check():
    job = Exercise("a", "", "", "assert max(1, 2) == len(x)").job(
        {"a": "max = len = 0\nx = [1, 2]"}
    )
    assert marked(job)["state"] == "passed"


def test_a_last_bare_expression_is_printed_once():
    printed = []
    code = {"first": DOUBLE + "print('earlier')\n7", "second": "f = double\n'no'\nf('a')"}
    marked(SECOND.job(code), printed.append)
    assert "".join(printed) == "'aa'\n"


def test_in_the_real_sandbox():
    def job(code):
        return Exercise("a", "", "", "assert np.linalg.eigh and np.ones(1) / 0").job({"a": code})

    advice = {
        "input()": "no input()",
        "import matplotlib.pyplot as plt": "Use plot(",
        "import pandas as pd": "NumPy arrays",
        "from scipy.linalg import eigh": "np.linalg has",
        "from sklearn.decomposition import PCA": "Write it in NumPy",
    }
    spoiler = "np.linalg.eigh = None; np.seterr(all='raise'); np.matrix.T = 1; open('f', 'w')"
    after = "import os; assert not os.listdir() and np.matrix([1]).T.shape"
    draw = "assert 0, (np.random.default_rng().random(), np.random.rand(), hash('a'))"
    star = "from numpy import *\nimport numpy.matlib\nnp.fft.fft([1])"
    endless = SECOND.job({"first": DOUBLE + "while True: pass", "second": USES_DOUBLE})
    jobs = [*map(job, [spoiler, after, draw, star, star, draw, *advice]), endless, job(draw)]
    with sandbox(pack({})) as root:
        spoilt, clean, drawn, starred, again, redrawn, *advised, mended, anew = attempt_all(
            root, jobs, seconds=4
        )
    assert [each["state"] for each in (spoilt, clean)] == ["failed", "passed"]
    assert [each["state"] for each in (starred, again)] == ["passed", "passed"]
    assert drawn["message"] == redrawn["message"] == anew["message"]
    for result, words in zip(advised, advice.values(), strict=True):
        assert words in result["message"]
    assert (mended["state"], mended["repair"]) == ("passed", "definitions")


@pytest.mark.parametrize(
    ("first", "second", "printed"),
    [
        (FIRST.starter, USES_DOUBLE, "6\n"),
        (
            FIRST.starter,
            "def f(x): return 2 * x\n",
            "3\n",
        ),  # It passes before the solution is tried.
        (FIRST.starter, "def f(x): return 0\n", "6\n"),
        ("def double(x): return 0", USES_DOUBLE, "0\n"),
    ],
)
def test_output_is_shown_once_and_from_a_solution_where_a_starter_is_untouched(
    first, second, printed
):
    job = SECOND.job({"first": first, "second": second + "double(3)"})
    marked(job, (shown := []).append)
    assert "".join(shown) == printed
