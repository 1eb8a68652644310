"""A step as pages and exports tell it: when it was, how it stands, and its reply with the tool calls apart."""

import json
import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wearbench.pipeline.grading.checks import SILENCE
from wearbench.pipeline.play.prompts import tool_round
from wearbench.pipeline.runs.outcomes import missed_lines
from wearbench.pipeline.runs.records import Exchange, Trial
from wearbench.scenarios.calls import Call, read_calls, without_calls
from wearbench.scenarios.script import Scenario

NOT_CHECKED = "not checked"
KEPT_OUT = "kept out"


@dataclass(frozen=True)
class ReplyPart:
    """Words, or a tool call with any result that the model was given. A part that has neither is silence."""

    words: str = ""
    call: Call | None = None
    result: str | None = None

    @property
    def call_data(self) -> dict[str, object]:
        """The call as JSON data. In Python's syntax, it may have held values that JSON lacks."""
        assert self.call
        return {"name": self.call.name, "arguments": json.loads(_as_json(self.call.arguments), parse_constant=str)}

    @property
    def written_call(self) -> str:
        assert self.call
        arguments = ", ".join(f"{name}={_as_json(value)}" for name, value in self.call.arguments.items())
        return f"{self.call.name}({arguments})"


def reply_parts(exchange: Exchange, unit: Scenario) -> Iterator[ReplyPart]:
    """A reply in the order in which it came."""
    if not (reply := exchange.reply):
        return
    if reply == SILENCE or not unit.briefing.tools:
        yield ReplyPart("" if reply == SILENCE else reply)
        return
    rounds, results = exchange.tool_rounds, unit.step_of(exchange.turn).results
    tools = {tool.name for tool in unit.briefing.tools}
    for index, text in enumerate([*rounds, reply.removeprefix("\n".join(rounds))]):
        calls = read_calls(text)
        # What reads as a call of no known tool may be words with brackets, so then the text is given whole too.
        if words := without_calls(text, tools) if tools.issuperset(call.name for call in calls) else text.strip():
            yield ReplyPart(words)
        answered = tool_round(text, results) if index < len(rounds) else []
        returned = map(_as_json, answered[-1].results if answered else ())
        yield from (ReplyPart(call=call, result=next(returned, None)) for call in calls)


def standing(trial: Trial, unit: Scenario | None) -> str:
    """A trial's outcome. A step that could have had no score is told from one that lacks its score."""
    if not (unit and unit.task.is_stepwise):
        return trial.outcome
    if trial.outcome == "unheard":
        return KEPT_OUT
    return NOT_CHECKED if trial.outcome == "answered" or not unit.checks else trial.outcome


def explanation(trial: Trial, unit: Scenario) -> str:
    """Why a step stands as it does, where no verdict says so."""
    if trial.outcome == "pass" and missed_lines(trial):
        return "Capture kept the line from the model, so the glasses stayed silent, as they should."
    if trial.outcome == "unheard":
        return "Capture kept the line from the model. The step counts neither way."
    if trial.outcome == "unscored" and not unit.checks:
        return "It got no reply. The step counts neither way."
    return ""


def window_words(unit: Scenario | None) -> str:
    """What stands in place of a window's question. For any other step it is empty."""
    return f"A window until {clock(unit.window_s[1])}, in which nothing was asked" if unit and unit.window_s else ""


def remark_s(exchange: Exchange) -> float | None:
    """When the remark that is a window's reply began."""
    if not (window := exchange.window):
        return None
    judged = (one.remark_s for one in (exchange.first_verdict, exchange.verdict) if one and one.remark_s is not None)
    return next(judged, window.inside[0].time_s if window.inside else None)


def played_s(unit: Scenario, trial: Trial) -> float | None:
    """When a step began on the clock of its run's remarks, which a simulated take does not share with its script."""
    heard_s = (heard.start_s for exchange in trial.exchanges for heard in exchange.heard)
    return trial.window.start_s if trial.window else next(heard_s, start_s(unit, ()))


def start_s(unit: Scenario, trials: Iterable[Trial]) -> float | None:
    """When a step's line begins: as its script says, or else as it was first heard."""
    if (span_s := unit.questions[-1].span_s) and math.isfinite(span_s[0]):
        return span_s[0]
    asked = filter(None, (trial.exchange(unit.judged_turn) for trial in trials))
    return next((heard.start_s for exchange in asked for heard in exchange.heard), None)


def clock(seconds: float) -> str:
    """A time as a video player shows it."""
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, skipkeys=True, default=repr)
