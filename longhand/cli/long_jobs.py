"""What the commands that work through a whole class share."""

import gc
import signal
import sys
import threading
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from longhand.worksheets.workers import Progress, cores

_QUIET_SECONDS = 1


def add_processes_argument(parser: ArgumentParser) -> None:
    parser.add_argument("--processes", type=int, metavar="N", help="how many cores to use")


def processes_of(arguments: Namespace) -> int:
    return cores() if arguments.processes is None else int(arguments.processes)


@contextmanager
def long_job(doing: str) -> Iterator[Progress]:
    """Gives a way to show progress, and makes a request to stop tidy up as Ctrl-C does."""
    on_screen = sys.stderr.isatty()
    due, shown = time.monotonic() + _QUIET_SECONDS, False

    def progress(done: int, total: int) -> None:
        nonlocal due, shown
        if time.monotonic() >= due and done < total:
            due, shown = time.monotonic() + (0.1 if on_screen else 5), True
            sys.stderr.write(f"{doing}: {done} of {total}" + ("\r" if on_screen else "\n"))
            sys.stderr.flush()

    if not gc.isenabled():  # it is off for short jobs, but a class leaves a great deal to collect
        gc.freeze()
        gc.set_threshold(50_000)
        gc.enable()
    is_main = threading.current_thread() is threading.main_thread()
    before = signal.signal(signal.SIGTERM, signal.default_int_handler) if is_main else None
    try:
        yield progress
    finally:
        if before is not None:
            signal.signal(signal.SIGTERM, before)
        if shown and on_screen:
            sys.stderr.write(" " * (len(doing) + 20) + "\r")
