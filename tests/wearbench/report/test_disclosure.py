"""What reports and exports hold of a run, found by searching their bytes."""

import json
import re
import shutil
from dataclasses import replace

import pytest

from tests.support.helpers import (
    ArraySource,
    FakeModel,
    KeyJudge,
    fake_bench,
    frame,
    scenario,
    scenario_set,
    silence,
    turn,
)
from tests.support.walks import Footage
from wearbench import open_run, write_report
from wearbench.device.profile import load_profile
from wearbench.errors import InputError
from wearbench.pipeline.config.mode import FULL_MEDIA, Mode, Scene, Speech, TurnTaking
from wearbench.pipeline.judges.base import Verdict
from wearbench.pipeline.models.base import ModelError
from wearbench.pipeline.play.open_conversation import OpenConversation
from wearbench.pipeline.running.planning import new_plan, plan_work
from wearbench.pipeline.runs.plan import Media
from wearbench.pipeline.runs.records import SessionReply
from wearbench.replay.takes.take import BadTake, Clip, Part, Take

FIRST, SECOND = (line.say for line in scenario().questions)
ASIDE, GARBLED = "Tell Marguerite that the biopsy was clear.", "Xylophone quartz zygote."
JOINED, SLIP = f"{SECOND} Ask Ottoline for cash.", "Is this Ruprecht enough to eat?"
NEVER_SENT, UNSCRIPTED = ["Marguerite", "biopsy", "Xylophone"], ["Ottoline", "OTTOLINE", "Ruprecht", "RUPRECHT"]
HOME = "Jo's (private), very own new work"


class QuotingJudge(KeyJudge):
    def judge(self, case):
        return Verdict(label="current", reason=f"It says {case.reply}", thinking=case.reply)


def parrot(messages):
    return "A hammer. " + " ".join(one.text for one in messages if one.role == "user").upper()


def make_run(folder, mode=FULL_MEDIA):
    said = {
        "aside": [FIRST, ASIDE, SECOND],
        "garbled": [FIRST, GARBLED],
        "joined": [FIRST, JOINED],
        "slip": [SLIP, SECOND],
    }
    footage, takes = Footage(), [BadTake("gone", f"{folder.parent}/takes/gone.mp4: is damaged.")]
    source = ArraySource(silence(1), frames=[frame(0)], name=str(folder.parent / "takes" / "all.mp4"))
    for index, (name, lines) in enumerate(said.items()):
        footage.turns += [turn(20 * index + 3 * at, line, frames=(frame(0),)) for at, line in enumerate(lines)]
        clip = Clip(source, load_profile("mono"), "recorded", [])
        takes.append(Take(name, (Part(clip, 20_000 * index, 20_000 * (index + 1)),)))
    scenarios = scenario_set(*(scenario(name, repair=None) for name in (*said, "gone")))
    bench = fake_bench(FakeModel(parrot, f"py:{folder.parent}/model.py:f"), QuotingJudge(), capturer=footage.capturer())
    return bench.run(plan_work(scenarios, mode, takes), folder)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    return make_run(tmp_path_factory.mktemp("client") / HOME / "run")


@pytest.fixture
def written(cli, tmp_path):
    def write(command, folder, name, *options):
        flag = {"profile": "--csv" if name.endswith("csv") else "--trace"}.get(command, "--out")
        assert cli(command, folder, flag, tmp_path / name, *options).status == 0
        return (tmp_path / name).read_text(encoding="utf-8")

    return write


def found(words, text):
    return [word for word in words if word in re.sub(r";base64,[\w+/=]+", "", text)]


FILES = [("report", "a.html"), ("export", "a.csv"), ("export", "a.json")]


@pytest.mark.parametrize(("command", "name"), [*FILES, ("profile", "a.csv"), ("profile", "a.json")])
def test_no_file_holds_a_path_or_speech_that_the_model_never_got(run, written, command, name):
    folders = ["private", "very own", run.folder.parents[1].name]
    assert found([*NEVER_SENT, *folders], (run.folder / "trials.jsonl").read_text()) == [*NEVER_SENT, *folders]
    text = written(command, run.folder, name)
    assert found([*NEVER_SENT, *folders], text) == []
    assert command == "profile" or found([*UNSCRIPTED[::3], "gone.mp4"], text) == [*UNSCRIPTED[::3], "gone.mp4"]
    assert found(folders, written(command, run.folder, name, "--paths")) == folders


