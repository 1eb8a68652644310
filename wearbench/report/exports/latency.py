"""Exports latency profiles, keyed by run name, as CSV for spreadsheets and as a trace for Perfetto."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict, fields
from itertools import accumulate

from wearbench.pipeline.runs.latency import STAGES
from wearbench.pipeline.scores.resources.profile import Profile, TurnTime
from wearbench.report.disclosure import Disclosure
from wearbench.report.exports.trials import write_csv


def to_csv(profiles: Mapping[str, Profile], disclosure: Disclosure) -> str:
    columns = [one.name for one in fields(TurnTime)]
    columns[columns.index("spans_ms") : columns.index("spans_ms") + 1] = [f"{stage}_ms" for stage in STAGES]
    rows = []
    for name, result in profiles.items():
        for turn in result.turns:
            spans = {f"{stage}_ms": turn.spans_ms[stage] for stage in STAGES}
            rows.append({"run": name, "timing": result.timing, **asdict(turn), **spans})
    return write_csv(["run", "timing", *columns], disclosure.data(rows))


def to_trace(profiles: Mapping[str, Profile], disclosure: Disclosure) -> str:
    """Returns a trace in Chrome's format, with a track for each turn from the wearer's last speech sample on."""
    events: list[dict[str, object]] = []
    track = len(profiles)
    for process, (name, result) in enumerate(profiles.items(), start=1):
        title = f"{name} ({result.timing})"
        events.append({"ph": "M", "name": "process_name", "pid": process, "args": {"name": title}})
        for turn in result.turns:
            track += 1
            events += [{**event, "pid": process, "tid": track} for event in _events(turn)]
    return json.dumps({"traceEvents": disclosure.data(events), "displayTimeUnit": "ms"})


def _events(turn: TurnTime) -> Iterator[dict[str, object]]:
    title = f"{turn.scenario_id}, turn {turn.turn}" + " (cold start)" * turn.cold
    yield {"ph": "M", "name": "thread_name", "args": {"name": title}}
    spans = {**turn.spans_ms, "rest_of_reply": turn.last_token_ms - turn.total_ms}
    lengths_us = [round(1000 * span) for span in spans.values()]
    for stage, start_us, length_us in zip(spans, accumulate(lengths_us, initial=0), lengths_us, strict=False):
        details = asdict(turn) if stage == STAGES[-1] else {}
        yield {"ph": "X", "name": stage, "ts": start_us, "dur": length_us, "args": details}
    for moment, at_ms in (("first_sentence", turn.first_sentence_ms), ("first_audio", turn.first_audio_ms)):
        if at_ms is not None:
            yield {"ph": "i", "name": moment, "ts": round(1000 * at_ms), "s": "t"}
