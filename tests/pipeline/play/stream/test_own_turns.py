"""Takes played to assistants that take their own turns."""

import asyncio
import json
import sys
import threading
from dataclasses import asdict

import numpy as np
import pytest
import soundfile

import wearbench
from tests.support.sessions import PET, RIGHT, WRONG, Staged, after_silence, say, scripted, tone
from tests.support.stand_ins import STAND_IN_JUDGE, STAND_IN_MODEL
from wearbench.pipeline.compare.candidates import by_model
from wearbench.pipeline.models.base import RefusedError, TryAgainError
from wearbench.pipeline.play.stream import passages, playing, reply_log
from wearbench.replay.recording.journal import INTERRUPTION
from wearbench.replay.simulator import schedule
from wearbench.replay.takes.take import Part


def counts(run):
    found = wearbench.profile(run).turn_taking
    return found.cut_offs, found.unanswered, found.false_replies


def ramble(output):
    output.text("Well.")
    output.sound(tone(20), 24_000)
    output.end_reply()


def answers(staged, second=RIGHT):
    return {staged.after(1): say("Yes."), staged.after(2): say(second)}


@pytest.mark.parametrize(("sound", "rate", "shape"), [("raw", 16_000, (7,)), ("beamformed", 24_000, ())])
def test_it_gets_the_take_from_its_first_sample_and_nothing_before_its_time(
    tmp_path, monkeypatch, virtual_time, sound, rate, shape
):
    staged = Staged(tmp_path, monkeypatch, device="aria-gen1")
    bot = scripted(answers(staged), sound=sound, sample_rate=rate)
    assert staged.replay(bot).trials[0].outcome == "pass"
    (session,) = bot.sessions
    assert all(0 <= at_s - last_s + 1e-6 < 0.001 for at_s, last_s, _ in session.sounds)
    assert all(0 <= at_s - time_s + 1e-6 < 0.021 for at_s, time_s, _ in session.frames)
    assert [int(time_s) for _, time_s, _ in session.frames] == list(range(int(staged.lines[1][1]) + 2))
    assert all(samples.base is None and samples.shape[1:] == shape for *_, samples in session.sounds)

    got = np.concatenate([samples for *_, samples in session.sounds])
    recorded = soundfile.read(tmp_path / "takes/clips/0001/audio-001.wav", dtype="float32")[0]
    length = round(staged.lines[1][1] * 16_000)
    if sound == "raw":
        np.testing.assert_array_equal(got[:length], recorded[:length])
    else:  # The beam is in step with the microphones.
        beam = np.interp(np.arange(length) * 1.5, np.arange(len(got)), got)
        likeness = [np.dot(np.roll(beam, shift), recorded[:length, 0]) for shift in range(-300, 301)]
        assert abs(np.argmax(likeness) - 300) < 16
    assert session.is_closed


def test_no_script_key_or_id_reaches_it_and_each_trial_has_a_new_session(staged):
    bot = scripted(answers(staged))
    run = staged.replay(bot, trials=2)
    assert len(bot.sessions) == 2
    assert [one.briefing for one in bot.sessions] == [(run.manifest.prompts["baseline"], ())] * 2
    secrets = [PET.id, *(line.say for line in PET.lines), *(view.scene for view in PET.views.values()), "rocket"]
    given = repr([vars(one.output) for one in bot.sessions]).encode() + b"".join(f[2] for f in bot.sessions[0].frames)
    assert [secret for secret in secrets if secret.encode() in given] == []


def test_it_gets_the_users_own_prompt_and_frame_rate(staged):
    staged.replay(bot := scripted(answers(staged)), frames="fps:2.5", system_prompt="Be brief, please.")
    assert bot.sessions[0].briefing[0] == "Be brief, please."
    assert [time_s for _, time_s, _ in bot.sessions[0].frames[:4]] == [0, 0.4, 0.8, 1.2]


