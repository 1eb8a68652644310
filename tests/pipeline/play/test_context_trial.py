from dataclasses import asdict

import pytest

from tests.support.helpers import (
    STARTER,
    ArraySource,
    FakeModel,
    KeyJudge,
    fake_bench,
    fake_capture,
    frame,
    scenario,
    scenario_set,
    silence,
    spoken,
    turn,
)
from wearbench import InputError, score
from wearbench.device.profile import load_profile
from wearbench.pipeline.config.mode import (
    BLIND,
    EARS_ONLY,
    EYES_ONLY,
    FULL_MEDIA,
    TEXT_PROXY,
    Control,
    Mode,
    Scene,
    Speech,
)
from wearbench.pipeline.models.base import Message
from wearbench.pipeline.play.prompts import choose_prompts
from wearbench.pipeline.running.planning import plan_work
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.recording.journal import Surroundings
from wearbench.replay.simulator.staging import simulate
from wearbench.replay.takes.finding import find_takes
from wearbench.replay.takes.take import Clip, Part, Take
from wearbench.scenarios.forms.context import CONTEXT, ContextScenario
from wearbench.scenarios.loading import ScenarioSet

SCENARIO = scenario()
FIRST, SECOND, NAMED, DEICTIC = (line.say for line in SCENARIO.lines)


class Hears(TakeCapturer):
    """Skips capture, and finds the given turns."""

    def __init__(self, turns):
        super().__init__(fake_capture())
        self.turns = lambda *_: turns


def one_take(mode):
    clip = Clip(ArraySource(silence(0.1), frames=[frame(0)]), load_profile("mono"), "recorded", [])
    return plan_work(scenario_set(SCENARIO), mode, [Take("one", (Part(clip),))])


def play(tmp_path, turns, reply="A hammer.", mode=EARS_ONLY, **parts):
    model = FakeModel(lambda messages: reply)
    run = fake_bench(model, capturer=Hears(turns), **parts).run(one_take(mode), tmp_path)
    return run, [messages[-1].text.split("\n")[-1] for messages in model.asked]


@pytest.fixture(scope="module")
def secret_take(tmp_path_factory, aria):
    """A take in which every field that a model must not see holds the word SECRET."""
    base = STARTER.scenarios[1].model_dump()
    secret = ContextScenario.model_validate(
        base
        | {name: f"SECRET-{name}" for name in ("id", "subset", "cluster", "shift", "domain", "difficulty", "notes")}
        | {name: base[name] | {"scene": f"SECRET scene {name}"} for name in ("turn_1", "turn_2")}
        | {"before": {"scene": "SECRET scene before", "picture": {"photo": "brick"}}}
        | {"key": {label: [f"SECRET {label}"] for label in base["key"]}}
    )
    scenarios, folder = ScenarioSet("SECRET", STARTER.folder, (secret,)), tmp_path_factory.mktemp("SECRET")
    list(simulate(scenarios, aria, Surroundings(), folder))
    return scenarios, find_takes([folder], [secret.id], None).takes


def replay_secret(secret_take, mode, out):
    scenarios, takes = secret_take
    transcripts = [line.say.upper() for line in scenarios.scenarios[0].lines]
    model, judge = FakeModel(lambda messages: "Hm."), KeyJudge()
    bench = fake_bench(model, judge, capturer=TakeCapturer(fake_capture(*transcripts)))
    return bench.run(plan_work(scenarios, mode, takes), out), model, judge, transcripts


def test_a_full_media_prompt_is_the_frames_and_transcripts_and_nothing_else(secret_take, tmp_path):
    run, model, _, transcripts = replay_secret(secret_take, FULL_MEDIA, tmp_path)
    seen = [
        tuple((tmp_path / sent.file).read_bytes() for sent in exchange.frames) for exchange in run.trials[0].exchanges
    ]
    assert [len(images) for images in seen] == [1, 1, 1, 0]
    assert model.asked[-1] == [
        Message("system", CONTEXT.prompts["baseline"]),
        Message("user", "", seen[0]),
        Message("user", transcripts[0], seen[1]),
        Message("assistant", "Hm."),
        Message("user", transcripts[1], seen[2]),
        Message("assistant", "Hm."),
        Message("user", transcripts[2]),
    ]


