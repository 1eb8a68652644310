"""What else differs between two runs, beside the one thing that their gap is meant to show."""

from collections.abc import Iterator, Sequence

from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.sameness import model_differences, on_other_media
from wearbench.pipeline.wording import counted, some_of

_INPUT_SETTINGS = ("speech", "scene", "channels")
_CAPTURE_SETTINGS = ("capture", "whisper_revision")
_CHANGE_NO_ANSWER = ("timing", "tuning")


def confounds(first: Run, later: Run, both: str) -> Iterator[str]:
    """Comparing two models, two input modes or two capture settings is fine. Two at once is not."""
    if first.is_imported or later.is_imported:
        yield "A transcript file does not record its model, prompt, input or judge. Check that only one differs."
        return
    ignored = _CHANGE_NO_ANSWER + (() if first.manifest.capture and later.manifest.capture else _CAPTURE_SETTINGS)
    differences = first.manifest.differences(later.manifest)
    differences |= {f"model.{name}": values for name, values in model_differences(first, later).items()}
    differences = {name: values for name, values in differences.items() if not name.startswith(ignored)}

    # A set's published and raw clips are other files by design, which the input mode already says.
    other_media = on_other_media(first.trials, later.trials) if "channels" not in differences else []
    if other_media:
        differences["media"] = _media(first, other_media), _media(later, other_media)
    groups = set(map(_group, differences))
    if len(groups) > 1 or "judge" in groups:
        listed = "; ".join(f"{name} ({was} against {now})" for name, (was, now) in differences.items())
        yield f"The gap may have more than one cause, as {both} differ in: {listed}."
    if other_media:
        yield (
            f"{both} had different media for {counted(len(other_media), 'scenario')} ({some_of(other_media)}), "
            "so the gap includes whatever differs between the recordings."
        )


def _group(setting: str) -> str:
    if setting in _INPUT_SETTINGS:
        return "input"
    return "capture" if setting.startswith(_CAPTURE_SETTINGS) else setting.split(".")[0]


def _media(run: Run, scenario_ids: Sequence[str]) -> str:
    """The first that differs, by its name, its device, any simulated surroundings and the start of its hash."""
    media = next(one.slot.media for one in run.trials if one.slot.scenario_id == scenario_ids[0] and one.slot.media)
    surroundings = f", in the surroundings {media.surroundings}" if media.surroundings else ""
    return f"{media.name} on {media.device}{surroundings}, {media.digest[:7]}"
