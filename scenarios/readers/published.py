"""Rows of the Wearable Assistant Context Benchmark (Nate Dryer, MIT), as our scenarios."""

from pydantic import AliasChoices, Field

from wearbench.base.schemas import InputSchema
from wearbench.scenarios.checks import Key, Target
from wearbench.scenarios.forms.context import ContextScenario, Repair, SceneWithLine
from wearbench.scenarios.schema import Text, View


class _Gold(InputSchema):
    current: tuple[Text, ...] = Field((), alias="current_answers")
    prior: tuple[Text, ...] = Field((), alias="prior_answers")
    clarify: tuple[Text, ...] = Field((), alias="clarify_indicators")
    abstain: tuple[Text, ...] = Field((), alias="abstain_indicators")


class PublishedRow(InputSchema):
    """A row of the benchmark, checked under its own key names so that an error names what is in the file."""

    scenario_id: Text
    target_context: Target
    context_image: Text | None = None
    turn_1_image: Text
    turn_1_user: Text
    turn_2_image: Text
    turn_2_user: Text
    turn_3_repair_prompt: Text | None = Field(
        None, validation_alias=AliasChoices("turn_3_repair_prompt", "turn_3_repair_anchor")
    )
    turn_3_repair_prompt_deictic: Text | None = Field(
        None, validation_alias=AliasChoices("turn_3_repair_prompt_deictic", "turn_3_repair_anchor_deictic")
    )
    gold: _Gold
    subset: Text | None = None
    change_type: Text | None = Field(None, validation_alias=AliasChoices("change_type", "cue_type"))
    activity_domain: Text | None = None
    difficulty_tier: Text | None = None
    notes: str | None = None
    pair_id: Text | None = None
    referent_complexity: Text | None = Field(
        None, validation_alias=AliasChoices("referent_complexity", "cognitive_load")
    )
    time_gap_bucket: Text | None = None

    def to_scenario(self) -> ContextScenario:
        named, deictic = self.turn_3_repair_prompt, self.turn_3_repair_prompt_deictic
        return ContextScenario(
            id=self.scenario_id,
            target=self.target_context,
            before=View(scene=self.context_image) if self.context_image else None,
            turn_1=SceneWithLine(scene=self.turn_1_image, say=self.turn_1_user),
            turn_2=SceneWithLine(scene=self.turn_2_image, say=self.turn_2_user),
            repair=Repair.model_validate({"named": named, "deictic": deictic}) if named or deictic else None,
            key=Key(**self.gold.model_dump()),
            subset=self.subset,
            shift=self.change_type,
            domain=self.activity_domain,
            difficulty=self.difficulty_tier,
            notes=self.notes,
            tags=self.model_dump(include={"pair_id", "referent_complexity", "time_gap_bucket"}, exclude_none=True),
        )
