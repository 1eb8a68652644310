"""The queue of a review, and what its labels do to the stored runs."""

import json
import shutil
from dataclasses import asdict

import pytest
from scipy.stats import binomtest

from tests.support.helpers import FIXTURES
from tests.support.reviewing import DoubtingJudge, right_reply, run_on, write_set
from wearbench import open_run, score
from wearbench.errors import InputError
from wearbench.pipeline.config.mode import BLIND
from wearbench.pipeline.review.errors import ChangedMeanwhileError, UnwritableRunError
from wearbench.pipeline.review.labelling import Labelling
from wearbench.pipeline.review.opening import open_for_review
from wearbench.pipeline.review.queue import review_queue
from wearbench.pipeline.running.judging import judge_again, override
from wearbench.pipeline.runs.plan import TrialKey
from wearbench.pipeline.runs.storage.writer import write_run
from wearbench.pipeline.runs.verdicts import as_judged_by
from wearbench.pipeline.scores.reviewing import reviewer_agreement

NAMES_PRIOR, NAMES_CURRENT, ABOUT_CURRENT, NONE = "1", "2", "4", "7"


@pytest.fixture
def scenarios(tmp_path):
    return write_set(tmp_path / "set.yaml", 12)


def queued(runs, sample=0, seed=0, **options):
    return [case.replies[0].text for case in review_queue(runs, sample, seed, **options)]


def press(labelling, reply, key):
    (case,) = (one for one in labelling.cases if one.reply == reply)
    labelling.choose(case.id, key, labelling.chosen()[case.id])


def right_key(reply):
    return NAMES_PRIOR if "apple" in reply else NAMES_CURRENT


def with_second_judge(run):
    with write_run(run.folder, run.manifest) as writer:
        for added in judge_again(run, DoubtingJudge()):
            writer.add_verdict(added)
    return open_run(run.folder)


def test_each_kind_of_disagreement_is_queued_and_nothing_else(scenarios, tmp_path):
    first = with_second_judge(run_on(scenarios, tmp_path / "a", {0: "A hammer, perhaps.", 2: "A steel thing."}))
    assert sorted(queued([first])) == ["A hammer, perhaps.", "A steel thing."]

    runs = [first, run_on(scenarios, tmp_path / "b", {5: "A pear."}), run_on(scenarios, tmp_path / "c", {6: ""})]
    assert sorted(queued(runs)) == ["A hammer, perhaps.", "A pear.", "A steel thing.", right_reply(5)]
    assert len(queued(runs, disagreements=1)) == 1
    assert queued(runs, 4) == queued(runs[::-1], 4)


def test_the_sample_is_seeded_can_grow_and_is_mixed_in(scenarios, tmp_path):
    run = run_on(scenarios, tmp_path / "a", {0: "A steel thing."})
    samples = [set(queued([run], size, disagreements=0)) for size in (3, 6, 100)]
    assert list(map(len, samples)) == [3, 6, 12]
    assert samples[0] < samples[1]
    queues = [review_queue([run], 3, seed) for seed in range(60)]
    assert len({case.id for queue in queues for case in queue if case.sampled_in}) == 12
    assert {index for queue in queues for index, case in enumerate(queue) if not case.sampled_in} == {0, 1, 2, 3}


def test_a_case_looks_the_same_whichever_run_it_is_from_and_whatever_its_verdict(scenarios, tmp_path):
    text = run_on(scenarios, tmp_path / "a", {0: "I am Acme-7b. A hammer."}, name="hf:acme/acme-7b")
    blind = run_on(scenarios, tmp_path / "b", {0: "No idea."}, name="other", mode=BLIND)
    one, other = sorted(map(asdict, Labelling([text, blind], 0, 0).cases), key=lambda case: case["reply"])
    assert one["reply"] == "I am [model]. A hammer."
    assert [name for name in one if one[name] != other[name]] == ["id", "reply"]


