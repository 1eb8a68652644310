"""Whether a long session loses audio or gains memory while the default model keeps every core busy.

    python -m benchmarks.long_session ../shared/data/kitchen-takes [MINUTES]

Seven channels go through real PortAudio, and 720p H.264 at 30 frames a second through TCP. The recording is
compared sample for sample with what was played, so a loss that nothing reported would show too.
"""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import numpy as np
import psutil
import soundfile
import soxr

from benchmarks.sound_card import virtual_sound_card
from wearbench import open_run
from wearbench.device.files.media_file import MediaFile
from wearbench.device.source import AudioBlock, Dropout, Frame
from wearbench.replay.recording.reader import Recording

RATE = 44_100  # What PortAudio opens PulseAudio at, so nothing is resampled.


def make_media(takes: Path, folder: Path, minutes: int) -> np.ndarray:
    files = sorted(takes.glob("*.mkv"))
    blocks = [event.samples for path in files for event in MediaFile(path).events() if isinstance(event, AudioBlock)]
    once = (soxr.resample(np.concatenate(blocks), 16_000, RATE) * 2**15).astype(np.int16)
    audio = np.resize(once, (minutes * 60 * RATE, 7))
    soundfile.write(folder / "audio.wav", audio, RATE)
    encoding = ["-an", "-vf", "scale=1280:720,fps=30", "-c:v", "libx264", "-preset", "veryfast", "-bf", "0", "-g", "30"]
    subprocess.run(["ffmpeg", "-v", "error", "-i", files[0], *encoding, folder / "video.mp4"], check=True)
    return audio


def hold_session(folder: Path) -> tuple[list[tuple[float, int]], float]:
    """Returns the session's memory once a second, and the share of all cores that it used."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        url = f"tcp://127.0.0.1:{probe.getsockname()[1]}"
    options = ["--audio", "glasses", "--video", url, "--listen", "--device", "aria-gen1", "--no-console"]
    options += ["--end-of-turn", "silence"]
    push = ["ffmpeg", "-v", "quiet", "-nostdin", "-re", "-stream_loop", "-1", "-i", folder / "video.mp4", "-c", "copy"]
    log = folder / "log"
    with virtual_sound_card(7, RATE) as card, log.open("w") as output:
        environment = os.environ | card.environment
        command = [sys.executable, "-m", "wearbench", "live", "--out", folder, *options]
        live = psutil.Popen(command, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output)

        def wait_for(text: str) -> None:
            while text not in log.read_text():
                if live.poll() is not None:
                    sys.exit(log.read_text())
                time.sleep(0.5)
            time.sleep(1)

        wait_for("Waiting for")
        with subprocess.Popen([*push, "-f", "flv", url]) as camera:
            wait_for("Recording")
            memory, started_at = [], time.monotonic()
            live.cpu_percent()
            with subprocess.Popen(card.play_command(folder / "audio.wav"), env=environment) as player:
                while player.poll() is None:
                    time.sleep(1)
                    memory.append((time.monotonic() - started_at, live.memory_info().rss))
            busy = live.cpu_percent() / psutil.cpu_count()
            time.sleep(2)
            live.send_signal(signal.SIGINT)
            live.wait()
            camera.kill()
    return memory, busy


def main(takes: Path, minutes: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        played = make_media(takes, folder, minutes)
        memory, busy = hold_session(folder)
        blocks, frames, gaps = [], 0, []
        for event in Recording(folder / "recording").play(1).events():
            frames += isinstance(event, Frame)
            gaps += [event] if isinstance(event, Dropout) else []
            blocks += [(event.samples * 2**15).astype(np.int16)] if isinstance(event, AudioBlock) else []
        answered = sum(trial.outcome == "answered" for trial in open_run(folder / "run").trials)

    recorded = np.concatenate(blocks)
    start = int(np.argmax(recorded.any(axis=1))) - int(np.argmax(played.any(axis=1)))
    heard = recorded[start : start + len(played)]
    figures = {
        "samples played": len(played),
        "samples missing or different": len(played) - int((heard == played[: len(heard)]).all(axis=1).sum()),
        "gaps marked": len(gaps),
        "frames kept a second": round(frames * RATE / len(recorded), 2),
        "turns answered": answered,
        "share of all cores, %": round(busy),
        "median memory by minute, MB": [
            round(median(size for at, size in memory if at // 60 == minute) / 1e6) for minute in range(minutes)
        ],
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 10)
