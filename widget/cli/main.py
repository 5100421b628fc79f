"""The `dimred-widget` command. It exits with 0, with 1 if a check failed, or 2 for bad input."""

import io
import signal
import sys
import threading
from collections.abc import Sequence

from ..engine.words import InputError
from ..errors import BuildError
from .arguments import BAD_INPUT, parse_arguments

INTERRUPTED = 130  # The exit status that shells give to Ctrl+C


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line, by default this process's, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    if threading.current_thread() is threading.main_thread():
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that it tidies up
    options = parse_arguments(sys.argv[1:] if arguments is None else arguments)
    try:
        status: int | None = options.run(options)
    except (InputError, BuildError, OSError) as error:
        print("dimred-widget:", *str(error).splitlines(), file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0 if status is None else status
