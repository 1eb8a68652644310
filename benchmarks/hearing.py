"""How well capture hears the wearer, beside a baseline: microphone 0 into faster-whisper with its own VAD.

    python -m benchmarks.hearing ../shared/data            # the defaults
    python -m benchmarks.hearing ../shared/data --choices  # each beamformer and voice detector as well
    python -m benchmarks.hearing ../shared/data --speed    # only the front end's speed, which needs no Whisper

Turns come from the same two calls as those of `wearbench turns`.
"""

import json
import logging
import sys
import time
from collections.abc import Container
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import soundfile
import soxr
from threadpoolctl import threadpool_limits

from wearbench.base.cores import usable_cores
from wearbench.base.hub import find_model
from wearbench.base.word_errors import WordErrors, word_errors
from wearbench.capture.array import beams
from wearbench.capture.array.acoustics import SoundField, direction
from wearbench.capture.array.calibration import calibrate
from wearbench.capture.array.spectra import Stft, band, power
from wearbench.capture.asr.whisper import Whisper, converted
from wearbench.capture.audio.framing import RATE, Framer
from wearbench.capture.audio.front_end import FrontEnd
from wearbench.capture.choices import DEFAULT_WHISPER, Beamformer, Detector
from wearbench.capture.settings import CaptureSettings
from wearbench.capture.turn import Turn
from wearbench.capture.turn_builder import Capture
from wearbench.device.profile import DeviceProfile, Microphone, load_profile
from wearbench.replay.takes.take import file_clip

TOLERANCE_S = 0.3
GLASSES, HEAD = "glasses-scenes", "head-scenes"
ARIA = load_profile("aria-gen1")
# The recordings' x and y are forward and left. Their source is behind, and the mouth is put on the other side.
RESPEAKER = DeviceProfile(
    name="respeaker",
    channels=4,
    microphones=tuple(
        Microphone(channel=channel, position=(0.02285 * left, 0, 0.02285 * forward))
        for channel, (forward, left) in enumerate([(1, 1), (-1, 1), (-1, -1), (1, -1)])
    ),
    mouth=(0, 0, 1),
)
SOURCE_DEG = 180


@dataclass
class SceneFindings:
    errors: dict[str, WordErrors] = field(default_factory=dict)
    utterances: int = 0
    one_turn: int = 0
    on_time: int = 0
    bystander_lines: int = 0
    let_through: int = 0
    words_as_bystander: int = 0
    """Turns that are marked `bystander` while only the wearer speaks."""

    @property
    def pooled(self) -> WordErrors:
        return pool(list(self.errors.values()))


def pool(parts: list[WordErrors]) -> WordErrors:
    return WordErrors(sum(one.errors for one in parts), sum(one.words for one in parts))


def turns_of(path: Path, capture: Capture, profile: DeviceProfile | None = None) -> list[Turn]:
    clip = file_clip(path, profile)
    return list(capture.open(clip.source, clip.profile).turns())


def sent_text(turns: list[Turn]) -> str:
    return " ".join(turn.text for turn in turns if not turn.rejected)


def measure_scenes(
    folder: Path, capture: Capture, profile: DeviceProfile | None, only: Container[str] | None = None
) -> SceneFindings:
    """Measures every scene, or `only` those with these names."""
    found = SceneFindings()
    for path, (wearer, bystanders) in _scenes(folder, only).items():
        every_turn = turns_of(path, capture, profile)
        turns = [turn for turn in every_turn if not turn.rejected]
        found.errors[path.stem] = word_errors([(" ".join(line["text"] for line in wearer), sent_text(turns))])
        for line in wearer:
            during = [turn for turn in turns if _overlap(line, turn.start_s, turn.end_s)]
            found.utterances += 1
            found.one_turn += len(during) == 1
            found.on_time += len(during) == 1 and all(
                abs(getattr(during[0], end) - line[end]) <= TOLERANCE_S for end in ("start_s", "end_s")
            )
        for line in bystanders:
            if not any(_overlap(line, other["start_s"], other["end_s"]) for other in wearer):
                found.bystander_lines += 1
                found.let_through += any(_overlap(line, turn.start_s, turn.end_s) for turn in turns)
        for turn in (turn for turn in every_turn if turn.speaker == "bystander"):
            talkers = {line["speaker"] for line in wearer + bystanders if _overlap(line, turn.start_s, turn.end_s)}
            found.words_as_bystander += talkers == {"wearer"}
    return found


