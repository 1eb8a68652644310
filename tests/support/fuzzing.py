"""Every reader that we wrote, with a sound sample to damage. A reader may only return, or raise InputError."""

import json
import random
import shutil
from contextlib import suppress

import cv2
import soundfile
import yaml

from tests.support.conversations import TIMER, asks
from tests.support.helpers import FIXTURES, frame, picture, scenario, spoken, turn
from tests.support.wearvox import row, write_rows
from wearbench import InputError, open_run, score
from wearbench.device.files.opening import open_file
from wearbench.device.images import read_still
from wearbench.device.profile import load_profile
from wearbench.pipeline.config.settings import RunConfig, SweepConfig
from wearbench.pipeline.play.prompts import choose_prompts
from wearbench.pipeline.sweep.grid_file import read_axes
from wearbench.replay.align.turn_file import read_turns, write_turns
from wearbench.replay.takes.finding import find_takes, open_clips
from wearbench.scenarios.calls import read_calls
from wearbench.scenarios.dialogue import read_dialogue
from wearbench.scenarios.forms.context import CONTEXT
from wearbench.scenarios.loading import load_scenarios
from wearbench.scenarios.readers.wearvox.search_results import with_search_results

SPLINTERS = [
    *"[]{}:,\"'\\\n\0-&*!?|>#%“",
    "null",
    "1e999",
    "-1",
    "9" * 5000,
    "\\ud800",
    "!!set ",
    "!!binary ",
    "<<: ",
    "&a ",
    "*a",
]
VALUES = [None, True, -1, 0, 10**30, 0.5, "", " ", "x", "../x", [], [[]], [None], [1], {}, {"": {}}, {"x": [1]}]


def damaged_bytes(content, chance):
    for _ in range(chance.randint(1, 3)):
        start = chance.randrange(min(len(content), chance.choice([100, 10**6])) + 1)
        splinter = chance.choice([chance.choice(SPLINTERS).encode(), chance.randbytes(chance.randint(0, 4))])
        content = content[:start] + splinter + content[start + chance.choice([0, len(splinter), 20, 10**6]) :]
    return content


def damaged_value(value, chance):
    """With one part, at any depth, put in the place of another."""
    if not (value and isinstance(value, dict | list)) or chance.random() < 0.15:
        return chance.choice(VALUES)
    value = value.copy()
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    value[key] = damaged_value(value[key], chance)
    return value


def fuzz(path, read, seed, rounds):
    """Returns how many damaged copies were refused."""
    sound, chance, refused = path.read_bytes(), random.Random(seed), 0
    read()
    for _ in range(rounds):
        if path.suffix in (".json", ".jsonl", ".yaml") and chance.random() < 0.6:
            parts = sound.splitlines() if path.suffix == ".jsonl" else [sound]
            index = chance.randrange(len(parts))
            value = (yaml.safe_load if path.suffix == ".yaml" else json.loads)(parts[index])
            parts[index] = json.dumps(damaged_value(value, chance)).encode()
            path.write_bytes(b"\n".join(parts) + b"\n")
        else:
            path.write_bytes(damaged_bytes(sound, chance))
        refused += 1
        with suppress(InputError):
            refused -= not read()
    path.write_bytes(sound)
    return refused


