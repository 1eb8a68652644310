"""Results for other tools: a table of trials, or everything as JSON."""

import csv
import io
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from wearbench.pipeline.config.mode import Scene
from wearbench.pipeline.runs.records import Exchange, Trial
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.scores.causes import cause_of, stale_frame_s
from wearbench.pipeline.scores.cost import Ledger
from wearbench.pipeline.scores.score import score
from wearbench.pipeline.scores.strict import passes_strictly
from wearbench.pipeline.scores.warnings import is_cut
from wearbench.report.disclosure import Disclosure
from wearbench.scenarios.forms.context import ContextScenario
from wearbench.scenarios.script import Scenario

# Excel spills a longer cell over the rows below.
MAX_CELL = 32_767
_CUT = " [cut]"


def write_csv(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> str:
    """A table with a byte order mark, without which Excel does not read it as UTF-8."""
    table = csv.DictWriter(text := io.StringIO(), columns, extrasaction="ignore")
    table.writeheader()
    table.writerows({column: _as_text(value) for column, value in row.items()} for row in rows)
    return f"\ufeff{text.getvalue()}"


def trials_csv(runs: Sequence[Run], disclosure: Disclosure | None = None) -> str:
    """A CSV table with a row for each trial, which holds the exchange that decided it."""
    disclosure = disclosure or Disclosure(runs)
    rows = [
        _row(run, trial, ledger, disclosure.trial(trial, run))
        for run, ledger in zip(runs, map(Ledger, runs), strict=True)
        for trial in run.trials
    ]
    return write_csv(list(rows[0]) if rows else [], disclosure.data(rows))


def runs_json(runs: Sequence[Run], disclosure: Disclosure | None = None) -> str:
    disclosure, exported = disclosure or Disclosure(runs), []
    for run in runs:
        result = score(run)
        exported.append(
            {
                "run": str(run.folder),
                "manifest": run.manifest.model_dump(mode="json"),
                "score": replace(result, warnings=list(map(disclosure.notice, result.warnings))).to_json(),
                "trials": [disclosure.trial(trial, run).model_dump(mode="json") for trial in run.trials],
            }
        )
    return json.dumps({"runs": disclosure.data(exported)}, ensure_ascii=False, indent=1)


def _deciding(trial: Trial, scenario: Scenario | None) -> Exchange:
    found = trial.exchange(scenario.judged_turn) if scenario else next(iter(trial.exchanges), None)
    return found or Exchange(turn=0, script="")


def _row(run: Run, trial: Trial, ledger: Ledger, shown: Trial) -> dict[str, object]:
    """Figures come from the trial, and words from what may be `shown` of it."""
    scenario, manifest = run.scenarios.get(trial.slot.scenario_id), run.manifest
    exchange, spent = _deciding(shown, scenario), ledger.of(trial, _deciding(trial, scenario))
    strict = passes_strictly(trial, scenario) if trial.is_scored and isinstance(scenario, ContextScenario) else None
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
        "cause": shown.cause,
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
        "strict": {True: "pass", False: "fail", None: None}[strict],
    }


def _as_text(value: object) -> object:
    """The value as a safe cell: text that starts like a formula is quoted, or a spreadsheet would run it."""
    if not isinstance(value, str):
        return value
    text = f"'{value}" if value.startswith(tuple("=+-@\t\r")) else value
    units = text.encode("utf-16-le")  # What Excel counts.
    if len(units) <= 2 * MAX_CELL:
        return text
    return units[: 2 * (MAX_CELL - len(_CUT))].decode("utf-16-le", errors="ignore") + _CUT