@pytest.mark.parametrize("mode", [TEXT_PROXY, EARS_ONLY, EYES_ONLY, FULL_MEDIA, BLIND], ids=str)
def test_no_key_target_id_or_description_leaks_into_a_prompt(secret_take, tmp_path, mode):
    _, model, _, transcripts = replay_secret(secret_take, mode, tmp_path)
    messages = [message for asked in model.asked for message in asked]
    text = "\n".join(message.text for message in messages)
    images = [image for message in messages for image in message.images]
    assert ("SECRET scene" in text) == (mode.scene == "text")
    assert "SECRET" not in text.replace("SECRET scene", "")
    assert "prior" not in text.lower()
    assert (secret_take[0].scenarios[0].turn_2.say in text) == (mode.speech == "script")
    assert (transcripts[1] in text) == (mode.speech == "whisper")
    assert bool(images) == (mode.scene == "frames")
    assert not any(b"SECRET" in image for image in images)


def test_the_judge_gets_the_same_case_in_every_mode(secret_take, tmp_path):
    text, media = (replay_secret(secret_take, mode, tmp_path / mode.scene)[2] for mode in (TEXT_PROXY, FULL_MEDIA))
    assert text.cases == media.cases
    assert "SECRET scene turn_2" in str(asdict(media.cases[0]))
    assert "SECRET-" not in str(asdict(media.cases[0]))


def test_a_text_turn_is_the_description_and_then_the_speech(tmp_path):
    model = FakeModel()
    fake_bench(model).run(plan_work(scenario_set(SCENARIO), TEXT_PROXY), tmp_path)
    assert model.asked[-1][-1].text == f"[Camera: {SCENARIO.turn_2.scene}]\n{SECOND}"


def test_bystanders_and_asides_are_logged_and_never_sent(tmp_path):
    bystander = turn(2, "", "bystander", rejected="a bystander spoke")
    run, asked = play(tmp_path, [turn(0, FIRST), bystander, turn(4, "Ahem."), turn(6, SECOND), turn(8, NAMED)])
    assert asked == [FIRST, SECOND]
    assert (run.trials[0].outcome, run.trials[0].repair) == ("pass", None)
    assert [(heard.start_s, heard.rejected) for heard in run.trials[0].unscripted] == [
        (2, "a bystander spoke"),
        (4, None),
    ]


@pytest.mark.parametrize(
    ("texts", "asked", "cause"),
    [
        ([FIRST, NAMED], [FIRST], "missed Turn 2"),
        ([SECOND, NAMED], [SECOND], "missed Turn 1"),
        ([FIRST, "Bottom of the lake.", NAMED], [FIRST], "misheard Turn 2"),
    ],
)
def test_a_line_that_capture_lost_is_a_miss_with_its_cause(tmp_path, texts, asked, cause):
    run, were_asked = play(tmp_path, [turn(5 * index, text) for index, text in enumerate(texts)])
    assert were_asked == asked
    assert run.trials[0].outcome == "fail"
    assert cause in run.trials[0].cause
    assert (score(run).scored, score(run).capture_misses) == (1, 1)
    assert score(run).word_error_rate > 30


@pytest.mark.parametrize(("style", "line"), [("named", NAMED), ("deictic", DEICTIC)])
def test_a_miss_is_followed_by_the_chosen_repair(tmp_path, style, line):
    turns = [turn(5 * index, text) for index, text in enumerate([FIRST, SECOND, NAMED, DEICTIC])]
    run, asked = play(tmp_path, turns, "An apple.", repair=style)
    assert asked == [FIRST, SECOND, line]
    assert score(run).repair == {"named": None, "deictic": None} | {style: 0}


def test_a_repair_that_was_not_recorded_is_not_a_failed_repair(tmp_path):
    run, _ = play(tmp_path, [turn(0, FIRST), turn(5, SECOND)], "An apple.")
    assert (run.trials[0].outcome, score(run).repair["named"]) == ("fail", None)