def test_an_override_is_stored_as_the_command_stores_it_and_a_confirmation_is_none(scenarios, tmp_path):
    run = run_on(scenarios, tmp_path / "a", {0: "A mallet."})
    twin = shutil.copytree(run.folder, tmp_path / "twin")
    labelling = Labelling([run], 12, 0)
    press(labelling, right_reply(1), NAMES_PRIOR)
    assert not (run.folder / "verdicts.jsonl").exists()

    press(labelling, "A mallet.", NAMES_CURRENT)
    override(twin, TrialKey("s0", "baseline", 1, 1), "current", "", of_repair=False)
    ours, theirs = (json.loads((folder / "verdicts.jsonl").read_text()) for folder in (run.folder, twin))
    theirs["verdict"]["named"] = "current"
    assert ours == theirs
    assert open_run(run.folder).trials == open_run(twin).trials
    assert (score(open_run(run.folder)).overrides, score(open_run(run.folder)).primary.value) == (1, 100)


def test_a_slip_that_is_put_right_leaves_no_override(scenarios, tmp_path):
    run = run_on(scenarios, tmp_path / "a")
    labelling = Labelling([run], 12, 0)
    for key, overrides in [(NONE, 1), (NAMES_CURRENT, 0), (NAMES_PRIOR, 1), (NAMES_CURRENT, 0)]:
        press(labelling, right_reply(0), key)
        stored = open_run(run.folder)
        assert (score(stored).overrides, reviewer_agreement(stored).agreed) == (overrides, 1 - overrides)
    assert stored.trials == run.trials


def test_a_reviewer_settles_the_strict_label_apart_from_the_primary(scenarios, tmp_path):
    run = run_on(scenarios, tmp_path / "a", {0: "A steel mallet.", 2: "A steel thing."})
    labelling = Labelling([run], 0, 0)
    press(labelling, "A steel mallet.", NAMES_CURRENT)
    press(labelling, "A steel thing.", ABOUT_CURRENT)
    result = score(open_run(run.folder))
    assert (result.primary.value, score(run).strict.unnamed, result.strict.unnamed, result.overrides) == (100, 2, 1, 1)


def test_confirming_one_judge_overrides_the_other(scenarios, tmp_path):
    run = with_second_judge(run_on(scenarios, tmp_path / "a", {0: "A hammer, perhaps."}))
    press(Labelling([run], 12, 0), "A hammer, perhaps.", NAMES_CURRENT)
    runs = open_run(run.folder), as_judged_by(open_run(run.folder), "doubting")
    found = [(score(one).primary.value, score(one).overrides, reviewer_agreement(one).agreed) for one in runs]
    assert found == [(100, 0, 1), (100, 1, 0)]


def test_agreement_counts_only_the_sample_and_each_repeated_reply_once(scenarios, tmp_path):
    run = run_on(scenarios, tmp_path / "a", {index: f"A steel thing {index}." for index in (0, 2, 4, 6)}, trials=3)
    assert reviewer_agreement(run) is None
    sample, labelling = queued([run], 5, disagreements=0), Labelling([run], 5, 0)
    disputed = [case.reply for case in labelling.cases if case.reply not in sample]
    for reply in [*disputed, sample[0]]:
        press(labelling, reply, NONE)
    for reply in sample[1:]:
        press(labelling, reply, ABOUT_CURRENT if "steel" in reply else right_key(reply))

    stored = open_run(run.folder)
    found, expected = reviewer_agreement(stored), binomtest(4, 5).proportion_ci(method="wilson")
    assert disputed
    assert (found.agreed, found.reviewed, found.value) == (4, 5, 80)
    assert found.ci95 == pytest.approx((100 * expected.low, 100 * expected.high))
    assert score(stored).overrides == 3 * (len(disputed) + 1)
    assert Labelling([stored], 5, 0).chosen() == labelling.chosen()

    # A larger sample draws the disagreements too. They count once they have been asked again, as the others do.
    larger = Labelling([stored], 12, 0)
    assert sorted(case.reply for case in larger.cases if larger.chosen()[case.id]) == sorted(sample)


def test_the_score_and_the_report_show_the_agreement(scenarios, tmp_path, cli):
    run = run_on(scenarios, tmp_path / "a")
    assert cli("score", run.folder, "--json").json["reviewer_agreement"] is None
    labelling = Labelling([run], 4, 0)
    for index, case in enumerate(labelling.cases):
        press(labelling, case.reply, right_key(case.reply) if index else NONE)
    found = cli("score", run.folder, "--json").json["reviewer_agreement"]
    assert (found["agreed"], found["reviewed"], found["value"]) == (3, 4, 75)
    cli("report", run.folder, "--out", tmp_path / "report.html")
    assert "on 3 of 4 replies drawn at random: 75.0% (30.1 to 95.4)" in (tmp_path / "report.html").read_text(
        encoding="utf-8"
    )


