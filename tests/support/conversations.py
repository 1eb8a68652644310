"""Builders for conversations, and a model that answers them from a table."""

import json

import numpy as np

import wearbench
from tests.support.helpers import ArraySource, frame, silence
from wearbench.device.profile import load_profile
from wearbench.replay.takes.take import Clip, Part, Take
from wearbench.scenarios.forms.conversation import Conversation

TIMER = {"name": "get_timer", "parameters": {"type": "object", "properties": {}}}


def conversation(*steps, **fields):
    return Conversation.model_validate({"id": "day", "steps": list(steps), **fields})


def asks(name, answer=None, **fields):
    """A step whose line holds its id, so that a stand-in can tell which it is."""
    return {"id": name, "say": f"What about {name}?", **({"expect": {"answer": answer}} if answer else {}), **fields}


def write(folder, *steps, name="day.json", **fields):
    (path := folder / name).write_text(json.dumps({"id": "day", "kind": "conversation", "steps": steps, **fields}))
    return path


def answering(**replies):
    """A chat function that gives each step's reply, or raises it. `asked` holds its requests."""

    def reply(messages):
        reply.asked.append(messages)
        found = next((one for name, one in replies.items() if name in messages[-1].text), "Okay.")
        if isinstance(found, Exception):
            raise found
        return found

    reply.asked, reply.revision = [], "1"
    return reply


def run_text(folder, steps, model, out="run", fields=None, **options):
    return wearbench.run_scenarios(write(folder, *steps, **fields or {}), out=folder / out, model=model, **options)


def outcomes(run):
    return {trial.slot.scenario_id.removeprefix("day."): trial.outcome for trial in run.trials}


class _Seekable(ArraySource):
    def audio_from(self, start):
        return iter([np.zeros(1)] * (start < len(self.samples)))


def plain_take(seconds):
    """A take with five frames a second, whose picture changes every second."""
    frames = [frame(time_ms, seed=time_ms // 1000) for time_ms in range(0, 1000 * seconds, 200)]
    return Take("day", (Part(Clip(_Seekable(silence(seconds), frames=frames), load_profile("mono"), "recorded", [])),))
