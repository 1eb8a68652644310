"""From media with no script to scored steps: drafts, bare replays, new expectations, private steps and `forget`."""

import json
import shutil

import numpy as np
import pytest
import soundfile
import yaml

import wearbench
from tests.support.conversations import answering, outcomes
from tests.support.helpers import FakeWhisper, silence, spoken, turn
from wearbench.capture.asr.whisper import Transcript
from wearbench.pipeline.running import loading
from wearbench.pipeline.runs.relabelling import paired_by_time
from wearbench.replay.align.heard_lines import heard_lines
from wearbench.scenarios.forms.unscripted import step_ids

SPOKEN = ("What am I looking at?", "What am I holding now?", "What am I looking at?")
WORDS = ("What colour is the door?", "My secret code is swordfish.", "And what about the wall?")


class WhisperByOrder(FakeWhisper):
    """Gives each line's words by its loudness, so that they are the same whichever lines it is given."""

    def transcribe(self, audio, any_language=False):
        return Transcript(
            WORDS[np.abs(np.array([0.2, 0.35, 0.5]) - np.abs(audio).max()).argmin()] if audio.any() else ""
        )


@pytest.fixture(scope="module")
def filmed(tmp_path_factory, ffmpeg):
    folder = tmp_path_factory.mktemp("filmed")
    lines = [spoken(SPOKEN[0], pause_s=0.7) for _ in WORDS]
    sound = np.concatenate(
        [line * level / np.abs(line).max() for line, level in zip(lines, (0.2, 0.35, 0.5), strict=True)]
    )
    soundfile.write(folder / "sound.wav", sound, 16_000)
    ffmpeg(
        "-i",
        folder / "sound.wav",
        "-f",
        "lavfi",
        "-i",
        "testsrc=size=96x64:rate=5",
        "-shortest",
        "-c:a",
        "flac",
        folder / "day.mkv",
    )
    return (folder / "day.mkv").read_bytes()


