"""Modules that Pyodide and NumPy import at start-up and that we never call.

Each is replaced by a stub, which spares its download, its import, and everything that it
would import in turn. Calling into a stub raises an error that names it.
"""

import re

STUB = """
def __getattr__(name):
    if name.startswith("__"):
        raise AttributeError(name)
    def removed(*args, **kwargs):
        raise NotImplementedError(f"{__name__}.{name} was removed from this runtime")
    removed.__name__ = removed.__qualname__ = name
    return removed
"""
UNUSED = {
    "asyncio/__init__.py",
    "ipaddress.py",
    "numpy/_core/_add_newdocs.py",
    "numpy/_core/_add_newdocs_scalars.py",
    "numpy/_core/einsumfunc.py",
    "numpy/lib/_format_impl.py",
    "numpy/lib/_histograms_impl.py",
    "numpy/lib/_nanfunctions_impl.py",
    "numpy/lib/_npyio_impl.py",
    "numpy/lib/_polynomial_impl.py",
    "numpy/lib/_scimath_impl.py",
    "numpy/lib/_utils_impl.py",
}

# The table reader alone needs `loadtxt`. Its module is kept under another name, which the stub
# imports at the first call, so that it travels in the reader's pack.
DEFERRED = {"numpy/lib/_npyio_impl.py": "numpy/lib/_npyio_deferred.py"}
DEFERRED_LOADTXT = """
def loadtxt(*args, **kwargs):
    from ._npyio_deferred import loadtxt
    return loadtxt(*args, **kwargs)
"""

# These modules are used at start-up, so each gets the least source that its callers accept.
NO_PACKAGES = """
class Folder:
    def __str__(self): return "/lib/python3.14/site-packages"
SITE_PACKAGES = DSO_DIR = Folder()
def init_loaded_packages(): pass
"""
NO_COLOURS = """
class Theme:
    def __getattr__(self, name): return self if name == "traceback" else ""
def get_theme(**options): return Theme()
def can_colorize(**options): return False
"""
REWRITTEN = {
    "_colorize.py": NO_COLOURS,
    "html/entities.py": "html5 = {}",
    "ctypes/__init__.py": "raise ImportError('ctypes was removed from this runtime')",
    "pyodide/webloop.py": "def _initialize_event_loop(): pass",
    "pyodide/_package_loader.py": NO_PACKAGES,
    "numpy/_pytesttester.py": "def PytestTester(name): pass",
}
# chardet goes on to guess a text's language, which we never ask. For UTF-8 it would load its
# models for that alone, at a cost of 30 MB.
APPENDED = {
    "chardet/pipeline/language.py": "def fill_languages(data, results, *_, **__): return results"
}


def stubbed(name: str, source: bytes) -> bytes:
    """Give a library's file as the browser gets it. A stub still exports the same names."""
    if name in UNUSED:
        exports = re.search(rb"(?ms)^__all__ = \[.*?\]", source)
        stub = STUB + DEFERRED_LOADTXT if name in DEFERRED else STUB
        return (exports[0] if exports else b"") + stub.encode()
    if name in REWRITTEN:
        return REWRITTEN[name].encode()
    if name in APPENDED:
        return source + b"\n" + APPENDED[name].encode()
    return source
