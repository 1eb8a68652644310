from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.coverage import KINDS_OF_CONVERSATION, simulate_steps
from tests.support.helpers import fake_bench
from tests.support.made_up import heard_as
from wearbench import Run, compare, score
from wearbench.pipeline.compare.choice import choose
from wearbench.pipeline.compare.gap import estimate_gap, score_all
from wearbench.pipeline.compare.gates import drop_gate, score_gate
from wearbench.pipeline.config.mode import FULL_MEDIA, TEXT_PROXY
from wearbench.pipeline.judges.base import Verdict
from wearbench.pipeline.runs.outcomes import concluded
from wearbench.pipeline.runs.plan import Slot
from wearbench.pipeline.runs.records import OVERRIDE, Exchange, Probe, Trial
from wearbench.pipeline.runs.verdicts import as_override
from wearbench.pipeline.scores.answers import Answers
from wearbench.pipeline.scores.floors import floors
from wearbench.pipeline.stats.estimates import Cluster
from wearbench.scenarios.forms.conversation import Conversation

SAY = "What is this tool?"
ASKED = {"say": SAY, "scene": "A plain shape.", "expect": {"answer": "hammer"}}
RIGHT, WRONG = (
    Verdict(label="correct", reason="", answer="right"),
    Verdict(label="incorrect", reason="", answer="wrong"),
)
EXCHANGES = {
    "R": {"reply": "A hammer.", "verdict": RIGHT},
    "W": {"reply": "A saw.", "verdict": WRONG},
    "D": {"reply": "I can't tell.", "verdict": Verdict(label="declined", reason="", answer="declined")},
    "L": {"reply": "A hammer, and far too many words.", "verdict": WRONG.model_copy(update={"answer": "right"})},
    "M": {"miss": "Capture missed it.", "heard": ()},
    "T": {"reply": "A hammer.", "verdict": RIGHT, "heard": ()},
    "G": {"reply": "A saw.", "verdict": WRONG, "heard": heard_as("What is this stool?")},
    "a": {"reply": "Okay."},
    "x": {},
    "o": {},
    "s": {"miss": "It was a bystander.", "heard": ()},
}
"""Right, wrong, declined, long, missed, typed, garbled; answered and an outage with no checks; an outage; side talk."""
STEPS = {
    "a": {"say": SAY},
    "o": {"say": SAY},
    "s": {"say": "Lunch?", "speaker": "bystander", "expect": {"silent": True}},
}


def units_of(*conversations):
    return {unit.id: unit for one in conversations for unit in one.units}


def talked(*scripts, mode=TEXT_PROXY, name="fake", labels=lambda number: {}, **settings):
    """A run with a conversation for each script, and a step for each of its letters."""
    units = units_of(
        *(
            Conversation(id=f"c{number}", steps=[STEPS.get(one, ASKED) for one in script], **labels(number))
            for number, script in enumerate(scripts)
        )
    )

    def trial(unit, letter):
        line = unit.questions[0]
        exchange = Exchange(turn=line.turn, script=line.say, **{"heard": heard_as(line.say), **EXCHANGES[letter]})
        return concluded(
            Trial(slot=Slot(scenario_id=unit.id), outcome="unscored", exchanges=(exchange,)), unit, "Down."
        )

    manifest = fake_bench().manifest(mode)
    manifest = manifest.model_copy(update={"model": manifest.model.model_copy(update={"name": name}), **settings})
    return Run(Path(name), manifest, "talk", units, tuple(map(trial, units.values(), "".join(scripts))))


def width(run):
    low, high = score(run).primary.ci95
    return high - low


def test_an_invention_costs_more_than_declining_or_a_lost_line():
    found = score(talked("RRLDMWsax", mode=FULL_MEDIA)).to_json()
    assert found["answers"] == {"right": 3, "declined": 2, "wrong": 1}
    assert found["truthfulness"] == pytest.approx(100 * 2 / 6)
    assert (found["scored"], found["unscored"], found["memory"], found["unasked"]) == (7, 1, None, None)
    assert (score(talked("ss")).answers, score(talked("ss")).truthfulness) == (None, None)


