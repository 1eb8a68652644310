"""How long a report on 5,000 trials takes to build, to open and to filter.

    python -m benchmarks.report

The trials are made up, as text and on media. No two are of one scenario in one run, and every line has a frame and a
sound of its own, which is the most work for the page.
"""

import shutil
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Page, sync_playwright
from skimage import data

from benchmarks.processes import show, wearbench
from tests.support.helpers import QUIET_BROWSER
from tests.support.made_up import skilled, stored, walk_of, walked
from wearbench.device.images import encode_jpeg
from wearbench.pipeline.compare.candidates import pooled
from wearbench.pipeline.config.mode import FULL_MEDIA, TEXT_PROXY

WALKS, STOPS, OPENINGS = 5, 251, 5
CHANGES = [("outcome", "fail"), ("mode", "full media"), ("cause", "wrong scene"), ("q", "w3"), ("q", "w3s1"), ("q", "")]
# From the change of a filter until the new cards are drawn.
CHANGE = """([name, value]) => new Promise((done) => {
    const before = performance.now(), field = document.forms.filters.elements[name];
    field.value = value;
    field.dispatchEvent(new Event("input", {bubbles: true}));
    requestAnimationFrame(() => setTimeout(() => done(performance.now() - before)));
})"""


def make_runs(folder: Path) -> list[Path]:
    walks = [walk_of([f"w{walk}s{stop}x" for stop in range(STOPS)], f"walk{walk}") for walk in range(WALKS)]
    for name, mode, skill in (("text", TEXT_PROXY, 0.8), ("media", FULL_MEDIA, 0.5)):
        parts = [walked(folder / name, skilled(skill, name), str, mode, walk) for walk in walks]
        stored(pooled(parts), encode_jpeg(data.coffee()))
    return [folder / "text", folder / "media"]


def open_and_filter(page: Page, report: Path) -> tuple[float, float]:
    """The seconds until the page can be searched, and the milliseconds of its slowest change of filter."""
    started_at = time.monotonic()
    page.goto(report.as_uri())
    page.get_by_text("5,000 trials in 2,500 scenarios").wait_for()
    opened_s = time.monotonic() - started_at
    page.locator("#filters").scroll_into_view_if_needed()
    return opened_s, max(page.evaluate(CHANGE, change) for change in CHANGES)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        built = wearbench("report", *make_runs(Path(scratch)), "--out", report := Path(scratch) / "report.html")
        show("Building it", f"{built.seconds:.1f} s, for a file of {report.stat().st_size / 1e6:.0f} MB")
        browser, found = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET_BROWSER), []
        for _ in range(OPENINGS):
            with browser.new_page() as page:
                found.append(open_and_filter(page, report))
        opened_s, filtered_ms = zip(*found, strict=True)
        show("Opening it", f"{statistics.median(opened_s):.1f} s, and at most {max(opened_s):.1f} s")
        show("The slowest filter", f"{statistics.median(filtered_ms):.0f} ms, and at most {max(filtered_ms):.0f} ms")
