"""Degraded replays and sessions from the command line, judged by what reaches the model."""

import csv
from pathlib import Path
from types import SimpleNamespace

import cv2
import numpy as np
import pytest
import soundfile
import yaml

from tests.support.helpers import FakeModel, FakeWhisper, KeyJudge, fingerprint, picture, spoken
from tests.support.sessions import RIGHT, say, scripted
from tests.support.walks import as_scripted, film, perfect, thing_in, walk
from wearbench import open_run, profile, score
from wearbench.capture.asr.whisper import Transcript
from wearbench.device.degrade.degradation import Degradation
from wearbench.device.degrade.source import DegradedSource
from wearbench.device.images import decode_jpeg
from wearbench.pipeline.running import loading
from wearbench.pipeline.scores.answers import Answers
from wearbench.pipeline.scores.diagnosis.causes import cause_of
from wearbench.replay.recording.reader import Recording
from wearbench.replay.takes.take import file_clip

WALK = walk(3)
LINES = [line.say for line in WALK.questions]
LEG = WALK.scenarios[0].model_copy(update={"id": "one", "leg": None})


@pytest.fixture(scope="module")
def filmed(tmp_path_factory, ffmpeg):
    folder = tmp_path_factory.mktemp("filmed")
    times_s = film(folder / "w.mkv", as_scripted(WALK), ffmpeg)
    timed = walk(3, **{stop.id: {"at": at_s} for stop, at_s in zip(WALK.stops, times_s, strict=True)})
    scripts = {"walk": WALK, "timed": timed, "one": LEG}
    scripts |= {f"{name}-back": scripts[name].model_copy(update={"back": (2,)}) for name in ("walk", "timed")}
    for name, script in scripts.items():
        (folder / f"{name}.yaml").write_text(yaml.safe_dump({"scenarios": [script.model_dump(mode="json")]}))
    return folder


