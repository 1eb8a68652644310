"""A run's latency in the terminal."""

from itertools import accumulate, pairwise

from wearbench.pipeline.runs.latency import STAGES
from wearbench.pipeline.runs.wording import UNDEFINED, counted, milliseconds
from wearbench.pipeline.scores.resources.profile import Profile
from wearbench.report.words.ageing import ageing_finding, ageing_rows
from wearbench.report.words.figures import beside_row, stage_percentiles, stage_rows
from wearbench.report.words.phrases import TIMING
from wearbench.terminal.output import print_rows, print_table, say

_WIDTH = 36
_FIXES = {
    "endpoint": "This is the wait for silence. A lower --endpoint shortens it, and splits more hesitations.",
    "transcribe": "Try a smaller --whisper, and a fixed --language.",
    "frames": "Frames take longer to encode than the wearer takes to speak. Try --compute cuda, or a smaller model.",
    "queue": "Turns wait behind earlier replies, the judge or retries. Try a lower --max-tokens, or the local judge.",
    "first_token": "Try a smaller or nearer model, or --compute cuda.",
}
_DELAYED = "This includes the link's delay_ms."
_FELT = ("first_audio_ms", "last_token_ms", "frame_age_ms", "frame_wait_ms", "link_delay_ms", "retry_wait_ms")
"""The figures beside the stages that a wearer would notice. The report has the rest."""
_ASKED_FOR = ("model_cpu_ms", "model_memory_mb")


def show_pause(result: Profile) -> None:
    """The finding alone: how long a reply takes to begin, and what to fix first."""
    is_from_outside = result.turn_taking.lines is not None
    if is_from_outside and result.timing == "unpaced":
        say("It was played unpaced, so it has no latency.", "bold")
        return
    if result.p50_ms is None:
        say("No turn was timed, apart from any cold start.", "bold")
        return
    turns = counted(sum(not turn.cold for turn in result.turns), "turn")
    median, p95 = milliseconds(result.p50_ms), milliseconds(result.p95_ms)
    say(f"The first token takes a median of {median} (p95 {p95}) over {turns}.", "bold")
    if result.fix_first:
        is_waiting = result.timing == "realtime" or result.fix_first not in ("endpoint", "frames")
        is_delayed = result.fix_first == "queue" and result.beside_p50["link_delay_ms"]
        fix = _DELAYED if is_delayed else _FIXES[result.fix_first]
        say(f"Fix first: {result.fix_first.replace('_', ' ')}. {fix if is_waiting else ''}".strip(), "bold")
    say(f"These are {TIMING[result.timing]}." + " They are timed from outside, so with no stages." * is_from_outside)
    if reused := sum(turn.capture_reused for turn in result.turns):
        say(f"Capture was cached for {counted(reused, 'turn')}, so its times are those of an earlier replay.")


def show_profile(result: Profile) -> None:
    show_pause(result)
    is_from_outside = result.turn_taking.lines is not None
    if result.p50_ms is not None and not (is_from_outside and result.timing == "unpaced"):
        if not is_from_outside:
            _print_waterfall(result)
        if beside := [beside_row(name, result) for name in _FELT + _ASKED_FOR if result.beside_p95[name]]:
            print_table(("beside it", "p50", "p95"), beside)
        if result.new_frame_p50_ms is not None and result.no_new_frame_p50_ms is not None:
            new, old = milliseconds(result.new_frame_p50_ms), milliseconds(result.no_new_frame_p50_ms)
            say(f"The median is {new} with a new frame, and {old} with none.")
    print_rows(result.turn_taking.rows() | (result.lapses.rows() if result.lapses else {}))
    if cold := [f"{milliseconds(turn.total_ms)} for {turn.scenario_id}" for turn in result.turns if turn.cold]:
        say(f"Left out as a cold start: {', '.join(cold)}.")
    if result.ageing and (result.ageing.pause_grows or result.ageing.cost_grows):
        say(ageing_finding(result.ageing), "bold")
        print_table(("as the session ages", "pause", "tokens", "sent"), ageing_rows(result.ageing))


def _print_waterfall(result: Profile) -> None:
    medians = [result.stages_p50_ms[stage] or 0 for stage in STAGES]
    edges = [round(_WIDTH * end / (sum(medians) or 1)) for end in accumulate(medians, initial=0)]
    bars = [" " * start + ("█" * (end - start) or "▏") for start, end in pairwise(edges)]
    rows = [(*row, bar) for row, bar in zip(stage_rows(result), [*bars, ""], strict=True)]
    print_table(("stage", "p50", "p95", "waterfall of the medians"), rows)


def show_change(first: Profile, later: Profile) -> None:
    was, now = milliseconds(first.p50_ms), milliseconds(later.p50_ms)
    say(f"The median time to the first token goes from {was} to {now}.", "bold")
    say(f"These are {TIMING[first.timing]}.")
    both = zip(stage_percentiles(first), stage_percentiles(later), strict=True)
    rows = [(name, *_change(p50, new_p50), *_change(p95, new_p95)) for (name, p50, p95), (_, new_p50, new_p95) in both]
    if first.new_frame_p50_ms is not None or later.new_frame_p50_ms is not None:
        rows.append(("with a new frame", *_change(first.new_frame_p50_ms, later.new_frame_p50_ms), "", "", ""))
        rows.append(("with no new frame", *_change(first.no_new_frame_p50_ms, later.no_new_frame_p50_ms), "", "", ""))
    print_table(("ms", "p50 first", "later", "change", "p95 first", "later", "change"), rows)


def _change(first: float | None, later: float | None) -> tuple[str, str, str]:
    if first is None or later is None:
        return UNDEFINED, UNDEFINED, UNDEFINED
    return f"{first:,.0f}", f"{later:,.0f}", f"{round(later) - round(first):+,}"
