"""The command line."""

import os

# Before NumPy loads. Our products are small, and on busy cores BLAS's threads wait for one another
# many times longer than they work.
for _library in ("OPENBLAS", "MKL", "OMP"):
    os.environ.setdefault(f"{_library}_NUM_THREADS", "1")
