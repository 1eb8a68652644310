"""The table of trials."""

import csv
import shutil

from tests.support.helpers import FIXTURES, FakeModel, fake_bench, run_with_outcomes
from tests.support.made_up import walk_of
from tests.support.reviewing import run_on, write_set
from tests.support.walks import Footage, as_scripted, walk, walk_set
from wearbench.pipeline.config.mode import BLIND, FULL_MEDIA
from wearbench.pipeline.models.base import Capabilities, Usage
from wearbench.pipeline.running.planning import plan_work

ADDED = [
    "shift",
    "difficulty",
    "device",
    "failure_cause",
    "tokens",
    "bytes",
    "frame_files",
    "frames",
    "degradation",
    "strict",
]


def exported(cli, *folders):
    out = folders[0].parent / "trials.csv"
    assert cli("export", *folders, "--out", out).status == 0
    return list(csv.DictReader(out.read_text(encoding="utf-8-sig").splitlines()))


def test_a_row_holds_the_request_that_decided_it(tmp_path, cli):
    stops = walk(3)
    footage, model = (
        Footage.of(as_scripted(stops)),
        FakeModel(lambda _: ["Hm.", Usage(input_tokens=7, output_tokens=2)]),
    )
    work = plan_work(walk_set(stops), FULL_MEDIA, footage.takes(stops))
    run = fake_bench(model, capturer=footage.capturer()).run(work, tmp_path / "run")
    rows, requests = exported(cli, run.folder), [asked for asked in model.asked if len(asked) == 4]
    assert list(rows[0])[-len(ADDED) - 1 :] == ["adaptations", *ADDED]
    for row, request in zip(rows, requests, strict=True):
        frames = [(run.folder / name).read_bytes() for name in row["frame_files"].split("; ")]
        assert frames == [jpeg for message in request for jpeg in message.images]
        assert int(row["bytes"]) == len(b"".join([*frames, *(message.text.encode() for message in request)]))
        assert (row["tokens"], row["device"], row["failure_cause"]) == ("9", "mono", "other")


def test_a_shared_question_has_its_twins_tokens(tmp_path, cli):
    model = FakeModel(lambda _: ["Hm.", Usage(input_tokens=7, output_tokens=2)])
    model.capabilities = Capabilities(is_deterministic=True)
    run = fake_bench(model).run(plan_work(walk_set(walk_of()), BLIND), tmp_path / "run")
    assert any(trial.exchange(2).is_shared for trial in run.trials)
    assert {row["tokens"] for row in exported(cli, run.folder)} == {"9"}


def test_the_two_causes_keep_their_own_meanings(tmp_path, cli):
    rows = exported(cli, run_with_outcomes(tmp_path / "run", "Cpx").folder)
    assert [(row["failure_cause"], "empty reply" in row["cause"], bool(row["bytes"])) for row in rows] == [
        ("", False, True),
        ("wrong_scene", False, True),
        ("", True, False),
    ]


def test_the_strict_column_fails_a_pass_that_names_nothing(tmp_path, cli):
    run = run_on(write_set(tmp_path / "set.yaml", 4), tmp_path / "run", {0: "Some steel.", 1: "A hammer.", 3: ""})
    outcomes = [(row["outcome"], row["strict"]) for row in exported(cli, run.folder)]
    assert outcomes == [("pass", "fail"), ("fail", "fail"), ("pass", "pass"), ("unscored", "")]


def test_every_table_is_one_that_excel_reads_whole(tmp_path, cli):
    run = run_on(write_set(tmp_path / "set.yaml", 2), tmp_path / "run", {0: "It’s crème brûlée.", 1: "😀" * 20_000})
    short, long = (row["reply"] for row in exported(cli, run.folder))
    assert (short, long[-7:], len(long.encode("utf-16-le")) // 2 <= 32_767) == ("It’s crème brûlée.", "😀 [cut]", True)
    assert cli("profile", run.folder, "--csv", tmp_path / "turns.csv").status == 0
    assert {(tmp_path / name).read_bytes()[:7] for name in ("trials.csv", "turns.csv")} == {b"\xef\xbb\xbfrun,"}


def test_released_runs_have_labels_and_leave_what_is_unknown_empty(tmp_path, cli):
    folders = [shutil.copytree(FIXTURES / "release-d4c9757" / name, tmp_path / name) for name in ("media", "voice")]
    tool, fruit, *voice = exported(cli, *folders)
    assert (tool["shift"], fruit["difficulty"], tool["bytes"]) == ("object_in_hand", "easy", "")
    assert {row["shift"] + row["frame_files"] for row in voice} == {""}
