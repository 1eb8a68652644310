"""Replaying the recording of an open conversation to another model."""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from itertools import zip_longest
from pathlib import Path
from typing import Any

from wearbench.capture.turn import Turn
from wearbench.device.degrade.limits import asked_degradation
from wearbench.device.profile import load_profile
from wearbench.errors import InputError
from wearbench.pipeline.config import RunConfig
from wearbench.pipeline.degrading import check_reaches_the_model, reaching_the_model
from wearbench.pipeline.live.open_conversation import OpenConversation
from wearbench.pipeline.loading import load_bench, load_capturer
from wearbench.pipeline.mode import Mode, Scene, Speech
from wearbench.pipeline.progress import Progress, watching_trials
from wearbench.pipeline.runs.planning import new_plan
from wearbench.pipeline.runs.records import Media
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.store import RunWriter, open_run
from wearbench.pipeline.selection import checked_prompts
from wearbench.pipeline.tasks.registry import task_of
from wearbench.replay.align.realtime import RealtimePlayer
from wearbench.replay.recording.reader import Recording, is_recording
from wearbench.replay.takes.degraded import degraded_clip
from wearbench.replay.takes.take import Clip, RecordedClips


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
    check_reaches_the_model(asked := asked_degradation(config.degrade, config.as_device), mode)
    clips = [degraded_clip(clip, reaching_the_model(asked, mode)) for clip in clips]

    capturer = load_capturer(folders, config, task, realtime)
    with (
        closing(load_bench(config, task, prompts, config.models.model, realtime)) as bench,
        replace(bench, capturer=capturer).open_run(mode, out, degradation=clips[0].degradation if clips else None) as (
            context,
            writer,
        ),
    ):
        stored = {trial.slot.media and trial.slot.media.digest for trial in writer.trials.values()}
        if (writer.plan and writer.plan.scenario_set) or stored - {clip.digest for clip in clips}:
            raise InputError(f"{out}: holds a run of other media. Pass a new folder to --out.")
        writer.replace_plan(new_plan("", [], []))
        for number, clip in enumerate(clips, start=1):
            media = Media(name=f"clip {number}", digest=clip.digest, origin=clip.origin, device=clip.profile.name)
            conversation = OpenConversation(context, media, number, writer.trials)
            if realtime:
                _answer_in_real_time(conversation, RealtimePlayer(capturer.capture), clip, writer)
                continue
            turns = [turn for turn in capturer.turns(clip) if not turn.rejected]
            with watching_trials(progress, media.name, sum(not turn.continues for turn in turns)) as on_trial:
                for turn, following in zip_longest(turns, turns[1:]):
                    conversation.hear(turn)
                    if not (following and following.continues):
                        writer.add(trial := conversation.answer())
                        on_trial(trial)
    return open_run(out)


def _clips_in(folders: Sequence[Path], config: RunConfig) -> list[Clip]:
    clips, profile = [], load_profile(config.device) if config.device else None
    for folder in folders:
        if not is_recording(folder) or (recording := Recording(folder)).take_numbers:
            raise InputError(f"{folder}: is not the recording of an open conversation. Add --scenarios.")
        clips += [RecordedClips(recording, profile)[number] for number in recording.clip_numbers]
    return clips


def _answer_in_real_time(conversation: OpenConversation, player: RealtimePlayer, clip: Clip, writer: RunWriter) -> None:
    def answer(turn: Turn) -> None:
        conversation.hear(turn)
        writer.add(conversation.answer())

    answers = ThreadPoolExecutor(1, "answers")
    submitted: list[Future[Any]] = []
    try:
        turns = player.play(clip, 0, None, lambda draft: submitted.append(answers.submit(conversation.expect, draft)))
        for turn in turns:
            if not turn.rejected:
                submitted.append(answers.submit(answer, turn))
        for future in submitted:
            future.result()
    finally:
        answers.shutdown(cancel_futures=True)
