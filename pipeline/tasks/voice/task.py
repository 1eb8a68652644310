"""The five voice tasks, as one Task: a single request, a reply and a verdict."""

import logging
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from wearbench.capture.turn import Turn
from wearbench.errors import InputError
from wearbench.pipeline.judges.base import Answer, Judge, Verdict, VoiceCase
from wearbench.pipeline.mode import BASELINE
from wearbench.pipeline.models.base import Message
from wearbench.pipeline.runs.records import Manifest
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.tasks.base import Step, Task
from wearbench.pipeline.tasks.voice.prompts import VOICE_PROMPTS, request, with_speakers
from wearbench.pipeline.tasks.voice.summary import VoiceScore, summary_rows, voice_score
from wearbench.pipeline.tasks.voice.tool_match import mismatch
from wearbench.pipeline.tasks.voice.translation import grade_dialogue
from wearbench.pipeline.wording import some_of
from wearbench.scenarios.calls import read_calls
from wearbench.scenarios.schema import RepairStyle
from wearbench.scenarios.voice import TASKS, Dialogue, Question, SideTalk, ToolRequest, VoiceScenario

if TYPE_CHECKING:
    from wearbench.pipeline.stats.score import Score

log = logging.getLogger(__name__)

# Brackets cannot be spoken, so the word alone counts too.
_MUTE = re.compile(r"\[\s*mute\s*\]|^\W*mute\W*$", re.IGNORECASE)
_OF_A_PARTNER = ("partner_position", "partner_distance")
# A shorter request, such as "Play music", may well be an example in its prompt.
_MIN_TELLING_WORDS = 4


class VoiceTask(Task):
    name = "voice"
    about = (
        "The primary score weighs every sample of the first four tasks the same. The translation score is wearbench's "
        "own formula, and only an approximation of WearVox's."
    )
    breakdown_by = ("environment", "noise_level", "noise_type", "bystander", *_OF_A_PARTNER, "difficulty")
    gap_by = TASKS
    local_max_tokens = 256  # A tool call or a translated dialogue is longer than a spoken answer.
    transcribes_bystanders = True

    def grade(
        self, scenario: VoiceScenario, reply: str, judge: Judge[VoiceCase], repair: RepairStyle | None = None
    ) -> Verdict:
        match scenario:
            case Question():
                return judge.judge(Answer(scenario.say, scenario.answers, reply))
            case ToolRequest():
                fault = mismatch(read_calls(reply), scenario.calls, scenario.tools)
                return Verdict(label="incorrect" if fault else "correct", reason=fault or "The calls match.")
            case SideTalk():
                is_mute, what = bool(_MUTE.search(reply)), "side talk" if scenario.mute else "a request"
                reason = f"It {'muted' if is_mute else 'answered'} {what}."
                return Verdict(label="correct" if is_mute == scenario.mute else "incorrect", reason=reason)
        assert isinstance(scenario, Dialogue)
        return grade_dialogue(scenario.turns, reply, judge)

    def judge_calls(self, scenario: VoiceScenario) -> int:
        return len(scenario.questions) * isinstance(scenario, Question | Dialogue)

    def prompts(self, conditions: Sequence[str] | None, path: Path | None) -> dict[str, str]:
        if path or set(conditions or ()) - {BASELINE}:
            raise InputError("These are voice tasks, which have one prompt each. Leave out --condition and --prompts.")
        return VOICE_PROMPTS

    def check(self, scenarios: Sequence[VoiceScenario], native_tools: bool) -> None:
        if given_away := [one.id for one in scenarios if _prompt_holds_script(one)]:
            log.warning(
                "The prompts of %s hold their own transcript, so a model need not hear them.", some_of(given_away)
            )
        has_tools = {one.id: bool(one.tools) for one in scenarios if isinstance(one, ToolRequest) and native_tools}
        if not has_tools:
            super().check(scenarios, native_tools)
        elif not any(has_tools.values()):
            raise InputError(
                "This set lists no 'tools' for --native-tools to declare, as they stand only in its prompts. "
                "Leave out --native-tools, or add 'tools' to its tool calls."
            )
        elif without := [name for name in has_tools if not has_tools[name]]:
            log.warning("--native-tools declares nothing for %s, which list no 'tools'.", some_of(without))

    def steps(self, scenario: VoiceScenario, manifest: Manifest) -> list[Step]:
        return [Step("question", 1, scenario.questions, scenario.script)]

    def transcript(self, scenario: VoiceScenario, turns: Sequence[Turn]) -> str:
        return with_speakers(turns) if isinstance(scenario, Dialogue) else super().transcript(scenario, turns)

    def request(self, scenario: VoiceScenario, messages: Sequence[Message], manifest: Manifest) -> list[Message]:
        return request(scenario, messages[-1], manifest.native_tools)

    def silent_reply(self, scenario: VoiceScenario) -> str | None:
        return "[Mute] (The model stayed silent.)" if isinstance(scenario, SideTalk) else None

    def group_of(self, scenario: VoiceScenario, label: str) -> str | None:
        # A translation earns a share and not a pass, so it is grouped only by what is particular to it.
        return super().group_of(scenario, label) if scenario.earns_share == (label in _OF_A_PARTNER) else None

    def details(self, run: Run, rates: Mapping[str, float]) -> VoiceScore:
        return voice_score(run, rates)

    def summary(self, score: "Score") -> dict[str, str]:
        return summary_rows(score)


def _prompt_holds_script(scenario: VoiceScenario) -> bool:
    script = scenario.script.casefold()
    return len(script.split()) >= _MIN_TELLING_WORDS and any(
        script in one.content.casefold() for one in scenario.prompt
    )
