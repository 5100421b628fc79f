"""Other processes to work in, which end when this one does, even if it is killed."""

import os
import signal
import threading
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import parent_process


def pool_of_workers(most: int) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(min(os.cpu_count() or 1, most), initializer=follow_parent)


def follow_parent() -> None:
    def wait() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=wait, daemon=True).start()
