"""Frame policies: which frames a model is sent, what it is told of them, and how such runs are told apart."""

import csv
import io
from dataclasses import replace

import numpy as np
import pytest

from tests.support.helpers import (
    ROOT,
    ArraySource,
    FakeModel,
    fake_bench,
    fake_capture,
    frame,
    picture,
    scenario,
    scenario_set,
    spoken,
    turn,
)
from tests.support.walks import Footage, as_scripted, perfect, thing_in, walk, walk_set
from wearbench.capture.video.frame_index import RECENT_MS, FrameIndex
from wearbench.device.images import decode_jpeg
from wearbench.device.profile import load_profile
from wearbench.device.source import Frame
from wearbench.errors import InputError
from wearbench.pipeline.compare.candidates import plainest
from wearbench.pipeline.config.frame_policy import MAX_FRAMES, FramePolicy
from wearbench.pipeline.config.mode import EYES_ONLY, FULL_MEDIA, TEXT_PROXY
from wearbench.pipeline.play.filmstrip import LineSpan, filmstrip
from wearbench.pipeline.running.planning import plan_work
from wearbench.pipeline.runs.wording import run_names
from wearbench.pipeline.scores.resources.profile import profile
from wearbench.pipeline.scores.score import score
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.align.turn_cache import TurnCache
from wearbench.replay.takes.take import Clip, Part, Take
from wearbench.report.exports.trials import trials_csv
from wearbench.terminal.latency import show_profile

LINES = ("Is this expensive?", "What am I looking at?")
SCENARIO = scenario(
    turn_1={"scene": "A fruit.", "say": LINES[0]}, turn_2={"scene": "A tool.", "say": LINES[1]}, repair=None
)


def reel_of(times_ms, rotation=0, jpeg=b""):
    return FrameIndex(lambda start_ms: (Frame(one, jpeg) for one in times_ms if one >= start_ms), rotation)


def times_sent(policy, line, before=None, chosen=(), times_ms=range(0, 200_000, 200)):
    reel = reel_of(times_ms)
    spans = [span and LineSpan(reel, *span) for span in (line, before)]
    return [one.time_ms for one in filmstrip(FramePolicy.parse(policy), *spans, tuple(Frame(at, b"") for at in chosen))]


