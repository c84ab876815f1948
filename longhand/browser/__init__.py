"""The browser page's way in: JSON in, JSON out. It only parses and calls, and nothing in it needs a browser."""

import json
import sys
from collections.abc import Callable, Collection

from longhand.browser.session import Progress, Session


class NotFetched(BaseException):
    """A library is wanted that the page has yet to fetch. No `except Exception` on the way may swallow this."""


class _Unfetched:
    """The last place that an import looks."""

    def __init__(self, libraries: Collection[str]) -> None:
        self.libraries = libraries

    def find_spec(self, name: str, *_: object) -> None:
        if name in self.libraries:
            raise NotFetched(name)


def start(fetched_later: str = "[]", progress: Progress | None = None) -> Callable[[str], str]:
    """Gives the function that answers the page. Its reply is {"needs": name} when a library must be fetched first."""
    session = Session(progress)
    if libraries := json.loads(fetched_later):
        sys.meta_path.append(_Unfetched(libraries))

    def respond(request: str) -> str:
        from importlib import invalidate_caches

        try:
            invalidate_caches()
            return json.dumps(session.respond(json.loads(request)))
        except NotFetched as wanted:
            return json.dumps({"needs": str(wanted)})

    return respond
