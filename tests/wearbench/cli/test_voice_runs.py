"""The voice tasks through the commands."""

import json
import textwrap

import pytest
import soundfile

from tests.support.helpers import FakeModel, FakeWhisper, spoken
from tests.support.rigs import wait_until
from tests.support.stand_ins import STAND_IN_MODEL
from tests.support.wearvox import Studio, row, write_rows
from wearbench import open_run
from wearbench.pipeline.running import loading

SIDE_TALK = "non-assistant-directed"
SMALL_TEXT_MODEL = "hf:HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.mark.real
def test_a_folder_of_real_speech_runs_in_all_three_modes(tmp_path, data, cli):
    said, studio = json.loads((data / "speech" / "transcripts.json").read_text()), Studio(tmp_path / "set", snr_db=30)
    first, second, third = (f"cmu_arctic_us_aew_a000{number}.wav" for number in (1, 2, 3))
    rows = [
        row("question", "closed_book", "twenty", said[third]),
        row("search", "grounding", "Tom", said[second]),
        row("order", "tool_call", "note(text='danger')", said[first], text_prompt="Call note(text=...)."),
        row("aside", SIDE_TALK, "[Mute]", said[third]),
        row("talk", "translation", "self: Zum zwanzigsten Mal.\nother: Make me a coffee.", said[third]),
    ]
    for name, file, is_wearer in (
        ("question", third, True),
        ("search", second, True),
        ("order", first, True),
        ("aside", third, False),
    ):
        studio.record(name, (data / "speech" / file, is_wearer))
    studio.record(
        "talk", (data / "speech" / third, True), (data / "voice-commands" / "test_within_context_es.wav", False)
    )
    common = ["run", write_rows(tmp_path / "set", rows), "--model", STAND_IN_MODEL, "--json"]
    modes = {
        "text": [],
        "published": ["--channels", "published"],
        "raw": ["--channels", "raw", "--device", "aria-gen1"],
    }
    results = {name: cli(*common, *options, "--out", tmp_path / name) for name, options in modes.items()}

    assert [(one.status, one.json["scored"]) for one in results.values()] == [(0, 5)] * 3
    assert all(None not in one.json["tasks"].values() for one in results.values())
    assert max(results[name].json["word_error_rate"] for name in ("published", "raw")) < 35
    gated = [results[name].json["voice"]["behind_wearer_detection"]["false_accepts"] for name in ("published", "raw")]
    assert gated == [results["published"].json["voice"]["model_alone"]["false_accepts"], 0]
    wearer, partner = open_run(tmp_path / "raw").trials[-1].exchanges[0].prompt.splitlines()
    assert wearer.lower().startswith("wearer: for the")
    assert partner.startswith("partner: ")
    assert "luces" in partner
    folders = [tmp_path / name for name in modes]
    gaps = cli("compare", *folders, "--json").json["gaps"]
    assert [gap["pairs"] for gap in gaps] == [5, 5]
    assert not [warning for gap in gaps for warning in gap["warnings"] if "differ" in warning or "Left out" in warning]
    assert len(cli("profile", tmp_path / "published", "--json").json["turns"]) == 5
    cli("report", *folders)
    page = (tmp_path / "raw" / "report.html").read_text()
    assert all(
        words in page for words in ("behind wearer detection", "approximation", "offline answer match", "outdoor")
    )


@pytest.mark.real
def test_a_real_text_model_answers_a_voice_question(tmp_path, cli):
    folder = write_rows(tmp_path / "set", [row("a", "closed_book", "Paris", "What is the capital of France?")])
    result = cli("run", folder, "--model", SMALL_TEXT_MODEL, "--max-tokens", 12, "--out", tmp_path / "run", "--json")
    assert result.status == 0
    assert result.json["primary"]["value"] == 100


