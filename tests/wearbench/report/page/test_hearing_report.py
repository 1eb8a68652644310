from dataclasses import replace

import pytest

from tests.support.helpers import STARTER, fake_bench, fake_capture
from wearbench import compare, open_run, write_report
from wearbench.capture.settings import CaptureSettings
from wearbench.pipeline.config.mode import EARS_ONLY
from wearbench.pipeline.running.planning import plan_work
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.recording.journal import Surroundings
from wearbench.replay.simulator.staging import simulate
from wearbench.replay.takes.finding import find_takes
from wearbench.report.charts import BOTTOM, TOP, ticks_from_zero
from wearbench.report.hearing import hearing_charts, hearing_rows
from wearbench.scenarios.loading import ScenarioSet

PAIR = [next(one for one in STARTER.scenarios if one.target == target) for target in ("current", "prior")]
SCENARIOS = ScenarioSet("starter", STARTER.folder, tuple(PAIR))


@pytest.fixture(scope="module")
def replayed(tmp_path_factory, mono):
    """Whisper is right at 30 dB, and at -30 dB there is nothing to hear."""
    folder = tmp_path_factory.mktemp("noise")
    for snr_db in (30, -30):
        list(simulate(SCENARIOS, mono, Surroundings(snr_db=snr_db), folder / str(snr_db)))

    def replay(beamformer, *levels):
        takes = find_takes([folder / str(level) for level in levels], [one.id for one in PAIR], None).takes
        capture = fake_capture(*(line.say for scenario in PAIR for line in scenario.lines))
        capturer = TakeCapturer(replace(capture, settings=CaptureSettings(beamformer=beamformer)))
        out = folder / f"{beamformer}{levels}"
        if not out.exists():
            fake_bench(capturer=capturer).run(plan_work(SCENARIOS, EARS_ONLY, takes), out)
        return open_run(out)

    return replay


def test_a_run_over_several_noise_levels_is_plotted_level_by_level(replayed, tmp_path):
    runs = [replayed("mvdr", 30, -30), replayed("single", 30)]
    rows = hearing_rows(runs)
    assert [(row.name, row.snr_db, row.score.word_error_rate) for row in rows] == [
        ("mvdr", -30, 100),
        ("mvdr", 30, 0),
        ("single", 30, 0),
    ]
    errors = hearing_charts(rows)[1]
    assert [errors.y_at(point.y) for point in errors.series["mvdr"]] == [TOP, BOTTOM]
    assert write_report(runs, tmp_path / "report.html").read_text().count('<svg class="chart"') == 2


def test_one_level_is_plotted_by_beamformer_and_one_run_not_at_all(replayed):
    runs = [replayed("mvdr", 30), replayed("single", 30)]
    assert list(hearing_charts(hearing_rows(runs))[0].x_ticks.values()) == ["mvdr", "single"]
    assert hearing_rows(runs[:1]) == []


def test_other_noise_and_another_beamformer_at_once_are_flagged(replayed):
    (warning,) = compare(replayed("mvdr", 30), replayed("mvdr", -30)).warnings
    assert "had different media" in warning
    assert "surroundings" in compare(replayed("single", 30), replayed("mvdr", -30)).warnings[0]


@pytest.mark.parametrize("most", [0, 0.4, 7, 100, 101, 3456])
def test_an_axis_reaches_its_values_in_a_few_ticks(most):
    ticks = ticks_from_zero([most])
    assert min(ticks) == 0
    assert max(ticks) >= most
    assert 3 <= len(ticks) <= 6