def calibrated_head(data: Path) -> DeviceProfile:
    """The profile that `wearbench calibrate` makes for the glasses of `head-scenes`."""
    samples, rate = soundfile.read(data / HEAD / "calibration.flac", dtype="float32")
    return calibrate(samples[: 12 * rate], rate, DeviceProfile.unknown(samples.shape[1]), "head", "calibration.flac")


def measure_noise(data: Path, capture: Capture) -> int:
    """How many turns would reach the model."""
    return sum(not turn.rejected for path in (data / "noise").iterdir() for turn in turns_of(path, capture))


def measure_speech(data: Path, capture: Capture) -> WordErrors:
    return word_errors((text, sent_text(turns_of(path, capture))) for path, text in _clips(data).items())


def measure_respeaker(data: Path, capture: Capture) -> list[tuple[float, float]]:
    """For each recording of one source: how many degrees off it is located, and the beam's gain over the opposite."""
    results = []
    for path in sorted(path for path in (data / "respeaker").glob("*.wav") if "a224" not in path.name):
        longest = max(turns_of(path, capture, RESPEAKER), key=lambda turn: turn.stop - turn.start)
        samples, rate = soundfile.read(path, dtype="float32")
        spectra = np.concatenate(list(map(Stft(4), Framer(rate, 4).push(samples))), axis=2)
        toward, away = (
            beams.superdirective(SoundField.from_positions(RESPEAKER.positions, 3 * direction(azimuth, 0)))
            for azimuth in (longest.azimuth_deg, longest.azimuth_deg + 180)
        )
        passed = [power(beam(spectra, False)[band(300, 4000)]).sum() for beam in (toward, away)]
        results.append((abs(longest.azimuth_deg - SOURCE_DEG), float(10 * np.log10(passed[0] / passed[1]))))
    return results


def measure_speed(data: Path) -> float:
    """Seconds of audio for each second of processor time, over all the scenes at 48 kHz in blocks of 20 ms."""
    seconds = taken = 0.0
    for path in _scenes(data / GLASSES):
        samples = soxr.resample(soundfile.read(path, dtype="float32")[0], RATE, 48_000)
        with threadpool_limits(1):
            started_at = time.process_time()
            front_end = FrontEnd(48_000, ARIA, CaptureSettings())
            for start in range(0, len(samples), 960):
                list(front_end.push(samples[start : start + 960]))
            taken += time.process_time() - started_at
        seconds += len(samples) / 48_000
    return seconds / taken


class Baseline:
    def __init__(self) -> None:
        from faster_whisper import WhisperModel

        folder = str(converted(find_model(DEFAULT_WHISPER)))
        self._model = WhisperModel(folder, device="cpu", compute_type="int8", cpu_threads=usable_cores())

    def hear(self, path: Path, vad: bool = True) -> list[str]:
        samples, rate = soundfile.read(path, dtype="float32", always_2d=True)
        segments, _ = self._model.transcribe(soxr.resample(samples[:, 0], rate, RATE), language="en", vad_filter=vad)
        return [segment.text for segment in segments]

    def scenes(self, folder: Path, only: Container[str] | None = None) -> SceneFindings:
        said = {path: " ".join(line["text"] for line in wearer) for path, (wearer, _) in _scenes(folder, only).items()}
        return SceneFindings({path.stem: word_errors([(said[path], " ".join(self.hear(path)))]) for path in said})

    def speech(self, data: Path) -> WordErrors:
        return word_errors((text, " ".join(self.hear(path, vad=False))) for path, text in _clips(data).items())


def _scenes(folder: Path, only: Container[str] | None = None) -> dict[Path, list[list[dict]]]:
    """The wearer's lines and the bystanders'."""
    lines = {path: json.loads(path.read_text())["utterances"] for path in sorted(folder.glob("*.json"))}
    return {
        path.with_suffix(".flac"): [[one for one in said if one["speaker"] == who] for who in ("wearer", "bystander")]
        for path, said in lines.items()
        if path.stem != "calibration" and (only is None or path.stem in only)
    }