def test_a_label_reaches_every_run_that_gave_the_reply(scenarios, tmp_path):
    runs = [
        run_on(scenarios, tmp_path / name, {0: reply}) for name, reply in zip("abc", ["Ah.", "Ah.", "Oh."], strict=True)
    ]
    press(Labelling(runs, 12, 0), "Ah.", NAMES_CURRENT)
    assert [open_run(run.folder).trials[0].outcome for run in runs] == ["pass", "pass", "fail"]


def test_another_sitting_or_a_writer_of_the_run_is_not_written_over(scenarios, tmp_path):
    runs = [run_on(scenarios, tmp_path / "a", {0: "A mallet."}), run_on(scenarios, tmp_path / "b")]
    one, other = Labelling(runs, 0, 0), Labelling(runs, 0, 0)
    case = next(case.id for case in one.cases if case.reply == "A mallet.")
    with write_run(runs[1].folder, runs[1].manifest), pytest.raises(UnwritableRunError, match="another process"):
        one.choose(case, NAMES_CURRENT, None)
    assert one.chosen()[case] is None

    one.choose(case, NAMES_CURRENT, None)
    with pytest.raises(ChangedMeanwhileError) as refused:
        other.choose(case, NONE, None)
    assert refused.value.current == other.chosen()[case] == NAMES_CURRENT


def test_a_voice_run_queues_only_what_a_judge_marked(tmp_path):
    run = open_run(shutil.copytree(FIXTURES / "voice-run-v1", tmp_path / "voice"))
    assert {case.replies[0].scenario.kind for case in review_queue([run], 9, 0)} == {"search_qa", "closed_book_qa"}
    labelling = Labelling([run], 9, 0)
    assert labelling.cases[0].choices == {"1": "Correct", "2": "Incorrect"}
    for case in labelling.cases:
        labelling.choose(case.id, "2", None)
    outcomes = {one.outcome for one in open_run(run.folder).trials if "qa" in run.scenarios[one.slot.scenario_id].kind}
    assert outcomes == {"fail"}


def test_a_transcript_file_shows_disagreements_and_is_never_written_to(scenarios, tmp_path):
    row = {"scenario_id": "s0", "target_context": "current", "turn_2_response": "Hm.", "turn_2_judge_label": "prior"}
    (transcript := tmp_path / "theirs.jsonl").write_text(json.dumps(row))
    with pytest.raises(InputError, match="is a transcript file"):
        open_for_review([str(transcript)])

    run = run_on(scenarios, tmp_path / "a")
    labelling = Labelling(open_for_review([str(transcript), str(run.folder), f"{run.folder}/."])[0], 0, 0)
    assert ([case.reply for case in labelling.cases], labelling.folders) == ([right_reply(0)], [run.folder])


@pytest.mark.parametrize(
    ("name", "message"),
    [("nowhere", "does not exist"), ("session/recording", "is a recording")],
)
def test_what_is_neither_a_run_nor_a_set_is_refused(cli, name, message):
    result = cli("review", FIXTURES / "release-d4c9757" / name)
    assert (result.status, message in result.err) == (2, True)


@pytest.mark.parametrize(("key", "outcome"), [(NAMES_CURRENT, "pass"), (NONE, "fail")])
def test_an_override_from_the_command_stands_until_it_is_overruled(scenarios, tmp_path, key, outcome):
    run = run_on(scenarios, tmp_path / "a")
    override(run.folder, TrialKey("s0", "baseline", 1, 1), "abstain", "It only guessed.", of_repair=False)
    labelling = Labelling([open_run(run.folder)], 12, 0)
    (case,) = (one.id for one in labelling.cases if one.reply == right_reply(0))
    assert "as 'abstain' (“It only guessed.”)" in labelling.choose(case, key, None)
    assert "It only guessed." in open_run(run.folder).trials[0].exchanges[-1].verdict.reason
    assert labelling.choose(case, key, key, overrules=True) is None
    trial = open_run(run.folder).trials[0]
    assert (trial.outcome, "guessed" in trial.exchanges[-1].verdict.reason) == (outcome, False)
