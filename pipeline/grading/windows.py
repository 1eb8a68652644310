"""The rule for a window: it is hit if the first fitting remark since the latest line begins inside it."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from wearbench.pipeline.grading.checks import SILENCE
from wearbench.pipeline.judges.base import AnswerClass, Verdict
from wearbench.pipeline.models.base import total_usage
from wearbench.pipeline.runs.records import Exchange, Remark, Window
from wearbench.pipeline.runs.watching import Watched
from wearbench.scenarios.checks import Check, Silent
from wearbench.scenarios.script import Scenario

Span = tuple[float, float]
_AWAY = "The session was reconnecting during this window, so its silence there shows nothing."
_NOT_SHOWN = "The model was polled before this window's scene was written. Make the run again."


def window_exchange(
    unit: Scenario, windows: Mapping[str, tuple[Scenario, Span]], lines: Iterable[Span], watched: Watched
) -> tuple[Exchange, str | None]:
    """A window's exchange, or why it has no reply. All spans are on the take's clock."""
    start_s, end_s = windows[unit.id][1]
    since_s = max((min(until_s, start_s) for from_s, until_s in lines if from_s <= start_s), default=0)
    counts = counts_for(unit, (start_s, end_s), since_s, windows.values())
    own = [remark for remark in watched.remarks if counts(remark.time_s)]
    window = Window(since_s=since_s, start_s=start_s, end_s=end_s, remarks=own)
    exchange = Exchange(turn=unit.judged_turn, script="", window=window)
    scene, shown = unit.questions[0].scene, (one for one in watched.polls if start_s <= (one.polled_s or 0) < end_s)
    is_other_scene = scene and any(poll.scene not in (None, scene) for poll in shown)
    gaps_s = (gap for watch in watched.watches for gap in watch.gaps_s)
    was_away = not window.inside and any(from_s <= end_s and start_s <= until_s for from_s, until_s in gaps_s)
    if fault := watched.fault_in(since_s, end_s) or (_NOT_SHOWN if is_other_scene else _AWAY if was_away else None):
        return exchange, fault
    return _about(exchange, next(iter(window.inside), None)), None


def counts_for(
    unit: Scenario, span: Span, since_s: float, windows: Iterable[tuple[Scenario, Span]]
) -> Callable[[float], bool]:
    """A test of whether a remark at some time bears on a window.

    Where one thing is to be announced twice, saying it in the first window is not early for the second.
    """
    twins = [earlier for other, earlier in windows if other.checks == unit.checks and earlier[1] <= span[0]]

    def counts(time_s: float) -> bool:
        is_in_twin = time_s < span[0] and any(start_s <= time_s <= end_s for start_s, end_s in twins)
        return since_s <= time_s <= span[1] and not is_in_twin

    return counts


def window_verdict(window: Window, checks: Sequence[Check], judge: Callable[[Remark], Verdict]) -> Verdict:
    """`judge` applies the window's checks to one remark."""

    def as_answer(kind: AnswerClass) -> AnswerClass | None:
        return kind if any(check.sorts_answer for check in checks) else None

    first_s = window.inside[0].time_s if window.inside else None
    if Silent() in checks:
        if first_s is None:
            return Verdict(label="correct", reason="It stays silent.")
        return Verdict(label="incorrect", reason=f"It speaks at {first_s:.1f} s.", remark_s=first_s)
    judged: dict[float, Verdict] = {}
    for remark in window.remarks:
        judged[remark.time_s] = verdict = judge(remark)
        if verdict.label == "correct":
            break
    usage = total_usage(one.usage for one in judged.values())
    at_s = next((time_s for time_s, one in judged.items() if one.label == "correct"), first_s)
    if at_s is None:
        label, answer = "declined" if as_answer("declined") else "incorrect", as_answer("declined")
        return Verdict(label=label, reason="It says nothing in the window.", answer=answer, usage=usage)
    if (late_s := at_s - window.start_s) < 0:
        reason = f"It says so {-late_s:.1f} s before the window opens."
        return Verdict(label="incorrect", reason=reason, answer=as_answer("wrong"), usage=usage, remark_s=at_s)
    reason = f"It speaks {late_s:.1f} s into the window. {judged[at_s].reason}"
    return judged[at_s].model_copy(update={"reason": reason, "usage": usage, "remark_s": at_s})


def about_its_verdict(exchange: Exchange) -> Exchange:
    """A window's exchange with the remark that decided it as its reply. Any other as it is."""
    at_s = exchange.verdict.remark_s if exchange.verdict else None
    if exchange.window is None or at_s is None:
        return exchange
    return _about(exchange, next(remark for remark in exchange.window.remarks if remark.time_s == at_s))


def _about(exchange: Exchange, remark: Remark | None) -> Exchange:
    said = {"reply": remark.text, "frames": remark.frames} if remark else {"reply": SILENCE}
    return exchange.model_copy(update=said)
