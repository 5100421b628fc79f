"""Prints a Markdown table for each group named, or for all of them."""

import sys

from . import before, choosing, features, feel, grading, lessons, native, startup, trainers
from .rig import open_rig

GROUPS = {
    "trainers": trainers.measure,
    "startup": startup.measure,
    "feel": feel.measure,
    "choosing": choosing.measure,
    "lessons": lessons.measure,
    "grading": grading.measure,
    "before": before.measure,
    "native": native.measure,
    "features": features.measure,
}

with open_rig() as rig:
    print(f"Chromium {rig.browser.version}, Python {sys.version.split()[0]}")
    for name in sys.argv[1:] or GROUPS:
        print(f"\n{name}\n")
        for row in GROUPS[name](rig):
            print("|", " | ".join(row), "|", flush=True)
