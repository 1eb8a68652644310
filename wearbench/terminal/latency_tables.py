"""The tables of latency in the terminal."""

from itertools import accumulate, pairwise

from wearbench.pipeline.runs.latency import STAGES
from wearbench.pipeline.runs.wording import UNDEFINED, counted, milliseconds
from wearbench.pipeline.scores.profile import BESIDE, Profile
from wearbench.report.ageing import ageing_finding, ageing_rows
from wearbench.report.phrases import TIMING
from wearbench.terminal.output import print_table, say

_WIDTH = 36
_UNITS = {"ms": " ms", "percent": "% of a core", "mb": " MB"}
_LABELS = {
    "ahead_ms": "work done ahead",
    "cpu_percent": "wearbench's CPU",
    "peak_memory_mb": "wearbench's peak memory",
    "model_cpu_ms": "the model's CPU time",
    "model_memory_mb": "the model's memory",
    "frame_wait_ms": "frame's wait on the uplink",
    "link_delay_ms": "link delay, in queue",
}
_FIXES = {
    "endpoint": "This is the wait for silence. A lower --endpoint shortens it, and splits more hesitations.",
    "transcribe": "Try a smaller --whisper, and a fixed --language.",
    "frames": "Frames take longer to encode than the wearer takes to speak. Try --compute cuda, or a smaller model.",
    "queue": "Turns wait behind earlier replies, the judge or retries. Try a lower --max-tokens, or the local judge.",
    "first_token": "Try a smaller or nearer model, or --compute cuda.",
}
_WHOLE_PROCESS = (
    "wearbench's CPU and memory are those of its whole process, with capture and the judge. "
    "They are not the model's own. --model-pid measures a model that runs in another process."
)
_DELAYED = "This includes the link's delay_ms."


def show_profile(result: Profile) -> None:
    if result.turn_taking.lines is not None:
        _show_from_outside(result)
    else:
        _show_stages(result)
    if result.ageing:
        print_table(("as the session ages", "pause", "tokens", "sent"), ageing_rows(result.ageing))
        say(ageing_finding(result.ageing))


def _show_stages(result: Profile) -> None:
    medians = [result.stages_p50_ms[stage] or 0 for stage in STAGES]
    edges = [round(_WIDTH * end / (sum(medians) or 1)) for end in accumulate(medians, initial=0)]
    bars = [" " * start + ("█" * (end - start) or "▏") for start, end in pairwise(edges)]
    rows = [
        (name, milliseconds(p50), milliseconds(p95), bar)
        for (name, p50, p95), bar in zip(_percentiles(result), [*bars, ""], strict=True)
    ]
    print_table(("stage", "p50", "p95", "waterfall of the medians"), rows)
    if result.new_frame_p50_ms is not None:
        print_table(("turns", "count", "p50"), _by_new_frame(result))
    beside = [_beside(name, result) for name in BESIDE if result.beside_p95[name] is not None]
    if beside:
        print_table(("beside it", "p50", "p95"), beside)
    if any(result.beside_p95[name] is not None for name in ("cpu_percent", "peak_memory_mb")):
        say(_WHOLE_PROCESS, "dim")
    if result.fix_first:
        is_waiting = result.timing == "realtime" or result.fix_first not in ("endpoint", "frames")
        fix = (
            _DELAYED if result.fix_first == "queue" and result.beside_p50["link_delay_ms"] else _FIXES[result.fix_first]
        )
        say(f"Fix first: {_words(result.fix_first)}. {fix if is_waiting else ''}".strip(), "bold")
    for turn in (turn for turn in result.turns if turn.cold):
        say(f"Cold start, left out above: {milliseconds(turn.total_ms)} for {turn.scenario_id}, turn {turn.turn}.")
    if reused := sum(turn.capture_reused for turn in result.turns):
        say(f"Capture was cached for {counted(reused, 'turn')}, so its times are those of an earlier replay.")
    say(f"{counted(sum(not turn.cold for turn in result.turns), 'turn')}. These are {TIMING[result.timing]}.", "dim")


def _show_from_outside(result: Profile) -> None:
    if result.timing == "unpaced":
        print_table(("turn-taking", ""), list(result.turn_taking.rows().items()))
        say("It was played unpaced, so it has no latency.", "dim")
        return
    times = {
        "to the first token": (result.p50_ms, result.p95_ms),
        "to the first audible sample": (result.beside_p50["first_audio_ms"], result.beside_p95["first_audio_ms"]),
        "to the end of the reply": (result.beside_p50["last_token_ms"], result.beside_p95["last_token_ms"]),
    }
    print_table(("from the end of speech", "p50", "p95"), [(name, *map(milliseconds, times[name])) for name in times])
    counts = result.turn_taking.rows() | (result.lapses.rows() if result.lapses else {})
    print_table(("turn-taking", ""), list(counts.items()))
    say(f"{counted(len(result.turns), 'answered line')}, timed from outside in real time, so with no stages.", "dim")


def show_change(first: Profile, later: Profile) -> None:
    rows = [
        (name, *_change(p50, later_p50), *_change(p95, later_p95))
        for (name, p50, p95), (_, later_p50, later_p95) in zip(_percentiles(first), _percentiles(later), strict=True)
    ]
    if first.new_frame_p50_ms is not None or later.new_frame_p50_ms is not None:
        rows.append(("with a new frame", *_change(first.new_frame_p50_ms, later.new_frame_p50_ms), "", "", ""))
        rows.append(("with no new frame", *_change(first.no_new_frame_p50_ms, later.no_new_frame_p50_ms), "", "", ""))
    print_table(("ms", "p50 first", "later", "change", "p95 first", "later", "change"), rows)
    say(f"These are {TIMING[first.timing]}.", "dim")


def _by_new_frame(result: Profile) -> list[tuple[str, str, str]]:
    is_new = [turn.new_frame for turn in result.turns if not turn.cold]
    return [
        ("with a new frame", str(is_new.count(True)), milliseconds(result.new_frame_p50_ms)),
        ("with no new frame", str(is_new.count(False)), milliseconds(result.no_new_frame_p50_ms)),
    ]


def _words(name: str) -> str:
    return name.replace("_", " ")


def _percentiles(result: Profile) -> list[tuple[str, float | None, float | None]]:
    """The name, p50 and p95 of each stage, and then of the total."""
    stages = [(_words(stage), result.stages_p50_ms[stage], result.stages_p95_ms[stage]) for stage in STAGES]
    return [*stages, ("total", result.p50_ms, result.p95_ms)]


def _beside(name: str, result: Profile) -> tuple[str, ...]:
    label, _, unit = name.rpartition("_")
    figures = (f"{values[name]:,.0f}{_UNITS.get(unit, '')}" for values in (result.beside_p50, result.beside_p95))
    return (_LABELS.get(name) or _words(label if unit in _UNITS else name), *figures)


def _change(first: float | None, later: float | None) -> tuple[str, str, str]:
    if first is None or later is None:
        return UNDEFINED, UNDEFINED, UNDEFINED
    return f"{first:,.0f}", f"{later:,.0f}", f"{round(later) - round(first):+,}"
