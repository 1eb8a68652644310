"""What a reader must know before trusting a score or a gap, in the sentences that they and the report carry."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from wearbench.pipeline.config.mode import OF_POLLS, Control
from wearbench.pipeline.runs.comparability import CAPTURE_SETTINGS, on_other_media, run_differences
from wearbench.pipeline.runs.misfits import OUT_OF_STEP
from wearbench.pipeline.runs.records import Exchange
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.wording import counted, figure, interval, some_of, trial_noun, unit_of
from wearbench.pipeline.scores.bounds import checked_trials, score_bounds
from wearbench.pipeline.scores.diagnosis.causes import lacks_a_fresh_frame, stale_frame_s
from wearbench.pipeline.scores.diagnosis.probes import named_despite_their_probes
from wearbench.scenarios.kinds import task_of

if TYPE_CHECKING:
    from wearbench.pipeline.scores.score import Score

_INPUT_SETTINGS = ("speech", "scene", "channels", "frames", "turn_taking", "wait_for_reply_s", "poll_s")
_MIN_PROBES_IN_DOUBT = 3


def score_warnings(result: "Score", whole: Run) -> list[str]:
    run = whole.under(result.condition)
    found = [*_missing_work(result, run, whole), *_input(result, run), *_replies(result, run), *_verdicts(result)]
    of_task = result.voice.warnings() if result.voice else ()
    return [*whole.warnings, *found, *_probes(run), *_authorship(run), *of_task]


def is_cut(exchange: Exchange, run: Run) -> bool:
    """Whether a reply stopped at the cap on tokens. Some servers show that only by their count."""
    cap, usage = run.manifest.model.settings.get("max_tokens"), exchange.usage
    return bool(usage and (usage.is_cut or (cap and usage.output_tokens == cap)))


def _missing_work(result: "Score", run: Run, whole: Run) -> Iterator[str]:
    if result.unscored and run.scenarios:
        bounds = score_bounds(run)
        reach = f" With them, the score could be anywhere from {interval(bounds)}." if bounds else ""
        planned = counted(len(checked_trials(run)), trial_noun(run))
        verb = "is" if result.unscored == 1 else "are"
        yield f"{result.unscored} of {planned} had no score, and {verb} left out.{reach}"
    unplayed = (one for one in run.trials if one.outcome == "unscored" and not run.lacks_score(one))
    if names := list(dict.fromkeys(one.slot.scenario_id for one in unplayed)):
        yield (
            f"{counted(len(names), 'step')} with no checks got no reply ({some_of(names)}). "
            "That costs no score, though a later step may have leant on one."
        )
    for watched in (one for one in run.watched if not one.is_whole):
        yield f"Part of '{watched.slot.scenario_id}' was not watched, and may hide false alarms. {watched.fault}"
    yield from dict.fromkeys(one.cause for one in run.trials if one.cause and one.cause.startswith(OUT_OF_STEP))
    subtasks = {one.subtask for one in run.scenarios.values() if one.subtask}
    scored = {run.scenarios[trial.slot.scenario_id].subtask for trial in run.trials if trial.is_scored}
    if scored and (lost := sorted(subtasks - scored)):
        yield f"No trial of {' or '.join(lost)} has a score, so every figure leaves that task out."
    if repairs := sum(trial.repair == "unscored" for trial in run.trials):
        yield f"The repair had no score in {counted(repairs, 'trial')}, and is left out of the repair rate."
    if unjudged := sum(not all(one.verdict for one in trial.probes) for trial in run.trials if trial.is_scored):
        yield f"A probe had no verdict in {counted(unjudged, 'trial')}, so a failure there may have the wrong cause."
    elsewhere = Counter(trial.slot.condition for trial in whole.trials if whole.lacks_score(trial))
    for condition, count in elsewhere.items():
        if condition != result.condition:
            yield f"Under the condition {condition}, {counted(count, 'trial')} had no score."


def _input(result: "Score", run: Run) -> Iterator[str]:
    if result.stale_frames:
        stale = [one for one in run.trials if one.is_scored and lacks_a_fresh_frame(one)]
        ages = {one.slot.scenario_id: stale_frame_s(one) for one in stale}
        listed = some_of([f"{name} ({f'{figure(age_s)} s old' if age_s else 'none'})" for name, age_s in ages.items()])
        yield (
            f"The model got a stale frame in {counted(result.stale_frames, 'trial')}: {listed}. The camera gave no "
            "newer one, so it may show the earlier scene, and a miss there may be the camera's."
        )
    counts = {len(one.frames) for trial in run.trials for one in trial.exchanges}
    if run.manifest.frame_policy.is_filmstrip and run.manifest.frame_policy.count != 1 and max(counts, default=0) == 1:
        yield f"No line got more than one frame under --frames {run.manifest.frames}, as the takes had no more to give."
    if (lapses := result.lapses) and (lapses.forgetful or lapses.lost_s or lapses.trims):
        yield "The assistant lost some of what it had heard and seen, which may be why a later answer is wrong."
    if result.audio_cut:
        yield f"The speech of {counted(result.audio_cut, 'trial')} was cut at the model's limit on audio."


def _probes(run: Run) -> Iterator[str]:
    if run.manifest.control is Control.SWAPPED_FRAMES:
        return
    if len(named := named_despite_their_probes(run)) >= _MIN_PROBES_IN_DOUBT:
        yield (
            f"The model named {counted(len(named), 'thing')} that failed their probes. So the probes understate what "
            "it recognises, and some trials under `not_recognised` have another cause. Read their replies."
        )


def _authorship(run: Run) -> Iterator[str]:
    writers = Counter(one.tags["written_by"] for one in run.scenarios.values() if one.tags.get("written_by"))
    for writer, count in writers.items():
        written = f"The descriptions and keys of {counted(count, unit_of(run))} were written by"
        if writer == run.manifest.model.name:
            yield (
                f"{written} the model under test, {writer}. Its own names for things count as right, which flatters "
                "it. Correct them against the frames, or draft with another model."
            )
        else:
            yield f"{written} a model, {writer}, and may be wrong. Check them against the frames."


def _replies(result: "Score", run: Run) -> Iterator[str]:
    if result.replies_cut:
        cut = [one for one in run.trials if one.is_scored and any(e.verdict and is_cut(e, run) for e in one.exchanges)]
        failed = sum(trial.outcome == "fail" for trial in cut)
        yield (
            f"The reply was cut off at --max-tokens in {counted(len(cut), 'trial')}, of which {failed} failed. "
            "It was judged as it stood."
        )
    for change in result.adaptations["model"]:
        yield f"The model refused a part of our requests, so {change}."
    if len(result.model_versions) > 1:
        yield f"The replies came from several versions of the model: {', '.join(result.model_versions)}."


def _verdicts(result: "Score") -> Iterator[str]:
    if result.placeholders:
        yield (
            f"{result.placeholders} of the {result.scored} labels were the judge's parse failures or empty answers, "
            f"and count as published. Without them the score is {figure(result.primary_without_placeholders, '%')}."
        )
    if result.overrides:
        yield f"A person overrode {counted(result.overrides, 'verdict')}."
    for change in result.adaptations["judge"]:
        yield f"The judge refused a part of our requests, so {change}."


def confounds(first: Run, later: Run, both: str) -> Iterator[str]:
    """Warnings of a second cause of a gap. The model, the input mode or capture may differ, but not two at once."""
    if first.is_imported or later.is_imported:
        yield "A transcript file does not record its model, prompt, input or judge. Check that only one differs."
        return
    differences = run_differences(first, later)
    # A label only names what else differs. Under two labels, the model is meant to be another.
    builds = ["model"] if differences.pop("label", None) else []
    if "model.revision" in differences:
        differences.pop("model.settings.revision", None)
    for name in [name for name in differences if name.startswith("prompts.") and "poll_s" in differences]:
        if len({str(prompt).replace(f" {OF_POLLS}", "") for prompt in differences[name]}) == 1:
            del differences[name]  # That is part of polling, and no second cause.
    if processors := differences.pop("processor", None):
        yield (
            f"{both} were made on different processors ({processors[0]}, and {processors[1]}). Whisper and local "
            "models round differently there, which can change a score by several points. Make both on one kind."
        )
    for role, identity in (("model", first.manifest.model), ("judge", first.manifest.judge)):
        is_in_doubt = role not in builds and not identity.has_revision
        if is_in_doubt and f"{role}.revision" in differences and f"{role}.name" not in differences:
            del differences[f"{role}.revision"]
            yield f"Nothing shows that {both} had the same {role}. Give {identity.name} a `revision` attribute."

    # A set's published and raw clips are other files by design, which the input mode already says.
    other_media = on_other_media(first.trials, later.trials) if "channels" not in differences else []
    if other_media:
        differences["media"] = _media(first, other_media), _media(later, other_media)
    if "history" in differences:
        differences["history"] = _history(first), _history(later)
    groups = {_group(name) for name in differences if not (builds and name == "history")}  # It is part of a build.
    if len(groups) > 1 or "judge" in groups:
        listed = "; ".join(f"{name} ({was} against {now})" for name, (was, now) in differences.items())
        yield f"The gap may have more than one cause, as {both} differ in: {listed}."
    if "history" in differences:
        was, now = differences["history"]
        yield f"{both} differ in --history ({was} against {now}), so the model was sent more of the past in one."
    if "degradation" in differences:
        was, now = _condition_of_media(first), _condition_of_media(later)
        yield f"{both} differ in their media: the first's are {was}, and the other's are {now}."
    if other_media:
        yield (
            f"{both} had different media for {counted(len(other_media), unit_of(first))} ({some_of(other_media)}), "
            "so the gap includes whatever differs between the recordings."
        )


def _history(run: Run) -> object:
    given = run.manifest.history
    return task_of(run.scenarios.values()).history or "all" if given is None else given


def _condition_of_media(run: Run) -> str:
    if degradation := run.manifest.degradation:
        return f"degraded by {degradation}"
    return "as they were recorded" if run.manifest.mode.needs_media else "text"


def _group(setting: str) -> str:
    if setting in _INPUT_SETTINGS:
        return "input"
    return "capture" if setting.startswith(CAPTURE_SETTINGS) else setting.split(".")[0]


def _media(run: Run, scenario_ids: Sequence[str]) -> str:
    """The first scenario's media in words: its name, device, any simulated surroundings and short hash."""
    media = next(one.slot.media for one in run.trials if one.slot.scenario_id == scenario_ids[0] and one.slot.media)
    surroundings = f", in the surroundings {media.surroundings}" if media.surroundings else ""
    return f"{media.name} on {media.device}{surroundings}, {media.digest[:7]}"
