"""The lab, as a student meets it."""

import csv
import io
import json
import random
import re

import pytest
from playwright.sync_api import expect

from dimred_widget import compare
from support import ROOT, lab_exercises, scrolls_sideways, violations

PCA = "def pca(X, k):\n    return np.linalg.svd(X - X.mean(0))[2][:k].T\n"
STRICT = (
    "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; "
    "connect-src 'self'; style-src 'self'; img-src data:"
)


class Bench:
    def __init__(self, page, name="pca", hook="exercise"):
        self.root = page.locator(f"[data-{hook}={name}]")
        self.editor = self.root.get_by_role("textbox")

    def press(self, name):
        self.root.get_by_role("button", name=name, exact=True).click()

    def run(self, code, state):
        self.editor.fill(code)
        self.press("Run")
        expect(self.root).to_have_attribute("data-state", state)
        return self.root


def test_a_students_round(new_page, serve, site):
    host, page = serve(site, headers={"Content-Security-Policy": STRICT}), new_page(320)
    page.goto(host.url + "lab.html")
    bench = Bench(page)
    expect(bench.editor).to_contain_text("def pca")
    expect(bench.root.locator(".cm-scroller")).to_have_css("display", "flex")
    assert not [name for name in host.requests if "library" in name]

    told = bench.run("def pca(X, k):\n    print('<b>hi</b>')\n    return X[99]\n", "failed")
    expect(told.locator("[data-message]")).to_contain_text('"your code", line 3, in pca')
    expect(told.locator("[data-message]")).not_to_contain_text("harness")
    expect(told.locator("[data-output]")).to_have_text("<b>hi</b>")
    expect(bench.run(PCA.replace(" - X.mean(0)", ""), "failed")).to_contain_text("not centred")
    for shown in (1, 2, 2):
        bench.root.get_by_role("button", name="Hint").click(force=True)
        expect(bench.root.locator("[data-hint]:visible")).to_have_count(shown)

    ordinary = "import statistics, decimal, numpy.fft\nrng = np.random.default_rng(1)\n"
    ordinary += (
        "print(np.einsum('i,i', [1], [2]), np.polyfit([0, 1], [1, 3], 1), np.nanmean([4]))\n"
    )
    expect(bench.run(ordinary + PCA, "passed")).to_contain_text("2 [2. 1.] 4.0")
    assert bench.root.get_by_alt_text("Your line").evaluate(
        "i => i.decode().then(() => i.naturalWidth)"
    )
    bench.editor.press("Escape")
    bench.editor.press("Tab")
    expect(bench.root.get_by_role("button", name="Run")).to_be_focused()
    assert (violations(page), scrolls_sideways(page)) == ([], False)
    assert "pca" not in page.url


@pytest.mark.slow
def test_the_page_and_the_code_outlive_a_loop_and_floods(page, host):
    page.goto(host.url + "lab.html")
    bench, other = Bench(page), Bench(page, "centre")
    expect(
        bench.run("print('begun')\nwhile True: pass", "running").locator("[data-output]")
    ).to_have_text("begun")
    other.run("centre = lambda X: X - X.mean(0)", "running")
    expect(bench.root).to_contain_text("may be an endless loop")
    expect(other.root).to_contain_text("Waiting for “The principal components”")
    other.press("Stop “The principal components”")
    assert bench.root.get_attribute("data-state") == "stopped"
    expect(other.root).to_have_attribute("data-state", "passed")
    chatty = "for i in range(100_000): print(np.ones((9, 9)))\n"
    expect(bench.run(chatty + PCA, "passed")).to_contain_text("output is cut off")
    expect(bench.run("a = []\nwhile True: a.append(np.ones(10**6))", "stopped")).to_contain_text(
        "512 MB"
    )
    expect(bench.editor).to_contain_text("a.append")

    reach = f"""import pyodide_js, js
assert not hasattr(js, "fetch")
pyodide_js.runPython.constructor("return import('{host.url}taken.js')")()"""
    expect(bench.run(reach, "failed")).to_contain_text("not available to code in the lab")
    assert "taken.js" not in host.requests