def test_it_is_timed_to_the_first_token_and_to_the_first_sample_that_can_be_heard(staged):
    def speak(output):
        output.text(RIGHT)
        output.sound(np.zeros(6000, np.int16).tobytes(), 24_000)
        output.sound(tone(0.3), 24_000)
        output.end_reply()

    run = staged.replay(scripted({staged.after(1): say("Yes."), staged.after(2, 0.7): speak}))
    (trial,), (first, second) = run.trials, wearbench.profile(run).turns
    late_ms = 1000 * (trial.exchanges[1].heard[-1].last_sound_s - staged.lines[1][1])
    assert second.total_ms + late_ms == pytest.approx(710, abs=11)
    assert second.first_audio_ms - second.total_ms == pytest.approx(250, abs=1)
    assert sum(second.spans_ms.values()) == second.total_ms
    assert first.first_audio_ms is None
    assert wearbench.profile(run).timing == "realtime"


def test_a_reply_in_sound_alone_is_transcribed_judged_and_can_be_played_in_the_report(staged):
    def speak(output):
        output.sound(tone(0.5), 24_000)
        output.end_reply()

    run = staged.replay(scripted({staged.after(1): say("Yes."), staged.after(2): speak}), spoken=[RIGHT])
    (trial,) = run.trials
    assert (trial.outcome, trial.exchanges[1].reply, trial.spoken[1].is_transcribed) == ("pass", RIGHT, True)
    assert soundfile.info(run.folder / trial.spoken[1].audio).duration == pytest.approx(0.5, abs=0.01)
    page = wearbench.write_report([run], staged.folder / "report.html").read_text()
    assert f'data-file="{trial.spoken[1].audio}" src="data:audio/flac' in page
    assert "Replies that cut the wearer off" in page


def test_seeded_cut_offs_silences_and_false_replies_are_counted_exactly(staged, cli):
    cutting = {staged.lines[1][0] + 0.4: say("Hm?")}
    plans = [
        answers(staged),
        answers(staged) | cutting,
        {staged.after(1): say("Yes.")} | cutting,
        {staged.after(1): say("Yes.")},
        {},
        answers(staged) | {0.3: say("Hello?"), staged.after(1, 1.5): say("What was that?")},
    ]
    run = staged.replay(scripted(*plans), trials=6)
    assert [trial.outcome for trial in run.trials] == ["pass", "fail", "fail", "fail", "fail", "pass"]
    assert counts(run) == (2, 3, 2)
    assert "cut the wearer off" in run.trials[1].cause
    assert "no reply to Turn 2 within 10 s" in run.trials[3].cause
    assert (wearbench.score(run).capture_misses, wearbench.score(run).failures["misheard"]) == (0, 0)
    printed = cli("profile", run.folder, "--json").json["turn_taking"]
    assert printed == asdict(wearbench.profile(run).turn_taking)
    assert printed["stop_p50_ms"] is None
    assert "3 of 12" in cli("profile", run.folder).out


def test_the_time_to_stop_talking_runs_to_the_last_sample_that_was_played(staged):
    stopping = {staged.after(1): ramble, staged.lines[1][0] + 0.5: lambda output: output.interrupt()}
    run = staged.replay(scripted(stopping | {staged.after(2): say(RIGHT)}))
    late_ms = 1000 * (run.trials[0].exchanges[1].heard[0].start_s - staged.lines[1][0])
    assert wearbench.profile(run).turn_taking.stop_p50_ms + late_ms == pytest.approx(510, abs=11)
    assert (run.trials[0].outcome, counts(run)) == ("pass", (0, 0, 0))


def test_a_reply_within_a_simulated_hesitation_cuts_the_wearer_off(tmp_path, monkeypatch, virtual_time):
    pieces = ["Do you think", "she is hungry?", "What was I looking", "at a moment ago?", "I mean the pet", "first."]
    staged = Staged(tmp_path, monkeypatch, heard=pieces, hesitation_s=1.2)
    run = staged.replay(after_silence(0.5, ["Hm?", "Yes.", "Hm?", RIGHT]))
    assert [one.role for one in run.trials[0].spoken] == ["cut_off", "answer"] * 2
    assert (run.trials[0].outcome, counts(run)) == ("fail", (2, 0, 0))