@pytest.fixture
def bench(filmed, tmp_path, monkeypatch, cli):
    """Replays to a model that names what it is shown. Whisper says the script, and notes each time that it works."""

    class ScriptedWhisper:
        revision, workers = "scripted", 1

        def __init__(self, *_, **__):
            self._count = 0

        def transcribe(self, audio, any_language=False):
            transcribed.append(audio)
            self._count += 1
            return Transcript(LINES[(self._count - 1) % len(LINES)])

    def replay(out, *options, media=filmed / "w.mkv", scenarios="walk"):
        model.asked.clear()
        return cli("replay", media, "--scenarios", filmed / f"{scenarios}.yaml", "--out", out, *options)

    model, transcribed = FakeModel(perfect), []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("WEARBENCH_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(loading, "Whisper", ScriptedWhisper)
    monkeypatch.setattr(loading, "load_model", lambda *_: model)
    monkeypatch.setattr(loading, "load_judge", lambda *_: KeyJudge())
    return SimpleNamespace(replay=replay, model=model, transcribed=transcribed)


def sizes_sent(model):
    return {decode_jpeg(jpeg).shape[:2] for asked in model.asked for message in asked for jpeg in message.images}


def frames_of(out):
    return [frame for trial in open_run(out).trials for exchange in trial.exchanges for frame in exchange.frames]


def test_a_smaller_picture_is_another_run_that_costs_fewer_bytes_and_no_transcription(bench, cli, tmp_path):
    assert bench.replay("clean").status == 0
    assert (sizes_sent(bench.model), len(bench.transcribed)) == ({(120, 160)}, len(LINES))
    assert bench.replay("small", "--degrade", "side=64", "--degrade", "jpeg=30").status == 0
    assert (sizes_sent(bench.model), len(bench.transcribed)) == ({(48, 64)}, len(LINES))

    clean, small = open_run("clean"), open_run("small")
    assert [trial.slot for trial in small.trials] == [trial.slot for trial in clean.trials]
    assert score(small).cost.bytes_per_turn < 0.6 * score(clean).cost.bytes_per_turn
    first, again = (profile(run).turns[0] for run in (clean, small))
    assert (first.capture_reused, again.capture_reused) == (False, True)

    assert "as they were recorded, and the other's are degraded by side=64,jpeg=30" in " ".join(
        cli("compare", "clean", "small").err.split()
    )
    cli("export", "clean", "small", "--out", "trials.csv")
    rows = csv.DictReader((tmp_path / "trials.csv").read_text(encoding="utf-8-sig").splitlines())
    assert {row["run"]: row["degradation"] for row in rows} == {"clean": "", "small": "side=64,jpeg=30"}
    cli("report", "clean", "small", "--out", "report.html")
    assert "degraded by side=64, jpeg=30" in (tmp_path / "report.html").read_text()

    assert bench.replay("small", "--degrade", "jpeg=30,side=64").status == 0
    assert bench.model.asked == []
    for out, options in (("small", ()), ("small", ("--degrade", "side=32")), ("clean", ("--degrade", "side=64"))):
        refused = bench.replay(out, *options)
        assert (refused.status, "degradation" in refused.err) == (2, True)


def test_worse_sound_is_listened_to_again_and_a_test_of_the_eyes_does_not_get_it(bench):
    bench.replay("clean")
    assert bench.replay("narrow", "--degrade", "codec=g711").status == 0
    assert len(bench.transcribed) == 2 * len(LINES)
    sounds = [open_run(out).trials[0].exchanges[0].heard[0].audio for out in ("clean", "narrow")]
    assert sounds[0] != sounds[1]
    assert "only side=64" in bench.replay("eyes", "--speech", "script", "--degrade", "side=64,rate=8000").err
    assert (str(open_run("eyes").manifest.degradation), len(bench.transcribed)) == ("side=64", 2 * len(LINES))


def test_a_degradation_that_takes_nothing_gives_the_very_same_turns(bench, filmed):
    def turns(source):
        return fingerprint(loading.Capture(loading.CaptureSettings(), FakeWhisper()).open(source, clip.profile).turns())

    clip = file_clip(filmed / "w.mkv", None)
    assert (
        turns(DegradedSource(clip.source, Degradation.parse("fps=5,rate=16000,mics=0"), 0)) == turns(clip.source) != []
    )
    bench.replay("run")
    assert bench.replay("run", "--degrade", "fov=1,light=1").status == 0
    assert bench.model.asked == []


@pytest.mark.parametrize("scenarios", ["walk", "timed"])
def test_a_slow_camera_fails_on_stale_frames_and_leaves_nothing_unscored(bench, scenarios):
    assert bench.replay("run", "--speech", "script", "--degrade", "fps=0.01", scenarios=scenarios).status == 0
    result = score(open_run("run"))
    assert {frame.time_s for frame in frames_of("run")} == {0}
    assert (result.scored, result.failures["stale_frame"], result.failures["wrong_scene"]) == (4, 3, 0)


@pytest.mark.parametrize("scenarios", ["walk", "timed"])
def test_a_frame_that_has_not_arrived_is_not_used_and_its_wait_is_in_the_profile(bench, scenarios):
    options = "--speech", "script", "--degrade", "uplink_kbps=8,delay_ms=250"
    assert bench.replay("run", *options, scenarios=scenarios).status == 0
    run = open_run("run")
    assert run.trials[0].exchanges[0].frames == ()
    assert run.trials[0].exchanges[0].reply == "I see nothing."
    waited = [turn for turn in profile(run).turns if turn.frame_wait_ms]
    least_ms = min((run.folder / frame.file).stat().st_size for frame in frames_of("run"))  # A byte a millisecond.
    assert waited
    assert all(turn.frame_age_ms is None or turn.frame_age_ms >= turn.frame_wait_ms for turn in waited)
    assert all(turn.frame_wait_ms >= least_ms for turn in waited)
    assert all(turn.spans_ms["queue"] == turn.link_delay_ms == 250 for turn in waited)
    assert all(sum(turn.spans_ms.values()) == pytest.approx(turn.total_ms) for turn in waited)


def test_a_filmstrip_holds_only_what_the_degraded_camera_gave(bench):
    assert bench.replay("run", "--frames", "last:4", "--degrade", "fps=1,side=32").status == 0
    assert sizes_sent(bench.model) == {(24, 32)}
    assert all(frame.time_s.is_integer() for frame in frames_of("run"))
    assert max(len(asked[-1].images) for asked in bench.model.asked) > 1


def test_stills_are_degraded_and_cannot_have_a_frame_rate(bench, tmp_path):
    (folder := tmp_path / "takes").mkdir()
    soundfile.write(folder / "one.wav", spoken(*LINES[:2]), 16_000)
    for number in (0, 1):
        cv2.imwrite(str(folder / f"one_{number + 1}.png"), picture(number))
    assert bench.replay("run", "--degrade", "side=40", media=folder, scenarios="one").status == 0
    assert sizes_sent(bench.model) == {(30, 40)}
    refused = bench.replay("slow", "--degrade", "fps=1", media=folder, scenarios="one")
    assert (refused.status, "one_1.png: is a still" in refused.err) == (2, True)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--degrade side=320", "has 160 pixels, so it cannot give side=320"),
        ("--degrade side=120,fov=0.5", "has 80 pixels"),
        ("--degrade rate=48000", "cannot give rate=48000"),
        ("--degrade mics=0+3", "cannot give mics=0+3"),
        ("--as-device omi", "cannot give side=640"),
        ("--as-device pupil-noen", "Did you mean 'pupil-neon'"),
        ("--degrade side=64 --scene text", "changes nothing that the model gets"),
        ("--degrade rate=8000 --speech script", "changes nothing that the model gets"),
    ],
)
def test_asking_for_what_cannot_be_given_is_refused_before_any_work(bench, tmp_path, options, message):
    refused = bench.replay("run", *options.split())
    assert (refused.status, bench.transcribed, (tmp_path / "run").exists()) == (2, [], False)
    assert message in " ".join(refused.err.split())