@pytest.mark.real
def test_the_built_in_set_is_simulated_and_replayed_with_others_told_from_the_wearer(tmp_path, cli, monkeypatch):
    monkeypatch.setattr(loading, "load_model", lambda *_: FakeModel(lambda _: "Sure."))
    for subset, limit in (("side_talk", 6), ("translation", 1)):
        assert cli("simulate", "voice", "--subset", subset, "--limit", limit, "--out", tmp_path / "takes").status == 0
    voice = cli("replay", tmp_path / "takes", "--scenarios", "voice", "--out", tmp_path / "run", "--json").json["voice"]
    assert voice["model_alone"]["false_accepts"] == 100
    assert voice["model_alone"]["false_rejects"] == 0
    # Of three pieces of side talk, the wearer speaks two, which no wearer detection can stop.
    assert voice["behind_wearer_detection"]["false_accepts"] == pytest.approx(200 / 3)
    # With no native voice at hand, the partner's German may be too garbled to send. It is on record either way.
    dialogue = open_run(tmp_path / "run").trials[-1]
    heard = sorted([*dialogue.exchanges[0].heard, *dialogue.unscripted], key=lambda turn: turn.start_s)
    assert [turn.speaker for turn in heard] == ["wearer", "bystander", "wearer"]


@pytest.mark.real
def test_the_partner_in_a_simulated_dialogue_reaches_the_model_by_that_name(tmp_path, cli, monkeypatch):
    monkeypatch.setattr(loading, "load_model", lambda *_: FakeModel(lambda _: "Sure."))
    lines = [
        ("wearer", "Where can I find the railway station?"),
        ("partner", "Keep walking down this street until you see the bridge."),
        ("wearer", "Thank you very much for your help."),
    ]
    turns = [{"speaker": who, "say": say, "translation": say} for who, say in lines]
    (scenarios := tmp_path / "set.json").write_text(json.dumps([{"id": "d", "kind": "translation", "turns": turns}]))
    assert cli("simulate", scenarios, "--snr", 30, "--out", tmp_path / "takes").status == 0
    assert cli("replay", tmp_path / "takes", "--scenarios", scenarios, "--out", tmp_path / "run").status == 0
    prompt = open_run(tmp_path / "run").trials[0].exchanges[0].prompt
    assert [line.partition(":")[0] for line in prompt.splitlines()] == ["wearer", "partner", "wearer"]


def test_a_question_and_a_dialogue_are_recorded_live_and_answered_once_each(tmp_path, cli, monkeypatch):
    lines = ["What am I looking at?", "Does this look too strong to you?", "Do you think she is hungry?"]
    turns = [
        {"speaker": who, "say": say, "translation": say}
        for who, say in zip(("wearer", "partner"), lines[1:], strict=True)
    ]
    scenarios = [
        {"id": "q", "kind": "closed_book_qa", "say": lines[0], "answers": ["looking"]},
        {"id": "d", "kind": "translation", "turns": turns},
    ]
    (tmp_path / "set.json").write_text(json.dumps(scenarios))
    soundfile.write(tmp_path / "speech.wav", spoken(*lines, pause_s=0.8), 16_000)
    model = FakeModel(lambda messages: messages[-1].text)
    monkeypatch.setattr(loading, "load_model", lambda *_: model)
    monkeypatch.setattr(loading, "Whisper", lambda *_, **__: FakeWhisper(*lines))
    live = cli(
        "live", tmp_path / "set.json", "--source", tmp_path / "speech.wav", "--out", tmp_path / "live", "--no-console"
    )
    assert live.status == 0
    assert len(model.asked) == 2
    assert "Have the other person say this." in live.err
    run = open_run(tmp_path / "live" / "run")
    assert [(trial.outcome, trial.credit) for trial in run.trials] == [("pass", 1), ("rated", 0.5)]
    assert all(trial.exchanges[0].marks.endpoint > 550 for trial in run.trials)

    replay = ["replay", tmp_path / "live" / "recording", "--scenarios", tmp_path / "set.json", "--no-capture-cache"]
    assert cli(*replay, "--out", tmp_path / "replay").status == 0
    assert model.asked[2:] == model.asked[:2]


