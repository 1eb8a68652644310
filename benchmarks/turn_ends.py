"""False cut-offs against delay, for both rules that end a turn, on real hesitant speech.

    python -m benchmarks.turn_ends ../shared/data OUT [TURN_MODEL]

An utterance is a spoken order, or a span of one speaker in a meeting. Every pause inside it is a hesitation, and
each is judged with all the speech before it. OUT gets the plot, and keeps what the models made of each pause.
"""

import json
import statistics
import sys
from collections.abc import Callable, Iterator
from dataclasses import asdict, dataclass
from functools import cache
from itertools import count
from pathlib import Path

import numpy as np
import soundfile

from wearbench.capture.asr.whisper import Transcript, Whisper
from wearbench.capture.audio.framing import RATE, STEP, steps_in
from wearbench.capture.audio.front_end import FrontEnd
from wearbench.capture.choices import DEFAULT_TURN_MODEL
from wearbench.capture.endpointing.end_of_turn import is_over
from wearbench.capture.endpointing.smart_turn import SmartTurn
from wearbench.capture.settings import CaptureSettings
from wearbench.device.profile import load_profile
from wearbench.device.source import Samples

MIN_SPAN_S, MARGIN_S, MEETING_S = 1.4, 0.2, 30
HELD_OUT = "trn05"
ENDPOINTS_S = (0.4, 0.5, 0.6, 0.7, 0.8, 1.0, 1.2, 1.5)
DEFAULT_S = CaptureSettings().endpoint_s


@dataclass(frozen=True)
class Pause:
    utterance: str
    steps: int | None
    """How long it lasts, or None at the true end."""
    chance: float
    transcript: Transcript


def by_silence(_: Pause, endpoint_s: float) -> int:
    return steps_in(endpoint_s)


def by_learning(pause: Pause, endpoint_s: float) -> int:
    return next(n for n in count() if is_over(n, endpoint_s, lambda: pause.chance, lambda: pause.transcript))


Rule = Callable[[Pause, float], int]
RULES: dict[str, Rule] = {"silence": by_silence, "learned": by_learning}


def utterances(data: Path) -> Iterator[tuple[str, Samples, bool]]:
    """Each one's name and audio, and whether its end was recorded."""
    for row in reversed((data / "meetings" / "speakers.rttm").read_text().splitlines()):
        _, meeting, _, start, length, *_ = row.split()
        if float(length) >= MIN_SPAN_S:
            start_s, stop_s = max(float(start) - MARGIN_S, 0), float(start) + float(length) + MARGIN_S
            audio, _ = soundfile.read(data / "meetings" / f"{meeting}.flac", dtype="float32")
            yield f"{meeting} at {start} s", audio[round(start_s * RATE) : round(stop_s * RATE)], stop_s < MEETING_S
    for name in json.loads((data / "voice-commands" / "labels.json").read_text()):
        yield f"order {name[:8]}", soundfile.read(data / "voice-commands" / name, dtype="float32")[0], True


def pauses_in(audio: Samples) -> list[tuple[Samples, int]]:
    """The speech up to each pause, as capture would give it to the models, and the pause's length in steps."""
    found: dict[int, tuple[Samples, int]] = {}

    def never_over(silence: int) -> bool:
        if (ongoing := front_end.ongoing()) and ongoing.is_paused:
            found[ongoing.stop] = front_end.ongoing_audio(), silence
        return False

    front_end = FrontEnd(RATE, load_profile("mono"), CaptureSettings(), is_over=never_over)
    list(front_end.push(np.pad(audio, (0, RATE))[:, None]))
    return list(found.values())


def measure(data: Path, out: Path, turn_model: str) -> list[Pause]:
    models = cache(lambda: (SmartTurn(turn_model), Whisper(CaptureSettings())))
    pauses = []
    for name, audio, has_end in utterances(data):
        if not (kept := out / f"{name}.json").exists():
            (detector, whisper), found = models(), pauses_in(audio)
            labelled = found[:-1] + [(speech, None) for speech, _ in found[-1:] if has_end]
            rows = [(steps, detector.chance_of_an_end(one), asdict(whisper.transcribe(one))) for one, steps in labelled]
            kept.write_text(json.dumps(rows))
        pauses += [Pause(name, steps, chance, Transcript(**row)) for steps, chance, row in json.loads(kept.read_text())]
    return pauses


