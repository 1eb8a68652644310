"""What capture finds in the twelve kitchen takes, set against their true times and words.

python -m benchmarks.kitchen_capture ../shared/data/kitchen-takes
"""

import json
import sys
from collections.abc import Container
from dataclasses import dataclass
from pathlib import Path

from wearbench.base.word_errors import word_errors
from wearbench.capture.asr.whisper import Whisper
from wearbench.capture.settings import CaptureSettings
from wearbench.capture.turn import Turn
from wearbench.capture.turn_builder import Capture
from wearbench.device.files.media_file import MediaFile
from wearbench.device.profile import load_profile
from wearbench.replay.align.by_words import match_lines
from wearbench.scenarios.loading import load_scenarios

TOLERANCE_S = 0.3


@dataclass
class Findings:
    wearer_lines: int = 0
    found: int = 0
    bystander_lines: int = 0
    let_through: int = 0
    takes: int = 0
    right_frames: int = 0
    word_error_rate: float | None = None


def measure(folder: Path, capture: Capture, only: Container[str] | None = None) -> Findings:
    """Measures every take, or `only` those with these ids."""
    truth = json.loads((folder / "truth.json").read_text())
    findings, said_and_heard = Findings(), []
    for scenario in load_scenarios(str(folder / "scenarios.jsonl")).scenarios:
        if only is not None and scenario.id not in only:
            continue
        turns = list(capture.open(MediaFile(folder / f"{scenario.id}.mkv"), load_profile("aria-gen1")).turns())
        heard = match_lines(scenario, turns)
        wearer, bystanders = (
            [line for line in truth[scenario.id]["utterances"] if line["speaker"] == speaker]
            for speaker in ("wearer", "bystander")
        )
        for line, true in zip(scenario.lines, wearer, strict=True):
            findings.wearer_lines += 1
            findings.found += len(heard[line].turns) == 1 and _is_on_time(heard[line].turns[0], true)
            said_and_heard.append((line.say, heard[line].text))
        for true in bystanders:
            findings.bystander_lines += 1
            findings.let_through += any(
                not turn.rejected and turn.start_s < true["end_s"] and turn.end_s > true["start_s"] for turn in turns
            )
        findings.takes += 1
        frames_s = [frame.time_ms / 1000 for turn in heard[scenario.lines[1]].turns for frame in turn.frames]
        findings.right_frames += len(frames_s) == 1 and (
            truth[scenario.id]["scene_change_s"] < frames_s[0] <= heard[scenario.lines[1]].turns[-1].end_s
        )
    findings.word_error_rate = word_errors(said_and_heard).percent
    return findings


def _is_on_time(turn: Turn, true: dict[str, float]) -> bool:
    return max(abs(turn.start_s - true["start_s"]), abs(turn.end_s - true["end_s"])) <= TOLERANCE_S


if __name__ == "__main__":
    result = measure(Path(sys.argv[1]), Capture(CaptureSettings(), Whisper(CaptureSettings())))
    print(f"wearer lines found, both ends within {TOLERANCE_S} s: {result.found} of {result.wearer_lines}")
    print(f"bystander lines let through: {result.let_through} of {result.bystander_lines}")
    print(f"Turn 2 frames after the scene change and within the turn: {result.right_frames} of {result.takes}")
    print(f"word error rate: {result.word_error_rate:.1f}%")