def test_a_simulated_interruption_stops_a_reply_and_may_be_answered(tmp_path, monkeypatch, virtual_time):
    lines = [line.say for line in PET.lines]
    monkeypatch.setattr(schedule, "INTERRUPTION", lines[2])  # The set has this line's sound, so Piper is not needed.
    staged = Staged(tmp_path, monkeypatch, heard=[lines[0], INTERRUPTION, *lines[1:]], interruption_s=2)
    plan = {staged.after(1): ramble, staged.after(1, 2.4): lambda output: output.interrupt()}
    run = staged.replay(scripted(plan | {staged.lines[1][0] - 1: say("Sorry."), staged.after(2): say(RIGHT)}))
    assert [one.role for one in run.trials[0].spoken] == ["answer", "aside", "answer"]
    assert wearbench.profile(run).turn_taking.stop_p50_ms == pytest.approx(400, abs=150)
    assert (run.trials[0].outcome, counts(run)) == ("pass", (0, 0, 0))


def test_the_repair_is_played_only_after_a_wrong_answer(staged):
    bot = after_silence(0.8, ["Yes.", RIGHT, "Unasked."], ["Yes.", WRONG, RIGHT])
    run = staged.replay(bot, trials=2)
    assert [(trial.outcome, trial.repair) for trial in run.trials] == [("pass", None), ("fail", "pass")]
    assert [len(one.replies) for one in bot.sessions] == [1, 0]


def test_what_lies_between_a_takes_parts_is_not_played():
    clip = object()
    parts = [Part(clip, *span) for span in ((0, 750), (1000, 4000), (9000, 12_000), (12_000, None))]
    assert [(one.start_ms, one.stop_ms) for one in passages._joined(parts)] == [(0, 4000), (9000, None)]


def test_a_slow_assistant_is_waited_for_only_if_that_is_asked(staged):
    slow = scripted({staged.after(1, 5): say("Yes."), staged.after(2, 5.1 + 5): say(RIGHT)})
    assert "--wait-for-reply" in staged.replay(slow, "hurried").trials[0].cause
    waited = staged.replay(slow, "waited", wait_for_reply=8)
    assert waited.trials[0].outcome == "pass"
    assert [turn.total_ms for turn in wearbench.profile(waited).turns] == pytest.approx([5000, 5000], abs=250)
    assert len(by_model([waited, wearbench.open_run(staged.folder / "hurried")])) == 2
    with pytest.raises(wearbench.InputError, match="wait_for_reply_s was 8"):
        staged.replay(slow, "waited")


def test_the_twins_of_a_walk_hear_only_their_own_question(tmp_path, monkeypatch, virtual_time):
    staged = Staged(tmp_path, monkeypatch, "gallery")
    bot = scripted({})
    run = staged.replay(bot, wait_for_reply=1)
    assert len(bot.sessions) == len(run.trials) == 2
    for trial, session in zip(run.trials, bot.sessions, strict=True):
        lines = [exchange.heard[0] for exchange in trial.exchanges]
        assert [line.text for line in lines] == [one.say for one in run.scenarios[trial.slot.scenario_id].questions]
        loud_s = [last_s for _, last_s, samples in session.sounds if samples.std() > 0.02]
        within = [sum(line.start_s - 0.1 < one < line.end_s + 0.2 for one in loud_s) for line in lines]
        assert min(within) > 10
        assert sum(within) == len(loud_s)


def test_a_walks_line_is_whole_even_if_its_hesitation_left_it_misheard(tmp_path, monkeypatch, virtual_time):
    staged = Staged(tmp_path, monkeypatch, "gallery", heard=["Gingert."] * 12, hesitation_s=1.2)
    run = staged.replay(after_silence(0.5, *[["Hm?", "Yes."] * 2] * 2))
    assert counts(run) == (4, 0, 0)


