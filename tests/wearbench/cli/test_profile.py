import csv
import html
import json
from concurrent.futures import wait
from dataclasses import replace

import pytest

from tests.support.helpers import (
    STARTER,
    FakeModel,
    FakeWhisper,
    fake_bench,
    fake_capture,
    fingerprint,
    run_with_outcomes,
)
from tests.support.stand_ins import STAND_IN_JUDGE
from wearbench import open_run, write_report
from wearbench.capture.settings import CaptureSettings
from wearbench.pipeline.config.mode import FULL_MEDIA, TEXT_PROXY
from wearbench.pipeline.running import loading
from wearbench.pipeline.running.planning import plan_work
from wearbench.pipeline.runs.latency import STAGES, Marks
from wearbench.pipeline.runs.storage.writer import write_run
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.align.turn_cache import TurnCache
from wearbench.replay.recording.journal import Surroundings
from wearbench.replay.simulator.staging import simulate
from wearbench.replay.takes.finding import find_takes

ONE = STARTER.select(limit=1)
LINES = [line.say for line in ONE.scenarios[0].lines]


def timed_run(out, transcribe_ms, name="fake"):
    """Four turns. The first is a slow cold start, and in the others Whisper takes 1, 2 and 3 times `transcribe_ms`."""
    run, count = run_with_outcomes(out, "CP", name=name), 0
    with write_run(out, run.manifest) as writer:
        for trial in run.trials:
            exchanges = []
            for exchange in trial.exchanges:
                at = 600 + (count * transcribe_ms if count else 90_000)
                marks = Marks(
                    endpoint=600,
                    transcribe=at,
                    frames=at,
                    queue=at,
                    first_token=at + 50,
                    last_token=at + 450,
                    cold=not count,
                    cpu_percent=150,
                )
                exchanges.append(exchange.model_copy(update={"marks": marks}))
                count += 1
            writer.add(trial.model_copy(update={"exchanges": tuple(exchanges)}))
    return open_run(out)


def test_the_largest_stage_is_named_and_a_cold_start_kept_apart(tmp_path, cli):
    timed_run(tmp_path, 1000)
    result = cli("profile", tmp_path, "--json").json
    assert result["p50_ms"] == 2650
    assert result["p95_ms"] == 3550
    assert result["fix_first"] == "transcribe"
    printed = cli("profile", tmp_path).out
    assert all(words in printed for words in ("Fix first: transcribe", "90,650 ms for s0", "compute times", "█"))
    assert printed.startswith("The first token takes a median of 2,650 ms (p95 3,550 ms)")
    cli("report", tmp_path)
    page = html.unescape((tmp_path / "report.html").read_text(encoding="utf-8"))
    assert all(words in page for words in ("wearbench's CPU", "not the model's own", "compute times"))


@pytest.mark.parametrize(("budget_ms", "status"), [(3550, 0), (3549, 1)])
def test_a_budget_is_held_against_the_later_runs_p95(tmp_path, cli, budget_ms, status):
    timed_run(tmp_path / "a", 100)
    timed_run(tmp_path / "b", 1000)
    result = cli("profile", tmp_path / "a", tmp_path / "b", "--budget-ms", budget_ms)
    assert result.status == status
    assert "+1,800" in result.out
    assert "against compute times" in result.err


def test_a_run_with_no_times_does_not_pass_a_budget(tmp_path, cli):
    fake_bench(FakeModel(lambda _: "")).run(plan_work(ONE, TEXT_PROXY), tmp_path)
    assert cli("profile", tmp_path, "--budget-ms", 10**6).status == 1


