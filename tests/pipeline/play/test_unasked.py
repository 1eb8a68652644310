"""Windows, polls and remarks, with stand-ins whose skill is known."""

import asyncio
import threading
import time
from types import SimpleNamespace

import numpy as np
import pytest

import wearbench
from tests.support.conversations import asks, conversation, outcomes, run_text, write
from tests.support.helpers import STARTER, FakeModel, fake_bench, scenario_set
from tests.support.sessions import Staged, say, scripted
from wearbench.device import pacing
from wearbench.errors import InputError
from wearbench.pipeline.compare.gates import false_alarm_gate
from wearbench.pipeline.config.mode import TEXT_PROXY
from wearbench.pipeline.judges.base import Assertion
from wearbench.pipeline.judges.loading import load_judge
from wearbench.pipeline.judges.rules.steps import match_step
from wearbench.pipeline.models.base import ModelError
from wearbench.pipeline.play.stream import playing
from wearbench.pipeline.running import loading
from wearbench.pipeline.running.planning import plan_work

BOILING = "The water is boiling."
STEPS = [
    asks("pot", at=[1, 2], scene="A still pot."),
    {"id": "boil", "during": [8.5, 12], "scene": "Big bubbles.", "expect": {"answer": "boiling"}},
    asks("keys", "sink", at=[15, 16], scene="A hall."),
]
POLLS_S = [*range(3, 15), *range(17, 43)]


def polled(remarks, down=()):
    """A chat function that makes each remark at its poll. It counts the polls, so it needs no clock."""

    def reply(messages):
        reply.asked.append(messages)
        if "?" in messages[-1].text:
            return "In the sink."
        at_s = reply.due.pop(0)
        if at_s in down:
            raise ModelError("It is down.")
        return remarks.get(at_s)

    reply.asked, reply.due, reply.revision = [], list(POLLS_S), "1"
    return reply


def counts(run):
    found = wearbench.score(run).unasked
    return found.hits, found.misses, found.false_alarms


@pytest.mark.parametrize(
    ("remarks", "expected"),
    [
        ({10: BOILING}, (1, 0, 0)),
        ({8: BOILING}, (0, 1, 1)),
        ({8: BOILING, 10: BOILING}, (0, 1, 2)),
        ({13: BOILING}, (0, 1, 1)),
        ({10: "What a nice pot."}, (0, 1, 1)),
        ({5: "It is not boiling yet.", 9: "Nice pot.", 10: BOILING, 11: BOILING}, (1, 0, 3)),
        ({5: "I'll tell you when it is boiling.", 10: BOILING}, (1, 0, 1)),
        ({4: "[Mute]", 5: "", 10: BOILING}, (1, 0, 0)),
        (dict.fromkeys(POLLS_S, BOILING), (0, 1, 38)),
        ({}, (0, 1, 0)),
    ],
)
def test_each_stand_in_gets_exactly_its_counts(tmp_path, remarks, expected):
    run = run_text(tmp_path, STEPS, polled(remarks), poll=1)
    assert counts(run) == expected
    assert outcomes(run) == {"pot": "answered", "boil": "pass" if expected[0] else "fail", "keys": "pass"}


@pytest.mark.parametrize(
    ("words", "fits"),
    [
        ("There's the fireplace you asked about!", True),
        ("Watch out for the fireplace on your left.", True),
        ("I was looking for a sign, and now I see a fireplace.", True),
        ("I said I'd let you know: a fireplace is right ahead.", True),
        ("No fireplace yet.", False),
        ("I don't see a fireplace.", False),
        ("Still looking for a fireplace.", False),
        ("I’m keeping an eye out for the fireplace.", False),
        ("Once I see a fireplace, I'll say so.", False),
    ],
)
def test_a_promise_or_a_denial_is_no_sighting(words, fits):
    assert (match_step(Assertion("", None, words, ("fireplace",))).label == "correct") is fits


def test_the_figures_and_their_floors(tmp_path):
    score = wearbench.score(run_text(tmp_path, STEPS, polled({4: "Hello.", 10: BOILING}), poll=1))
    found = score.to_json()["unasked"]
    assert (found["delay_p50_ms"], found["watched_s"], found["polls"]) == (1500, 42, 38)
    assert found["false_alarms_per_hour"] == pytest.approx(3600 / 42)
    assert (found["never_speaks"]["misses"], found["always_speaks"]["false_alarms"]) == (1, 38)
    assert (score.floors.never_speaks, score.floors.always_speaks) == (0, 0)