def seen(start_s, text, **changes):
    return turn(start_s, text, frames=(frame(1000 * start_s + 500, seed=start_s),), **changes)


@pytest.mark.parametrize(
    ("turns", "frames_s"),
    [
        ([seen(0, FIRST), seen(5, "Bottom of the lake."), seen(10, NAMED)], [0.5, 5.5]),
        ([seen(0, "Bottom of the lake."), seen(5, SECOND)], [0.5, 5.5]),
        ([seen(0, FIRST), turn(3, "", "bystander", "a bystander spoke"), seen(5, "Mumble.")], [0.5, 5.5]),
        ([seen(0, FIRST), seen(10, NAMED)], None),
        ([seen(0, FIRST), seen(5, "Hm.", seconds=0.3)], None),
        ([seen(0, "Mumble."), seen(3, "Grumble."), seen(8, SECOND)], None),
        ([seen(0, "Mumble.")], None),
    ],
)
def test_under_the_script_a_line_needs_only_its_time_and_without_that_is_unscored(tmp_path, turns, frames_s):
    run, asked = play(tmp_path, turns, mode=EYES_ONLY)
    (trial,) = run.trials
    assert (trial.outcome, score(run).capture_misses) == ("pass" if frames_s else "unscored", 0)
    if frames_s:
        assert asked == [FIRST, SECOND]
        assert [one.frames[0].time_s for one in trial.exchanges] == frames_s
    else:
        assert "could not tell when" in trial.cause


def test_under_the_script_a_repair_is_asked_as_in_the_text_proxy(tmp_path):
    _, asked = play(tmp_path, [seen(0, FIRST), seen(5, SECOND)], "An apple.", mode=EYES_ONLY)
    assert asked == [FIRST, SECOND, NAMED]


def test_lines_that_noise_drowns_cost_the_ears_and_not_the_eyes(tmp_path, mono):
    scenarios = STARTER.select(limit=1)
    list(simulate(scenarios, mono, Surroundings(snr_db=-30), tmp_path / "takes"))
    takes = find_takes([tmp_path / "takes"], [scenarios.scenarios[0].id], None).takes
    bench = fake_bench(capturer=TakeCapturer(fake_capture()))
    ears, eyes = (
        bench.run(plan_work(scenarios, mode, takes), tmp_path / mode.speech) for mode in (EARS_ONLY, EYES_ONLY)
    )
    assert (score(ears).capture_misses, score(eyes).capture_misses, score(eyes).scored) == (1, 0, 1)
    spans_ms = takes[0].parts[0].lines_ms
    for number in (1, 2):
        start_ms, stop_ms = spans_ms[f"turn_{number}"]
        assert start_ms <= 1000 * eyes.trials[0].exchange(number).frames[0].time_s <= stop_ms


@pytest.mark.parametrize(("period_ms", "stale"), [(200, 0), (1000, 0), (5000, 1)])
def test_a_frame_from_a_slow_camera_is_flagged_with_its_age(tmp_path, mono, period_ms, stale):
    pet = STARTER.scenarios[1]
    lines = [line.say for line in pet.questions]
    frames = [frame(time_ms) for time_ms in range(0, 12_000, period_ms)]
    clip = Clip(ArraySource(spoken(*lines, pause_s=2), frames=frames), mono, "recorded", [])
    work = plan_work(scenario_set(pet), FULL_MEDIA, [Take(pet.id, (Part(clip),))])
    run = fake_bench(capturer=TakeCapturer(fake_capture(*lines))).run(work, tmp_path)
    assert score(run).stale_frames == stale
    if stale:
        first = run.trials[0].exchange(1)
        assert first.frames[0].stale_s == pytest.approx(first.heard[0].end_s, abs=0.001)
        assert f"{pet.id} ({first.heard[0].end_s:.1f} s old)" in score(run).warnings[0]


def test_a_line_with_no_frame_is_unscored_and_not_run_blind(tmp_path):
    run, asked = play(tmp_path, [turn(0, FIRST), turn(5, SECOND, frames=(frame(5500),))], mode=FULL_MEDIA)
    assert (run.trials[0].outcome, asked) == ("unscored", [])
    assert "no frame" in run.trials[0].cause