def test_exports_hold_every_turn_and_no_formula(tmp_path, cli, monkeypatch):
    monkeypatch.chdir(tmp_path)
    timed_run(tmp_path / "=1+1", 1000)
    assert cli("profile", "=1+1", "--csv", "turns.csv", "--trace", "trace.json").status == 0
    rows = list(csv.DictReader((tmp_path / "turns.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert [row["run"] for row in rows] == ["'=1+1"] * 4
    assert all(sum(float(row[f"{stage}_ms"]) for stage in STAGES) == float(row["total_ms"]) for row in rows)
    slices = [event for event in json.loads((tmp_path / "trace.json").read_text())["traceEvents"] if event["ph"] == "X"]
    last = [(event["name"], event["ts"], event["dur"]) for event in slices if event["tid"] == slices[-1]["tid"]]
    assert len(slices) == 24
    assert last[1] == ("transcribe", 600_000, 3_000_000)
    assert last[-1] == ("rest_of_reply", 3_650_000, 400_000)


def test_the_report_plots_score_against_latency_for_several_models(tmp_path):
    quick, slow = timed_run(tmp_path / "a", 100, "quick"), timed_run(tmp_path / "b", 1000, "<slow>")
    page = write_report([quick, slow], tmp_path / "both.html").read_text()
    assert "median compute time" in page
    assert "<slow>" not in page
    assert "Score against latency" not in write_report([quick], tmp_path / "one.html").read_text()


@pytest.fixture(scope="module")
def recording(tmp_path_factory, aria):
    folder = tmp_path_factory.mktemp("recording")
    list(simulate(ONE, aria, Surroundings(), folder))
    return folder


def take_in(recording):
    return find_takes([recording], [ONE.scenarios[0].id], None).takes


def test_a_real_time_replay_gives_the_trial_of_an_unpaced_one_with_true_pauses(recording, tmp_path, cli):
    runs, asked = {}, {}
    for timing in ("unpaced", "realtime"):
        bench = fake_bench(model := FakeModel(), capturer=TakeCapturer(fake_capture(*LINES)), timing=timing)
        runs[timing], asked[timing] = (
            bench.run(plan_work(ONE, FULL_MEDIA, take_in(recording)), tmp_path / timing),
            model.asked,
        )
    unpaced, realtime = (
        run.trials[0].model_dump(exclude={"exchanges": {"__all__": {"marks"}}}) for run in runs.values()
    )
    assert unpaced == realtime
    assert asked["unpaced"] == asked["realtime"]
    assert len(asked["realtime"]) == 3
    assert all(exchange.marks.endpoint > 600 for exchange in runs["realtime"].trials[0].exchanges)
    assert "cannot be set beside pauses" in cli("profile", tmp_path / "unpaced", tmp_path / "realtime").err


def test_cached_turns_serve_only_the_same_media_and_settings_and_survive_damage(
    recording, tmp_path, monkeypatch, caplog
):
    monkeypatch.setenv("WEARBENCH_CACHE", str(tmp_path))

    def turns(capture):
        return TakeCapturer(capture, TurnCache(capture)).turns(take_in(recording)[0].clip)

    first, again = turns(fake_capture(*LINES)), turns(fake_capture("never heard"))
    assert fingerprint(first) == fingerprint(again)
    assert not first[0].marks.is_reused
    assert again[0].marks.is_reused
    stored = list((tmp_path / "turns").iterdir())
    other = replace(fake_capture("other"), settings=CaptureSettings(beamformer="single"))
    assert turns(other)[0].text == "other"
    for path in stored:
        path.write_bytes(path.read_bytes()[:10])
    assert turns(fake_capture("afresh"))[0].text == "afresh"
    assert "is damaged" in caplog.text


@pytest.mark.real
def test_a_real_model_answers_alike_tuned_in_real_time_and_with_no_tuning(
    recording, coarse_vision_model, tmp_path, cli, monkeypatch
):
    from wearbench.pipeline.models.hf.model import HfModel

    # How much work is done ahead depends on how busy the machine is, so each forecast is waited for.
    def expect(model, messages, is_whole, start=HfModel.expect):
        start(model, messages, is_whole)
        if not is_whole:
            wait([job.done for job in model._expected])

    monkeypatch.setattr(HfModel, "expect", expect)
    monkeypatch.setattr(loading, "Whisper", lambda *_, **__: FakeWhisper(*LINES))
    exchanges = []
    for name in ("--realtime", "--no-tuning"):
        options = ["--scenarios", "starter", "--limit", 1, "--model", coarse_vision_model, "--max-tokens", 12, name]
        assert cli("replay", recording, *options, "--judge", STAND_IN_JUDGE, "--out", tmp_path / name).status == 0
        exchanges.append(open_run(tmp_path / name).trials[0].exchanges)
    tuned, plain = exchanges
    assert [(one.prompt, one.frames, one.reply) for one in tuned] == [
        (one.prompt, one.frames, one.reply) for one in plain
    ]
    assert all(one.marks.ahead_ms and one.marks.cached_tokens and not one.marks.cold for one in tuned)
    assert not any(one.marks.ahead_ms or one.marks.cached_tokens or one.marks.capture_reused for one in plain)
    assert plain[0].marks.cold
    assert not open_run(tmp_path / "--no-tuning").manifest.capture.short_window
