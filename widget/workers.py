"""Other processes to work in, which end when this one does, even if it is killed."""

import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import parent_process


def pool_of_workers(most: int) -> ProcessPoolExecutor:
    """Return a pool with one process for each core, up to `most`."""
    return ProcessPoolExecutor(min(os.cpu_count() or 1, most), initializer=set_up_worker)


def set_up_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent to handle.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # A forked worker has the parent's handler.
    threading.Thread(target=exit_with_parent, daemon=True).start()


def exit_with_parent() -> None:
    """Wait until the parent process ends, and then end this one."""
    parent = parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)
