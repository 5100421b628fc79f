"""What the grader's Deno process may do, and how its results are read.

Students' code reaches JavaScript only if it gets past confine.js. These tests assume that it has:
they replace grader.js by a script that runs each job as JavaScript. The flags, the environment and
the rest of the way from `attempt_all` are the grader's own.
"""

import json
import sys
import tempfile

import pytest

from dimred_widget.errors import BuildError
from dimred_widget.lab import sandbox

JAVASCRIPT_GRADER = """
const reply = (state, message, spent = false) => {
  const result = { state, reason: "", message, repair: "", uses: [], final: true };
  console.log(JSON.stringify({ result, spent }));
};
console.log("ready");
for await (const line of Deno.stdin.readable.pipeThrough(new TextDecoderStream())) {
  const job = JSON.parse(line);
  if (job.previous) {
    const result = { ...job.previous, final: true };
    console.log(JSON.stringify({ result, spent: false }));
    continue;
  }
  try {
    reply("passed", String(await eval(`(async () => { ${job.code} })()`)));
  } catch (error) {
    reply("failed", String(error));
  }
}
"""


@pytest.fixture
def root(tmp_path):
    folder = tmp_path / "runtime"
    folder.mkdir()
    (folder / "grader.js").write_text(JAVASCRIPT_GRADER)
    return folder


def run(root, *scripts, **options):
    return sandbox.attempt_all(root, [{"code": code, "check": ""} for code in scripts], **options)


def messages(root, *scripts):
    return [result["message"] for result in run(root, *scripts)]


# What is tried, the flag that would allow it, and a script that returns "secret" if it is allowed
PROBES = [
    ("read", "--allow-read", "return Deno.readTextFileSync(`${folder}/secret.txt`)"),
    ("read by ..", "--allow-read", "return Deno.readTextFileSync('../secret.txt')"),
    ("import", "--allow-read", "return (await import('../secret.js')).default"),
    ("write", "--allow-write", "Deno.writeTextFileSync(`${folder}/left`, ''); return 'secret'"),
    (
        "write in the runtime",
        "--allow-write",
        "Deno.writeTextFileSync('left', ''); return 'secret'",
    ),
    ("environment", "--allow-env", "return Deno.env.get('DIMRED_SECRET')"),
    (
        "subprocess",
        "--allow-run",
        "const args = ['-c', 'print(end=\"secret\")'];"
        "return new TextDecoder().decode(new Deno.Command(python, { args }).outputSync().stdout)",
    ),
    ("network", "--allow-net", "return (await fetch(`${url}secret.txt`)).text()"),
]


@pytest.mark.parametrize(("flag", "probe"), [pytest.param(*p[1:], id=p[0]) for p in PROBES])
def test_deno_refuses_what_it_does_once_permitted(root, tmp_path, serve, monkeypatch, flag, probe):
    (tmp_path / "secret.txt").write_text("secret")
    (tmp_path / "secret.js").write_text("export default 'secret'")
    monkeypatch.setenv("DIMRED_SECRET", "secret")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    host = serve(tmp_path)
    values = json.dumps([str(tmp_path), sys.executable, host.url])
    script = f"const [folder, python, url] = {values}; {probe}"

    (refused,) = run(root, script)
    assert refused["state"] == "failed"
    assert f"run again with the {flag} flag" in refused["message"]
    assert not host.requests
    assert not list(tmp_path.rglob("left"))

    other_flags = [each for each in sandbox.DENO_FLAGS if not each.startswith(flag)]
    monkeypatch.setattr(sandbox, "DENO_FLAGS", [*other_flags, flag])
    assert messages(root, script) == ["secret"]


def test_the_runtime_can_be_read(root):
    assert messages(root, "return Deno.readTextFileSync('grader.js')") == [JAVASCRIPT_GRADER]


def test_no_other_permission_is_granted(root):
    names = ["read", "write", "net", "env", "run", "sys", "ffi", "import"]
    scripts = [f"return Deno.permissions.querySync({{ name: '{name}' }}).state" for name in names]
    assert set(messages(root, *scripts)) <= {"prompt", "denied"}


@pytest.mark.parametrize(
    ("store", "recall"),
    [
        ("localStorage.setItem('note', 'kept')", "return localStorage.getItem('note') ?? 'gone'"),
        (
            "await (await caches.open('notes')).put(url, new Response('kept'))",
            "return (await (await caches.open('notes')).match(url))?.text() ?? 'gone'",
        ),
    ],
    ids=["localStorage", "caches"],
)
def test_nothing_stored_outlives_its_process(root, tmp_path, serve, monkeypatch, store, recall):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    start = f"const url = '{serve(root).url}';"  # A cache's keys are addresses.
    assert messages(root, start + store, start + recall)[1] == "kept"
    assert messages(root, start + recall) == ["gone"]
    assert not list(scratch.iterdir())


def test_waiting_for_a_busy_machine_costs_no_time(root):
    wait = "Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1500); return 'done'"
    assert run(root, wait, seconds=0.5)[0]["message"] == "done"


def test_an_endless_job_is_stopped_and_the_next_still_runs(root):
    endless, after = run(root, "for (;;);", "return 1", seconds=1)
    assert (endless["state"], endless["reason"]) == ("stopped", "time")
    assert after["state"] == "passed"


@pytest.mark.parametrize(
    "script",
    [
        "Deno.exit(0)",
        "console.log('passed')",
        "console.log('[]')",
        """console.log('{"state": "excellent"}')""",
    ],
)
def test_a_job_with_no_proper_result_has_crashed(root, script):
    broken, after = run(root, script, "return 'next'")
    assert (broken["state"], broken["reason"]) == ("stopped", "crashed")
    assert after["message"] == "next"


def test_jobs_share_a_process_until_one_is_stopped(root):
    stop = "reply('stopped', '', true)"
    recall = "return globalThis.note"
    found = messages(root, "globalThis.note = 'kept'", recall, stop, "return 'next'", recall)
    assert [found[1], *found[3:]] == ["kept", "next", "undefined"]


def test_a_grader_that_cannot_start_gives_no_marks(root):
    (root / "grader.js").write_text("throw new Error()")
    with pytest.raises(BuildError, match="Could not start"):
        run(root, "return 1")
