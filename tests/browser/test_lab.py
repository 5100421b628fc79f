"""The lab, as a student meets it."""

import json

from playwright.sync_api import expect

from support import ROOT, scrolls_sideways, violations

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
    bench.editor.press("Tab")
    expect(bench.root.get_by_role("button", name="Run")).to_be_focused()
    assert (violations(page), scrolls_sideways(page)) == ([], False)
    assert "pca" not in page.url


def test_the_page_and_the_code_outlive_a_loop_and_two_floods(page, host):
    page.goto(host.url + "lab.html")
    bench, other = Bench(page), Bench(page, "centre")
    expect(
        bench.run("print('begun')\nwhile True: pass", "running").locator("[data-output]")
    ).to_have_text("begun")
    other.run("centre = lambda X: X - X.mean(0)", "running")
    bench.press("Stop")
    assert bench.root.get_attribute("data-state") == "stopped"
    expect(other.root).to_have_attribute("data-state", "passed")
    expect(bench.run("while True: print('x' * 50)", "stopped")).to_contain_text("too much output")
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
        work = json.loads(each.read_bytes())
        expect(page.get_by_label("Your name")).to_have_value(work["name"])
        expect(bench.editor).to_contain_text(work["code"]["pca"].split()[-1])

    _, out, _ = command("grade", file)
    assert out.splitlines()[1].endswith(""","'=Zoë, 李",0,0,1,0,0,0,0,0,0,0,1,0,,,,,1,""")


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
    bench.root.locator("summary").click()
    bench.press("Edit and run")
    source = (ROOT / "dimred/loss.py").read_text()
    expect(bench.run(source, "passed")).to_contain_text("0.0021  0.0031")
    told = bench.run(source.replace("(y - target) * self", "(target - y) * self"), "failed")
    expect(told).to_contain_text("DivergedError")
    expect(bench.run(source.replace("2 / n", "2 / m"), "failed")).to_contain_text(
        '"dimred/loss.py", line 12'
    )


def test_the_lab_works_as_one_file(new_page, single):
    page = new_page(offline=True)
    page.goto((single / "lab.html").as_uri())
    Bench(page).run(PCA, "passed")
