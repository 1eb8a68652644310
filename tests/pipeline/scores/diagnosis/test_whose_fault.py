"""Faults of the footage, the camera and capture, none of which may pass for a model's right or wrong answer."""

from dataclasses import replace

import pytest
import soundfile
import yaml

from tests.support.helpers import (
    ArraySource,
    FakeModel,
    FakeWhisper,
    fake_bench,
    scenario,
    scenario_set,
    silence,
    spoken,
    turn,
)
from tests.support.walks import Footage, as_scripted, film, latest_only, perfect, walk, walk_set
from wearbench import open_run, score
from wearbench.pipeline.config.mode import FULL_MEDIA, VOICE_MEDIA, Mode, Scene, Speech
from wearbench.pipeline.judges.matching import OfflineMatch
from wearbench.pipeline.running import loading
from wearbench.pipeline.running.planning import plan_work
from wearbench.replay.takes.take import Clip, Part, Take
from wearbench.scenarios.forms.voice import SideTalk

JUDGE = ["--judge", "py:tests/support/stand_ins/instant.py:judge"]


def swapped(script, one, other):
    stops = list(script.stops)
    stops[one], stops[other] = stops[other], stops[one]
    return script.model_copy(update={"stops": tuple(stops)})


def replayed(out, filmed, script, model=perfect):
    footage = Footage.of(as_scripted(filmed))
    work = plan_work(walk_set(script), FULL_MEDIA, footage.takes(script))
    return fake_bench(FakeModel(model), capturer=footage.capturer()).run(work, out)


@pytest.mark.parametrize(("wordings", "one", "other"), [(3, 2, 4), (3, 2, 8), (1, 3, 7), (1, 4, 5)])
def test_stops_that_changed_places_in_the_file_are_unscored(tmp_path, wordings, one, other):
    filmed = walk(12, wordings)
    run = replayed(tmp_path, filmed, swapped(filmed, one, other))
    moved = {filmed.stops[one].id, filmed.stops[other].id}
    for trial in run.trials:
        leg = run.scenarios[trial.slot.scenario_id].leg
        assert trial.outcome == ("unscored" if moved & {leg.earlier, leg.stop} else "pass")
    assert not run.is_finished


def test_an_override_says_that_the_footage_fits(tmp_path, cli):
    filmed = walk(8, 1)
    doubted = next(one for one in replayed(tmp_path, filmed, swapped(filmed, 2, 5)).trials if not one.is_scored)
    assert cli("override", tmp_path, doubted.slot.scenario_id, "neither").status == 0
    assert open_run(tmp_path).is_finished


def first_only(messages):
    return perfect([*messages[:-1], replace(messages[-1], text="earlier")])


@pytest.mark.parametrize("model", [latest_only, first_only])
def test_a_model_that_loses_track_is_not_excused_by_the_footage(tmp_path, model):
    result = score(replayed(tmp_path, walk(8, 1), walk(8, 1), model))
    assert (result.unscored, result.primary.value) == (0, 50)


@pytest.fixture
def silent_walk(tmp_path, ffmpeg, cli):
    """Replays silent footage of six stops, with each stop's `at` changed by a function."""
    script = walk(6)
    times = film(tmp_path / "w.mp4", as_scripted(script), ffmpeg, with_sound=False)

    def replay(typed, *options):
        stops = [
            one.model_dump(mode="json", exclude_none=True) | {"at": float(at)}
            for one, at in zip(script.stops, typed(times), strict=True)
        ]
        (tmp_path / "w.yaml").write_text(yaml.safe_dump({"id": "w", "stops": stops}))
        model = ["--model", "py:tests.support.walks:perfect", "--speech", "script", *JUDGE, *options]
        return cli(
            "replay",
            tmp_path / "w.mp4",
            "--scenarios",
            tmp_path / "w.yaml",
            *model,
            "--out",
            tmp_path / "run",
            "--json",
        )

    return replay


def test_times_that_all_show_one_view_score_nothing(silent_walk):
    result = silent_walk(lambda times: [at / 100 for at in times])
    assert result.status == 2
    assert "show the same view. Correct their 'at'" in result.err


def test_two_times_that_show_one_view_cost_only_their_stops(silent_walk):
    result = silent_walk(lambda times: [*times[:5], times[4] + 0.4])
    assert (result.status, result.json["scored"], result.json["unscored"]) == (1, 6, 4)


def test_a_frame_that_never_came_is_the_cameras_fault_and_is_not_probed(silent_walk):
    found = silent_walk(list, "--probe", "--degrade", "uplink_kbps=1").json
    assert found["stale_frames"] == found["scored"] + found["unscored"] == 10
    assert {cause for cause, count in found["failures"].items() if count} <= {"stale_frame"}
    assert found["recognition"] is None


def test_a_file_with_another_scenarios_lines_is_unscored(tmp_path, cli, monkeypatch):
    lines = {
        "one": ["Is this expensive?", "What am I looking at?"],
        "two": ["Can I go in yet?", "What does it say here?"],
    }
    entries = [
        scenario(name, turn_1={"scene": "A.", "say": first}, turn_2={"scene": "B.", "say": second}, repair=None)
        for name, (first, second) in lines.items()
    ]
    (tmp_path / "set.jsonl").write_text("\n".join(one.model_dump_json(exclude_none=True) for one in entries))
    soundfile.write(tmp_path / "one.wav", spoken(*lines["two"]), 16_000)
    monkeypatch.setattr(loading, "Whisper", lambda *_, **__: FakeWhisper(*lines["two"]))
    options = ["--scene", "text", "--model", "py:tests.support.walks:perfect", *JUDGE, "--no-capture-cache", "--json"]
    result = cli(
        "replay", tmp_path / "one.wav", "--scenarios", tmp_path / "set.jsonl", *options, "--out", tmp_path / "run"
    )
    assert (result.status, result.json["scored"], result.json["unscored"]) == (1, 0, 1)
    assert "which is a line of 'two'" in result.err


def heard_as(out, entry, turns, mode, mono, judge=None):
    model = FakeModel()
    model.info = model.info.model_copy(update={"hears": True})
    take = Take(entry.id, (Part(Clip(ArraySource(silence(1)), mono, "recorded", [])),))
    bench = fake_bench(model, judge, capturer=Footage(turns).capturer())
    return bench.run(plan_work(scenario_set(entry), mode, [take]), out)


@pytest.mark.parametrize(
    ("speech", "first", "outcome"),
    [
        (Speech.AUDIO, "Is this ripe enough to eat?", "pass"),
        (Speech.AUDIO, "Gardens of blue fog.", "unscored"),
        (Speech.WHISPER, "Is this ripe enough to eat?", "fail"),
    ],
)
def test_a_model_that_hears_gets_a_line_that_only_whisper_garbled(tmp_path, mono, speech, first, outcome):
    turns = [turn(1, first), turn(4, "Butter my old frog cub.")]
    (trial,) = heard_as(tmp_path, scenario(repair=None), turns, Mode(speech, Scene.TEXT), mono).trials
    assert trial.outcome == outcome


def test_side_talk_that_was_never_heard_counts_only_for_wearer_detection(tmp_path, mono):
    side_talk = SideTalk(id="aside", kind="side_talk", say="Pass the salt, would you?", mute=True)
    run = heard_as(tmp_path, side_talk, [], VOICE_MEDIA, mono, OfflineMatch())
    result = score(run)
    assert (result.scored, result.primary.value, result.voice.model_alone.accuracy) == (0, None, None)
    assert (result.voice.side_talk_unheard, result.voice.behind_wearer_detection.accuracy) == (1, 100)
    assert run.is_finished