def cut_offs(pauses: list[Pause], rule: Rule, endpoint_s: float) -> int:
    return sum(pause.steps >= rule(pause, endpoint_s) for pause in pauses if pause.steps)


def delays_s(pauses: list[Pause], rule: Rule, endpoint_s: float) -> list[float]:
    return [rule(pause, endpoint_s) * STEP / RATE for pause in pauses if pause.steps is None]


def plot(pauses: list[Pause]) -> str:
    """An SVG of false cut-offs against the median delay, and against the mean, which shows the long waits."""
    top = 5 * (max(cut_offs(pauses, rule, ENDPOINTS_S[0]) for rule in RULES.values()) // 5 + 1)
    parts = ['<text transform="translate(16 150) rotate(-90)">false cut-offs</text>']
    for left, average in ((55, statistics.median), (435, statistics.mean)):

        def at(delay_s: float, cuts: int, left: int = left) -> tuple[float, float]:
            return round(left + 130 * delay_s, 1), round(270 - 240 * cuts / top, 1)

        for cuts in range(0, top + 1, 5):
            x, y = at(0, cuts)
            parts.append(f'<path d="M{x} {y}h325" stroke="#ddd"/><text x="{x - 14}" y="{y + 4}">{cuts}</text>')
        parts += [f'<text x="{at(half / 2, 0)[0]}" y="288">{half / 2:g}</text>' for half in range(6)]
        parts.append(f'<text x="{left + 162}" y="310">{average.__name__} delay at a true end, s</text>')
        for row, (colour, (name, rule)) in enumerate(zip(("#b45309", "#1d4ed8"), RULES.items(), strict=True)):
            points = {one: at(average(delays_s(pauses, rule, one)), cut_offs(pauses, rule, one)) for one in ENDPOINTS_S}
            line = " ".join(f"{x},{y}" for x, y in points.values())
            parts.append(f'<polyline points="{line}" fill="none" stroke="{colour}" stroke-width="2"/>')
            for endpoint_s, (x, y) in points.items():
                parts.append(f'<circle cx="{x}" cy="{y}" r="{6 if endpoint_s == DEFAULT_S else 2.5}" fill="{colour}"/>')
            parts.append(f'<text x="{left + 290}" y="{50 + 18 * row}" fill="{colour}">{name}</text>')
    parts.append(f'<text x="400" y="18">Each dot is a value of --endpoint. The large ones are {DEFAULT_S} s.</text>')
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 780 320" font-family="sans-serif" font-size="13" '
        'text-anchor="middle"><rect width="780" height="320" fill="white"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )


if __name__ == "__main__":
    (folder := Path(sys.argv[2])).mkdir(parents=True, exist_ok=True)
    everything = measure(Path(sys.argv[1]), folder, sys.argv[3] if sys.argv[3:] else DEFAULT_TURN_MODEL)
    (folder / "turn-ends.svg").write_text(plot(everything))
    for title, prefix in {"all": "", "orders": "order", "meetings": "trn", "held out": HELD_OUT}.items():
        chosen = [pause for pause in everything if pause.utterance.startswith(prefix)]
        ends = sum(pause.steps is None for pause in chosen)
        print(f"{title}: {len(chosen) - ends} hesitations, {ends} ends")
        for name, rule in RULES.items():
            delays = delays_s(chosen, rule, DEFAULT_S) or [float("nan")]
            print(
                f"  {name}: {cut_offs(chosen, rule, DEFAULT_S)} false cut-offs; delay median "
                f"{statistics.median(delays):.2f} s, mean {statistics.mean(delays):.2f} s, longest {max(delays):.2f} s"
            )
