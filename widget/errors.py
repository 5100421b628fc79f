"""The error for what stops a build and is not a reader's input."""


class BuildError(Exception):
    """A command cannot go on. The message names the cause and what to do, in one line."""
