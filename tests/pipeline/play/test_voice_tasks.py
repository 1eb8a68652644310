import json
from dataclasses import replace

import numpy as np
import pytest
import soundfile

from tests.support.helpers import FakeModel, fake_bench, fake_capture, spoken
from tests.support.services import ToolCall, http_service, live_service
from tests.support.wearvox import row, write_rows
from wearbench import compare, score
from wearbench.pipeline.config.mode import VOICE_MEDIA, VOICE_TEXT, Mode, Scene, Speech
from wearbench.pipeline.config.model_options import ModelOptions
from wearbench.pipeline.grading.translation import grade_dialogue
from wearbench.pipeline.judges.base import Answer, JudgeError, JudgeInfo, Translation, Verdict
from wearbench.pipeline.judges.llm import LlmJudge
from wearbench.pipeline.judges.matching import OfflineMatch
from wearbench.pipeline.models.loading import load_model
from wearbench.pipeline.models.request.wav import wav_seconds
from wearbench.pipeline.play.prompts import choose_prompts
from wearbench.pipeline.running.planning import plan_work
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.takes.own_clips import own_takes
from wearbench.scenarios.checks import DialogueTurn, Tool
from wearbench.scenarios.loading import load_scenarios

SIDE_TALK = "non-assistant-directed"
RIGHT = {"grounding": "Paris", "closed_book": "Paris", "tool_call": "play(song='x')", SIDE_TALK: "[Mute]"}


def run_on(folder, rows, model, mode=VOICE_TEXT, out="run", **parts):
    scenarios = load_scenarios(str(write_rows(folder, rows)))
    channels = "published" if mode.needs_media else None
    work = plan_work(scenarios, mode, channels and own_takes(scenarios, channels, None), channels=channels)
    parts = {"prompts": choose_prompts(scenarios.task, None, None)} | parts
    return fake_bench(model, OfflineMatch(), **parts).run(work, folder / out)


def parrot():
    return FakeModel(lambda messages: messages[-1].text)


def test_the_micro_average_and_the_plain_mean_of_unequal_tasks(tmp_path):
    """1 of 2, 3 of 4, 1 of 5 and 9 of 9: 14 of 20 in all, and a mean of (50 + 75 + 20 + 100) / 4."""
    passes = {"grounding": (1, 2), "closed_book": (3, 4), "tool_call": (1, 5), SIDE_TALK: (9, 9)}
    rows = [
        row(f"{task}{number}", task, RIGHT[task], RIGHT[task] if number < right else "Pardon?")
        for task, (right, size) in passes.items()
        for number in range(size)
    ]
    dialogue = row("d", "translation", "self: Hallo\nother: Good day", "self: Hallo")
    result = score(run_on(tmp_path, [*rows, dialogue], parrot())).to_json()
    assert (result["primary"]["value"], result["task_mean"], result["scored"]) == (
        pytest.approx(70),
        pytest.approx(61.25),
        21,
    )
    expected = {"search_qa": 50, "closed_book_qa": 75, "tool_call": 20, "side_talk": 100, "translation": 50}
    assert result["tasks"] == pytest.approx(expected)
    assert result["primary"]["ci95"] == pytest.approx((47.9, 85.7), abs=0.05)
    by_place = result["breakdown"]["environment"]
    assert (by_place["indoor"], by_place["outdoor"]["pass_rate"]) == ({"scenarios": 10, "pass_rate": 80}, 60)


class Marker:
    info = JudgeInfo(name="marker", revision="1")

    def judge(self, case):
        label = (
            "correct"
            if case.attempt == case.reference
            else "partial"
            if case.attempt in case.reference
            else "incorrect"
        )
        return Verdict(label=label, reason="")


WORDS = ["Wo ist der Bahnhof?", "Go straight on and turn left.", "Vielen Dank.", "You are welcome."]
REFERENCE = [DialogueTurn(speaker=["wearer", "partner"][index % 2], translation=one) for index, one in enumerate(WORDS)]
LINES = [f"{turn.speaker}: {turn.translation}" for turn in REFERENCE]


