"""Exit statuses, and writing to the terminal."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TextIO

DONE, WRONG_ANSWER, BAD_INPUT, DISAGREEMENT = 0, 1, 2, 3
INTERRUPTED, CLOSED_PIPE = 130, 141
_QUIET_SECONDS, _WIDTH = 1, 60


def write(text: str, stream: TextIO) -> None:
    """Where a console cannot take a character, it is spelt out."""
    try:
        stream.write(text)
    except UnicodeEncodeError:
        from longhand.documents.saving import for_stream

        stream.write(for_stream(text, stream.encoding))


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """Gives a way to show progress on standard error. A job that ends within a second shows none."""
    on_screen = sys.stderr.isatty()
    due, shown = time.monotonic() + _QUIET_SECONDS, False

    def show(stage: str) -> None:
        nonlocal due, shown
        if time.monotonic() >= due:
            due, shown = time.monotonic() + (0.1 if on_screen else 5), True
            write(f"{stage[:_WIDTH]:{_WIDTH}}\r" if on_screen else f"{stage}\n", sys.stderr)
            sys.stderr.flush()

    try:
        yield show
    finally:
        if shown and on_screen:
            sys.stderr.write(" " * _WIDTH + "\r")


def complain(message: str) -> None:
    from longhand.documents.saving import for_stream

    sys.stderr.write(for_stream(f"longhand: {message}\n", sys.stderr.encoding))