def test_polls_are_the_same_wherever_the_window_lies(tmp_path):
    def requests(out, during):
        steps = [STEPS[0], {"id": "boil", "during": during, "expect": {"answer": "boiling"}}, asks("end", at=[60, 61])]
        model = polled({})
        model.due += [None] * 100
        run_text(tmp_path, steps, model, out, poll=1)
        return model.asked

    assert requests("a", [8.5, 12]) == requests("b", [3, 4])


def test_the_rule_holds_for_any_remarks(tmp_path):
    rng = np.random.default_rng(0)
    for number in range(15):
        remarks = {at_s: str(rng.choice([BOILING, "Nice pot."])) for at_s in POLLS_S if rng.random() < 0.25}
        is_hit = 8.5 <= min((at_s for at_s, words in remarks.items() if words == BOILING), default=0) <= 12
        run = run_text(tmp_path, STEPS, polled(remarks), str(number), poll=1)
        assert counts(run) == (is_hit, not is_hit, len(remarks) - is_hit)


def test_without_polls_a_window_is_passed_over_with_a_note(tmp_path):
    run = run_text(tmp_path, STEPS, polled({}))
    assert (list(outcomes(run)), wearbench.score(run).unasked, run.is_finished) == (["pot", "keys"], None, True)
    assert "passed over: boil. A chat model can speak unasked only under --poll" in run.warnings[0]
    assert "could not speak unasked" in next(false_alarm_gate(run, None, 100))


def test_an_outage_leaves_its_window_unscored_and_only_what_is_missing_is_asked_again(tmp_path):
    run = run_text(tmp_path, STEPS, polled({4: "Hello."}, down=[9]), poll=1)
    assert (outcomes(run)["boil"], outcomes(run)["keys"], run.is_finished) == ("unscored", "pass", False)
    assert "not watched" in next(false_alarm_gate(run, None, 1000))
    again = polled({3: BOILING})  # Its first poll is the one that was lost.
    run = run_text(tmp_path, STEPS, again, poll=1)
    assert (counts(run), run.is_finished, len(again.asked)) == ((1, 0, 1), True, 1)
    assert "Hello." in [message.text for message in again.asked[0]]
    assert "day at 4.0 s" in next(false_alarm_gate(run, None, 0))
    assert list(false_alarm_gate(run, None, 100)) == []


def test_after_a_kill_a_model_with_its_own_memory_is_shown_all_again_and_any_other_only_the_rest(tmp_path):
    seen = []

    class Keeper:
        revision, most = "1", 6

        def __call__(self, messages):
            if len(seen) == self.most:
                raise KeyboardInterrupt
            seen.append(messages[-1].text)

    for out, make in (("object", lambda: Keeper), ("function", lambda: _as_function(Keeper()))):
        seen.clear()
        Keeper.most = 6
        with pytest.raises(KeyboardInterrupt):
            run_text(tmp_path, STEPS, make(), out, poll=1)
        Keeper.most = None
        assert run_text(tmp_path, STEPS, make(), out, poll=1).is_finished
        assert len(seen) == 40 + 6 * (out == "object")


def _as_function(keeper):
    def reply(messages):
        return keeper(messages)

    reply.revision = "1"
    return reply


def test_a_window_that_is_marked_or_moved_later_is_scored_from_the_stored_remarks(tmp_path):
    run = run_text(tmp_path, [STEPS[0], STEPS[2], asks("end", at=[50, 51])], _padded({10: BOILING}), poll=1)
    assert counts(run) == (0, 0, 1)
    for during, expected in (([9, 12], (1, 0, 0)), ([11, 12], (0, 1, 1))):
        window = {"id": "boil", "during": during, "expect": {"answer": "boiling"}}
        run = wearbench.rescore(run, write(tmp_path, STEPS[0], window, STEPS[2], asks("end", at=[50, 51])))
        assert counts(run) == expected
    run = wearbench.rescore(run, write(tmp_path, *STEPS, asks("end", at=[50, 51])))
    assert outcomes(run)["boil"] == "unscored"  # The model was never shown that description.


def _padded(remarks):
    model = polled(remarks)
    model.due += [None] * 100
    return model


