"""From a video to a checked walk: its steady views, what a model sees in each, and the file."""

import hashlib
import logging
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from itertools import islice
from pathlib import Path

from wearbench.base.durable import claim_folder, write_whole
from wearbench.base.schemas import validated
from wearbench.base.tuning import Tuning
from wearbench.capture.video.frames import upright
from wearbench.capture.video.steady_views import MIN_HELD_MS, steady_views
from wearbench.device.files.opening import open_footage
from wearbench.device.profile import load_profile
from wearbench.device.source import Frame
from wearbench.errors import InputError, WearbenchError
from wearbench.pipeline.config.mode import Mode, Scene, Speech
from wearbench.pipeline.config.settings import ModelConfig
from wearbench.pipeline.drafting.captioner import Captioner
from wearbench.pipeline.drafting.walk_file import Sighting, walk_yaml
from wearbench.pipeline.models.base import Model, ModelError
from wearbench.pipeline.models.capabilities import check_capabilities
from wearbench.pipeline.models.client import ModelClient
from wearbench.pipeline.models.loading import check_model_name, load_model, name_of
from wearbench.pipeline.running.progress import Progress, no_progress
from wearbench.pipeline.runs.wording import counted
from wearbench.replay.takes.chapters import chapters_from
from wearbench.scenarios.forms.lints.findings import Finding, shared_name
from wearbench.scenarios.forms.walk import MAX_STOPS
from wearbench.scenarios.lint import check
from wearbench.scenarios.loading import load_scenarios
from wearbench.scenarios.schema import Labels

log = logging.getLogger(__name__)

REPLIES = "replies.jsonl"
LOCAL_MAX_TOKENS = 64


@dataclass
class DraftedWalk:
    """A walk as it is drafted, with what its reader should know."""

    path: Path
    sightings: list[Sighting] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    unnamed: int = 0
    """How many views are left out because the model gave them no name."""
    findings: list[Finding] = field(default_factory=list)

    @property
    def frames_folder(self) -> Path:
        return self.path.with_name(f"{self.path.stem}-frames")


def draft_walk(
    video: Path, out: Path, models: ModelConfig, device: str | None = None, progress: Progress = no_progress
) -> DraftedWalk:
    """Write a walk past the things in a video. After a failure, the same call asks only what is still missing."""
    check_out(out)
    check_model_name(name_of(models.model))
    options = replace(models.options(Tuning(core_sharing=False, warm_up=False)), local_max_tokens=LOCAL_MAX_TOKENS)
    # Two views show that the video will do, so a model that will not do is refused before the rest is read.
    first = list(islice(upcoming := _steady_frames(video, device), 2))
    if len(first) < 2:
        raise InputError(
            f"{video}: has {counted(len(first), 'steady view')}, and a walk needs at least two. "
            f"Film several things, and keep each in view for well over {MIN_HELD_MS / 1000:g} seconds."
        )
    walk_id = validated(Labels, {"id": video.stem}, f"{video}: its name is the walk's id").id
    log.info("Loading %s", name_of(models.model))
    with closing(load_model(models.model, options)) as model:
        check_sees(model)
        log.info("Finding the steady views in %s", video)
        frames = [*first, *islice(upcoming, MAX_STOPS - 1)]
        if len(frames) > MAX_STOPS:
            raise InputError(
                f"{video}: has more than {MAX_STOPS} steady views, which is the limit for one walk. "
                f"Split it before {frames[-1].time_ms / 1000:.0f} s."
            )
        draft = DraftedWalk(out)
        with _claimed(draft.frames_folder):
            _look_at(frames, Captioner(ModelClient(model), draft.frames_folder / REPLIES), draft, progress)
            check_out(out)
            write_whole(out, walk_yaml(walk_id, model.info.name, draft.sightings, draft.notes).encode())
    draft.findings = check(load_scenarios(str(out)))
    return draft


@contextmanager
def _claimed(folder: Path) -> Iterator[None]:
    lock = claim_folder(folder, REPLIES, "the frames of a draft")
    try:
        (folder / REPLIES).touch()
        yield
    finally:
        lock.release()


def check_out(out: Path) -> None:
    if out.exists() or out.is_symlink():
        raise InputError(f"{out}: already exists, and may hold your corrections. Move it, or pass another --out.")
    if out.suffix.lower() not in (".yaml", ".yml"):
        raise InputError(f"{out}: is to hold YAML. Pass an --out that ends in .yaml.")


def check_sees(model: Model) -> None:
    try:
        check_capabilities(model, Mode(Speech.SCRIPT, Scene.FRAMES))
    except InputError as error:
        raise InputError(str(error).replace("Use --scene text, or a vision model", "Use a vision model")) from error


def _steady_frames(video: Path, device: str | None) -> Iterator[Frame]:
    """Yield an upright frame of each steady view, timed as a replay of the video would time it."""
    profile = load_profile(device) if device else None
    footage = open_footage(video, profile.channels if profile else None, chapters_from(video)[1:])
    if not footage.has_video:
        raise InputError(f"{video}: has only sound, so there is nothing to look at. Pass a video.")
    if profile is None and footage.profile_name:
        profile = load_profile(footage.profile_name)
    for view in steady_views(footage.frames_from(0)):
        yield upright(view.frame, profile.rotation if profile else 0)


def _look_at(frames: Sequence[Frame], interview: Captioner, draft: DraftedWalk, progress: Progress) -> None:
    with progress("Describing the views", len(frames)) as advance:
        for done, frame in enumerate(frames):
            try:
                _add_view(frame, interview, draft)
            except ModelError as error:
                raise ModelError(
                    f"{error}\nThe replies for {done} of {len(frames)} views are kept in {draft.frames_folder}. "
                    "Once the cause is gone, the same command goes on from there."
                ) from error
            advance()
    if len(draft.sightings) < 2:
        raise WearbenchError(
            f"The model named {counted(len(draft.sightings), 'distinct thing')} in {len(frames)} views, and a walk "
            f"needs at least two. See the frames and its replies in {draft.frames_folder}, and try another --model."
        )


def _add_view(frame: Frame, interview: Captioner, draft: DraftedWalk) -> None:
    at_s = frame.time_ms / 1000
    # The hash keeps the draft of another video from replacing a frame that an earlier one refers to.
    path = draft.frames_folder / f"{at_s:06.1f}s-{hashlib.sha256(frame.jpeg).hexdigest()[:6]}.jpg"
    write_whole(path, frame.jpeg)
    picture, view = f"{path.parent.name}/{path.name}", f"The view at {at_s:.1f} s ({path.name})"
    if not (names := interview.names(frame.jpeg)):
        draft.unnamed += 1
        draft.notes.append(f"{view} is left out, since the model gave it no name.")
    elif draft.sightings and (name := shared_name(draft.sightings[-1].names, names)):
        draft.notes.append(f"{view} is merged with the stop before it, since the model calls both “{name}”.")
    else:
        if not (description := interview.description(frame.jpeg, names)):
            description = interview.traits(frame.jpeg, names)
            draft.notes.append(f"{view} got only a list of traits, which may be too little to tell it by as text.")
        draft.sightings.append(Sighting(at_s, picture, names, description))
