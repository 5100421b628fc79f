import re

import pytest

from support import ROOT


@pytest.mark.parametrize("file", ["tests/stored/format-1/examples.txt", "docs/reference.md"])
def test_the_documented_python_runs_and_gives_its_numbers(file):
    text, found = (ROOT / file).read_text("utf-8"), {}
    exec(re.search(r"(?s)```python\n(.*?)```", text)[1] if file.endswith(".md") else text, found)
    error = found["dimred"].reconstruction_error
    assert error(found["pca"], found["X"]) == pytest.approx(0.092122, abs=1e-6)
    assert error(found["net"], found["X"]) == pytest.approx(0.00214, abs=5e-6)
    assert found["training"].step == 100
    assert found["svd"].rebuild().shape == (80, 2)
    assert found["result"].summary()["rows"] == {"train": 112, "fresh": 38}