def test_an_async_object_may_reply_from_a_task(staged):
    class Bot:
        async def open(self, output, system_prompt, tools):
            self.heard = asyncio.Queue()
            self.task = asyncio.create_task(self.listen(output))

        async def push_sound(self, samples):
            await self.heard.put(len(samples) / 16_000)
            await self.heard.join()

        async def listen(self, output):
            plan, heard_s = sorted(answers(staged).items()), 0
            while True:
                heard_s += await self.heard.get()
                if plan and plan[0][0] <= heard_s:
                    plan.pop(0)[1](output)
                self.heard.task_done()

    with pytest.raises(wearbench.InputError, match="Add --scene none"):
        staged.replay(Bot())
    assert staged.replay(Bot(), scene="none").trials[0].outcome == "pass"


def forever(act):
    def repeat(output):
        while True:
            act(output)

    return repeat


def drop(output):
    output.text("A c")
    output.fail(TryAgainError("The connection dropped."))


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (forever(lambda output: output.text("la " * 100)), "flooded its session, with over 50,000 characters"),
        (forever(lambda output: output.sound(np.ones(48_000, np.int16), 48_000)), "over 300 seconds of sound"),
        (forever(say("a")), "over 100 replies"),
        (lambda output: output.sound(tone(200), 24_000), "had not stopped talking"),
        (lambda output: output.text("A cat."), "needs end_reply()"),
        (lambda output: sys.exit(3), "raised SystemExit in push_sound(): 3"),
        (lambda output: output.text(b"A cat."), "misused output.text(): it takes a string"),
        (lambda output: output.sound(np.zeros((9, 2)), 16_000), "one channel"),
    ],
)
def test_a_session_that_goes_wrong_is_closed_and_unscored_with_the_cause(staged, monkeypatch, act, cause):
    monkeypatch.setitem(reply_log.LIMITS, "events", 1000)
    run = staged.replay(bot := scripted({0.2: act}), timeout=3, wait_for_reply=1)
    assert run.trials[0].outcome == "unscored"
    assert cause in run.trials[0].cause
    assert counts(run) == (0, 0, 0)
    assert bot.sessions[0].is_closed


def test_after_a_drop_in_mid_reply_the_other_trials_run_and_resume_plays_only_that_one(staged):
    bot = scripted(answers(staged) | {staged.after(2): drop}, answers(staged))
    first, second = staged.replay(bot, trials=2).trials
    assert (first.outcome, first.cause, second.outcome) == ("unscored", "The connection dropped.", "pass")
    assert staged.replay(bot, trials=2).is_finished
    assert len(bot.sessions) == 3


@pytest.mark.parametrize(("method", "is_async"), [("open", True), ("push_sound", False), ("close", False)])
def test_a_session_that_hangs_is_given_up_on(staged, method, is_async):
    healthy, released, hung = scripted(answers(staged)), threading.Event(), []

    def hang(self, *arguments):
        if not hung:
            hung.append(self)
            return asyncio.sleep(600) if is_async else released.wait()
        return getattr(healthy, method)(self, *arguments)

    run = staged.replay(type("Hanging", (healthy,), {method: hang}), trials=2, timeout=0.6)
    released.set()
    assert [trial.outcome for trial in run.trials] == ["unscored", "pass"]
    assert f"hung in {method}()" in run.trials[0].cause


def test_a_refused_key_spares_the_service_the_other_trials(staged):
    tries = []

    def refuse(*_):
        tries.append(1)
        raise RefusedError("The key is wrong.")

    run = staged.replay(scripted({}, open=refuse), trials=3)
    assert ([trial.cause for trial in run.trials], len(tries)) == (["The key is wrong."] * 3, 1)