def test_work_is_kept_handed_in_opened_and_graded(new_page, host, serve, site, command, tmp_path):
    page = new_page()
    page.goto(host.url + "pca.html")
    question = page.locator("[data-question=pca-units]")
    expect(question.locator("[data-explanation]")).to_be_hidden()
    for choice in ("All three", "Only PCA's"):  # The first answer stands.
        question.get_by_role("button", name=choice).click(force=True)
    expect(question).to_have_attribute("data-outcome", "wrong")
    question.get_by_role("button", name="See it").click()
    expect(page.locator("[name=stretch]")).to_have_value("3")

    page.goto(host.url + "lab.html")
    page.get_by_label("Your number").fill("0,17")
    page.get_by_label("Your number").press("Enter")
    expect(page.locator("[data-question]")).to_have_attribute("data-outcome", "right")
    Bench(page).editor.fill(PCA)
    page.get_by_label("Your name").fill("=Zoë, 李")
    page.reload()
    bench = Bench(page)
    expect(bench.editor).to_contain_text("svd")
    expect(bench.root).to_have_attribute("data-state", "untried")
    bench.press("Start again")
    expect(bench.editor).to_contain_text("np.eye")
    bench.press("Bring my code back")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Hand in").click()
    saved.value.save_as(file := tmp_path / saved.value.suggested_filename)
    assert json.loads(file.read_bytes())["code"]["pca"] == PCA

    host.pages["other/lab.html"] = (site / "lab.html").read_text().replace("assets/", "../assets/")
    page.goto(host.url + "other/lab.html")
    expect(bench.editor).to_contain_text("np.eye")
    picker = page.get_by_label("Open a saved file")
    picker.set_input_files({"name": "cut.json", "mimeType": "", "buffer": file.read_bytes()[:99]})
    expect(page.locator("[data-hand-in]")).to_contain_text("cut.json is damaged")
    for each in (file, ROOT / "tests/stored/hand-in-1.json"):
        picker.set_input_files(each)
        page.get_by_role("button", name="Open it").click()
        work = json.loads(each.read_bytes())
        expect(page.get_by_label("Your name")).to_have_value(work["name"])
        expect(bench.editor).to_contain_text(work["code"]["pca"].split()[-1])

    (row,) = csv.DictReader(io.StringIO(command("grade", file)[1]))
    assert (row.pop("file"), row.pop("name")) == (str(file), "'=Zoë, 李")
    assert row.pop("remarks").startswith("centre not attempted;")
    marks = dict.fromkeys(lab_exercises(), "0") | {"pca": "1", "total": "1"}
    answers = {"question lab-error": "1", "question pca-units": "0"}
    assert {name: cell for name, cell in row.items() if cell} == marks | answers


def test_the_second_sitting_can_be_done_in_a_browser_that_has_none_of_the_first(new_page, host):
    page = new_page(360)
    page.goto(host.url + "lab.html")
    page.get_by_role("link", name="the second", exact=True).click()
    expect(page.get_by_role("heading", name="The second sitting")).to_be_in_viewport()
    second = {name: each for name, each in lab_exercises().items() if name.startswith("lab-")}
    slips = {
        "lab-scale": ("training.mean", "rows.mean", "own mean"),
        "lab-fresh": ("F @ V @ V.T", "rebuild(F, V)", "on their own mean"),
        "lab-tanh": ("Y**2", "A**2", "That is 1 - a²"),
    }
    for name, exercise in second.items():
        bench = Bench(page, name)
        if name in slips:
            old, new, message = slips[name]
            told = bench.run(exercise.solution.replace(old, new), "failed")
            expect(told.locator("[data-message]")).to_contain_text(message)
        bench.run(exercise.solution, "passed")

    expect(bench.root).to_contain_text("with the solutions in place")
    output = bench.root.locator("[data-output]").text_content()
    line, curve = re.findall(r"Your (?:PCA|curve): +(\S+)", output)
    assert 0 < float(curve) < 0.9 * float(line)
    plot = bench.root.get_by_alt_text(f"Your curve: {curve}; Your PCA: {line}")
    assert plot.evaluate("i => i.decode().then(() => i.naturalWidth)")
    expect(page.locator("[data-count]")).to_have_text("6 of 16 passed")
    assert not scrolls_sideways(page)


def test_work_saved_in_format_1_opens(page, host):
    page.add_init_script("""localStorage.setItem('dimred-work 1 "/" code pca', "# mine")""")
    page.goto(host.url + "lab.html")
    expect(Bench(page).editor).to_have_text("# mine")