@pytest.mark.parametrize(
    ("lines", "credit", "counts"),
    [
        (LINES, 1, (0, 0, 0)),
        ([LINES[0], *LINES[2:]], 3 / 4, (1, 0, 0)),
        ([*LINES[:2], "partner: Lovely weather.", *LINES[2:]], 4 / 5, (0, 1, 0)),
        ([f"partner: {WORDS[0]}", "partner: Go straight on", *LINES[2:]], (0.5 + 0.5 + 1 + 1) / 4, (0, 0, 1)),
        (["wearer: Go straight on", LINES[3]], (0.5 * 0.5 + 1) / 4, (2, 0, 1)),
        (WORDS, 0.5, (0, 0, 4)),
        (["I cannot help with that."], 0, (3, 0, 1)),
    ],
)
def test_the_translation_score_of_cases_worked_out_by_hand(lines, credit, counts):
    verdict = grade_dialogue(REFERENCE, "\n".join(lines), Marker())
    assert verdict.credit == pytest.approx(credit)
    assert (verdict.turns.missing, verdict.turns.invented, verdict.turns.wrong_speaker) == counts


def test_false_accepts_and_false_rejects_stand_apart(tmp_path):
    cases = [
        ("[Mute]", "[ mute ]"),
        ("[Mute]", "Sure."),
        *[("[Active]", "I will mute the music.")] * 3,
        ("[Active]", "[Mute]"),
    ]
    voice = score(run_on(tmp_path, [row(f"s{n}", SIDE_TALK, *one) for n, one in enumerate(cases)], parrot())).voice
    alone = voice.model_alone
    assert (alone.accuracy, alone.false_accepts, alone.false_rejects) == pytest.approx((400 / 6, 50, 25))
    assert (voice.behind_wearer_detection, voice.task_mean) == (None, None)


@pytest.mark.parametrize(
    ("answer", "reply", "is_right"),
    [
        ("6", "A hexagon has six sides.", True),
        ("6", "It has 16.", False),
        ("6", "It costs €6.", True),
        ("7 kilometres", "About seven kilometers.", True),
        ("Ottawa", "It is Toronto, not Ottawa.", False),
        ("no", "Yes, no doubt.", False),
        ("yes", "Yes, it is.", True),
        ("The capital of Canada is Ottawa.", "Ottawa.", True),
        ("The capital of Canada is Ottawa.", "The capital of Canada is Toronto.", False),
        ("Nile", "A juvenile.", False),
    ],
)
def test_the_offline_answer_match(answer, reply, is_right):
    verdict = OfflineMatch().judge(Answer("What is the capital of Canada?", (answer,), reply))
    assert (verdict.label == "correct") == is_right
    assert verdict.reason.startswith("Offline answer match")


def test_a_model_judges_answers_and_turns_by_their_own_labels():
    model = FakeModel(lambda _: '{"reason": "Half of it.", "label": "partial"}')
    assert LlmJudge(model).judge(Translation("Hallo", "Hello", "Hi")).label == "partial"
    with pytest.raises(JudgeError, match="no readable verdict"):
        LlmJudge(model).judge(Answer("Capital?", ("Paris",), "Lyon"))
    assert json.loads(model.asked[1][1].text) == {"question": "Capital?", "references": ["Paris"], "reply": "Lyon"}


def with_clip(folder, name, samples):
    (folder / "wav").mkdir(exist_ok=True)
    soundfile.write(folder / "wav" / f"{name}.wav", samples, 16_000)


