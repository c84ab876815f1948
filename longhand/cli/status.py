"""Exit statuses, and writing to the terminal."""

import sys
from typing import TextIO

DONE, WRONG_ANSWER, BAD_INPUT, DISAGREEMENT = 0, 1, 2, 3
INTERRUPTED, CLOSED_PIPE = 130, 141


def write(text: str, stream: TextIO) -> None:
    """Where a console cannot take a character, it is spelt out."""
    try:
        stream.write(text)
    except UnicodeEncodeError:
        from longhand.documents.saving import for_stream

        stream.write(for_stream(text, stream.encoding))


def complain(message: str) -> None:
    from longhand.documents.saving import for_stream

    sys.stderr.write(for_stream(f"longhand: {message}\n", sys.stderr.encoding))