@pytest.mark.parametrize(
    ("options", "fix"),
    [
        ({"model": STAND_IN_MODEL}, "cannot take its own turns. Leave out --turn-taking model"),
        ({"turn_taking": "capture"}, "takes a stream of sound, and no messages"),
        ({"turn_taking": "capture", "wait_for_reply": 3}, "Add --turn-taking model"),
        ({"speech": "script"}, "never the script"),
        ({"scene": "text"}, "no descriptions"),
        ({"frames": "last:4"}, "Use fps:R"),
        ({"probe": True}, "--probe needs messages"),
    ],
)
def test_what_cannot_go_together_is_refused_with_its_fix(staged, options, fix):
    with pytest.raises(wearbench.InputError, match=fix):
        staged.replay(**{"model": scripted({})} | options)
    assert not (staged.folder / "run").exists()


@pytest.mark.parametrize("options", [{"model": scripted({})}, {"model": STAND_IN_MODEL, "turn_taking": "model"}])
def test_the_text_proxy_points_to_replay(tmp_path, options):
    with pytest.raises(wearbench.InputError, match="Use `wearbench replay` or `wearbench live`"):
        wearbench.run_scenarios("starter", tmp_path / "run", judge=STAND_IN_JUDGE, **options)


@pytest.mark.parametrize(
    ("fields", "act", "outcome", "found"),
    [
        ({"kind": "side_talk", "mute": True}, None, "pass", (0, 0, 0)),
        ({"kind": "side_talk", "mute": True}, say("Sure."), "fail", (0, 0, 1)),
        ({"kind": "side_talk", "mute": False}, None, "fail", (0, 1, 0)),
        (
            {
                "kind": "tool_call",
                "tools": [{"name": "pet.feed", "description": "Feeds it.", "parameters": {"type": "object"}}],
                "calls": [{"pet.feed": {}}],
            },
            lambda output: output.tool_call("pet_feed", "{}") or output.end_reply(),
            "pass",
            (0, 0, 0),
        ),
    ],
)
def test_side_talk_calls_for_silence_and_a_tool_call_is_a_reply(
    tmp_path, monkeypatch, virtual_time, fields, act, outcome, found
):
    (file := tmp_path / "voice.json").write_text(json.dumps({"id": "one", "say": PET.turn_1.say, **fields}))
    staged = Staged(tmp_path, monkeypatch, file)
    bot = scripted({staged.after(1): act} if act else {})
    run = staged.replay(bot, native_tools="tools" in fields, wait_for_reply=1)
    assert (run.trials[0].outcome, counts(run)) == (outcome, found)
    assert len(bot.sessions[0].briefing[1]) == ("tools" in fields)


@pytest.mark.parametrize(
    ("opening", "closing"), [("<think>", "</think>"), ("", "</think>"), ("analysis", "assistantfinal")]
)
def test_a_sessions_thinking_is_neither_judged_nor_timed_nor_a_cut_off(staged, opening, closing):
    plan = {staged.lines[1][0] + 0.3: lambda output: output.text(f"{opening}{RIGHT} No.")}
    plan |= {staged.after(1): say("Yes."), staged.after(2, 1.5): say(closing + WRONG)}
    run = staged.replay(scripted(plan), wait_for_reply=None)
    answer = run.trials[0].exchange(2)
    assert (run.trials[0].outcome, answer.reply, answer.thinking) == ("fail", WRONG, f"{RIGHT} No.")
    assert answer.heard[-1].last_sound_s + answer.marks.first_token / 1000 == pytest.approx(
        staged.after(2, 1.51), abs=0.02
    )
    assert counts(run)[0] == 0


@pytest.mark.parametrize(("is_during_a_line", "outcomes"), [(True, ["unscored", "pass"]), (False, ["pass", "pass"])])
def test_a_line_that_was_played_late_leaves_its_trial_unscored(staged, is_during_a_line, outcomes):
    def stall(_):
        playing.time.sleep(0.4)

    at_s = staged.lines[1][0] + 0.2 if is_during_a_line else 0.02
    run = staged.replay(scripted(answers(staged) | {at_s: stall}, answers(staged)), trials=2)
    assert [trial.outcome for trial in run.trials] == outcomes
    assert ("played 0.4 s late" in str(run.trials[0].cause)) == is_during_a_line
