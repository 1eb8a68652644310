"""How long `wearbench turns` takes on a file, beside a peer: faster-whisper's batched pipeline and a bare decode.

    python -m benchmarks.throughput ../shared/data [FOLDER FOR THE 1080p CLIPS]

Each side runs in a process of its own, start-up included, with the same Whisper. The peer decodes every frame on all
cores and does nothing with it. The 1080p clips are made from the tour, and are kept if a folder is given.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.processes import python, show, wearbench
from wearbench.base.cores import usable_cores
from wearbench.base.hub import find_model
from wearbench.capture.asr.whisper import converted
from wearbench.capture.choices import DEFAULT_WHISPER

_PEER = """
import sys
import av
from faster_whisper import BatchedInferencePipeline, WhisperModel

media, folder, cores = sys.argv[1:]
model = WhisperModel(folder, device="cpu", compute_type="int8", cpu_threads=int(cores))
for segment in BatchedInferencePipeline(model).transcribe(media, language="en")[0]:
    print(segment.text)
with av.open(media) as container:
    container.streams.video[0].thread_type = "AUTO"
    for frame in container.decode(video=0):
        pass
"""
# As glasses record: a key frame each second, and no B-frames. The grain keeps the decoder's work realistic.
_AS_1080P = "-t 60 -vf fps=30,scale=1080:1920,noise=alls=4:allf=t -c:v libx264 -preset superfast -g 30 -bf 0 -b:v 8M"
_SELDOM_SPOKEN = "-af volume=0:enable='gt(mod(t,30),3.5)' -c:v copy"


def made(clip: Path, source: Path, options: str) -> Path:
    if not clip.exists():
        subprocess.run(["ffmpeg", "-v", "error", "-i", source, *options.split(), clip], check=True)
    return clip


def measure(data: Path, folder: Path) -> None:
    tour, whisper = data / "glasses-tour" / "tour.mp4", converted(find_model(DEFAULT_WHISPER))
    large = made(folder / "1080p.mp4", tour, _AS_1080P)
    seldom = made(folder / "1080p-seldom-spoken.mp4", large, _SELDOM_SPOKEN)
    show("File", "wearbench | Peer | Ratio | wearbench's peak memory")
    show("---", "--- | --- | --- | ---")
    for path in (tour, data / "object-walk" / "objects.mp4", large, seldom):
        ours, peer = wearbench("turns", path), python("-c", _PEER, path, whisper, usable_cores())
        ratio = ours.seconds / peer.seconds
        show(path.name, f"{ours.seconds:.1f} s | {peer.seconds:.1f} s | {ratio:.2f} | {ours.peak_mb:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(Path(sys.argv[1]), Path(sys.argv[2] if sys.argv[2:] else scratch))