def _clips(data: Path) -> dict[Path, str]:
    transcripts = json.loads((data / "speech" / "transcripts.json").read_text())
    return {data / "speech" / name: text for name, text in transcripts.items()}


def _overlap(line: dict, start_s: float, end_s: float) -> bool:
    return start_s < line["end_s"] and end_s > line["start_s"]


def _row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def _rate(errors: WordErrors) -> str:
    return f"{errors.percent:.1f}% ({errors.errors} of {errors.words})"


def _worst(found: SceneFindings) -> str:
    name = max(found.errors, key=lambda scene: found.errors[scene].percent)
    return f"{found.errors[name].percent:.1f}% ({name})"


def print_table(data: Path, capture: Capture) -> None:
    baseline = Baseline()
    ours, theirs = measure_scenes(data / GLASSES, capture, ARIA), baseline.scenes(data / GLASSES)
    _row("", "wearbench", "Baseline")
    _row("---", "---", "---")
    _row("`glasses-scenes`: the wearer's word errors, pooled", _rate(ours.pooled), _rate(theirs.pooled))
    _row("in the worst scene", _worst(ours), _worst(theirs))
    _row("utterances that are exactly one turn", f"{ours.one_turn} of {ours.utterances}", "")
    _row(f"with both ends within {TOLERANCE_S} s", f"{ours.on_time} of {ours.utterances}", "")
    _row("lone bystander lines that reach the model", f"{ours.let_through} of {ours.bystander_lines}", "")
    unprofiled = measure_scenes(data / GLASSES, capture, None)
    _row("word errors with no profile", _rate(unprofiled.pooled), _rate(theirs.pooled))
    invented = sum(len(baseline.hear(path)) for path in (data / "noise").iterdir())
    _row("`noise`: turns that reach the model", measure_noise(data, capture), invented)
    _row(
        "`speech`: word errors (baseline: whole clips)",
        _rate(measure_speech(data, capture)),
        _rate(baseline.speech(data)),
    )
    off, gains = zip(*measure_respeaker(data, capture), strict=True)
    _row("`respeaker`: how far off the source is located", ", ".join(f"{one:.0f}°" for one in off), "")
    _row("the beam toward it over the beam away, 0.3 to 4 kHz", ", ".join(f"{one:.1f} dB" for one in gains), "")


def print_heads(data: Path, capture: Capture) -> None:
    both = [measure_scenes(data / HEAD, capture, profile) for profile in (calibrated_head(data), None)]
    _row("On `head-scenes`", "Calibrated", "No profile")
    _row("---", "---", "---")
    _row("the wearer's word errors, pooled", *(_rate(one.pooled) for one in both))
    _row("utterances that are exactly one turn", *(f"{one.one_turn} of {one.utterances}" for one in both))
    _row(f"with both ends within {TOLERANCE_S} s", *(f"{one.on_time} of {one.utterances}" for one in both))
    _row("lone bystander lines that reach the model", *(f"{one.let_through} of {one.bystander_lines}" for one in both))
    _row("stretches of the wearer's speech marked `bystander`", *(one.words_as_bystander for one in both))


def print_choices(data: Path) -> None:
    """In Whisper's full window, so that only the front end differs."""
    whisper = Whisper(CaptureSettings(short_window=False))
    _row("On `glasses-scenes`", "Word errors", "One turn", "On time")
    _row("---", "---", "---", "---")
    for option, choice in [*(("beamformer", one) for one in Beamformer), ("vad", Detector.WEBRTC)]:
        found = measure_scenes(data / GLASSES, Capture(CaptureSettings(**{option: choice}), whisper), ARIA)
        _row(f"`--{option} {choice}`", _rate(found.pooled), found.one_turn, found.on_time)


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    data = Path(sys.argv[1])
    print(f"Without Whisper, 7 channels at 48 kHz on one core: {measure_speed(data):.0f} × real time\n", flush=True)
    if "--speed" in sys.argv:
        sys.exit()
    default = Capture(CaptureSettings(), Whisper(CaptureSettings()))
    print_table(data, default)
    print()
    print_heads(data, default)
    if "--choices" in sys.argv:
        print()
        print_choices(data)