def test_a_refusal_to_store_is_told(page, host):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error() }")
    page.goto(host.url + "lab.html")
    expect(page.locator(".unsaved")).to_contain_text("refuses to save")


def test_the_cores_source_can_be_edited_and_run(page, host):
    page.goto(host.url + "index.html")
    bench = Bench(page, "loss", "core")
    bench.root.locator("summary").first.click()
    bench.press("Edit and run")
    source = (ROOT / "dimred/loss.py").read_text()
    expect(bench.run(source, "passed")).to_contain_text(
        re.compile(r"Autoencoder, fresh +0.0031 +0.0031")
    )
    told = bench.run(source.replace("(y - target) * self", "(target - y) * self"), "failed")
    expect(told).to_contain_text("DivergedError")
    expect(bench.run(source.replace("2 / n", "2 / m"), "failed")).to_contain_text(
        '"dimred/loss.py", line 12'
    )


def test_the_lab_works_as_one_file(new_page, single):
    page = new_page(offline=True)
    page.goto((single / "lab.html").as_uri())
    Bench(page).run(PCA, "passed")


def test_an_edit_to_relu_is_run_when_relu_is_chosen_also_after_a_reload(page, host):
    page.goto(host.url + "lab.html")
    bends, adam = Bench(page, "activations", "core"), Bench(page, "adam", "core")
    bends.root.locator("summary").first.click()
    bends.press("Edit and run")
    source = (ROOT / "dimred/activations.py").read_text()
    output = bends.run(source.replace("maximum(x, 0.0)", "maximum(x, -0.2)"), "passed")
    expect(output).to_contain_text("never called in this run: ReLU.forward")

    page.reload()
    expect(bends.root.locator("summary").first).to_contain_text("(edited)", use_inner_text=True)
    adam.root.locator("summary").first.click()
    adam.press("Edit and run")
    adam.root.get_by_label("Train with").select_option("relu")
    adam.press("Run")
    expect(adam.root).to_contain_text("took part: activations.py")
    text = adam.root.locator("[data-output]").text_content()
    yours, original = re.search(r"Autoencoder, fresh +(\S+) +(\S+)", text).groups()
    assert original == f"{compare(layers='relu').errors['autoencoder'].fresh:.4f}" != yours
    assert "never called" not in text


def test_each_replaced_version_can_be_brought_back(page, host):
    page.goto(host.url + "lab.html")
    bench = Bench(page)
    for code in ("# first", "# second"):
        bench.editor.fill(code)
        bench.press("Start again")
        bench.press("Start again")
    page.reload()
    bench.press("Bring my code back")
    expect(bench.editor).to_have_text("# second")
    bench.press("Start again")
    bench.root.get_by_text("Your earlier versions").click()
    bench.root.locator("li", has_text="# first").get_by_role("button").click()
    expect(bench.editor).to_have_text("# first")


def test_opening_a_file_asks_first_and_can_be_undone(page, host):
    page.goto(host.url + "lab.html")
    bench, name, box = Bench(page), page.get_by_label("Your name"), page.locator("[data-hand-in]")
    bench.editor.fill("# mine")
    name.fill("Me")
    work = {"format": 1, "course": "Physics", "name": "Other", "answers": {"lab-error": "9"}}
    data = json.dumps(work | {"code": {"pca": "# theirs", "gone": "# old work"}}).encode()
    for choice, expected in (("Cancel", "Me"), ("Open it", "Other")):
        box.get_by_label("Open a saved").set_input_files(
            {"name": "a.json", "mimeType": "", "buffer": data}
        )
        expect(box).to_contain_text("another course (Physics)")
        expect(name).to_have_value("Me")
        box.get_by_role("button", name=choice).click()
        expect(name).to_have_value(expected)
    expect(box.locator("[data-orphans]")).to_contain_text("gone# old work")
    expect(page.locator("[data-question]")).to_have_attribute("data-outcome", "wrong")
    assert violations(page) == []
    box.get_by_role("button", name="Undo").click()
    expect(name).to_have_value("Me")
    expect(bench.editor).to_have_text("# mine")
    expect(page.get_by_label("Your number")).to_be_editable()
    expect(box.locator("[data-orphans]")).to_be_hidden()


