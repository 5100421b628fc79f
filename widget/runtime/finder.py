"""Runs first in the browser, as `sitecustomize`: it imports from the site's zips.

Python's own zipimport reads them. Left to itself it would unpack each module twice, and could
neither load an extension nor find a package's modules in a second zip.
"""

import sys
from importlib.machinery import (
    EXTENSION_SUFFIXES,
    ExtensionFileLoader,
    ModuleSpec,
    SourcelessFileLoader,
)
from typing import Any
from zipimport import zipimporter

archives = [zipimporter(path) for path in sys.path if path.endswith(".zip")]
ENDINGS = (".pyc", "/__init__.pyc", EXTENSION_SUFFIXES[0])  # A module, a package, an extension


def add(path: str) -> None:
    """Make a zip's modules importable. JavaScript calls this as each pack arrives."""
    archives.append(zipimporter(path))


class Loader(SourcelessFileLoader):
    """Loads a compiled module from the bytes that the finder has already read."""

    data = b""

    def get_data(self, path: str) -> bytes:
        data = self.data
        self.data = b""  # The module keeps its loader, which need not keep the bytes.
        return data

    def get_resource_reader(self, name: str | None = None) -> Any:
        """Let a package read its data files, as chardet does its models."""
        parent_of_package = self.path.rsplit("/", 2)[0]
        return zipimporter(parent_of_package).get_resource_reader(self.name)


class Finder:
    """Looks for a module in every zip, whichever one its package came from."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        for archive in archives:
            for ending in ENDINGS:
                file = name.replace(".", "/") + ending
                try:
                    return spec_for(name, f"{archive.archive}/{file}", archive.get_data(file))
                except OSError:
                    continue
        return None


def spec_for(name: str, file: str, data: bytes) -> ModuleSpec:
    """Describe how to load a module, given its path within a zip and its bytes."""
    if file.endswith(".so"):
        unpacked = f"/tmp/{name}.so"  # An extension can be loaded only from a real file.
        with open(unpacked, "wb") as copy:  # noqa: PTH123  (pathlib is slow to import.)
            copy.write(data)
        return ModuleSpec(name, ExtensionFileLoader(name, unpacked), origin=unpacked)
    loader = Loader(name, file)
    loader.data = data
    spec = ModuleSpec(name, loader, origin=file, is_package=file.endswith("__init__.pyc"))
    spec.has_location = True
    if spec.submodule_search_locations is not None:  # Where zipimport finds any plain source
        spec.submodule_search_locations.append(file.rpartition("/")[0])
    return spec


sys.meta_path.insert(-1, Finder())  # After the built-in modules, and before the usual search
