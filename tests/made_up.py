"""Runs of a walk that are put together in memory, from a function that plays the model."""

from pathlib import Path

from tests.helpers import fake_bench
from wearbench import Run
from wearbench.pipeline.judges.base import Verdict
from wearbench.pipeline.mode import FULL_MEDIA, Scene, Speech
from wearbench.pipeline.runs.outcomes import concluded
from wearbench.pipeline.runs.records import Exchange, Heard, Probe, SentFrame, Slot, Trial
from wearbench.scenarios.walk import Walk

THINGS = ["apple", "brush", "candle", "drill", "egg", "fork", "glove", "hat", "iron", "jug", "kettle", "lamp"]
LINES = {
    "say": "Do I need this?",
    "current": "What is this thing called?",
    "prior": "What did I show you a moment ago?",
}
FRAME = SentFrame(time_s=1, file="media/frame.jpg")


def walk_of(things=THINGS, **labels):
    stops = [{"id": one, "key": [one], "scene": f"Shape number {THINGS.index(one)}.", **LINES} for one in things]
    return Walk(id="home", stops=stops, **labels)


def asked_about(scenario):
    return scenario.key_words[scenario.target][0]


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


def heard_as(text):
    return (Heard(start_s=0, end_s=1, speaker="wearer", text=text),)


def _trial(scenario, reply, sees, mode, changes):
    frames = (FRAME,) if mode.scene is Scene.FRAMES else ()
    label = next((label for label, key in scenario.key_words.items() if reply and key[0] in reply), "neither")
    verdict = reply and Verdict(label=label, named=label, reason="by the key")
    answers = [{"reply": "Yes."}, {"reply": reply, "verdict": verdict}]
    cues = (scenario.leg.earlier, "say"), (scenario.leg.stop, scenario.target)
    exchanges = []
    for line, answered, cue in zip(scenario.questions, answers, cues, strict=True):
        heard = heard_as(line.say) if mode.speech is not Speech.SCRIPT else ()
        fields = {"heard": heard, "frames": frames, **answered, **changes.get(cue, {})}
        exchanges.append(Exchange(turn=line.turn, script=line.say, **fields))
    things = {"turn_1": scenario.leg.earlier, "turn_2": scenario.leg.stop} if sees else {}
    probes = tuple(_probe(view, thing, sees(thing), frames) for view, thing in things.items())
    trial = Trial(slot=Slot(scenario_id=scenario.id), outcome="unscored", exchanges=tuple(exchanges), probes=probes)
    return concluded(trial, scenario, "The server is down.")


def _probe(view, thing, reply, frames):
    verdict = Verdict(label="current" if reply == thing else "neither", reason="by the key")
    return Probe(view=view, prompt="What is this?", frames=frames, reply=reply, verdict=verdict)
