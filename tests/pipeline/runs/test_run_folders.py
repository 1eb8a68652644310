from tests.support.made_up import stored, walk_of, walked
from wearbench.pipeline.config.mode import FULL_MEDIA, TEXT_PROXY
from wearbench.pipeline.runs.storage.folders import runs_in


def test_a_folder_stands_for_the_runs_in_it(tmp_path, cli):
    sweep, walk = tmp_path / "sweep", walk_of(["egg", "fork", "hat"])
    text, media = (
        stored(walked(sweep / "model" / name, mode=mode, walk=walk)).folder
        for name, mode in (("text", TEXT_PROXY), ("media", FULL_MEDIA))
    )
    assert runs_in([sweep, media, tmp_path / "gone"]) == [text, media, media, tmp_path / "gone"]
    assert cli("compare", sweep, "--json").json["gaps"] == cli("compare", text, media, "--json").json["gaps"]
    assert cli("report", sweep, "--json").json["report"] == str(sweep / "report.html")

    plans = text / "plans.jsonl"
    plans.write_text(plans.read_text().replace('"started_at":""', '"started_at":"2026-01-02T00:00:00+00:00"'))
    assert runs_in([sweep]) == [media, text]
    (tmp_path / "empty").mkdir()
    assert "is not a run" in cli("report", tmp_path / "empty").err
