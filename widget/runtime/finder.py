"""Runs first in the browser, as the module `dimred_finder`: it imports from the site's zips.

Python's own zipimport does the work. It cannot load an extension, or find a package's modules in
a second zip, so this finder comes last and does both.
"""

import sys
from importlib.machinery import EXTENSION_SUFFIXES, ExtensionFileLoader, ModuleSpec
from zipimport import zipimporter

archives = [path for path in sys.path if path.endswith(".zip")]


class Finder:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        folder, place = name.rpartition(".")[0].replace(".", "/"), name.replace(".", "/")
        for archive in archives:
            importer = zipimporter(f"{archive}/{folder}")
            if (spec := importer.find_spec(name)) and spec.loader:
                return spec
            try:
                data = importer.get_data(place + EXTENSION_SUFFIXES[0])
            except OSError:
                continue
            with open(file := f"/tmp/{name}.so", "wb") as copy:  # noqa: PTH123
                copy.write(data)
            return ModuleSpec(name, ExtensionFileLoader(name, file), origin=file)
        return None


sys.meta_path.append(Finder())