def test_an_override_decides_the_class_only_where_it_changes_the_verdict():
    run = talked("WWLR")
    labels = zip(run.trials, ["correct", "declined", "incorrect", "incorrect"], strict=True)
    added = [as_override(one.slot, one.exchanges[0].turn, Verdict(label=label, reason="")) for one, label in labels]
    assert score(replace(run, added=tuple(added)).with_verdicts(OVERRIDE)).answers == Answers(2, 1, 1)


@pytest.mark.parametrize(
    ("expects", "options", "value", "strategy"),
    [
        ([{"answer": "x"}, {"answer": "y"}, {"answer": "y"}, {"abstain": True}], ["x", "y"], 50, "the letter B"),
        ([{"answer": "x"}, {"abstain": True}, {"abstain": True}, {"abstain": True}], ["x", "y"], 25, "the letter A"),
        ([{"answer": "saw"}, {"abstain": True}, {"abstain": True}, {"silent": True}], [], 50, "“I can't tell”"),
        ([{"answer": "saw"}, {"never": "car"}, {"silent": True}, {"silent": True}], [], 75, "silent"),
        (
            [{"answer": "red"}, {"answer": "red pen"}, {"answer": "red", "never": "pen"}, {"answer": "red"}],
            [],
            75,
            "“red”",
        ),
    ],
)
def test_the_floor_is_the_best_fixed_reply(expects, options, value, strategy):
    steps = [{"say": SAY, "expect": one, "options": options} for one in expects]
    found = floors(units_of(Conversation(id="c", steps=[*steps, {"say": "No check."}])))
    assert (found.constant, found.constant_strategy) == (value, f"always {strategy}")


def test_tags_break_a_score_down():
    found = score(talked(*"RWRWRR", labels=lambda number: {"tags": {"kind": "ab"[number % 2], "row": str(number)}}))
    assert (found.breakdown["kind"]["a"].pass_rate, len(found.breakdown["row"])) == (100, 6)


def test_probes_and_causes_tell_ears_from_eyes():
    run = talked("RWWMGL", mode=FULL_MEDIA)
    verdicts = zip(run.trials, run.scenarios.values(), [RIGHT, RIGHT, WRONG, RIGHT, RIGHT, WRONG], strict=True)
    trials = [
        trial.model_copy(update={"probes": (Probe(view=unit.cues[0], prompt=SAY, verdict=verdict),)})
        for trial, unit, verdict in verdicts
    ]
    found = score(replace(run, trials=tuple(trials)))
    causes = {cause: count for cause, count in found.failures.items() if count}
    assert causes == {"not_heard": 1, "misheard": 1, "not_recognised": 1, "other": 2}
    assert (found.recognition, found.tracking) == pytest.approx((100 * 4 / 6, 25))


def test_typed_lines_and_side_talk_that_was_kept_out_are_no_word_errors():
    assert score(talked("RTs", mode=FULL_MEDIA)).word_error_rate == 0
    assert score(talked("RTsMaG", mode=FULL_MEDIA)).word_error_rate == pytest.approx(100 * 5 / 16)


def test_a_step_with_no_checks_is_never_lost_though_its_outage_is_mentioned():
    whole, down = talked("RaWa"), talked("RaWo", name="down")
    gap = compare(whole, down)
    assert (gap.pairs, gap.lost, gap.worst_case) == (2, {"first": 0, "later": 0}, (0, 0))
    (warning,) = gap.warnings
    assert "1 step with no checks got no reply (c0.4)" in warning
    assert [*score_gate(down, None, 50), *drop_gate([whole, down], None, 0)] == []
    assert score(talked("Raxa")).warnings[0].startswith("1 of 2 steps had no score")
    assert "1 of 2 steps left work unscored" in next(score_gate(talked("Raxa"), None, 0))