def readers(folder, ffmpeg):
    """By name: the file to damage, and what reads it. That returns something true if it found a fault."""

    def written(name, content):
        path = folder / name
        path.write_text(content if isinstance(content, str) else json.dumps(content))
        return path

    def scenarios(path):
        loaded = load_scenarios(str(path), {"q": "say", "gt": "answer_index"} if "choices" in path.name else None)
        assert all(one.digest and one.lines for one in loaded.scenarios)
        return loaded.invalid

    def played(sources):
        for source in sources:
            for _ in source.events():
                pass

    def recording():
        find_takes([folder / "recording"], ["one"], None)
        played(clip.source for clip in open_clips(folder / "recording", None).values())

    def cached_turns(path):
        with path.open("rb") as file, suppress(ValueError):  # The cache then captures the clip again.
            return not read_turns(file, is_reused=True)
        return True

    with (folder / "a.turns").open("wb") as file:
        write_turns([turn(1, "Hello", frames=(frame(0),))], file)
    voice = [one.model_dump(mode="json") for one in load_scenarios("voice").sample(8, 3).scenarios]
    rows = [
        row("a", "grounding"),
        row("b", "tool_call", [{"f": {"x": [1]}}], tools=[{"name": "f"}]),
        row("c", "non-assistant-directed", "[Mute]", text_prompt=[{"role": "user", "content": [{"text": "Hi"}]}]),
        row("d", "translation", [{"speaker": "self", "translation": "Hallo"}]),
    ]
    wearvox = write_rows(folder / "wearvox", rows)
    steps = [
        asks("a", ["red"], at=[1, 2], options=["red", "blue"], picture="a.jpg", evidence=1, tags={"skill": "hue"}),
        {"during": [3, 4], "expect": {"never": "x"}},
        asks("b", at="end", speaker="bystander", results={"get_timer": 1}, expect={"calls": ["get_timer"]}),
    ]
    day = {"id": "day", "media": "a.mp4", "tools": [TIMER], "expect_always": {"max_words": 9}, "steps": steps}
    choice = {"id": 1, "q": "Which?", "media": "a", "at": 2, "options": ["A. x", "B. y"], "gt": 0, "task": {"a": 1}}
    crowd = {"say": "What?", "picture": "a.jpg", "answer": [{"answer": "x"}, {"answer": 2}], "evidence": [0, 1]}
    transcript = {"scenario_id": "a", "target_context": "prior", "turn_2_judge_label": "prior", "trial": 0}
    for name in ("run", "recording"):
        shutil.copytree(FIXTURES / f"{name}-v1", folder / name)
    soundfile.write(folder / "a.wav", spoken("What am I looking at?")[14_000:22_000], 16_000)
    cv2.imwrite(str(folder / "a.png"), picture(1))
    (folder / "a.jpg").write_bytes(frame(0).jpeg)
    for name in ("a.mp4", "a.mkv", "a.ts"):
        ffmpeg("-loop", 1, "-i", folder / "a.png", "-i", folder / "a.wav", "-t", 0.4, "-bitexact", folder / name)

    by_file = {
        folder / "a.turns": cached_turns,
        written("set.yaml", (FIXTURES / "scenarios-v1.yaml").read_text()): scenarios,
        written("voice.json", voice): scenarios,
        written("set.jsonl", scenario().model_dump_json()): scenarios,
        written("walk.csv", 'id,scene,key,say,current\na,Red.,"x, y",Hi,\nb,Blue.,z,,What?\n'): scenarios,
        written("day.json", day): scenarios,
        written("choices.json", {"data": [choice, choice | {"id": 2, "options": "x|y"}]}): scenarios,
        written("crowd.jsonl", crowd): scenarios,
        written(
            "questions.csv", "say,options,answer,picture\nWhich?,\"['x', 'y']\",B,a.jpg\nWho?,A. x B. y,x,\n"
        ): scenarios,
        written("profile.yaml", load_profile("aria-gen1").to_yaml()): lambda path: not load_profile(str(path)),
        written("grid.yaml", "{scenarios: a, models: [hf:a], modes: [script+text, {speech: audio}]}"): lambda path: (
            not read_axes(path, SweepConfig(), RunConfig())
        ),
        written("prompts.json", [{"name": "baseline", "system_prompt": "Hi"}]): lambda path: (
            not choose_prompts(CONTEXT, None, path)
        ),
        written("published.jsonl", transcript): lambda path: not score(open_run(path)),
        written("results.jsonl", {"id": "a", "search_results": [{"snippet": "Hi"}]}): lambda path: (
            with_search_results(load_scenarios(str(wearvox)), path).invalid
        ),
        written("calls.txt", '[f(x=[1, {"a": "b"}]), {"name": "g", "arguments": "{}"}]'): lambda path: (
            not read_calls(path.read_text(errors="replace"))
        ),
        written("dialogue.txt", '[{"speaker": 1, "text": "Hi"}]\n[self] Hello'): lambda path: (
            len(read_dialogue(path.read_text(errors="replace"))) != 1
        ),
        **{wearvox / name: lambda _: scenarios(wearvox) for name in ("data_public.json", "audio_metadata.json")},
        **{
            folder / "run" / name: lambda _: not score(open_run(folder / "run"))
            for name in ("manifest.json", "plans.jsonl", "trials.jsonl")
        },
        **{
            folder / "recording" / name: lambda _: recording()
            for name in ("recording.json", "journal.jsonl", "clips/0001/audio-001.wav", "clips/0001/video.mkv")
        },
        **{folder / name: lambda path: played([open_file(path)]) for name in ("a.wav", "a.mp4", "a.mkv", "a.ts")},
        **{folder / name: lambda path: not read_still(path) for name in ("a.png", "a.jpg")},
    }
    return {
        str(path.relative_to(folder)): (path, lambda path=path, read=read: read(path)) for path, read in by_file.items()
    }