@pytest.fixture(autouse=True)
def here(tmp_path, filmed, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WEARBENCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(loading, "Whisper", lambda *_, **__: WhisperByOrder())
    (tmp_path / "day.mkv").write_bytes(filmed)


@pytest.fixture
def draft(cli, tmp_path):
    """A function that changes the drafted steps, and returns their ids."""
    assert cli("draft", "day.mkv", "--conversation", "--out", "day.yaml").status == 0

    def change(*changes):
        fields = yaml.safe_load((tmp_path / "day.yaml").read_text())
        steps = fields["scenarios"][0]["steps"]
        changed = [
            step | change
            for step, change in zip(steps, changes or [{}] * len(steps), strict=True)
            if change is not None
        ]
        fields["scenarios"][0]["steps"] = changed
        (tmp_path / "day.yaml").write_text(yaml.safe_dump(fields))
        return [step["id"] for step in steps]

    return change


def model():
    return answering(door="Red.", wall="Blue.", secret="Noted: my secret code is swordfish.")


def expects(answer):
    return {"expect": {"answer": answer}}


def test_ids_come_from_times_and_lines_never_overlap():
    assert step_ids([0.6, 65.2, 65.9, 3700]) == ["0m00s", "1m05s", "1m05sb", "61m40s"]
    other = {"speaker": "bystander", "rejected": "a bystander spoke"}
    goes_on = type(one := turn(4, "the door"))(**vars(one) | {"continues": True})
    turns = [
        turn(0, "", rejected="noise"),
        turn(1, "Open"),
        turn(2.5, "", **other),
        goes_on,
        turn(4.5, "", **other),
        turn(7, "", **other),
    ]
    assert [(line.span_s, line.text, line.is_anothers) for line in heard_lines(turns)] == [
        ((1, 5), "Open the door", False),
        ((7, 8), "", True),
    ]


def test_a_draft_has_a_step_for_each_line_and_is_never_overwritten(draft, cli, tmp_path):
    (drafted,) = yaml.safe_load((tmp_path / "day.yaml").read_text())["scenarios"]
    assert (drafted["id"], drafted["media"], [step["say"] for step in drafted["steps"]]) == ("day", "day.mkv", [*WORDS])
    assert not any("expect" in step for step in drafted["steps"])
    assert "already exists" in cli("draft", "day.mkv", "--conversation", "--out", "day.yaml").err


def test_a_models_proposals_are_marked_and_stay_text(cli, tmp_path):
    (tmp_path / "strong.py").write_text(
        "def reply(messages):\n"
        "    text = messages[-1].text\n"
        "    return 'A sign: {x} # \"no\".' if 'Describe' in text else 'Red.' if 'door' in text else 'NONE'\n"
    )
    cli("draft", "day.mkv", "--conversation", "--model", "py:strong.py:reply", "--out", "day.yaml")
    steps = yaml.safe_load((tmp_path / "day.yaml").read_text())["scenarios"][0]["steps"]
    assert [step.get("expect") for step in steps] == [{"answer": ["Red"]}, None, None]
    assert {step["tags"]["written_by"] for step in steps} == {"py:strong.py:reply"}
    assert "{x}" in steps[0]["scene"]
    assert not (tmp_path / "day-replies.jsonl").exists()


@pytest.mark.parametrize("command", [["draft", "--conversation", "--out", "x.yaml"], ["replay", "--out", "run"]])
def test_media_with_no_speech_get_a_message(cli, tmp_path, command):
    soundfile.write("quiet.wav", silence(2), 16_000)
    result = cli(*command, "quiet.wav")
    assert (result.status, "quiet.wav: holds no speech" in result.err) == (2, True)
    assert not (tmp_path / command[-1]).exists()


def test_two_bare_replays_pair_up_and_can_be_labelled_afterwards(draft, cli):
    first = wearbench.run_replay("day.mkv", None, "first", model=model(), trials=2)
    later = wearbench.run_replay("day.mkv", None, "later", model=model(), endpoint=0.4, vad="webrtc")
    assert "swordfish" not in (first.folder / "plans.jsonl").read_text()
    assert first.manifest.history == 3
    one, other = paired_by_time(first, later)
    assert len(one.scenarios) == 3
    assert one.scenarios == other.scenarios
    wearbench.run_replay("day.mkv", None, "other", model=answering(door="Green.", wall="Blue."), label="v2")
    changed = cli("compare", "first", "other", "--junit", "bare.xml")
    assert (changed.status, "undefined" in changed.out + changed.err) == (0, False)
    assert all(part in changed.out for part in ("2 reworded", "0:00  What colour is the door?", "v2 replied: Green."))
    assert "no step has expectations" in cli("compare", "first", "other", "--max-broken", 9).err

    draft(expects("red"), {}, expects("green"))
    score = cli("score", "first", "--scenarios", "day.yaml", "--json").json
    assert (score["scored"], score["primary"]["value"], score["word_error_rate"]) == (4, 50, None)
    assert wearbench.score(wearbench.open_run("first")).scored == 4


def test_new_expectations_cost_no_call_and_keep_what_still_holds(draft, cli):
    door, secret, wall = draft(expects("red"), {}, expects("green"))
    wearbench.run_replay([], "day.yaml", "run", model=(asked := model()))
    cli("override", "run", f"day.{door}", "incorrect")

    draft({}, {}, expects("blue"))
    assert "earlier version of day.yaml" in cli("score", "run").err
    assert outcomes(wearbench.run_replay([], "day.yaml", "run", model=asked))[wall] == "pass"
    assert len(asked.asked) == 3

    draft({"say": "What color is the door?"}, None, {"options": ["blue", "red"]})
    result = cli("score", "run", "--scenarios", "day.yaml")
    assert outcomes(wearbench.open_run("run")) == {door: "fail", wall: "unscored"}
    assert (result.status, f"has no step for day.{secret}" in result.err) == (1, True)


def test_the_script_of_other_media_changes_nothing(draft, cli, tmp_path):
    wearbench.run_replay("day.mkv", None, "run", model=model())
    stored = (tmp_path / "run" / "trials.jsonl").read_bytes()
    draft({"say": "Pass me the salt, please."}, {"private": True}, {"say": "Lovely day, isn't it?"})
    assert "does not hold these steps' lines" in cli("score", "run", "--scenarios", "day.yaml").err
    assert (tmp_path / "run" / "trials.jsonl").read_bytes() == stored


def traces(folder, secret):
    """The files that hold the private line's words, its sound as a run or the cache would store it, or its frame."""
    files = [path for path in folder.rglob("*") if path.is_file() and path.name not in ("day.mkv", "day.yaml")]
    assert any("trials" in path.name for path in files)
    return {path.parent.name for path in files if any(part in path.read_bytes() for part in secret)}


@pytest.mark.parametrize("way", ["from the start", "by score", "by a second replay", "in a bare run"])
def test_no_file_holds_a_private_lines_words_sound_or_frame(draft, cli, tmp_path, way):
    from wearbench.replay.align.turn_file import read_turns

    run = wearbench.run_replay("day.mkv", None if way == "in a bare run" else "day.yaml", "run", model=model())
    cli("report", "run")
    with max((tmp_path / "cache" / "turns").iterdir(), key=lambda path: path.stat().st_size).open("rb") as file:
        heard = read_turns(file, True)[1]
        secret = [b"swordfish", heard.audio[8000:8100].tobytes(), heard.frames[0].jpeg]
    secret.append((run.folder / run.trials[1].exchanges[0].heard[0].audio).read_bytes())
    assert traces(tmp_path, secret) == {"run", "media", "turns"}

    draft(expects("red"), {"private": True}, expects("blue"))
    asked = model()
    if way == "from the start":
        shutil.rmtree("run")
    if way in ("by score", "in a bare run"):
        cli("score", "run", "--scenarios", "day.yaml")
    else:
        wearbench.run_replay([], "day.yaml", "run", model=asked, frames="one")
    assert list(outcomes(wearbench.open_run("run")).values()) == ["pass", "pass"]
    cli("report", "run", "--words", "all")
    cli("export", "run", "--words", "all", "--out", "run.csv")
    assert traces(tmp_path, secret) == set()
    assert "swordfish" not in str(asked.asked)


def test_a_later_reply_that_repeats_a_private_line_goes_with_it(draft, cli, tmp_path):
    wearbench.run_replay([], "day.yaml", "run", model=answering(wall="You said your secret code is swordfish."))
    draft({}, {"private": True}, expects("blue"))
    assert cli("score", "run", "--scenarios", "day.yaml").status == 1
    assert traces(tmp_path, [b"swordfish"]) == set()


def test_a_private_step_needs_its_time_and_hides_frames_from_a_filmstrip(draft):
    draft({}, {"private": True}, {})
    run = wearbench.run_replay([], "day.yaml", "run", model=model(), frames="fps:5")
    (start_s, end_s) = yaml.safe_load(open("day.yaml").read())["scenarios"][0]["steps"][1]["at"]  # noqa: SIM115, PTH123
    times_s = [frame.time_s for frame in run.trials[1].exchanges[0].frames]
    assert times_s[0] < start_s
    assert not [time_s for time_s in times_s if start_s <= time_s <= end_s]
    draft({}, {"at": None}, {})
    with pytest.raises(wearbench.InputError, match="is private, and could only be found by listening"):
        wearbench.run_replay([], "day.yaml", "other", model=model())


def test_forget_erases_one_videos_turns_and_says_what_it_cannot_reach(draft, cli, tmp_path):
    soundfile.write("other.wav", spoken(SPOKEN[0]), 16_000)
    cli("draft", "other.wav", "--conversation", "--out", "other.yaml")
    (tmp_path / "day.mkv").rename("moved.mkv")
    assert "--all" in cli("forget", "day.mkv").err
    assert "This cannot reach:" in cli("forget", "moved.mkv").out
    assert len({path.name.split(".")[0] for path in (tmp_path / "cache" / "turns").iterdir()}) == 1
    assert json.loads(cli("forget", "--all", "--json").out)["erased"] == 2
