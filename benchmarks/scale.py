"""Whether time and memory stay in step with the size of the job. It takes about 15 minutes.

python -m benchmarks.scale ../shared/data [recording] [rows] [report]
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.processes import instant_models, show, use_empty_turn_cache, wearbench
from tests.wearvox import row, write_rows

MAX_FREEZE = """new Promise(async (done) => {
    let longest = 0;
    for (let step = 1; step <= 100; step++) {
        const before = performance.now();
        scrollTo(0, document.body.scrollHeight * step / 100);
        await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
        longest = Math.max(longest, performance.now() - before);
    }
    done(longest);
})"""


def long_recording(data: Path, folder: Path) -> None:
    """The kitchen takes over and over in one video, captured, cut into takes and answered."""
    takes, measured = data.absolute() / "kitchen-takes", []
    (folder / "list.txt").write_text("".join(f"file '{path}'\n" for path in sorted(takes.glob("*.mkv"))) * 20)
    for minutes in (6, 60):
        video = folder / f"{minutes}.mkv"
        join = ["-f", "concat", "-safe", "0", "-i", folder / "list.txt", "-t", str(60 * minutes), "-c:v", "copy"]
        subprocess.run(["ffmpeg", "-v", "error", *join, "-c:a", "pcm_s16le", video], check=True)
        given = ["--scenarios", takes / "scenarios.jsonl", "--device", "aria-gen1", *instant_models(folder)]
        measured.append(one := wearbench("replay", video, *given, "--json", "--out", folder / str(minutes)))
        show(
            f"A {minutes}-minute video, {json.loads(one.out)['scored']} scenarios scored",
            f"{one.seconds:.0f} s, {one.peak_mb:,.0f} MB",
        )
    short, long = measured
    show(
        "Sixty against six",
        f"{long.seconds / short.seconds:.1f} × the time, {long.peak_mb / short.peak_mb:.2f} × the memory",
    )


def many_rows(data: Path, folder: Path) -> None:
    """Each row has a clip of its own, which is read, goes through the front end and is sent as audio."""
    for count in (384, 3842):
        copy = write_rows(folder / f"rows-{count}", [row(f"r{number}") for number in range(count)])
        (copy / "wav").mkdir()
        for number in range(count):
            shutil.copyfile(data / "speech" / "cmu_arctic_us_axb_a0004.wav", copy / "wav" / f"r{number}.wav")
        given = ["--speech", "audio", *instant_models(folder), "--no-capture-cache", "--json"]
        one = wearbench("run", copy, *given, "--out", copy / "run")
        show(
            f"{json.loads(one.out)['scored']:,} rows in WearVox's layout", f"{one.seconds:.0f} s, {one.peak_mb:,.0f} MB"
        )


def large_report(data: Path, folder: Path) -> None:
    """250 scenarios made from the kitchen takes, ten trials of each, as text and with frames and sound."""
    takes, scenarios = data.absolute() / "kitchen-takes", folder / "many" / "scenarios.jsonl"
    rows = [json.loads(line) for line in (takes / "scenarios.jsonl").read_text().splitlines()]
    scenarios.parent.mkdir()
    with scenarios.open("w") as file:
        for number in range(250):
            original = rows[number % len(rows)]
            print(json.dumps(original | {"scenario_id": f"copy{number}"}), file=file)
            (scenarios.parent / f"copy{number}.mkv").symlink_to(takes / f"{original['scenario_id']}.mkv")
    given = [*instant_models(folder), "--trials", 10]
    wearbench("run", scenarios, *given, "--out", folder / "text")
    wearbench(
        "replay", scenarios.parent, "--scenarios", scenarios, "--device", "aria-gen1", *given, "--out", folder / "media"
    )
    built = wearbench("report", folder / "text", folder / "media", "--out", report := folder / "report.html")
    show("A report on 5,000 trials", f"built in {built.seconds:.1f} s; {report.stat().st_size / 1e6:.0f} MB")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        started_at = time.monotonic()
        page.goto(report.as_uri())
        opened_s = time.monotonic() - started_at
        show(
            "In Chromium",
            f"loaded in {opened_s:.1f} s; the slowest of 100 scroll steps took {page.evaluate(MAX_FREEZE):.0f} ms",
        )


if __name__ == "__main__":
    parts = {"recording": long_recording, "rows": many_rows, "report": large_report}
    for name in sys.argv[2:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            use_empty_turn_cache(Path(scratch))
            parts[name](Path(sys.argv[1]), Path(scratch))
