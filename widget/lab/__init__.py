"""The lab: exercises, their checks, the sandbox, hand-ins and grading."""
