"""For "Edit and run": training with a student's copy of the core, beside the original."""

import ast
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import FrameType, ModuleType
from typing import Any

from .jobs import CoreJob, RunResult, new_result
from .plots import Plots
from .running import Output, recording, run

# An edit to one of these files is tried with the option that brings that file into training.
VARIANTS = {"denoising": {"corrupt": 0.1}, "variational": {"beta": 0.001}}


class EditedCore(MetaPathFinder, Loader):
    """Imports a student's edited modules in place of those of `dimred`."""

    def __init__(self, sources: dict[str, str]) -> None:
        self.sources = {f"dimred.{name}": source for name, source in sources.items()}

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        return ModuleSpec(name, self) if name in self.sources else None

    def exec_module(self, module: ModuleType) -> None:
        run(self.sources[module.__name__], module.__name__.replace(".", "/") + ".py", vars(module))


def try_core(job: CoreJob, show: Callable[[str], None]) -> RunResult:
    """Fit the parabola with both cores, and print their errors and what the edits reached."""
    result, edited = new_result("passed", "ran"), job["core"]
    with recording(result, Output(show)):
        originals = {name: source_of(f"dimred.{name}") for name in edited}
        core = import_module("dimred")
        original_errors = errors_of(core, fit_models(core, job))
        with edited_core(edited) as core, watching_calls() as called:
            models = fit_models(core, job)
            print_errors(errors_of(core, models), original_errors, job)
            plot = Plots(job.get("css"), result["plots"])
            plot.curve(core.make_points(), models["Autoencoder"], "Autoencoder", models["PCA"])
        print_edits(edited, originals, called)
    return result


def source_of(module: str) -> str:
    loader: Any = import_module(module).__loader__
    return str(loader.get_source(module))


def options_for(job: CoreJob) -> dict[str, Any]:
    options: dict[str, Any] = {"activation": job["activation"]}
    for name in job["core"]:
        options |= VARIANTS.get(name, {})
    return options


def fit_models(core: ModuleType, job: CoreJob) -> dict[str, Any]:
    X = core.make_points()
    models = {"PCA": core.fit_pca(X), "Autoencoder": core.fit_autoencoder(X, **options_for(job))}
    if "kernel" in job["core"]:
        models["Kernel PCA"] = core.fit_kernel_pca(X, gamma=0.2)
    return models


def errors_of(core: ModuleType, models: dict[str, Any]) -> dict[str, list[float]]:
    """Each model's error on the training points and on fresh ones."""
    points = core.make_points(), core.make_points(fresh=True)
    return {
        name: [core.reconstruction_error(model, X) for X in points]
        for name, model in models.items()
    }


def print_errors(
    yours: dict[str, list[float]], original: dict[str, list[float]], job: CoreJob
) -> None:
    options = ", ".join(f"{name} = {value}" for name, value in options_for(job).items())
    print(f"On the parabola, with {options}\n")
    print(f"{'Error':<22}{'Yours':>8}{'Original':>10}")
    for name in yours:
        for i, points in enumerate(("training", "fresh")):
            print(f"{name + ', ' + points:<22}{yours[name][i]:8.4f}{original[name][i]:10.4f}")


def print_edits(edited: dict[str, str], originals: dict[str, str], called: set[str]) -> None:
    files = ", ".join(f"{name}.py" for name in edited)
    print(f"\nEdited files that took part: {files}" if edited else "\nNo file has been edited.")
    for name, source in edited.items():
        before = dict(functions_in(ast.parse(originals[name])))
        changed = [f for f, body in functions_in(ast.parse(source)) if before.get(f) != body]
        if unused := [f for f in changed if f"dimred/{name}.py {f}" not in called]:
            print(f"Changed in {name}.py, but never called in this run: {', '.join(unused)}")


def functions_in(node: ast.Module | ast.ClassDef, prefix: str = "") -> Iterator[tuple[str, str]]:
    """Each function and method, by its qualified name, with its code in a standard form."""
    for statement in node.body:
        if isinstance(statement, ast.FunctionDef):
            yield prefix + statement.name, ast.dump(statement)
        elif isinstance(statement, ast.ClassDef):
            yield from functions_in(statement, f"{prefix}{statement.name}.")


@contextmanager
def edited_core(sources: dict[str, str]) -> Iterator[ModuleType]:
    """Import `dimred` afresh with the edited modules, and afterwards put the original back."""
    originals = forget_core()
    finder = EditedCore(sources)
    sys.meta_path.insert(0, finder)
    try:
        for name in sources:  # So that a mistake shows even in one that nothing imports
            import_module(f"dimred.{name}")
        yield import_module("dimred")
    finally:
        sys.meta_path.remove(finder)
        forget_core()
        sys.modules.update(originals)


def forget_core() -> dict[str, ModuleType]:
    names = [name for name in sys.modules if name.partition(".")[0] == "dimred"]
    return {name: sys.modules.pop(name) for name in names}


@contextmanager
def watching_calls() -> Iterator[set[str]]:
    """Collect the file and qualified name of every function that is called."""
    called: set[str] = set()

    def note_call(frame: FrameType, event: str, argument: object) -> None:
        called.add(f"{frame.f_code.co_filename} {frame.f_code.co_qualname}")

    tracer = sys.gettrace()
    sys.settrace(note_call)
    try:
        yield called
    finally:
        sys.settrace(tracer)
