"""From media with no script to a conversation: a step for each line that was spoken."""

import logging
import os
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np

from wearbench.base.durable import write_whole
from wearbench.base.schemas import validated
from wearbench.base.tuning import Tuning
from wearbench.capture.audio.framing import RATE
from wearbench.capture.audio.sound_stream import SoundStream
from wearbench.capture.turn_builder import Capture
from wearbench.device.profile import load_profile
from wearbench.errors import InputError
from wearbench.pipeline.config.model_options import ModelSpec
from wearbench.pipeline.config.settings import RunConfig
from wearbench.pipeline.drafting.captioner import Captioner
from wearbench.pipeline.drafting.conversation_file import DraftedStep, conversation_yaml
from wearbench.pipeline.drafting.conversation_marks import label_from_marks
from wearbench.pipeline.drafting.draft import LOCAL_MAX_TOKENS, check_out, check_sees
from wearbench.pipeline.drafting.proposals import propose
from wearbench.pipeline.models.base import ModelError
from wearbench.pipeline.models.client import ModelClient
from wearbench.pipeline.models.loading import check_model_name, load_model, name_of
from wearbench.pipeline.running.loading import load_capturer
from wearbench.pipeline.running.progress import Progress, no_progress
from wearbench.pipeline.running.unscripted import lines_in, unscripted_clips
from wearbench.replay.align.heard_lines import HeardLine
from wearbench.replay.recording.reader import Recording, is_recording
from wearbench.replay.takes.finding import open_clips
from wearbench.replay.takes.take import Clip
from wearbench.scenarios.forms.conversation import MAX_STEPS
from wearbench.scenarios.forms.unscripted import step_ids
from wearbench.scenarios.kinds import task_of
from wearbench.scenarios.schema import Labels

log = logging.getLogger(__name__)

PADDING_S = 0.25


@dataclass
class DraftedConversation:
    fields: dict[str, Any]
    """Its keys, other than its steps."""
    steps: list[DraftedStep] = field(default_factory=list)


def draft_conversations(
    media: Sequence[Path], out: Path, config: RunConfig, model: ModelSpec | None, progress: Progress = no_progress
) -> list[DraftedConversation]:
    """Write a conversation for each video, and for each clip of a recording. A `model` proposes scenes and answers."""
    check_out(out)
    if model:
        check_model_name(name_of(model))
    sources = dict(_sources(media, out.parent, config))
    if model and (blind := [clip for clip in sources if not clip.source.has_video]):
        raise InputError(f"{blind[0].source.name}: has no video for --model to look at. Leave that out.")
    capturer = load_capturer(media, config, task_of([]))
    log.info("Listening to %s", ", ".join(map(str, media)))
    drafts = []
    for clip, lines in lines_in(list(sources), capturer).items():
        if len(lines) > MAX_STEPS:
            raise InputError(
                f"{clip.source.name}: holds {len(lines):,} lines, and the limit is {MAX_STEPS:,}. Split it."
            )
        ids = step_ids([line.span_s[0] for line in lines])
        said = [line.text or _overheard(clip, line, capturer.capture) for line in lines]
        steps = [DraftedStep(name, line, say) for name, line, say in zip(ids, lines, said, strict=True) if say]
        fields = sources[clip]
        if number := fields.get("clip"):
            recording = Recording((out.parent.resolve() / fields["media"]).resolve())
            marks = [mark for mark in recording.marks if mark.clip == number]
            if tools := label_from_marks(steps, marks, clip.source.name):
                fields["tools"] = tools
        drafts.append(DraftedConversation(fields, steps))
    if model:
        _add_proposals(drafts, out, config, model, progress)
    check_out(out)
    out.parent.mkdir(parents=True, exist_ok=True)
    write_whole(out, conversation_yaml([(one.fields, one.steps) for one in drafts]).encode())
    _replies_file(out).unlink(missing_ok=True)  # A step may be made private later, and this would still tell of it.
    return drafts


def _sources(media: Sequence[Path], folder: Path, config: RunConfig) -> Iterator[tuple[Clip, dict[str, Any]]]:
    """Each clip, with its conversation's id and the path by which the file will name it."""
    profile, ids = load_profile(config.device) if config.device else None, set[str]()
    files = [path for path in media if not is_recording(path)]
    found = [(clip, clip.files[0], 0) for clip in unscripted_clips(files, profile)]
    for path in dict.fromkeys(path.resolve() for path in media if path not in files):
        found += [(clip, path, number) for number, clip in open_clips(path, profile).items()]
    for clip, path, number in found:
        name = (path.parent if path.name == "recording" else path).name if number else path.stem
        name = validated(Labels, {"id": name}, f"{path}: its name is the conversation's id").id
        ids.add(
            unique := next(one for one in (name, *(f"{name}-{n}" for n in range(2, len(ids) + 3))) if one not in ids)
        )
        relative = Path(os.path.relpath(path.resolve(), folder.resolve())).as_posix()
        where = {"media": relative, "clip": number} if number else {"media": relative}
        yield clip, {"id": unique, "kind": "conversation", **where, "transcribed": True}


def _overheard(clip: Clip, line: HeardLine, capture: Capture) -> str:
    """The words of a line that capture took for someone else's. They go into the draft alone, and into no cache."""
    start_s, rate = max(line.span_s[0] - PADDING_S, 0), clip.source.audio_format.rate
    stream = SoundStream(rate, clip.profile, capture.settings, True, RATE, round(start_s * rate))
    pieces, wanted = [], round((line.span_s[1] + PADDING_S - start_s) * RATE)
    for event in clip.source.audio_from(round(start_s * rate)):
        pieces.append(stream.push(event)[:, 0])
        if sum(map(len, pieces)) >= wanted:
            break
    transcript = capture.transcribe(np.concatenate(pieces)[:wanted])
    return "" if transcript.doubt() else transcript.text


def _add_proposals(
    drafts: Sequence[DraftedConversation], out: Path, config: RunConfig, spec: ModelSpec, progress: Progress
) -> None:
    options = config.models.options(Tuning(core_sharing=False, warm_up=False))
    steps = [step for draft in drafts for step in draft.steps if not step.line.is_anothers]
    log.info("Loading %s", name_of(spec))
    with closing(load_model(spec, replace(options, local_max_tokens=LOCAL_MAX_TOKENS))) as model:
        check_sees(model)
        out.parent.mkdir(parents=True, exist_ok=True)
        captioner = Captioner(ModelClient(model), _replies_file(out))
        with progress("Proposing scenes and answers", len(steps)) as advance:
            for done, step in enumerate(steps):
                try:
                    propose(step, captioner, model.info.name)
                except ModelError as error:
                    raise ModelError(
                        f"{error}\nThe replies for {done} of {len(steps)} steps are kept in {_replies_file(out)}. "
                        "Once the cause is gone, the same command goes on from there."
                    ) from error
                advance()


def _replies_file(out: Path) -> Path:
    return out.with_name(f"{out.stem}-replies.jsonl")
