"""Whether time and memory stay in step with the size of the job. It takes about 15 minutes.

python -m benchmarks.scale ../shared/data [recording] [rows]
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.processes import instant_models, show, use_empty_turn_cache, wearbench
from tests.support.wearvox import row, write_rows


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


if __name__ == "__main__":
    parts = {"recording": long_recording, "rows": many_rows}
    for name in sys.argv[2:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            use_empty_turn_cache(Path(scratch))
            parts[name](Path(sys.argv[1]), Path(scratch))