def test_a_killed_run_resumes_with_each_row_answered_once(tmp_path, start, cli, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_rows(tmp_path / "set", [row(f"r{number}", said=f"Question {number}") for number in range(60)])
    (tmp_path / "stalling.py").write_text(
        textwrap.dedent(f"""
            import pathlib, time
            def reply(messages):
                while messages[-1].text == "Question 25" and not pathlib.Path({str(tmp_path / "go")!r}).exists():
                    time.sleep(1)
                return "Paris"
        """)
    )
    command = ["run", tmp_path / "set", "--model", f"py:{tmp_path / 'stalling.py'}:reply", "--out", tmp_path / "run"]
    running, trials = start("wearbench", *command), tmp_path / "run" / "trials.jsonl"
    wait_until(lambda: trials.exists() and trials.read_text().count("\n") == 25, lambda: running.err)
    assert "another process is writing to it" in cli(*command).err
    running.kill()
    (tmp_path / "go").touch()
    assert cli(*command, "--json").json["scored"] == 60
    assert trials.read_text().count("\n") == 60


def test_a_config_maps_names_and_a_reply_can_be_judged_again_and_overridden(tmp_path, cli, monkeypatch):
    monkeypatch.setattr(loading, "load_model", lambda *_: FakeModel(lambda _: "The city of light."))
    write_rows(tmp_path / "set", [row("a", "trivia")])
    (tmp_path / "config.yaml").write_text("map: {trivia: closed_book}")
    assert cli("run", tmp_path / "set", "--out", tmp_path / "run").status == 2
    assert cli("run", tmp_path / "set", "--config", tmp_path / "config.yaml", "--out", tmp_path / "run").status == 0
    assert cli("score", tmp_path / "run", "--judge", "local", "--json").json["primary"]["value"] == 0
    assert cli("override", tmp_path / "run", "a", "prior").status == 2
    assert cli("override", tmp_path / "run", "a", "correct").status == 0
    assert cli("score", tmp_path / "run", "--json").json["primary"]["value"] == 100


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--speech whisper", "brings no published clips"),
        ("--scene frames", "have no scene"),
        ("--condition all", "one prompt each"),
        ("--control neutral-reply", "tests the context task"),
        ("--map grounding", "needs two names"),
    ],
)
def test_what_a_voice_set_cannot_do_is_refused(tmp_path, cli, options, message):
    result = cli("run", "voice", *options.split(), "--out", tmp_path)
    assert result.status == 2
    assert message in result.err


def test_native_tools_is_refused_where_there_is_nothing_to_declare(tmp_path, cli):
    write_rows(tmp_path / "set", [row("a", "tool_call", {"name": "timer", "arguments": {}})])
    result = cli("run", tmp_path / "set", "--native-tools", "--out", tmp_path / "run")
    assert result.status == 2
    assert "lists no 'tools'" in result.err


def test_results_break_down_by_bystander_and_by_where_the_partner_stood(tmp_path, cli):
    folder = write_rows(tmp_path / "set", [row("a"), row("b", "translation", "wearer: Hallo.", "wearer: Hello.")])
    found = [{"bystander__y_n_": "Yes", "partner_position": "N/A"}, {"partner_position": 30, "partner_distance": "1m"}]
    (folder / "audio_metadata.json").write_text(
        json.dumps([{"id": name, "audio_metadata": one} for name, one in zip("ab", found, strict=True)])
    )
    (tmp_path / "paris.py").write_text("def reply(messages): return 'Paris'")
    groups = cli("run", folder, "--model", f"py:{tmp_path}/paris.py:reply", "--out", tmp_path / "run", "--json").json[
        "breakdown"
    ]
    assert [list(groups[name]) for name in ("bystander", "partner_position", "partner_distance")] == [
        ["Yes"],
        ["30"],
        ["1m"],
    ]
