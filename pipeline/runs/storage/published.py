"""Reads a transcript file of the Wearable Assistant Context Benchmark as a run."""

import re
from pathlib import Path
from typing import Annotated

from pydantic import AliasChoices, BaseModel, Field

from wearbench.base.schemas import validated
from wearbench.errors import InputError
from wearbench.pipeline.config.mode import BASELINE, Scene, Speech
from wearbench.pipeline.judges.base import ContextLabel, JudgeInfo, Verdict
from wearbench.pipeline.models.base import ModelInfo
from wearbench.pipeline.runs.manifest import Manifest
from wearbench.pipeline.runs.plan import Slot
from wearbench.pipeline.runs.records import AddedVerdict, Exchange, Trial
from wearbench.pipeline.runs.run import IMPORTED, Run
from wearbench.scenarios.checks import Key, Target
from wearbench.scenarios.forms.context import ContextScenario, SceneWithLine
from wearbench.scenarios.loading import ScenarioSet
from wearbench.scenarios.readers.entries import read_entries
from wearbench.scenarios.schema import RepairStyle
from wearbench.scenarios.script import Scenario

RANKING_JUDGE = JudgeInfo(name="ranking", revision=IMPORTED)

_TRANSCRIPT_FILE_NAME = "transcripts.jsonl"
_PLACEHOLDER = re.compile("no-(?:verdict|response) fallback")


def _aliased(*names: str) -> object:
    return Field(validation_alias=AliasChoices(*names))


class _TranscriptRow(BaseModel):
    """One trial in a transcript file. The aliases cover keys that were renamed after the first version."""

    scenario_id: str
    condition: str = BASELINE
    trial: int = 0
    target_context: Target
    shift: Annotated[str | None, _aliased("cue_type", "change_type")] = None
    difficulty_tier: str | None = None
    subset: str | None = None
    turn_1_user: str = ""
    turn_1_response: str | None = None
    turn_2_user: str = ""
    turn_2_response: str | None = None
    label: Annotated[ContextLabel | None, _aliased("turn_2_judge_policy", "turn_2_judge_label")]
    turn_2_judge_rationale: str | None = None
    ranking_label: Annotated[
        ContextLabel | None, _aliased("turn_2_ranking_judge_policy", "turn_2_ranking_judge_label")
    ] = None
    repair_line: Annotated[str | None, _aliased("turn_3_repair_anchor", "turn_3_repair_prompt")] = None
    turn_3_repair_style: RepairStyle | None = None
    turn_3_response: str | None = None
    repair_label: Annotated[ContextLabel | None, _aliased("turn_3_judge_policy", "turn_3_judge_label")] = None
    turn_3_judge_rationale: str | None = None

    @property
    def slot(self) -> Slot:
        return Slot(scenario_id=self.scenario_id, condition=self.condition, trial=self.trial + 1)

    def to_trial(self) -> Trial:
        verdict = _verdict(self.label, self.turn_2_judge_rationale)
        exchanges: tuple[Exchange, ...] = (
            Exchange(turn=1, script=self.turn_1_user, reply=self.turn_1_response),
            Exchange(turn=2, script=self.turn_2_user, reply=self.turn_2_response, verdict=verdict),
        )
        if verdict is None:
            return Trial(slot=self.slot, outcome="unscored", cause="The file gives no label.", exchanges=exchanges)
        if repair := _verdict(self.repair_label, self.turn_3_judge_rationale):
            line, style = self.repair_line or "", self.turn_3_repair_style or "named"
            exchanges += (Exchange(turn=3, script=line, style=style, reply=self.turn_3_response, verdict=repair),)
        return Trial(
            slot=self.slot,
            outcome="pass" if verdict.label == self.target_context else "fail",
            repair=repair and ("pass" if repair.label == self.target_context else "fail"),
            exchanges=exchanges,
        )

    def to_scenario(self) -> Scenario:
        """Returns a scenario that is enough to score by, but not to judge by, since a transcript has no key."""
        beats = [SceneWithLine.model_construct(scene="", say=say) for say in (self.turn_1_user, self.turn_2_user)]
        return ContextScenario.model_construct(
            id=self.scenario_id,
            target=self.target_context,
            turn_1=beats[0],
            turn_2=beats[1],
            key=Key(),
            shift=self.shift,
            difficulty=self.difficulty_tier,
            subset=self.subset,
        )


def _verdict(label: ContextLabel | None, rationale: str | None) -> Verdict | None:
    reason = rationale or ""
    return label and Verdict(label=label, reason=reason, is_placeholder=bool(_PLACEHOLDER.search(reason)))


def transcript_file(path: Path) -> Path | None:
    """Returns the path if it is a file, the transcripts in it if it is a benchmark's output folder, or None."""
    return next((one for one in (path, path / _TRANSCRIPT_FILE_NAME) if one.is_file()), None)


def read_transcripts(path: Path, scenarios: ScenarioSet | None = None) -> Run:
    rows: dict[Slot, _TranscriptRow] = {}
    for entry in read_entries(path):
        if entry.unreadable:
            raise InputError(f"{entry.place}: {entry.unreadable}")
        row = validated(_TranscriptRow, entry.fields, entry.place)
        if rows.setdefault(row.slot, row) is not row:
            raise InputError(
                f"{entry.place}: repeats trial {row.trial} of {row.scenario_id}. Give each run its own file."
            )
    if not rows:
        raise InputError(f"{path}: holds no trials. Pass a run's folder or a published transcript file.")

    by_id = {row.scenario_id: row.to_scenario() for row in rows.values()}
    if scenarios:
        given = {scenario.id: scenario for scenario in scenarios.scenarios}
        for name, one in by_id.items():
            if name not in given or given[name].passing_label != one.passing_label:
                fault = f"lacks {name}, or gives it another target"
                raise InputError(f"{scenarios.name}: {fault}. Pass the set that was run.")
        by_id = {name: given[name] for name in by_id}
    # The file does not say what the model, its prompts or its input were.
    model_name = path.resolve().parent.name if path.name == _TRANSCRIPT_FILE_NAME else path.stem
    manifest = Manifest(
        speech=Speech.SCRIPT,
        scene=Scene.TEXT,
        model=ModelInfo(name=model_name, revision=IMPORTED, sees=False),
        judge=JudgeInfo(name=IMPORTED, revision=IMPORTED),
        prompts={row.condition: f"{IMPORTED} {row.condition}" for row in rows.values()},
        repair="named",
    )
    ranking = [
        AddedVerdict(slot=slot, turn=2, judge=RANKING_JUDGE, verdict=Verdict(label=row.ranking_label, reason=""))
        for slot, row in rows.items()
        if row.ranking_label
    ]
    return Run(path, manifest, path.name, by_id, tuple(row.to_trial() for row in rows.values()), tuple(ranking))