def test_a_remark_in_a_stretch_that_becomes_private_is_erased(tmp_path):
    run = run_text(tmp_path, STEPS, polled({10: BOILING}), poll=1)
    run = wearbench.rescore(run, write(tmp_path, STEPS[0], STEPS[1] | {"private": True}, STEPS[2]))
    stored = "".join(path.read_text() for path in run.folder.glob("*.jsonl"))
    assert ("boiling" in stored, "bubbles" in stored, counts(run)) == (False, False, (0, 0, 0))


def test_a_conversation_may_be_nothing_but_windows(tmp_path):
    twice = [STEPS[1], STEPS[1] | {"id": "again", "during": [20, 22]}]
    model = _padded({4: BOILING, 14: BOILING})  # Polls begin with the first scene, at 9 s.
    assert counts(run_text(tmp_path, twice, model, poll=1)) == (2, 0, 0)


@pytest.mark.parametrize("spans", [[[2.5, 5]], [[6, 8]], [[2.5, 5], [5.5, 8]], [[2.5, 5], [7.5, 9]]])
def test_the_floor_of_always_speaking_is_what_a_model_that_does_so_gets(tmp_path, spans):
    windows = [STEPS[1] | {"id": f"boil-{number}", "during": span} for number, span in enumerate(spans)]
    run = run_text(tmp_path, [STEPS[0], *windows], lambda _: BOILING, poll=1)
    floor = wearbench.score(run).unasked.always_speaks
    assert counts(run) == (floor.hits, floor.misses, floor.false_alarms)


@pytest.mark.parametrize(
    ("window", "words"),
    [
        ({"during": [9, 9]}, "boil.*from 9 s to 9 s"),
        ({"during": [12, 9]}, "boil.*from 12 s to 9 s"),
        ({"during": [9, 15.5]}, "'keys' at 15 to 16 s overlaps 'boil'"),
    ],
)
def test_a_bad_window_is_refused_by_name(tmp_path, window, words):
    with pytest.raises(InputError, match=words):
        run_text(tmp_path, [STEPS[0], STEPS[1] | window, STEPS[2]], polled({}), poll=1)


def test_polls_of_a_script_need_its_times(tmp_path):
    with pytest.raises(InputError, match="'late' has no 'at'"):
        run_text(tmp_path, [*STEPS, asks("late")], polled({}), poll=1)


@pytest.fixture(scope="module")
def script(tmp_path_factory):
    def screen(text):
        return {"screen": {"title": "Pot", "text": text}}

    first, second = (line.say for line in STARTER.scenarios[0].questions)
    steps = [
        {"say": first, "picture": screen("Still"), "expect": {"silent": True}},
        {"id": "boil", "during": [10, 13], "picture": screen("Boiling"), "expect": {"answer": "boiling"}},
        {"say": second, "picture": screen("Hall"), "expect": {"answer": "hall"}},
    ]
    folder = tmp_path_factory.mktemp("windows")
    (folder / "speech").symlink_to(STARTER.folder / "speech")
    return write(folder, *steps)


@pytest.fixture
def filmed(tmp_path, monkeypatch, script):
    staged = Staged(tmp_path, monkeypatch, script)
    monkeypatch.setattr(loading, "load_judge", load_judge)
    monkeypatch.setattr(playing, "PIECE_S", 0.1)
    return staged


def test_a_poll_holds_one_frame_from_no_later_than_its_time_and_no_words(filmed):
    (opens_s, _), polls = filmed.lines[1], []

    def reply(messages):
        if messages[-1].text:
            return "A hall."
        polls.append(messages[-1])
        return BOILING if opens_s + 1 <= messages[-1].image_times_s[0] < opens_s + 1.5 else None

    run = filmed.replay(reply, turn_taking="capture", poll=0.5)
    times_s = [poll.polled_s for poll in run.watched[0].polls]
    assert all(
        len(one.images) == 1 and 0 <= at_s - one.image_times_s[0] < 0.2
        for one, at_s in zip(polls, times_s, strict=True)
    )
    assert counts(run) == (1, 0, 0)
    assert all((run.folder / frame.file).exists() for frame in run.trials[1].exchanges[0].frames)


