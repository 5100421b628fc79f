"""Where the installed templates and static files are. Not used in the browser."""

from importlib.resources import files
from pathlib import Path

TEMPLATES = Path(str(files("dimred_widget.templates")))
STATIC = Path(str(files("dimred_widget.static")))
