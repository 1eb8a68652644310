"""Whom capture passes on from one microphone, with `--nearness` and without. It needs no Whisper.

    python -m benchmarks.one_microphone ../shared/data

A line is set aside if four fifths of it reach no turn that would go to Whisper, and some of it is marked `bystander`.
A line of the wearer's is lost if 0.2 s or more of it is marked `bystander` that was not before.
"""

import json
import sys
import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
import soundfile
import yaml

from benchmarks.processes import show
from wearbench.capture.audio.framing import RATE
from wearbench.capture.audio.front_end import FrontEnd, Utterance
from wearbench.capture.settings import CaptureSettings
from wearbench.device.profile import DeviceProfile, load_profile
from wearbench.device.source import audio_blocks
from wearbench.replay.recording.journal import Surroundings
from wearbench.replay.simulator.room import Room
from wearbench.replay.takes.take import file_clip

Line = tuple[str, float, float]
# By level and words, since the clip has no labels.
TWO_TALKERS = [("wearer", 1.0, 7.4), ("bystander", 9.0, 10.1), ("bystander", 10.8, 12.5), ("wearer", 13.0, 15.0)]


class Scene(NamedTuple):
    samples: np.ndarray
    lines: list[Line]
    rate: int = RATE


def from_file(path: Path, lines: list[Line], channel: int | None = None) -> Scene:
    source = file_clip(path, None).source
    samples = np.concatenate(list(audio_blocks(source.audio_from(0))))
    return Scene(samples if channel is None else samples[:, [channel]], lines, source.audio_format.rate)


def lines_of(truth: dict) -> list[Line]:
    return [(one["speaker"], one["start_s"], one["end_s"]) for one in truth["utterances"]]


def on_one_channel(folder: Path, channel: int) -> Iterator[Scene]:
    for path in sorted(folder.glob("*.flac")):
        yield from_file(path, lines_of(json.loads(path.with_suffix(".json").read_text())), channel)


def kitchen(folder: Path) -> Iterator[Scene]:
    for name, truth in json.loads((folder / "truth.json").read_text()).items():
        yield from_file(folder / f"{name}.mkv", lines_of(truth), 0)


def whispered(folder: Path) -> Iterator[Scene]:
    """Each file as it is, and after the voiced one at four times the level."""
    voiced = from_file(folder / "whispered-control.flac", [])
    for path in sorted(folder.glob("whispered*.flac")):
        own = from_file(path, []).samples
        for scene in (Scene(own, []), Scene(np.r_[4 * voiced.samples, own], [])):
            yield scene._replace(lines=[("wearer", one.start / RATE, one.stop / RATE) for one in heard(scene, False)])


def tour(folder: Path) -> Scene:
    steps = yaml.safe_load((folder / "tour.yaml").read_text())["scenarios"][0]["steps"]
    spoken = [one for one in steps if "say" in one and isinstance(one.get("at"), list)]
    return from_file(folder / "tour.mp4", [(one.get("speaker", "wearer"), *one["at"]) for one in spoken])


def walk(folder: Path) -> Scene:
    """Every third line is 10 dB softer."""
    said = [line for stop in json.loads((folder / "truth.json").read_text())["stops"] for line in stop["lines"]]
    scene = from_file(folder / "objects.mp4", [("wearer", one["start_s"], one["end_s"]) for one in said])
    for _, start_s, end_s in scene.lines[2::3]:
        scene.samples[round((start_s - 0.2) * RATE) : round((end_s + 0.2) * RATE)] *= 0.316
    return scene