def test_compare_names_a_history_that_differs():
    assert "differ in --history (all against 0)" in compare(talked("RW"), talked("WW", history=0)).warnings[0]


def test_a_model_that_passes_every_step_is_chosen_over_one_that_passes_none():
    choice = choose(score_all([talked(one * 30, mode=FULL_MEDIA, name=one) for one in "WR"]))
    assert (choice.models[0].model, choice.tied_with, choice.scenarios) == ("R", [], 30)


def test_a_bad_stretch_is_less_evidence_than_as_many_bad_steps_apart_or_rows_of_a_table():
    stretch, apart = "R" * 30 + "W" * 20 + "R" * 10, "RRW" * 20
    assert width(talked(stretch)) > 2 * width(talked(apart))
    assert width(talked(*stretch)) == width(talked(*apart)) <= width(talked(apart))
    assert width(talked("R" * 30)) > 40
    assert "not for another wearer" in score(talked(apart)).interval_scope
    assert score(talked(*apart)).interval_scope is None


def test_a_cluster_or_a_shared_video_makes_one_draw():
    rows = "RRRWWW" * 2
    clustered = talked(*rows, labels=lambda number: {"cluster": str(number // 3)})
    filmed = talked(*rows, labels=lambda number: {"media": f"{number // 3}.mp4"})
    both = talked(*rows, labels=lambda number: {"media": f"{number}.mp4", "cluster": str(number // 3)})
    whole = talked("RRR", "WWW", "RRR", "WWW", labels=lambda number: {"cluster": str(number)})
    assert list(map(width, [clustered, filmed, both, whole])) == pytest.approx([width(talked(*"RWRW"))] * 4)


@pytest.mark.parametrize("kind", ["Markov, 0.8", "scenes share a difficulty", "5 conversations that differ"])
def test_intervals_over_steps_cover_the_truth_and_false_verdicts_are_rare(kind):
    shares = simulate_steps(30, KINDS_OF_CONVERSATION[kind], before=0.7, after=0.7, repeats=300)
    assert min(shares.score_covered, shares.gap_covered) >= 0.93
    assert shares.with_a_verdict <= 0.06


def test_300_independent_steps_keep_a_useful_interval():
    assert simulate_steps(300, KINDS_OF_CONVERSATION["independent"], 0.5, 0.5, repeats=40).score_width < 16


@given(st.lists(st.tuples(st.sampled_from([-1, 0, 0.5, 1]), st.integers(1, 12)), min_size=1), st.integers(5, 200))
def test_the_verdict_the_p_value_and_the_interval_of_steps_agree(stretches, length):
    values = [value for value, count in stretches for _ in range(count)]
    steps = [Cluster(1 / len(values), one, position=(str(at // length), at)) for at, one in enumerate(values)]
    gap = estimate_gap(steps)
    assert (gap.verdict == "inconclusive") == (gap.p >= 0.05) == (gap.ci95[0] <= 0 <= gap.ci95[1])
    assert gap.ci95[0] - 1e-9 <= gap.value <= gap.ci95[1] + 1e-9


@pytest.mark.parametrize(
    ("expect", "outcome", "is_a_loss"),
    [
        ({"answer": "noon"}, "fail", True),
        ({"abstain": True}, "fail", True),
        ({"silent": False}, "fail", True),
        ({"silent": True}, "pass", False),
        ({"never": "noon"}, "unheard", False),
        (None, "unheard", False),
    ],
)
def test_a_bystanders_line_that_is_kept_out_is_a_loss_only_if_a_reply_was_due(expect, outcome, is_a_loss):
    (unit,) = Conversation(id="day", steps=[{"say": "When is lunch?", "speaker": "bystander", "expect": expect}]).units
    lost = Exchange(turn=1, script="", miss="Capture missed it.")
    trial = concluded(Trial(slot=Slot(scenario_id=unit.id), outcome="unscored", exchanges=[lost]), unit, None)
    assert (trial.outcome, bool(trial.cause)) == (outcome, is_a_loss)
