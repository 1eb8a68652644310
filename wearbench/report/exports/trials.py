"""Results for other tools: a table of trials, or everything as JSON."""

import csv
import io
import json
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from wearbench.pipeline.config.mode import Scene
from wearbench.pipeline.runs.plan import TrialKey
from wearbench.pipeline.runs.records import Exchange, Trial
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.scores.answers import answer_class
from wearbench.pipeline.scores.diagnosis.causes import cause_of, stale_frame_s
from wearbench.pipeline.scores.resources.cost import Ledger
from wearbench.pipeline.scores.score import score
from wearbench.pipeline.scores.strict import passes_strictly
from wearbench.pipeline.scores.warnings import is_cut
from wearbench.report.disclosure import LEFT_OUT, WITHHELD, Disclosure
from wearbench.report.words import steps
from wearbench.report.words.remarks import remarks_of
from wearbench.scenarios.checks import RightScene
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
    rows = []
    for run in runs:
        ledger, remarks = Ledger(run), _remark_cells(run, disclosure)
        for trial in run.trials:
            rows.append(_row(run, trial, ledger, disclosure.trial(trial, run)) | remarks.get(trial.slot.key, {}))
    rows = disclosure.data(rows)
    return write_csv(list(dict.fromkeys(column for row in rows for column in row)), rows)


def runs_json(runs: Sequence[Run], disclosure: Disclosure | None = None) -> str:
    disclosure, exported = disclosure or Disclosure(runs), []
    for run in runs:
        result = score(run)
        exported.append(
            {
                "run": str(run.folder),
                "manifest": run.manifest.model_dump(mode="json"),
                "score": replace(result, warnings=list(map(disclosure.notice, result.warnings))).to_json(),
                "trials": [_as_data(run, trial, disclosure.trial(trial, run)) for trial in run.trials],
                "remarks": [one.slot.key._asdict() | one.data for one in remarks_of(run, disclosure)],
            }
        )
    return json.dumps({"runs": disclosure.data(exported)}, ensure_ascii=False, indent=1)


def _remark_cells(run: Run, disclosure: Disclosure) -> dict[TrialKey, dict[str, object]]:
    """Each remark, in the row of the last step that had begun by then, or else of the first."""
    starts: dict[TrialKey, list[tuple[float, TrialKey]]] = {}
    for watched in run.watched:
        timed = ((steps.played_s(run.scenarios[one.slot.scenario_id], one), one) for one in run.trials_of(watched))
        starts[watched.slot.key] = sorted((start_s or 0, trial.slot.key) for start_s, trial in timed)
    said = defaultdict(list)
    for one in remarks_of(run, disclosure):
        if own := starts[one.slot.key]:
            said[own[max(bisect_right(own, one.time_s, key=lambda step: step[0]) - 1, 0)][1]].append(one.data)
    as_json = {
        key: json.dumps(disclosure.data(said[key]), ensure_ascii=False) for own in starts.values() for _, key in own
    }
    return {key: {"remarks": cell} for key, cell in as_json.items()}


def _as_data(run: Run, trial: Trial, shown: Trial) -> dict[str, object]:
    return shown.model_dump(mode="json") | _of_step(trial, shown, run.scenarios.get(trial.slot.scenario_id))


def _of_step(trial: Trial, shown: Trial, unit: Scenario | None) -> dict[str, Any]:
    """What only the trial of a step has."""
    if not (unit and unit.task.is_stepwise):
        return {}
    exchange, line = _deciding(shown, unit), unit.questions[-1]
    calls = [part.call_data for part in steps.reply_parts(exchange, unit) if part.call]
    is_whole = exchange.reply not in (None, WITHHELD) and LEFT_OUT not in (exchange.reply or "")
    return {
        "conversation": unit.script_id,
        "step": line.step,
        "step_number": line.turn,
        "time_s": steps.start_s(unit, [trial]),
        "speaker": None if unit.window_s else "bystander" if line.by_another else "wearer",
        "expected": unit.answer_key or None,
        "answer": answer_class(trial, unit),
        "calls": calls if is_whole else None,
        **({"until_s": unit.window_s[1], "remark_s": steps.remark_s(exchange)} if unit.window_s else {}),
        "tags": unit.tags,
    }


def _as_cells(step: dict[str, Any]) -> dict[str, object]:
    """A step with its calls as JSON, and a column for each tag."""
    tags = {f"tag.{name}": value for name, value in step.pop("tags", {}).items()}
    if step.get("calls") is not None:
        step["calls"] = json.dumps(step["calls"], ensure_ascii=False)
    return step | tags


def _deciding(trial: Trial, scenario: Scenario | None) -> Exchange:
    found = trial.exchange(scenario.judged_turn) if scenario else next(iter(trial.exchanges), None)
    return found or Exchange(turn=0, script="")


def _row(run: Run, trial: Trial, ledger: Ledger, shown: Trial) -> dict[str, object]:
    """Figures come from the trial, and words from what may be `shown` of it."""
    scenario, manifest = run.scenarios.get(trial.slot.scenario_id), run.manifest
    exchange, spent = _deciding(shown, scenario), ledger.of(trial, _deciding(trial, scenario))
    strict = passes_strictly(trial, scenario) if scenario and trial.is_scored else None
    return {
        "run": str(run.folder),
        **({"build": manifest.label} if manifest.label else {}),
        "model": manifest.model.name,
        "speech": None if run.is_imported else manifest.speech.value,
        "scene": None if run.is_imported else manifest.scene.value,
        "channels": manifest.channels,
        "origin": trial.slot.media.origin if trial.slot.media else "script",
        "judge": manifest.judge.name,
        **trial.slot.key._asdict(),
        "kind": scenario and scenario.kind,
        "target": scenario.recall_class if scenario and scenario.checks else None,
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
        "shift": scenario.groups.get("shift") if scenario and scenario.check(RightScene) else None,
        "difficulty": scenario and scenario.difficulty,
        "device": trial.slot.media and trial.slot.media.device,
        "failure_cause": cause_of(trial, run),
        "tokens": spent.usage.tokens,
        "bytes": spent.sent_bytes,
        "frame_files": "; ".join(spent.frame_files) if exchange.prompt is not None else None,
        "frames": manifest.frames if manifest.scene is Scene.FRAMES and not run.is_imported else None,
        "degradation": str(manifest.degradation) if manifest.degradation else None,
        "strict": {True: "pass", False: "fail", None: None}[strict],
        **_as_cells(_of_step(trial, shown, scenario)),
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