def mixed(turns: list[tuple[str, np.ndarray]], surroundings: Surroundings) -> Scene:
    tracks, lines, at = {"wearer": [], "bystander": []}, [], 0
    for speaker, speech in turns:
        for name, track in tracks.items():
            track += [np.zeros(RATE, np.float32), speech * (name == speaker), np.zeros(RATE // 2, np.float32)]
        lines.append((speaker, (at + RATE) / RATE, (at + RATE + len(speech)) / RATE))
        at += len(speech) + RATE * 3 // 2
    wearer, bystander = map(np.concatenate, tracks.values())
    return Scene(Room(load_profile("mono"), surroundings).record(wearer, np.random.default_rng(0), bystander), lines)


def orders(data: Path) -> list[np.ndarray]:
    """Six people's spoken orders, without the silence around them."""
    clips = [soundfile.read(path, dtype="float32")[0] for path in sorted(data.glob("voice-commands/*-*.wav"))[6:]]
    return [clip[slice(*np.flatnonzero(abs(clip) > 0.05 * abs(clip).max())[[0, -1]])] for clip in clips]


def in_rooms(data: Path, snr_db: float) -> Iterator[Scene]:
    """The wearer gives half an order, another person gives one, and the wearer gives the rest 10 dB softer."""
    voices = orders(data)
    for (index, own), (reverberation_s, level_db) in product(enumerate(voices), [(0.3, -6), (0.6, -12)]):
        first, rest = np.array_split(own, 2)
        turns = [("wearer", first), ("bystander", voices[index - 1]), ("wearer", 0.316 * rest)]
        yield mixed(turns, Surroundings(snr_db=snr_db, reverberation_s=reverberation_s, bystander_db=level_db))


def into_an_echoing_room(data: Path) -> Iterator[Scene]:
    """The wearer gives half an order in the open, and the rest 8 dB softer in a room that rings for 0.8 s."""
    for own in orders(data):
        first, rest = (
            mixed([("wearer", half)], Surroundings(snr_db=30, reverberation_s=reverberation_s))
            for half, reverberation_s in zip(np.array_split(own, 2), (0, 0.8), strict=True)
        )
        shift_s = len(first.samples) / RATE
        later = [(speaker, start_s + shift_s, end_s + shift_s) for speaker, start_s, end_s in rest.lines]
        yield Scene(np.r_[first.samples, 0.4 * rest.samples], first.lines + later)


def heard(scene: Scene, nearness: bool) -> list[Utterance]:
    profile = DeviceProfile.unknown(scene.samples.shape[1])
    front_end = FrontEnd(scene.rate, profile, CaptureSettings(nearness=nearness))
    return [*front_end.push(scene.samples), *front_end.finish()]


def covered_s(line: Line, utterances: list[Utterance], as_bystander: bool) -> float:
    spans = [(one.start / RATE, one.stop / RATE) for one in utterances if (one.speaker == "bystander") == as_bystander]
    return sum(max(min(line[2], end_s) - max(line[1], start_s), 0) for start_s, end_s in spans)


def measure(name: str, scenes: list[Scene], took_s: dict[bool, float]) -> None:
    others = unheard = wearers = lost = 0
    aside, found = {False: 0, True: 0}, {}
    for scene in scenes:
        for nearness in aside:
            started_at = time.process_time()
            found[nearness] = heard(scene, nearness)
            took_s[nearness] += time.process_time() - started_at
        own = [line for line in scene.lines if line[0] == "wearer"]
        wearers += len(own)
        lost += sum(covered_s(line, found[True], True) - covered_s(line, found[False], True) >= 0.2 for line in own)
        for line in (line for line in scene.lines if line[0] == "bystander"):
            if not any(line[1] < end_s and start_s < line[2] for _, start_s, end_s in own):
                others += 1
                unheard += not any(covered_s(line, found[False], way) for way in (False, True))
                for nearness, utterances in found.items():
                    is_kept_out = covered_s(line, utterances, False) <= (line[2] - line[1]) / 5
                    aside[nearness] += is_kept_out and covered_s(line, utterances, True) > 0
    show(name, f"{others} | {unheard} | {aside[False]} | {aside[True]} | {lost} of {wearers}")


if __name__ == "__main__":
    data = Path(sys.argv[1])
    sets = {
        "two-talkers.mp4": lambda: [from_file(data / "real-wearer" / "two-talkers.mp4", TWO_TALKERS)],
        "head-scenes, channel 3": lambda: on_one_channel(data / "head-scenes", 3),
        "glasses-scenes, channel 1": lambda: on_one_channel(data / "glasses-scenes", 1),
        "glasses-tour": lambda: [tour(data / "glasses-tour")],
        "whispered": lambda: whispered(data / "fault-cases"),
        "head-scenes, channel 4": lambda: on_one_channel(data / "head-scenes", 4),
        "kitchen-takes, channel 0": lambda: kitchen(data / "kitchen-takes"),
        "object-walk, with soft lines": lambda: [walk(data / "object-walk")],
        "rooms, 30 dB above noise": lambda: in_rooms(data, 30),
        "rooms, 15 dB above noise": lambda: in_rooms(data, 15),
        "into an echoing room": lambda: into_an_echoing_room(data),
    }
    show("Sound", "Others' lone lines | Not detected | Set aside without | Set aside with | The wearer's, lost")
    show("---", " | ".join(["---"] * 5))
    seconds = {False: 0.0, True: 0.0}
    for label, make in sets.items():
        if not sys.argv[2:] or any(word in label for word in sys.argv[2:]):
            measure(label, list(make()), seconds)
    print(f"The front end takes {seconds[True] / seconds[False]:.2f} times as long with it.")
