"""Lets a long job say where it has got to. Nothing is shown unless someone, such as the command, is listening."""

from collections.abc import Callable
from contextvars import ContextVar

listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


def report(stage: str) -> None:
    if (listening := listener.get()) is not None:
        listening(stage)