def test_a_media_prompt_holds_no_id_key_or_script_and_pairs_with_text(tmp_path):
    prompt = [
        {"role": "system", "content": "Be brief."},
        {"role": "user", "content": [{"type": "text", "text": "Listen:"}]},
    ]
    rows = [row("secret-id", gold="secret-answer", said="secret-script", text_prompt=prompt)]
    with_clip(tmp_path, "secret-id", spoken("What am I looking at?"))
    media = run_on(tmp_path, rows, model := parrot(), VOICE_MEDIA, capturer=TakeCapturer(fake_capture("heard words")))
    assert [(one.role, one.text) for one in model.asked[0]] == [
        ("system", "Be brief."),
        ("user", "Listen:\n\nheard words"),
    ]
    gap = compare(run_on(tmp_path, rows, parrot(), out="text"), media)
    assert gap.pairs == 1
    assert [warning for warning in gap.warnings if "Not all four" not in warning] == []


def test_audio_past_the_limit_is_cut_and_counted_and_raw_channels_come_as_one(tmp_path):
    speech = spoken("What am I looking at?")
    with_clip(tmp_path, "short", speech[:30_000])
    with_clip(tmp_path, "long", np.stack([speech, 0.5 * speech, 0.3 * speech], axis=1))
    model = FakeModel()
    model.info = model.info.model_copy(update={"hears": True, "audio_limit_s": 2})
    run = run_on(
        tmp_path,
        [row("short"), row("long")],
        model,
        Mode(Speech.AUDIO, Scene.NONE),
        capturer=TakeCapturer(fake_capture()),
    )
    sent = [messages[-1] for messages in model.asked]
    assert [(one.text, wav_seconds(one.audio), one.audio[22]) for one in sent] == [("", 1.875, 1), ("", 2, 1)]
    assert score(run).audio_cut == 1


def test_missing_broken_silent_and_escaping_clips_are_unscored_and_named(tmp_path):
    folder = tmp_path / "set"
    folder.mkdir()
    with_clip(folder, "good", spoken("What am I looking at?"))
    with_clip(folder, "silent", np.zeros(16_000))
    (folder / "wav" / "broken.wav").write_bytes((folder / "wav" / "good.wav").read_bytes()[:9000])
    (tmp_path / "outside.wav").write_bytes((folder / "wav" / "good.wav").read_bytes())
    (folder / "wav" / "link.wav").symlink_to(tmp_path / "outside.wav")
    rows = [row(name) for name in ("good", "missing", "broken", "silent", "link")]
    run = run_on(folder, rows, parrot(), VOICE_MEDIA, capturer=TakeCapturer(fake_capture("Paris")))
    assert [trial.outcome for trial in run.trials] == ["pass", *["unscored"] * 4]
    causes = [
        "missing.wav: no such file",
        "broken.wav: is cut off",
        "silent.wav: holds nothing",
        "link.wav: is a link that leaves",
    ]
    assert all(cause in trial.cause for cause, trial in zip(causes, run.trials[1:], strict=True))


@pytest.mark.parametrize("provider", ["openai", "gemini", "gemini-live"])
def test_native_tools_are_declared_and_their_calls_are_matched(provider, tmp_path, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem")) if provider == "gemini-live" else None
    scenarios = load_scenarios("voice").of_tasks(["tool_call"]).select(limit=1)
    tool = Tool(name="timer.set", parameters={"type": "dict", "properties": {"minutes": {"type": "float"}}})
    one = scenarios.scenarios[0].model_copy(update={"tools": (tool,), "calls": ({"timer.set": {"minutes": [12.0]}},)})
    with live_service(tmp_path / "authority.pem") if provider == "gemini-live" else http_service() as service:
        service.usual = ToolCall("timer_set", {"minutes": 12})
        model = load_model(f"{provider}:stand-in", ModelOptions(base_url=service.url, timeout_s=5))
        work = plan_work(replace(scenarios, entries=(one,)), VOICE_TEXT)
        (trial,) = fake_bench(model, OfflineMatch(), native_tools=True).run(work, tmp_path / "run").trials
        model.close()
    sent = json.dumps(service.requests)
    assert trial.outcome == "pass"
    assert sent.count("timer_set") == 1
    assert "timer.set" not in sent
    assert '"number"' in sent
