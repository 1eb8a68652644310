"""Scripted assistants that take their own turns, and a virtual clock to play takes to them by."""

import numpy as np
import pytest
import yaml

import wearbench
from tests.support.helpers import STARTER, FakeWhisper, KeyJudge
from wearbench.device.profile import load_profile
from wearbench.pipeline.play.stream import feeding, playing, reply_log
from wearbench.pipeline.running import loading
from wearbench.replay.recording.journal import Surroundings
from wearbench.replay.recording.reader import Recording
from wearbench.replay.simulator.staging import simulate
from wearbench.scenarios.loading import load_scenarios

PET = STARTER.scenarios[1]
RIGHT, WRONG = "A cat.", "A rocket."
_SIMULATED = {}


def tone(seconds, rate=24_000):
    return 0.3 * np.cos(2 * np.pi * 220 * np.arange(round(seconds * rate)) / rate).astype(np.float32)


def say(text):
    def act(output):
        output.text(text)
        output.end_reply()

    return act


def scripted(*plans, **declared):
    """An assistant class. Each session follows the next plan: what to do once it has had so many seconds of sound."""
    sessions = []

    class Scripted(wearbench.Session):
        revision = "1"

        def open(self, output, system_prompt, tools):
            self.plan = sorted(plans[min(len(sessions), len(plans) - 1)].items())
            self.output, self.briefing, self.heard = output, (system_prompt, tools), 0
            self.sounds, self.frames, self.is_closed = [], [], False
            sessions.append(self)

        def push_sound(self, samples):
            self.heard += len(samples)
            self.sounds.append((self.output.now_s, self.heard / self.sample_rate, samples))
            while self.plan and self.plan[0][0] <= self.heard / self.sample_rate:
                self.plan.pop(0)[1](self.output)

        def push_frame(self, jpeg, time_s):
            self.frames.append((self.output.now_s, time_s, jpeg))

        def close(self):
            self.is_closed = True

    return type("Scripted", (Scripted,), {"sessions": sessions, **declared})


def after_silence(seconds, *replies):
    """An assistant class that replies once speech has stopped for so long. Each session has the next list of texts."""

    class Patient(scripted({})):
        def open(self, *arguments):
            self.replies, self.quiet_s = list(replies[len(self.sessions)]), None
            super().open(*arguments)

        def push_sound(self, samples):
            super().push_sound(samples)
            if samples.std() > 0.02:
                self.quiet_s = 0
            elif self.quiet_s is not None:
                self.quiet_s += len(samples) / self.sample_rate
                if self.quiet_s >= seconds:
                    self.quiet_s = None
                    say(self.replies.pop(0))(self.output)

    return Patient


@pytest.fixture
def virtual_time(monkeypatch):
    """Time moves only while the player sleeps, and only once the session has dealt with what it was given."""

    class Clock:
        now = 100.0

        def monotonic(self):
            return self.now

        def sleep(self, seconds):
            self.now += seconds

    def push_sound(feeder, samples, push=feeding.Feeder.push_sound):
        push(feeder, samples)
        feeder.host.wait()

    monkeypatch.setattr(playing, "time", clock := Clock())
    monkeypatch.setattr(reply_log, "time", clock)
    monkeypatch.setattr(feeding.Feeder, "push_sound", push_sound)


class Staged:
    """A simulated take, with stand-ins for Whisper and the judge. `lines` are the true spans of its lines."""

    def __init__(self, folder, monkeypatch, scenarios=None, device="mono", heard=None, **surroundings):
        self.folder, self._monkeypatch, self.scenarios = folder, monkeypatch, scenarios or folder / "pet.yaml"
        (folder / "pet.yaml").write_text(yaml.safe_dump(PET.model_dump(mode="json")))
        (folder / "speech").symlink_to(STARTER.folder / "speech")
        chosen = load_scenarios(str(self.scenarios)).select(limit=2)
        if made := _SIMULATED.get(key := (scenarios, device, *surroundings.items())):
            (folder / "takes").symlink_to(made)
        else:
            assert not any(simulate(chosen, load_profile(device), Surroundings(**surroundings), folder / "takes"))
            _SIMULATED[key] = folder / "takes"
        (take,) = Recording(folder / "takes").takes().values()
        self.lines = [(start / 1000, end / 1000) for start, end in take.parts[0].lines_ms.values()]
        self.heard = heard or [line.say for line in chosen.scripts[0].lines]
        monkeypatch.setattr(loading, "load_judge", lambda *_: KeyJudge())

    def after(self, turn, seconds=0.4):
        return self.lines[turn - 1][1] + seconds

    def replay(self, model, out="run", spoken=(), **options):
        self._monkeypatch.setattr(loading, "Whisper", lambda *_, **__: FakeWhisper(*self.heard, *spoken))
        options = {"turn_taking": "model", "capture_cache": False, "warm_up": False, "limit": 2} | options
        return wearbench.run_replay(self.folder / "takes", self.scenarios, self.folder / out, model=model, **options)


@pytest.fixture
def staged(tmp_path, monkeypatch, virtual_time):
    return Staged(tmp_path, monkeypatch)
