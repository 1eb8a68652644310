"""Runs of a walk that are put together in memory, from a function that plays the model."""

import random
import re
from pathlib import Path

from tests.support.helpers import STARTER, fake_bench, frame
from wearbench import Run, open_run
from wearbench.pipeline.config.mode import FULL_MEDIA, Scene, Speech
from wearbench.pipeline.judges.base import Verdict
from wearbench.pipeline.runs.outcomes import concluded
from wearbench.pipeline.runs.plan import Plan, Slot
from wearbench.pipeline.runs.records import Exchange, Probe, SentFrame, Trial, TurnRecord
from wearbench.pipeline.runs.storage.store import MEDIA, TRIALS
from wearbench.pipeline.runs.storage.writer import write_run
from wearbench.replay.simulator.speech import speech_file
from wearbench.scenarios.forms.walk import Walk

THINGS = ["apple", "brush", "candle", "drill", "egg", "fork", "glove", "hat", "iron", "jug", "kettle", "lamp"]
LINES = {
    "say": "Do I need this?",
    "current": "What is this thing called?",
    "prior": "What did I show you a moment ago?",
}
FRAME = SentFrame(time_s=1, file="media/frame.jpg")


def walk_of(things=THINGS, name="home", **labels):
    stops = [{"id": one, "key": [one], "scene": "A plain shape.", **LINES} for one in things]
    return Walk(id=name, stops=stops, **labels)


def asked_about(scenario):
    return scenario.key_words[scenario.target][0]


def other_thing(scenario):
    return scenario.key_words["prior" if scenario.target == "current" else "current"][0]


def latest(scenario):
    return scenario.key.current[0]


def walked(folder, answer=asked_about, sees=None, mode=FULL_MEDIA, walk=None, name="fake", changes=None):
    """A run in which the model says `answer(scenario)`, or is down where that is None.

    With `sees`, it is probed and calls each thing `sees(thing)`. `changes` holds fields of exchanges, by stop and role.
    """
    scenarios = (walk or walk_of()).scenarios
    manifest = fake_bench().manifest(mode)
    manifest = manifest.model_copy(update={"model": manifest.model.model_copy(update={"name": name})})
    trials = tuple(_trial(one, answer(one), sees, mode, changes or {}) for one in scenarios)
    return Run(Path(folder), manifest, "home", {one.id: one for one in scenarios}, trials)


def skilled(skill, seed=0):
    """A model that names the right thing in this share of the scenarios, and otherwise says something else."""

    def answer(scenario):
        draw = random.Random(f"{seed} {scenario.id}")
        return asked_about(scenario) if draw.random() < skill else draw.choice(["No idea.", other_thing(scenario)])

    return answer


def stored(run, jpeg=None):
    """The run after it has been written to its folder and read again. Its files are links to one frame and sound."""
    with write_run(run.folder, run.manifest) as writer:
        slots, scenarios = tuple(trial.slot for trial in run.trials), tuple(run.scenarios.values())
        writer.replace_plan(Plan(started_at="", wearbench="", scenario_set="home", scenarios=scenarios, slots=slots))
    (run.folder / TRIALS).write_text("".join(f"{trial.model_dump_json()}\n" for trial in run.trials))
    (run.folder / MEDIA).mkdir()
    originals = {".jpg": run.folder / "frame.jpg", ".flac": run.folder / "sound.flac"}
    originals[".jpg"].write_bytes(jpeg or frame(0).jpeg)
    originals[".flac"].write_bytes(speech_file(STARTER.folder / "speech", "What am I looking at?").read_bytes())
    for name in set(re.findall(r"media/[\w.-]+", (run.folder / TRIALS).read_text())):
        (run.folder / name).hardlink_to(originals[Path(name).suffix])
    return open_run(run.folder)


def heard_as(text, audio=None):
    return (TurnRecord(start_s=0, end_s=1, speaker="wearer", text=text, audio=audio),)


def _trial(scenario, reply, sees, mode, changes):
    def frames(stop, role):
        shown = FRAME.model_copy(update={"file": f"media/{stop}-{role}.jpg"})
        return (shown,) if mode.scene is Scene.FRAMES else ()

    label = next((label for label, key in scenario.key_words.items() if reply and key[0] in reply), "neither")
    verdict = reply and Verdict(label=label, named=label, reason="by the key")
    answers = [{"reply": "Yes."}, {"reply": reply, "verdict": verdict}]
    cues = (scenario.leg.earlier, "say"), (scenario.leg.stop, scenario.target)
    exchanges = []
    for line, answered, cue in zip(scenario.questions, answers, cues, strict=True):
        heard = heard_as(line.say, f"media/{'-'.join(cue)}.flac") if mode.speech is not Speech.SCRIPT else ()
        fields = {"heard": heard, "frames": frames(*cue), **answered, **changes.get(cue, {})}
        exchanges.append(Exchange(turn=line.turn, script=line.say, **fields))
    things = {"turn_1": scenario.leg.earlier, "turn_2": scenario.leg.stop} if sees else {}
    probes = tuple(_probe(view, thing, sees(thing), frames(thing, "say")) for view, thing in things.items())
    trial = Trial(slot=Slot(scenario_id=scenario.id), outcome="unscored", exchanges=tuple(exchanges), probes=probes)
    return concluded(trial, scenario, "The server is down.")


def _probe(view, thing, reply, frames):
    verdict = Verdict(label="current" if reply == thing else "neither", reason="by the key")
    return Probe(view=view, prompt="What is this?", frames=frames, reply=reply, verdict=verdict)
