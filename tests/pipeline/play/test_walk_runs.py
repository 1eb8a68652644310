"""Runs on a walk: what twins share, what probes ask, and whether stand-ins with known faults get their true causes."""

import json
from collections import Counter

import pytest

from tests.support.helpers import FakeModel, fake_bench
from tests.support.stand_ins import STAND_IN_JUDGE
from tests.support.walks import Footage, as_scripted, blind_to, film, latest_only, perfect, walk, walk_set
from wearbench.pipeline.config.mode import BLIND, EYES_ONLY, FULL_MEDIA, TEXT_PROXY
from wearbench.pipeline.models.base import Capabilities, ModelError
from wearbench.pipeline.running.planning import plan_work
from wearbench.pipeline.scores.score import score
from wearbench.scenarios.forms.context import OF_A_PICTURE

WALK = walk(6)


def run(out, model, mode=FULL_MEDIA, said=None, **how):
    footage = Footage.of(as_scripted(WALK) | (said or {}))
    takes = footage.takes(WALK) if mode.needs_media else None
    return fake_bench(model, capturer=footage.capturer()).run(plan_work(walk_set(WALK), mode, takes, **how), out)


@pytest.mark.parametrize("mode", [TEXT_PROXY, FULL_MEDIA])
@pytest.mark.parametrize("host", [None, "a.server"])
def test_twins_have_one_turn_1_and_never_see_each_others_question(tmp_path, mode, host):
    model = FakeModel(perfect)
    model.info = model.info.model_copy(update={"host": host})
    finished = run(tmp_path, model, mode, trials=2)
    assert {trial.outcome for trial in finished.trials} == {"pass"}
    assert Counter(map(len, model.asked)) == {2: 2 * 5, 4: 2 * 10}
    assert sum(trial.exchanges[0].is_shared for trial in finished.trials) == 2 * 5


def test_a_stop_has_one_frame_and_a_turn_that_had_it_before_has_no_latency(tmp_path):
    finished = run(tmp_path, FakeModel(perfect), trials=2)
    assert len({frame for trial in finished.trials for one in trial.exchanges for frame in one.frames}) == 6
    timed = [(trial.slot.trial, one.frames) for trial in finished.trials for one in trial.exchanges if one.marks]
    assert len(timed) == len(set(timed)) == 2 * 6


def test_a_model_with_a_memory_gets_each_twin_from_its_start(tmp_path):
    class Remembering(FakeModel):
        capabilities = Capabilities(is_stateful=True)

        def forget(self):
            self.asked.append("forgot")

    run(tmp_path, model := Remembering(perfect), probe=True)
    talks = "".join(" " if asked == "forgot" else str(len(asked)) for asked in model.asked).split()
    assert Counter(talks) == {"24": 10, "1": 6}


def test_only_a_deterministic_model_answers_a_request_once_for_all_stops(tmp_path):
    plain, greedy = FakeModel(perfect), FakeModel(perfect)
    greedy.capabilities = Capabilities(is_deterministic=True)
    runs = [run(tmp_path / str(id(model)), model, BLIND) for model in (plain, greedy)]
    assert (len(plain.asked), len(greedy.asked)) == (15, len({tuple(asked) for asked in plain.asked}))
    assert len({tuple(one.reply for trial in each.trials for one in trial.exchanges) for each in runs}) == 1


def test_a_failed_turn_1_is_not_handed_to_the_twin(tmp_path):
    def down_at_first(messages):
        if len(model.asked) == 1:
            raise ModelError("It is down.")
        return perfect(messages)

    finished = run(tmp_path, model := FakeModel(down_at_first))
    assert [trial.outcome for trial in finished.trials[:2]] == ["unscored", "pass"]


def test_probes_come_alone_once_a_stop_and_can_be_added_to_a_finished_run(tmp_path):
    before = run(tmp_path, FakeModel(perfect))
    after = run(tmp_path, model := blind_to("candle"), probe=True)
    assert [(len(asked), asked[0].role, asked[0].text, len(asked[0].images)) for asked in model.asked] == [
        (1, "user", OF_A_PICTURE, 1)
    ] * 6
    assert [trial.exchanges for trial in after.trials] == [trial.exchanges for trial in before.trials]
    assert [probe.is_passed for probe in after.trials[2].probes] == [True, False]
    assert run(tmp_path, model, probe=True) == after
    assert len(model.asked) == 6


