"""Times the browser page in Chromium, on loopback and with nothing cached: python benchmarks/browser.py [BUILT_SITE]"""

import random
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playwright.sync_api import Browser

ROOT = Path(__file__).resolve().parent.parent
TARGETS = {"example shown": 0.5, "engine ready": 6.0, "new solution": 0.3}
_VISITS, _PROBLEMS = 3, 5
_QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]

_UNTIL_READY = """() => new Promise((done) => {
    const engine = document.getElementById("engine");
    const look = () => engine.dataset.state !== "loading" && done({
        state: engine.dataset.state,
        ready: performance.now(),
        shown: performance.getEntriesByName("first-contentful-paint")[0].startTime,
    });
    new MutationObserver(look).observe(engine, { attributes: true });
    look();
})"""
# From the paste to the frame after the new solution is in the page.
_UNTIL_SOLVED = """(text) => new Promise((done) => {
    const box = document.getElementById("pasted");
    const painted = () => requestAnimationFrame(() => setTimeout(() => done(performance.now() - start)));
    new MutationObserver(painted).observe(document.getElementById("solution-document"), { childList: true });
    const start = performance.now();
    box.value = text;
    box.dispatchEvent(new InputEvent("input", { bubbles: true, inputType: "insertFromPaste" }));
})"""


class _Silent(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *arguments: object) -> None:
        pass

    def handle(self) -> None:
        with suppress(ConnectionError):  # a page was closed in the middle of a download
            super().handle()


def build(site: Path) -> Path:
    subprocess.run([sys.executable, ROOT / "web/build", site], check=True, stdout=subprocess.DEVNULL)
    return site


@contextmanager
def served(folder: Path) -> Iterator[str]:
    """The address of a plain static host for `folder`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Silent, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@contextmanager
def chromium() -> "Iterator[Browser]":
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if program is None:
        raise RuntimeError("There is no chromium on PATH.")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program, args=_QUIET) as browser:
        yield browser


def measure(site: Path | None = None) -> dict[str, float]:
    """Median seconds for each of TARGETS. With no `site`, one is built."""
    times: dict[str, list[float]] = {name: [] for name in TARGETS}
    draw = random.Random(1)
    with (
        tempfile.TemporaryDirectory() as scratch,
        served(site or build(Path(scratch))) as address,
        chromium() as browser,
    ):
        for _ in range(_VISITS):
            with browser.new_context() as context:
                page = context.new_page()
                page.goto(address)
                opening = page.evaluate(_UNTIL_READY)
                if opening["state"] != "ready":
                    raise RuntimeError("The engine did not start.")
                times["example shown"].append(opening["shown"])
                times["engine ready"].append(opening["ready"])
                for _ in range(_PROBLEMS):
                    rows = "".join(f"{draw.randint(60, 95)}\t{draw.randint(80, 135)}\n" for _ in range(13))
                    times["new solution"].append(page.evaluate(_UNTIL_SOLVED, f"Performance\tIQ\n{rows}"))
    return {name: median(milliseconds) / 1000 for name, milliseconds in times.items()}


def main() -> None:
    for name, seconds in measure(Path(sys.argv[1]) if len(sys.argv) > 1 else None).items():
        print(f"{name:<14} {seconds:6.3f} s   {'within' if seconds <= TARGETS[name] else 'OVER'} {TARGETS[name]} s")


if __name__ == "__main__":
    main()
