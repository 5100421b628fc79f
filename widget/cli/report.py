"""The result of `dimred-widget check`, in the forms that people, programs and CI read."""

import math
from collections.abc import Mapping
from typing import NamedTuple
from xml.etree.ElementTree import Element, SubElement, tostring


class CaseResult(NamedTuple):
    """One case of a check."""

    name: str
    failure: str | None  # What is wrong, if it failed


class Report(NamedTuple):
    """All the cases of one check."""

    claim: str  # What was checked
    cases: list[CaseResult]
    text: str  # For people
    tolerances: Mapping[str, object]  # Fields of the JSON
    worst: Mapping[str, float]

    @property
    def failed(self) -> int:
        return sum(1 for case in self.cases if case.failure is not None)

    def summary(self) -> dict[str, object]:
        """Return what --json prints."""
        # JSON has no infinity, which is what a diverged run's gaps are.
        worst = {name: gap if math.isfinite(gap) else None for name, gap in self.worst.items()}
        return {
            "passed": self.failed == 0,
            "cases": len(self.cases),
            "failed": self.failed,
            **self.tolerances,
            "worst": worst,
        }

    def junit(self) -> bytes:
        """Return what --junit writes."""
        suite = Element(
            "testsuite", name=self.claim, tests=str(len(self.cases)), failures=str(self.failed)
        )
        for case in self.cases:
            test = SubElement(suite, "testcase", classname="dimred-widget check", name=case.name)
            if case.failure is not None:
                SubElement(test, "failure", message=case.failure)
        return bytes(tostring(suite, "utf-8", xml_declaration=True))