def replayed(out, policy, capturer=None, pause_s=1.5, **parts):
    frames = [frame(time_ms, seed=time_ms // 200) for time_ms in range(0, 9000, 200)]
    clip = Clip(
        ArraySource(spoken(*LINES, pause_s=pause_s), frames=frames),
        load_profile("mono"),
        "recorded",
        [ROOT / "LICENSE"],
    )
    capturer, model = capturer or TakeCapturer(fake_capture(*LINES)), FakeModel()
    bench = fake_bench(model, capturer=capturer, frames=FramePolicy.parse(policy), **parts)
    return bench.run(plan_work(scenario_set(SCENARIO), FULL_MEDIA, [Take("one", (Part(clip),))]), out), model.asked


@pytest.mark.parametrize(("typed", "stored"), [("one", "one"), (" LAST:04", "last:4"), ("fps:1.0", "fps:1")])
def test_a_policy_is_stored_in_one_spelling(typed, stored):
    assert str(FramePolicy.parse(typed)) == stored


@pytest.mark.parametrize("typed", ["", "all", "last", "last:0", "last:33", "last:1.5", "fps:0", "fps:30", "fps:nan"])
def test_a_bad_policy_is_refused_before_anything_loads(typed, cli, tmp_path):
    with pytest.raises(InputError, match="--frames"):
        FramePolicy.parse(typed)
    result = cli("run", "starter", "--model", "hf:absent/model", "--frames", typed, "--out", tmp_path / "run")
    assert result.status == 2
    assert "--frames" in result.err


@pytest.mark.parametrize(
    ("policy", "line", "before", "expected"),
    [
        ("last:3", (8000, 10_000), (1000, 3000), [8000, 9000, 10_000]),
        ("last:1", (8000, 10_100), None, [10_000]),
        ("last:4", (8000, 8300), (1000, 3000), [7600, 7800, 8000, 8200]),
        ("last:4", (8000, 8300), None, [8000, 8200]),
        ("fps:1", (5100, 6900), (1000, 3000), [4000, 5000, 6000]),
        ("fps:1", (5100, 7000), None, [6000, 7000]),
        ("fps:2", (5000, 6100), None, [5000, 5600, 6000]),
    ],
)
def test_the_frames_of_each_policy(policy, line, before, expected):
    assert times_sent(policy, line, before) == expected


def test_a_line_that_the_rate_steps_over_still_gets_its_chosen_frame():
    assert times_sent("fps:0.2", (6000, 8000), (1000, 3000), chosen=[6200]) == [5000, 6200]


def test_a_rate_gives_every_frame_of_a_long_wait():
    assert times_sent("fps:1", (98_000, 99_500), (1000, 3000)) == list(range(4000, 100_000, 1000))


def test_a_filmstrip_is_in_order_within_its_limit_and_between_the_two_lines():
    rng = np.random.default_rng(0)
    for _ in range(300):
        times_ms = np.cumsum(rng.integers(200, rng.choice([201, 600, 5000]), 400)).tolist()
        since, start, end = np.cumsum(rng.integers(1, [20_000, 40_000, 9000])).tolist()
        count = int(rng.integers(1, MAX_FRAMES + 1))
        fps = round(rng.uniform(0.1, 5), 2)
        for policy, most in ((f"last:{count}", count), (f"fps:{fps}", fps * (end - since) / 1000 + 2)):
            sent = times_sent(policy, (start, end), (0, since), times_ms=times_ms)
            assert sent == sorted(set(sent))
            assert len(sent) <= most
            assert all(since < one <= end for one in sent)
        assert len(times_sent(f"last:{count}", (start, end), (0, since), times_ms=times_ms)) == min(
            count, sum(since < one <= end for one in times_ms)
        )


def test_a_reel_gives_the_same_frames_from_memory_and_from_storage():
    times_ms = range(0, 2 * RECENT_MS, 200)
    stored, playing = reel_of(times_ms), reel_of(times_ms[: len(times_ms) * 3 // 4])
    for time_ms in times_ms:
        playing.add(Frame(time_ms, b""))
    for span in ((1000, 5000), (RECENT_MS - 2000, RECENT_MS + 2000), (2 * RECENT_MS - 5000, 2 * RECENT_MS)):
        assert [*playing.between(*span)] == [*stored.between(*span)] != []


def test_a_filmstrip_is_upright():
    line = LineSpan(reel_of([0, 200], rotation=90, jpeg=frame(0).jpeg), 0, 200)
    shapes = [decode_jpeg(one.jpeg).shape[:2] for one in filmstrip(FramePolicy(count=2), line, None, ())]
    assert shapes == [picture(0).shape[1::-1]] * 2


def test_the_model_is_told_each_time_and_the_run_counts_every_frame(tmp_path):
    run, asked = replayed(tmp_path, "fps:2")
    first, second = run.trials[0].exchanges
    message = asked[-1][-1]
    assert message.image_times_s == tuple(one.time_s for one in second.frames)
    assert len(message.images) > 4
    assert message.images == tuple(frame(0, round(time_s * 5)).jpeg for time_s in message.image_times_s)
    assert message.text == f"[Seen at {', '.join(map(str, message.image_times_s))} s]\n{LINES[1]}"
    assert first.frames[-1].time_s < message.image_times_s[0] <= first.heard[0].end_s + 0.5
    assert message.image_times_s[-1] <= second.heard[0].end_s
    assert second.sent_bytes > sum(len(jpeg) for one in asked[-1] for jpeg in one.images)


def test_with_one_frame_the_model_is_told_nothing_more(tmp_path):
    run, asked = replayed(tmp_path, "one")
    message = asked[-1][-1]
    assert (message.text, message.image_times_s) == (LINES[1], (run.trials[0].exchanges[1].frames[0].time_s,))


def test_another_policy_repeats_no_transcription(tmp_path, monkeypatch):
    monkeypatch.setenv("WEARBENCH_CACHE", str(tmp_path / "cache"))
    capture = fake_capture(*LINES)
    replayed(tmp_path / "one", "one", TakeCapturer(capture, TurnCache(capture)))
    capture.transcriber.transcribe = None
    run, asked = replayed(tmp_path / "three", "last:3", TakeCapturer(capture, TurnCache(capture)))
    assert [len(request[-1].images) for request in asked] == [3, 3]
    assert run.trials[0].outcome == "pass"


def test_real_time_sends_what_an_unpaced_replay_does(tmp_path):
    unpaced = replayed(tmp_path / "unpaced", "fps:5", pause_s=0.8)[1]
    assert replayed(tmp_path / "paced", "fps:5", pause_s=0.8, timing="realtime")[1] == unpaced


@pytest.mark.parametrize("policy", ["fps:2", "last:12"])
@pytest.mark.parametrize("is_timed", [False, True])
def test_on_a_walk_each_turn_shows_only_its_own_stop(tmp_path, policy, is_timed):
    script = walk(4)
    footage = Footage.of(as_scripted(script))
    reel = FrameIndex(ArraySource(np.zeros(1), frames=footage.frames).frames_from, 0)
    footage.turns = [replace(one, reel=reel) for one in footage.turns]
    if is_timed:  # Each time is just after the stop came into view, so the second before it shows the last one.
        arrivals_ms = {one.jpeg: one.time_ms for one in reversed(footage.frames)}
        times = zip(script.stops, sorted(arrivals_ms.values()), strict=True)
        script = script.model_copy(
            update={"stops": tuple(stop.model_copy(update={"at": ms / 1000 + 0.8}) for stop, ms in times)}
        )
    bench = fake_bench(model := FakeModel(perfect), capturer=footage.capturer(), frames=FramePolicy.parse(policy))
    mode = EYES_ONLY if is_timed else FULL_MEDIA
    run = bench.run(plan_work(walk_set(script), mode, footage.takes(script, needs_speech=not is_timed)), tmp_path)
    strips = [message.images for request in model.asked for message in request if message.role == "user"]
    assert {len({thing_in(jpeg) for jpeg in strip}) for strip in strips} == {1}
    assert max(map(len, strips)) > 1
    assert {trial.outcome for trial in run.trials} == {"pass"}


def test_a_split_line_is_one_span():
    reel = reel_of([])
    assert LineSpan.of([replace(turn(start_s, "a"), reel=reel) for start_s in (1, 3)]) == LineSpan(reel, 1000, 3750)


def test_a_policy_is_part_of_a_runs_identity(tmp_path):
    one, strip = (replayed(tmp_path / name, name)[0] for name in ("one", "last:3"))
    text = fake_bench(frames=FramePolicy(count=3)).run(plan_work(scenario_set(SCENARIO), TEXT_PROXY), tmp_path / "text")
    with pytest.raises(InputError, match="frames"):
        replayed(tmp_path / "one", "last:3")
    assert run_names([text, one, strip]) == ["text proxy", "full media", "full media, frames last:3"]
    assert plainest([one, strip, text]) == [one, text]
    rows = csv.DictReader(io.StringIO(trials_csv([text, one, strip])))
    assert [row["frames"] for row in rows] == ["", "one", "last:3"]
    assert score(strip).cost.bytes_per_turn > 2.5 * score(one).cost.bytes_per_turn


def test_a_profile_gives_turns_with_a_new_frame_apart(tmp_path, capsys):
    run = replayed(tmp_path, "last:2")[0]
    (trial,) = run.trials
    again = trial.exchanges[1].model_copy(
        update={"turn": 3, "marks": trial.exchanges[1].marks.model_copy(update={"first_token": 9e6})}
    )
    result = profile(replace(run, trials=(trial.model_copy(update={"exchanges": (*trial.exchanges, again)}),)))
    assert [one.new_frame for one in result.turns] == [True, True, False]
    assert (result.new_frame_p50_ms, result.no_new_frame_p50_ms) == (result.turns[1].total_ms, 9e6)
    show_profile(result)
    assert "with a new frame, and 9,000,000 ms with none" in capsys.readouterr().out