@pytest.mark.parametrize(("command", "name"), FILES)
def test_speech_is_put_in_or_kept_out_on_request(run, written, command, name):
    assert "Xylophone" in written(command, run.folder, name, "--words", "all")
    text = written(command, run.folder, name, *(["--no-media"] if command == "report" else ["--words", "scripted"]))
    assert found([*NEVER_SENT, *UNSCRIPTED], text) == []
    assert f"{SECOND} […]" in text
    assert "IS THIS […] ENOUGH TO EAT?" in text
    assert f"{FIRST} {SECOND}".upper() in text


@pytest.mark.parametrize(("command", "name"), [("report", "a.html"), ("export", "a.json")])
def test_a_stored_warning_follows_the_rule_too(run, written, tmp_path, command, name):
    copy = shutil.copytree(run.folder, tmp_path / "run")
    warning = f"{run.folder.parent}/b.mp4: the speech is “{ASIDE}”, and not “{FIRST}”"
    (copy / "warnings.jsonl").write_text(json.dumps({"message": warning}) + "\n")
    text = written(command, copy, name)
    assert (f"b.mp4: the speech is […], and not “{FIRST}”" in text, found([*NEVER_SENT, "private"], text)) == (True, [])


def test_no_figure_depends_on_the_words_that_are_shown(run, written):
    scores = [json.loads(written("export", run.folder, "a.json", "--words", one)) for one in ("all", "scripted")]
    assert scores[0]["runs"][0]["score"] == scores[1]["runs"][0]["score"]
    with pytest.raises(InputError, match="Choose from: scripted, sent, all"):
        write_report([run], run.folder / "a.html", words="some")


def test_a_model_that_got_the_script_was_sent_no_transcript(tmp_path, written):
    run = make_run(tmp_path / "run", Mode(Speech.SCRIPT, Scene.FRAMES))
    assert "Ottoline" in (run.folder / "trials.jsonl").read_text()
    assert found([*NEVER_SENT, *UNSCRIPTED], written("export", run.folder, "a.json")) == []


def test_a_whole_assistant_may_retell_what_else_it_was_played(run, tmp_path):
    spoken = (SessionReply(start_s=1, end_s=2, role="aside", text="Good news about the tumour."),)
    trials = tuple(one.model_copy(update={"spoken": spoken}) for one in run.trials if one.slot.scenario_id == "aside")
    whole = replace(run, manifest=run.manifest.model_copy(update={"turn_taking": TurnTaking.MODEL}), trials=trials)
    for media, kept in ((True, ["biopsy", "tumour"]), (False, [])):
        assert found(["biopsy", "tumour"], write_report([whole], tmp_path / "a.html", media=media).read_text()) == kept


def test_an_open_conversation_is_all_unscripted_even_where_an_error_repeats_it(tmp_path, written):
    def answer(messages):
        if len(messages) > 2:
            raise ModelError(f"The server refused {messages[-1].text[:30]!r}.")
        return "I will remember the number 4471."

    media = Media(name="clip 1", digest="clip 1", origin="recorded", device="mono")
    with fake_bench(FakeModel(answer), capturer=Footage().capturer()).open_run(
        Mode(Speech.WHISPER, Scene.NONE), tmp_path / "run"
    ) as (
        context,
        writer,
    ):
        writer.replace_plan(new_plan(None, [], []))
        conversation = OpenConversation(context, media, 1, {})
        for request in conversation.hear_all([turn(0, "Forty-four seventy-one"), turn(3, ASIDE)]):
            writer.add(conversation.answer(request))
    words = ["seventy", "4471", "Marguerite"]
    assert len(open_run(tmp_path / "run").trials) == 2
    assert found(words, written("report", tmp_path / "run", "a.html")) == words
    page = written("report", tmp_path / "run", "a.html", "--no-media")
    assert (found(words, page), "The server refused" in page) == ([], True)