def test_a_changed_check_takes_the_tick_away_and_says_so(page, host, site):
    page.goto(host.url + "lab.html")
    bench = Bench(page)
    bench.run(PCA, "passed")
    page.reload()
    expect(bench.root).to_have_attribute("data-state", "passed")
    version = lab_exercises()["pca"].version["check"]
    host.pages["lab.html"] = (site / "lab.html").read_text().replace(version, "another")
    page.reload()
    expect(bench.root).to_contain_text("changed how this is checked")
    expect(bench.root).to_have_attribute("data-state", "untried")
    expect(bench.run(PCA, "passed").locator("[data-revised]")).to_be_hidden()


@pytest.mark.slow
def test_the_page_keeps_the_graders_time_limit_and_warns_near_it(page, host, site):
    host.pages["lab.html"] = (site / "lab.html").read_text().replace('"seconds":15', '"seconds":3')
    page.goto(host.url + "lab.html")
    bench = Bench(page)
    slow = "import time\nend = time.time() + 1.6\nwhile time.time() < end: pass\n"
    expect(bench.run(slow + PCA, "passed")).to_contain_text("near the limit of 3 s")
    expect(bench.run("while True: print(1)", "stopped")).to_contain_text("past the limit of 3 s")


def test_in_a_frame_the_download_stands_at_the_top_and_by_each_exercise(page, host):
    page.goto(host.url + "lab.html")
    expect(page.get_by_role("button", name="Download my work")).to_be_in_viewport()
    page.goto(host.page('<iframe src="lab.html" width="900" height="9000"></iframe>'))
    frame = page.frame_locator("iframe")
    expect(frame.get_by_text("Safari forgets your work")).to_be_in_viewport()
    with page.expect_download() as saved:
        frame.locator("[data-exercise=pca]").get_by_role("button", name="Download my").click()
    assert saved.value.suggested_filename == "my-work.json"


@pytest.mark.slow
def test_the_page_and_the_grader_agree_after_random_edits_and_runs(page, host, command, tmp_path):
    exercises, rng = lab_exercises(), random.Random(3)
    solved = {name: each.solution for name, each in exercises.items()}
    solved["covariance"] = solved["covariance"].replace("X - X.mean(axis=0)", "centre (X)")
    solved["pca"] = solved["pca"].replace("C.T @ C / len(X)", "next(map(covariance, [X]))")
    edits = [
        lambda code: code,
        lambda code: code,
        lambda code: code + "\nprint(undefined)\n",
        lambda code: code.replace("return ", "return 2 + "),
        lambda code: code + "\ndef broken(:\n",
        lambda code: code + "\nnp.linalg.eigh = np.sqrt = None\n",
        lambda code: "from numpy import *\n" + code,
    ]
    page.goto(host.url + "lab.html")
    page.get_by_label("Your name").fill("A")
    for name in solved:
        Bench(page, name).editor.fill(solved[name])
    page.get_by_role("button", name="Run all").click()
    expect(page.locator("[data-count]")).to_have_text(f"{len(solved)} of {len(solved)} passed")
    Bench(page, "centre").editor.fill(solved["centre"] + "# edited")
    for name, state in (("covariance", "untried"), ("pca", "untried"), ("forward", "passed")):
        expect(Bench(page, name).root).to_have_attribute("data-state", state)

    totals = set()
    for turn in range(3):
        for name in rng.sample(list(solved), 5):
            bench = Bench(page, name)
            bench.editor.fill(rng.choice(edits)(solved[name]))
            if rng.random() < 0.5:
                bench.press("Run")
        with page.expect_download() as saved:
            page.get_by_role("button", name="Hand in").dblclick()
        saved.value.save_as(file := tmp_path / f"{turn}.json")
        (row,) = csv.DictReader(io.StringIO(command("grade", file)[1]))
        shown = page.locator("[data-marks] td:nth-child(2)").all_text_contents()
        ticks = [Bench(page, n).root.get_attribute("data-state") == "passed" for n in solved]
        assert [row[name] for name in solved] == shown == [str(int(tick)) for tick in ticks]
        expect(page.locator("[data-handed]")).to_contain_text(f"{row['total']} of {len(solved)}")
        totals.add(int(row["total"]))
    assert min(totals) < len(solved)