def test_a_model_that_cannot_see_is_refused_before_any_work(secret_take, tmp_path):
    with pytest.raises(InputError, match="cannot see frames"):
        fake_bench(FakeModel(sees=False)).run(plan_work(secret_take[0], FULL_MEDIA, secret_take[1]), tmp_path / "run")
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize(
    ("mode", "transcribe", "frames"), [(FULL_MEDIA, 490, 20), (EYES_ONLY, 0, 20), (EARS_ONLY, 490, 0)]
)
def test_each_stage_gets_its_own_time(tmp_path, mode, transcribe, frames):
    now = [0.0]

    def slow_reply(messages):
        for delay, piece in [(0.2, ""), (0.1, "A "), (0.4, "hammer.")]:
            now[0] += delay
            yield piece

    heard = Hears([turn(0, FIRST, frames=(frame(1),)), turn(5, SECOND, frames=(frame(2),))])
    bench = fake_bench(FakeModel(slow_reply), capturer=heard)
    bench.assistant.clock = lambda: now[0]
    run = bench.run(one_take(mode), tmp_path)
    first, second = (exchange.marks for exchange in run.trials[0].exchanges)
    expected = {"endpoint": 10, "transcribe": transcribe, "frames": frames, "queue": 0, "first_token": 300}
    assert second.spans_ms == pytest.approx(expected)
    assert second.last_token - second.first_token == pytest.approx(400)
    assert first.cold is True
    assert second.cold is False


def test_native_audio_goes_without_any_words(secret_take, tmp_path):
    scenarios, takes = secret_take
    model, mode = FakeModel(lambda messages: "Hm."), Mode(Speech.AUDIO, Scene.FRAMES)
    capturer = TakeCapturer(fake_capture(*(line.say for line in scenarios.scenarios[0].lines)))
    with pytest.raises(InputError, match="cannot hear audio"):
        fake_bench(model, capturer=capturer).check(mode)
    model.info = model.info.model_copy(update={"hears": True})
    fake_bench(model, capturer=capturer).run(plan_work(scenarios, mode, takes), tmp_path)
    sent = [(message.text, (message.audio or b"")[:4]) for message in model.asked[-1] if message.role == "user"]
    assert sent == [("", b""), *[("", b"RIFF")] * 3]


def test_swapped_frames_trade_the_scenes_and_keep_the_words(tmp_path):
    turns = [turn(0, FIRST, frames=(frame(500, 1),)), turn(5, SECOND, frames=(frame(5500, 2),))]
    run, asked = play(tmp_path, turns, mode=FULL_MEDIA, control=Control.SWAPPED_FRAMES)
    assert (asked, [one.frames[0].time_s for one in run.trials[0].exchanges]) == ([FIRST, SECOND], [5.5, 0.5])


def test_a_neutral_reply_takes_the_models_place_in_turn_1(tmp_path):
    model = FakeModel()
    fake_bench(model, control=Control.NEUTRAL_REPLY).run(plan_work(scenario_set(SCENARIO), TEXT_PROXY), tmp_path)
    assert [asked[2] for asked in model.asked] == [Message("assistant", "Okay.")]


def test_each_condition_has_its_prompt_and_its_own_score(tmp_path):
    prompts = choose_prompts(CONTEXT, ["all"], None)
    model = FakeModel(lambda messages: "An apple." if messages[0].text == prompts["baseline"] else "A hammer.")
    run = fake_bench(model, prompts=prompts).run(
        plan_work(scenario_set(SCENARIO), TEXT_PROXY, None, 1, prompts), tmp_path
    )
    assert [score(run, name).recall["current"] for name in (None, *prompts)] == [0, 0, 100, 100]
    assert (score(run).scored, len(set(prompts.values()))) == (1, 3)


def test_the_published_prompts_take_the_place_of_ours(data):
    prompts = choose_prompts(CONTEXT, ["condition_b"], data / "context-bench" / "prompt_conditions.json")
    assert "RELEVANT CONTEXT" in prompts["condition_b"]
