"""The lab. Its exercises are all in its text, as an instructor's would be."""

from ...engine.figure import Lesson

LESSON = Lesson("lab", "lab.html", "Lab: write it yourself", [])