def test_turns_shows_what_other_glasses_would_have_caught(bench, filmed, cli):
    lines = cli("turns", filmed / "w.mkv", "--as-device", "omi", "--degrade", "side=off", "--json").json_lines
    assert [line["frames_s"] for line in lines] == [[0]] * len(LINES)


def test_a_live_model_gets_what_a_replay_gives_and_the_recording_keeps_the_original(bench, filmed, cli, ffmpeg):
    ffmpeg("-i", filmed / "w.mkv", "-t", 3.6, "short.mkv")
    degrade = "--degrade", "side=64,rate=8000,codec=opus,uplink_kbps=40,freeze=1/2,lag_ms=200,loss=0.03"
    assert cli("live", "--source", "short.mkv", "--out", "session", "--no-console", *degrade).status == 0
    assert cli("replay", "session/recording", "--out", "again", *degrade).status == 0
    live, replayed = bench.model.asked
    assert (live[-1].images, sizes_sent(bench.model)) == (replayed[-1].images, {(48, 64)})
    sounds = [open_run(out).trials[0].exchanges[0].heard[0].audio for out in ("session/run", "again")]
    assert sounds[0] == sounds[1]
    recorded = Recording(Path("session/recording")).play(1)
    assert (recorded.audio_format.rate, decode_jpeg(next(recorded.frames_from(0)).jpeg).shape[:2]) == (
        16_000,
        (120, 160),
    )


def test_an_assistant_that_takes_its_own_turns_gets_the_degraded_media(staged):
    bot = scripted({staged.after(1): say("Yes."), staged.after(2): say(RIGHT)})
    run = staged.replay(bot, degrade="side=48,fps=0.5,rate=4000,delay_ms=300")
    [session] = bot.sessions
    power = np.abs(np.fft.rfft(np.concatenate([samples for *_, samples in session.sounds]))) ** 2
    assert power[len(power) * 2200 // (session.sample_rate // 2) :].sum() < 1e-4 * power.sum()
    _, times_s, jpegs = zip(*session.frames, strict=True)
    assert {max(decode_jpeg(jpeg).shape) for jpeg in jpegs} == {48}
    assert [time_s for time_s in times_s if time_s < staged.lines[1][1]] == [0, 2, 4, 6]
    assert (run.trials[0].outcome, profile(run).turns[1].spans_ms["queue"]) == ("pass", 300)


@pytest.mark.parametrize(("scenarios", "fault"), [("walk", "freeze=59/60"), ("timed", "lag_ms=60000")])
def test_a_walk_under_a_stalled_picture_fails_on_stale_frames_from_the_cache_too(bench, scenarios, fault):
    for out in ("run", "again"):
        assert bench.replay(out, "--speech", "script", "--degrade", fault, scenarios=scenarios).status == 0
    result = score(open_run("again"))
    assert (result.scored, result.failures["stale_frame"], result.stale_view.stale) == (4, 3, Answers(wrong=2))
    assert frames_of("run") == frames_of("again")
    assert {frame.time_s for frame in frames_of("run") if frame.behind_s} == {1 if "freeze" in fault else 0}


@pytest.mark.parametrize(("scenarios", "speech"), [("walk-back", "whisper"), ("timed-back", "script")])
def test_a_look_back_gets_each_stops_frame_and_a_later_stall_is_not_its_cause(bench, scenarios, speech):
    options = "--speech", speech, "--degrade", "freeze=54/60"
    assert bench.replay("run", *options, scenarios=scenarios).status == 0
    asked = [one for one in bench.model.asked[-1] if one.role == "user"]
    assert [one.text for one in asked] == [WALK.stops[0].say, WALK.stops[1].say, WALK.back_question]
    assert [thing_in(one.images[0]) for one in asked] == ["apple", "brush", "brush"]
    run = open_run("run")
    assert [bool(one.heard) for one in run.trials[-1].exchanges] == [speech == "whisper"] * 2 + [False]
    assert (run.trials[-1].exchanges[-1].frames[0].stale_s > 1, cause_of(run.trials[-1], run)) == (True, "wrong_scene")


def test_an_assistant_that_takes_its_own_turns_is_not_told_of_a_stall_and_the_run_is(staged):
    bot = scripted({staged.after(1): say("Yes."), staged.after(2): say("No idea.")})
    run = staged.replay(bot, degrade="freeze=58/60")
    _, times_s, jpegs = zip(*bot.sessions[0].frames, strict=True)
    assert (times_s[:7], len(set(jpegs[2:]))) == (tuple(range(7)), 1)
    kept = [frame for exchange in run.trials[0].exchanges[:2] for frame in exchange.frames]
    assert [(one.time_s, one.behind_s) for one in kept[:5]] == [(0, None), (1, None), (2, None), (2, 1), (2, 2)]
    assert (kept[-1].stale_s, score(run).failures["stale_frame"]) == (len(kept) - 3, 1)
