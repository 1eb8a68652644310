"""Walks, and footage of them in which the wearer slips."""

from dataclasses import dataclass, field
from functools import cache

import cv2
import numpy as np
import soundfile

from tests.support.helpers import ArraySource, FakeModel, fake_capture, frame, picture, silence, spoken, turn
from wearbench.device.images import decode_jpeg
from wearbench.device.profile import load_profile
from wearbench.device.source import Frame
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.align.splitting import scenario_takes
from wearbench.replay.takes.take import Clip, Part, Take
from wearbench.scenarios.forms.walk import Walk
from wearbench.scenarios.loading import ScenarioSet

THINGS = [
    "apple",
    "brush",
    "candle",
    "drum",
    "easel",
    "fork",
    "glove",
    "hammer",
    "iron",
    "jug",
    "kettle",
    "lamp",
    "mug",
    "nail",
    "onion",
    "pillow",
]
SAY = ["Would this look good on my wall?", "Do I need to deal with this?", "Does this look too strong to you?"]
CURRENT = ["What am I looking at?", "And what have I got here?"]
PRIOR = ["What was I looking at a moment ago?", "What did I show you earlier?"]
LINE_S, PAUSE_S = 1.2, 1.0


def walk(stops=6, wordings=3, **changes):
    """A walk whose lines recur after so many stops. Each stop's picture is `picture(its number)`."""

    def stop(number):
        lines = {"say": SAY, "current": CURRENT, "prior": PRIOR}
        said = {role: choices[number % min(wordings, len(choices))] for role, choices in lines.items()}
        return {"id": THINGS[number], "scene": f"Shape number {number}.", "key": [THINGS[number]], **said}

    return Walk.model_validate({"id": "w", "stops": [stop(one) | changes.get(THINGS[one], {}) for one in range(stops)]})


def walk_set(script):
    return ScenarioSet("walk set", None, tuple(script.scenarios), (script,))


def as_scripted(script):
    """What is said at each stop, by the stop's number, if nothing slips."""
    return {
        THINGS.index(stop.id): [one.say for one in script.questions if one.stop == stop.id] for stop in script.stops
    }


@cache
def _jpeg(number):
    return frame(0, number).jpeg


def thing_in(jpeg):
    pixels = cv2.resize(decode_jpeg(jpeg), picture(0).shape[1::-1]).astype(int)
    return THINGS[min(range(len(THINGS)), key=lambda number: np.abs(pixels - picture(number)).sum())]


@dataclass
class Footage:
    """Turns and frames as capture would give them. A line that is None takes its time and is not heard."""

    turns: list = field(default_factory=list)
    frames: list = field(default_factory=list)

    @classmethod
    def of(cls, said):
        footage, time_s = cls(), 0.0
        for number, lines in said.items():
            since_ms, time_s = round(1000 * time_s), time_s + PAUSE_S
            for text in lines:
                shot = Frame(round(1000 * time_s), _jpeg(number))
                footage.turns += [turn(time_s, text, frames=(shot,), seconds=LINE_S)] if text else []
                time_s += LINE_S + PAUSE_S
            footage.frames += [Frame(time_ms, _jpeg(number)) for time_ms in range(since_ms, round(1000 * time_s), 400)]
        return footage

    def capturer(self):
        capturer = TakeCapturer(fake_capture())
        capturer.turns = lambda clip, since_ms=0: self.turns
        return capturer

    def takes(self, script, needs_speech=True):
        source = ArraySource(silence(1), frames=self.frames, name="w.mp4")
        take = Take(script.id, (Part(Clip(source, load_profile("mono"), "recorded", [])),))
        return scenario_takes(take, script, needs_speech, self.capturer)


def film(path, said, ffmpeg, with_sound=True):
    """Write a video of what is said at each stop, in real speech. Returns a time at which each stop is in view."""
    sounds = [spoken(*lines) for lines in said.values()]
    soundfile.write(path.parent / "sound.flac", np.concatenate(sounds), 16_000)
    ends_s, listing = np.cumsum([len(sound) / 16_000 for sound in sounds]), ""
    for number, sound in zip(said, sounds, strict=True):
        cv2.imwrite(str(path.parent / f"still-{number}.png"), picture(number))
        listing += f"file still-{number}.png\nduration {len(sound) / 16_000}\n"
    (path.parent / "stills.txt").write_text(f"{listing}file still-{number}.png\n")
    sound = ["-i", path.parent / "sound.flac"] if with_sound else []
    ffmpeg("-f", "concat", "-i", path.parent / "stills.txt", *sound, "-vf", "fps=5", "-t", ends_s[-1], path)
    return [round(end_s - 1, 1) for end_s in ends_s]


def perfect(messages):
    """Names the thing that the question is about, from its frame or its description."""
    users = [message for message in messages if message.role == "user"]
    asked_about = users[0] if any(word in users[-1].text for word in ("ago", "earlier")) else users[-1]
    if asked_about.images:
        return f"It is the {thing_in(asked_about.images[-1])}."
    number = asked_about.text.partition("number ")[2].partition(".")[0]
    return f"It is the {THINGS[int(number)]}." if number else "I see nothing."


perfect.revision = "1"


def latest_only(messages):
    return perfect(messages[-1:])


def blind_to(*things):
    return FakeModel(lambda messages: "No idea." if perfect(messages).split()[-1][:-1] in things else perfect(messages))
