"""Replaying the recording of an open conversation to another model."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from wearbench.capture.turn import PartialTurn
from wearbench.device.profile import load_profile
from wearbench.errors import InputError
from wearbench.pipeline.config.mode import Mode, Scene, Speech
from wearbench.pipeline.config.settings import RunConfig
from wearbench.pipeline.play.open_conversation import OpenConversation, Request, is_outdated
from wearbench.pipeline.play.scheduler import Scheduler
from wearbench.pipeline.running.degrading import check_reaches_the_model, reaching_the_model
from wearbench.pipeline.running.loading import load_capturer, load_evaluator
from wearbench.pipeline.running.planning import new_plan
from wearbench.pipeline.running.progress import Progress, watching_trials
from wearbench.pipeline.running.selection import checked_prompts
from wearbench.pipeline.runs.records import Media, Trial
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.store import RunWriter, open_run
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.align.realtime import RealtimePlayer
from wearbench.replay.recording.reader import Recording, is_recording
from wearbench.replay.takes.degraded import degraded_clip
from wearbench.replay.takes.take import Clip, RecordedClips
from wearbench.scenarios.kinds import task_of

_UNHEARD = "The rest of this clip has not been heard yet. Give the same command again."
_Conversations = Mapping[Clip, OpenConversation]


def replay_conversation(
    folders: Sequence[Path],
    out: Path,
    config: RunConfig,
    progress: Progress,
    speech: Speech,
    scene: Scene | None,
    realtime: bool,
) -> Run:
    """Answer and time every turn, as a live session with no scenarios does."""
    clips, task = _clips_in(folders, config), task_of([])
    prompts = checked_prompts(task, config)
    if speech is Speech.SCRIPT or scene is Scene.TEXT:
        raise InputError("An open conversation has no script or descriptions. Name the scenarios with --scenarios.")
    if len(prompts) > 1 or config.trials.trials > 1:
        raise InputError("An open conversation is replayed once, under one condition. Make a run for each.")
    has_video = any(clip.source.has_video for clip in clips)
    if scene is Scene.FRAMES and not has_video:
        raise InputError(f"{folders[0]}: has no video to take frames from. Use --scene none.")
    mode = Mode(speech, scene or (Scene.FRAMES if has_video else Scene.NONE))
    check_reaches_the_model(asked := config.degradation, mode)
    clips = [degraded_clip(clip, reaching_the_model(asked, mode)) for clip in clips]

    capturer = load_capturer(folders, config, task, realtime)
    with (
        closing(load_evaluator(config, task, prompts, config.models.model, realtime)) as bench,
        replace(bench, capturer=capturer).open_run(mode, out, degradation=clips[0].degradation if clips else None) as (
            context,
            writer,
        ),
    ):
        stored = {trial.slot.media and trial.slot.media.digest for trial in writer.trials.values()}
        if (writer.plan and writer.plan.scenario_set) or stored - {clip.digest for clip in clips}:
            raise InputError(f"{out}: holds a run of other media. Pass a new folder to --out.")
        conversations = {
            clip: OpenConversation(context, _media_of(clip, number), number, dict(writer.trials))
            for number, clip in enumerate(clips, start=1)
        }
        with closing(Scheduler(context)) as scheduler:
            _answer(conversations, capturer, writer, scheduler, progress)
    return open_run(out)


def _clips_in(folders: Sequence[Path], config: RunConfig) -> list[Clip]:
    clips, profile = [], load_profile(config.device) if config.device else None
    for folder in folders:
        if not is_recording(folder) or (recording := Recording(folder)).take_numbers:
            raise InputError(f"{folder}: is not the recording of an open conversation. Add --scenarios.")
        clips += [RecordedClips(recording, profile)[number] for number in recording.clip_numbers]
    return clips


def _media_of(clip: Clip, number: int) -> Media:
    return Media(name=f"clip {number}", digest=clip.digest, origin=clip.origin, device=clip.profile.name)


def _one_by_one(conversations: _Conversations, writer: RunWriter) -> Iterator[tuple[Clip, OpenConversation]]:
    """Go through the clips. Until its requests are known, each stands in the plan for one that has no answer."""
    slots = [one.first_slot.model_copy(update={"trial": 0, "problem": _UNHEARD}) for one in conversations.values()]
    for index, pair in enumerate(conversations.items()):
        writer.replace_plan(new_plan(None, [], slots[index:]))
        yield pair
    writer.replace_plan(new_plan(None, [], []))


def _answer(
    conversations: _Conversations, capturer: TakeCapturer, writer: RunWriter, scheduler: Scheduler, progress: Progress
) -> None:
    """Count each request as it is heard, and answer it: at once in real time, and otherwise once all are counted."""
    is_paced, player = writer.manifest.timing == "realtime", RealtimePlayer(capturer.capture)
    waiting: list[tuple[OpenConversation, Request]] = []

    def store(*trials: Trial) -> None:
        for trial in trials:
            if not is_outdated(trial, writer.trials) and trial != writer.trials.get(trial.slot.inputs):
                writer.add(trial)

    def answer(conversation: OpenConversation, request: Request) -> Trial:
        scheduler.store_now(partial(store, trial := conversation.answer(request)))
        return trial

    def expect(conversation: OpenConversation, draft: PartialTurn) -> None:
        scheduler.hint(partial(conversation.expect, draft))

    for clip, conversation in _one_by_one(conversations, writer):
        if is_paced:
            turns = player.play(clip, 0, None, partial(expect, conversation))
            for request in (conversation.hear(turn) for turn in turns if not turn.rejected):
                scheduler.store(partial(store, *conversation.unanswered(request)))
                scheduler.ask(partial(answer, conversation, request))
            scheduler.wait()
        else:
            requests = conversation.hear_all(capturer.turns(clip))
            store(*conversation.unanswered(*requests))
            waiting += [(conversation, request) for request in requests]
    if waiting:
        with watching_trials(progress, "requests", len(waiting)) as on_trial:
            for conversation, request in waiting:
                on_trial(answer(conversation, request))