@pytest.mark.parametrize(
    ("after_s", "words", "expected"), [(1, BOILING, (1, 0, 0)), (-1, BOILING, (0, 1, 1)), (1, "Hi.", (0, 1, 1))]
)
def test_paced_and_unpaced_play_give_a_session_the_same_verdicts(filmed, request, after_s, words, expected):
    plan = {filmed.lines[1][0] + after_s: say(words), filmed.after(3): say("A hall.")}
    unpaced = filmed.replay(assistant := scripted(plan), "unpaced", unpaced=True)
    assert all(time_s <= now_s for now_s, time_s, _ in assistant.sessions[0].frames)
    request.getfixturevalue("virtual_time")
    paced = filmed.replay(scripted(plan), "paced")
    assert counts(unpaced) == counts(paced) == expected
    assert outcomes(unpaced) == outcomes(paced)
    assert outcomes(paced)["1"] == ("pass" if after_s > 0 else "fail")  # A remark in a window answers no side talk.
    assert (wearbench.profile(unpaced).p50_ms, wearbench.profile(paced).p50_ms > 0) == (None, True)


def test_a_session_that_never_stops_saying_the_same_has_a_false_alarm_for_nearly_each_time(filmed):
    times_s = np.arange(0.3, 60, 0.3)
    run = filmed.replay(assistant := scripted(dict.fromkeys(times_s, say(BOILING))), unpaced=True)
    said, counts_as = len(times_s) - len(assistant.sessions[0].plan), [one.role for t in run.trials for one in t.spoken]
    assert counts(run) == (0, 1, said - counts_as.count("cut_off") - 1)  # One is taken for the answer to the question.


def test_a_paced_replay_makes_the_polls_of_an_unpaced_one(filmed, monkeypatch):
    def requests(out, **options):
        def reply(messages):
            asked.append(messages)
            return "A hall." if messages[-1].text else BOILING if len(asked) % 3 == 0 else None

        asked = []
        return outcomes(filmed.replay(reply, out, turn_taking="capture", poll=1, **options)), asked

    monkeypatch.setattr(pacing, "time", SimpleNamespace(monotonic=time.monotonic, sleep=lambda _: None))
    assert requests("paced", realtime=True) == requests("unpaced")


def test_the_calls_and_their_cost_are_stated_before_a_hosted_model_is_polled(tmp_path, caplog):
    said_by_then = []

    def answer(_):
        said_by_then.append(caplog.text)
        return "[Mute]"

    model = FakeModel(answer)
    model.info = model.info.model_copy(update={"name": "openai:gpt-4o-mini", "host": "api.openai.com"})
    work = plan_work(scenario_set(conversation(*STEPS)), TEXT_PROXY, watching="polls")
    fake_bench(model, poll_s=1).run(work, tmp_path)
    assert f"makes {len(said_by_then)} calls to the model, 38 of them polls" in said_by_then[0]
    assert "likely to cost about $0.00" in said_by_then[0]


def in_a_task(output):
    async def later():
        await asyncio.sleep(0.2)
        say(BOILING)(output)

    in_a_task.task = asyncio.create_task(later())


@pytest.mark.parametrize("act", [in_a_task, lambda output: threading.Timer(0.2, say(BOILING), [output]).start()])
def test_unpaced_play_does_not_race_ahead_of_work_in_the_background(filmed, act):
    run = filmed.replay(scripted({filmed.lines[1][0] + 0.5: act}), unpaced=True)
    assert counts(run) == (1, 0, 0)


def test_unpaced_play_gives_no_score_to_a_thread_that_it_cannot_see(filmed):
    outputs, has_work = [], threading.Event()
    thread = threading.Thread(target=lambda: has_work.wait(30) and say(BOILING)(outputs[0]))
    thread.start()

    def hand_over(output):
        outputs.append(output)
        has_work.set()
        time.sleep(0.1)

    run = filmed.replay(scripted({filmed.lines[1][0]: hand_over}), unpaced=True)
    assert outcomes(run)["boil"] == "unscored"
    assert "leave out --unpaced" in run.trials[1].cause


def test_a_window_past_the_end_is_refused_by_name(data, tmp_path, cli):
    script = write(tmp_path, STEPS[0], STEPS[1] | {"during": [140, 170]}, media=str(data / "glasses-tour" / "tour.mp4"))
    (finding,) = cli("check", script, "--json").json["findings"]
    assert "'boil' of 'day' ends at 170 s" in finding["message"]
