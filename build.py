"""The command line, from a checkout: `python build.py [COMMAND]`."""

import sys

try:
    from dimred_widget.cli.main import main
except ModuleNotFoundError as missing:
    sys.exit(f"{missing}. Run `pip install -e .` first, or use `make serve`.")

if __name__ == "__main__":
    sys.exit(main())