def test_a_probe_that_fails_leaves_the_score_and_is_tried_again(tmp_path):
    finished = run(tmp_path, FakeModel(lambda messages: perfect(messages) if len(messages) > 1 else ""), probe=True)
    assert ({trial.outcome for trial in finished.trials}, finished.is_finished) == ({"pass"}, False)
    assert "A probe has no verdict" in finished.trials[0].cause
    mended = run(tmp_path, FakeModel(perfect))
    assert (mended.is_finished, mended.trials[0].cause) == (True, None)


@pytest.mark.parametrize(
    ("model", "said", "causes"),
    [
        (FakeModel(perfect), {2: [WALK.stops[2].say, WALK.stops[2].prior]}, {"not_heard": 1}),
        (FakeModel(latest_only), {}, {"wrong_scene": 5}),
        (blind_to("candle", "fork"), {}, {"not_recognised": 3}),
        (FakeModel(perfect), {1: [None, WALK.stops[1].current, "Wash the idle ewe."]}, {"not_heard": 2, "misheard": 1}),
    ],
)
def test_known_faults_get_their_true_causes(tmp_path, model, said, causes):
    failures = score(run(tmp_path, model, said=said, probe=True)).failures
    assert {cause: count for cause, count in failures.items() if count} == causes


def test_probes_that_fail_where_the_questions_pass_are_not_trusted_in_silence(tmp_path):
    spoilt = FakeModel(lambda messages: perfect(messages) if len(messages) > 1 else "A camera.")
    assert any("6 things that failed" in warning for warning in score(run(tmp_path, spoilt, probe=True)).warnings)


def test_the_eyes_test_scores_a_line_that_was_not_heard(tmp_path):
    said = {2: [WALK.stops[2].say, None, WALK.stops[2].prior]}
    assert {trial.outcome for trial in run(tmp_path, FakeModel(perfect), EYES_ONLY, said).trials} == {"pass"}


@pytest.fixture
def walk_file(tmp_path):
    def write(script):
        (path := tmp_path / "walk.yaml").write_text(json.dumps([script.model_dump(mode="json")]))
        return path

    return write


STAND_INS = ["--model", "py:tests.support.walks:perfect", "--judge", STAND_IN_JUDGE, "--json"]


@pytest.mark.real
def test_a_filmed_walk_with_slips_loses_only_its_unspoken_line_and_pairs_with_text(tmp_path, cli, ffmpeg, walk_file):
    said, scenarios = as_scripted(script := walk(5)), walk_file(walk(5))
    said[1].insert(1, said[1][1])
    del said[2][1]
    said[3].insert(2, "Should I walk to work today?")
    film(video := tmp_path / "IMG_0042.mp4", said, ffmpeg)
    media = cli("replay", video, "--scenarios", scenarios, "--probe", "--out", tmp_path / "media", *STAND_INS)
    assert (media.status, media.json["scored"], media.json["recall"]["current"]) == (0, len(script.scenarios), 75)
    assert "at the stop 'candle', no 'current' line was heard" in media.err
    cli("run", scenarios, "--out", tmp_path / "text", *STAND_INS)
    (gap,) = cli("compare", tmp_path / "text", tmp_path / "media", "--json").json["gaps"]
    assert (gap["pairs"], gap["value"]) == (8, -12.5)


@pytest.mark.real
def test_silent_video_is_scored_by_its_times_and_says_what_else_it_would_need(tmp_path, cli, ffmpeg, walk_file):
    times = film(video := tmp_path / "w.mp4", as_scripted(walk(3)), ffmpeg, with_sound=False)
    timed = {stop.id: {"at": at} for stop, at in zip(walk(3).stops, times, strict=True)}

    def replay(script, *options):
        return cli("replay", video, "--scenarios", walk_file(script), "--out", tmp_path / "run", *options, *STAND_INS)

    assert "has no audio track. Add --speech script" in replay(walk(3, **timed)).err
    assert "an 'at' time, the stop 'brush' too" in replay(walk(3, apple={"at": 1}), "--speech", "script").err
    assert replay(walk(3, **timed), "--speech", "script").json["primary"]["value"] == 100
    moved = replay(walk(3, **timed | {"apple": {"at": 0}}), "--speech", "script")
    assert (moved.status, "media have changed" in moved.err) == (2, True)
