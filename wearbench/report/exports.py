"""Results for other tools: a table of trials, or everything as JSON."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence

from wearbench.pipeline.mode import Scene
from wearbench.pipeline.runs.records import Exchange, Trial
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.stats.causes import cause_of, stale_frame_s
from wearbench.pipeline.stats.cautions import is_cut
from wearbench.pipeline.stats.cost import Ledger
from wearbench.pipeline.stats.score import score
from wearbench.scenarios.context import ContextScenario


def write_csv(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    table = csv.DictWriter(text := io.StringIO(), columns, extrasaction="ignore")
    table.writeheader()
    table.writerows({column: _as_text(value) for column, value in row.items()} for row in rows)
    return text.getvalue()


def trials_csv(runs: Sequence[Run]) -> str:
    """A CSV table with a row for each trial, which holds the exchange that decided it."""
    ledgers = map(Ledger, runs)
    rows = [_row(run, trial, ledger) for run, ledger in zip(runs, ledgers, strict=True) for trial in run.trials]
    return write_csv(list(rows[0]) if rows else [], rows)


def runs_json(runs: Sequence[Run]) -> str:
    exported = [
        {
            "run": str(run.folder),
            "manifest": run.manifest.model_dump(mode="json"),
            "score": score(run).to_json(),
            "trials": [trial.model_dump(mode="json") for trial in run.trials],
        }
        for run in runs
    ]
    return json.dumps({"runs": exported}, ensure_ascii=False, indent=1)


def _row(run: Run, trial: Trial, ledger: Ledger) -> dict[str, object]:
    scenario, manifest = run.scenarios.get(trial.slot.scenario_id), run.manifest
    deciding = trial.exchange(scenario.judged_turn) if scenario else next(iter(trial.exchanges), None)
    exchange = deciding or Exchange(turn=0, script="")
    spent = ledger.of(trial, exchange)
    return {
        "run": str(run.folder),
        "model": manifest.model.name,
        "speech": None if run.is_imported else manifest.speech.value,
        "scene": None if run.is_imported else manifest.scene.value,
        "channels": manifest.channels,
        "origin": trial.slot.media.origin if trial.slot.media else "script",
        "judge": manifest.judge.name,
        **trial.slot.key._asdict(),
        "kind": scenario and scenario.kind,
        "target": scenario and scenario.passing_label,
        "outcome": trial.outcome,
        "credit": trial.credit if trial.is_scored else None,
        "repair": trial.repair,
        "cause": trial.cause,
        "script": exchange.script,
        "transcript": exchange.transcript,
        "reply": exchange.reply,
        "label": exchange.verdict and exchange.verdict.label,
        "reason": exchange.verdict and exchange.verdict.reason,
        "timing": manifest.timing,
        "total_ms": exchange.marks and exchange.marks.first_token,
        "thinking": exchange.thinking,
        "reply_cut": is_cut(exchange, run),
        "stale_frame_s": stale_frame_s(trial),
        "adaptations": "; ".join(exchange.usage.adaptations) if exchange.usage else None,
        "shift": scenario.shift if isinstance(scenario, ContextScenario) else None,
        "difficulty": scenario and scenario.difficulty,
        "device": trial.slot.media and trial.slot.media.device,
        "failure_cause": cause_of(trial, run),
        "tokens": spent.tokens,
        "bytes": spent.sent_bytes,
        "frame_files": "; ".join(spent.frame_files) if exchange.prompt is not None else None,
        "frames": manifest.frames if manifest.scene is Scene.FRAMES and not run.is_imported else None,
        "degradation": str(manifest.degradation) if manifest.degradation else None,
    }


def _as_text(value: object) -> object:
    """The value as a safe cell: text that starts like a formula is quoted, or a spreadsheet would run it."""
    return f"'{value}" if isinstance(value, str) and value.startswith(tuple("=+-@\t\r")) else value
