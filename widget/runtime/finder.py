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
ENDINGS = (".pyc", "/__init__.pyc", EXTENSION_SUFFIXES[0])


def add(path: str) -> None:
    archives.append(zipimporter(path))


class Loader(SourcelessFileLoader):
    data = b""

    def get_data(self, path: str) -> bytes:
        data, self.data = self.data, b""
        return data

    def get_resource_reader(self, name: str | None = None) -> Any:
        """Lets a package read its data files, as chardet does its models."""
        return zipimporter(self.path.rsplit("/", 2)[0]).get_resource_reader(self.name)


class Finder:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        for archive in archives:
            for file in (name.replace(".", "/") + ending for ending in ENDINGS):
                try:
                    return spec_for(name, f"{archive.archive}/{file}", archive.get_data(file))
                except OSError:
                    continue
        return None


def spec_for(name: str, file: str, data: bytes) -> ModuleSpec:
    if file.endswith(".so"):
        with open(file := f"/tmp/{name}.so", "wb") as copy:  # noqa: PTH123
            copy.write(data)
        return ModuleSpec(name, ExtensionFileLoader(name, file), origin=file)
    loader = Loader(name, file)
    loader.data = data
    spec = ModuleSpec(name, loader, origin=file, is_package=file.endswith("__init__.pyc"))
    spec.has_location = True
    if spec.submodule_search_locations is not None:  # Where zipimport finds any plain source
        spec.submodule_search_locations.append(file.rpartition("/")[0])
    return spec


sys.meta_path.insert(-1, Finder())  # After the built-in modules, and before the usual search
