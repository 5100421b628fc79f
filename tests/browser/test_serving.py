"""A page of `serve` follows the course's files, through mistakes and restarts."""

import subprocess
import sys
from base64 import b64encode
from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import expect

from support import wait_for_line

PROGRAM = [sys.executable, "-c", "from dimred_widget.cli.main import main; main()"]
CONFIG = 'format = 1\nlessons = []\n[[lesson]]\nfile = "weeks/mine.md"'
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="9"/>'
FILLER = "A line.\n\n" * 60
TASKS = """
{% call question("guess", answer=5) %}How many?{% endcall %}
{% call exercise("double") %}
Double it.
```python starter
f = lambda x: x
```
```python solution
f = lambda x: 2 * x
```
```python check
assert f(2) == 4
```
{% endcall %}
"""


@contextmanager
def server_in(folder, port=0):
    command = [*PROGRAM, "serve", "--config=course.toml", f"--port={port}"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(command, cwd=folder, **pipes) as server:
        try:
            yield wait_for_line(server, "Serving at").split()[2]
        finally:
            server.terminate()
        assert "Traceback" not in server.stdout.read()


def lesson_in(folder):
    (folder / "course.toml").write_text(CONFIG)
    (folder / "weeks").mkdir()
    return folder / "weeks/mine.md"


def test_a_page_follows_its_files_through_mistakes_and_a_restart(page, tmp_path):
    lesson = lesson_in(tmp_path)
    picture, table = tmp_path / "weeks/new/a.svg", tmp_path / "weeks/a.csv"
    main, notice = page.locator("main"), page.locator("#serve-notice")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    with server_in(tmp_path) as url:
        page.goto(url + "mine.html")
        expect(notice).to_contain_text("mine.md")  # The very first build has no lesson.

        lesson.write_text("One\n\n{{ '<img src=x>' | round }}")
        expect(notice).to_contain_text("line 3: round cannot use the text “<img src=x>”")
        expect(notice.locator("*")).to_have_count(0)

        table.write_text("1,2")
        lesson.write_text("![A picture](new/a.svg) [A table](a.csv)")
        expect(notice).to_contain_text("there is no image")
        picture.parent.mkdir()
        for width in (5, 7):
            picture.write_text(PICTURE.format(width))
            expect(main.locator("img")).to_have_js_property("naturalWidth", width)
        expect(notice).to_have_count(0)
        table.write_text("3,4")
        expect(main.locator(f"a[href$='{b64encode(b'3,4').decode()}']")).to_have_count(1)

        lesson.write_text("First save")
        lesson.write_text("Second save")
        expect(main).to_contain_text("Second save")

        lesson.unlink()
        expect(notice).to_contain_text("mine.md")
        expect(main).to_contain_text("Second save")
        lesson.write_text("Second save")
        expect(notice).to_have_count(0)

    lesson.write_text("Written while it was off")
    with server_in(tmp_path, urlsplit(url).port):
        expect(main).to_contain_text("Written while it was off")
    assert all(request.startswith((url, "data:")) for request in requests)


def test_a_reload_keeps_the_place_the_link_and_what_was_typed(page, tmp_path):
    lesson = lesson_in(tmp_path)
    text = FILLER + TASKS + FILLER + "{{ figure('compare', steps=10) }}\n\n"
    lesson.write_text(text + "First draft")
    with server_in(tmp_path) as url:
        page.goto(url + "mine.html#noise=0.1&steps=10")
        page.locator("[data-question] input").fill("4.")
        page.locator(".editor").scroll_into_view_if_needed()
        editor = page.locator(".cm-content")
        editor.click()
        page.keyboard.type("  # Mine")
        place = page.evaluate("scrollY")
        assert place > 1000

        lesson.write_text(text + "Second draft")
        expect(page.locator("main")).to_contain_text("Second draft")
        expect(editor).to_contain_text("# Mine")
        expect(page.locator("[data-question] input")).to_have_value("4.")
        page.wait_for_function("place => Math.abs(scrollY - place) < 30", arg=place)
        assert page.url == url + "mine.html#noise=0.1&steps=10"


def test_a_browser_that_stores_nothing_is_not_reloaded_over_typing(page, tmp_path):
    lesson = lesson_in(tmp_path)
    text = '{% call question("guess", answer=5) %}How many?{% endcall %}'
    lesson.write_text(text)
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('Full'); }")
    with server_in(tmp_path) as url:
        page.goto(url + "mine.html")
        page.locator("[data-question] input").fill("4")
        lesson.write_text(text + "More")
        expect(page.locator("#serve-notice")).to_contain_text("The page has changed")
        expect(page.locator("[data-question] input")).to_have_value("4")
