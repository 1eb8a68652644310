"""Refusing an input mode that a model cannot take, before any work."""

import logging
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np

from wearbench.base.warning_log import NOT_FOR_THE_RUN
from wearbench.device.images import encode_jpeg
from wearbench.errors import InputError
from wearbench.pipeline.config.mode import Mode, Scene, Speech
from wearbench.pipeline.models.base import ContextOverflowError, Message, Model, ModelError, RejectedError
from wearbench.pipeline.models.request.truncation import SHORTEST, TruncatedError
from wearbench.pipeline.models.request.wav import to_wav
from wearbench.pipeline.models.response.replies import try_request
from wearbench.replay.simulator.speech import read_speech, speech_file
from wearbench.scenarios.loading import BUILT_IN

log = logging.getLogger(__name__)

_FRAMES = "cannot see frames{}. Use --scene text, or a vision model."
_SEVERAL_FRAMES = (
    "cannot take the {count} frames of one request{}. Raise the server's limit (--limit-mm-per-prompt in vLLM), "
    "or use --scene text."
)
_JUDGES_FRAMES = "cannot see frames{}, and the judge of a 'rubric' is shown one. Name a vision model as the judge."
_AUDIO = "cannot hear audio{}. Use --speech whisper, or a model that hears."


class _Sample(NamedTuple):
    """A request with media of our own, and a word that only a model which got them would say."""

    message: Message
    telling_word: str
    refusal: str


def check_capabilities(model: Model, mode: Mode, native_tools: bool = False, frames_at_once: int = 1) -> None:
    info = model.info
    if native_tools and not model.capabilities.takes_tools:
        raise InputError(f"{info.name}: its chat template has no place for tools. Leave out --native-tools.")
    sends_frames, sends_audio = mode.scene is Scene.FRAMES, mode.speech is Speech.AUDIO
    for is_sent, is_taken, refusal in ((sends_frames, info.sees, _FRAMES), (sends_audio, info.hears, _AUDIO)):
        if is_sent and not is_taken:
            raise InputError(f"{info.name}: {refusal.format('')}")
    checks = [partial(_check_frames, model, frames_at_once)] * sends_frames
    _probe(model, *checks, *[partial(_check_sound, model)] * sends_audio)
    warn_of_sending(model, mode)


def check_judge_sees(model: Model) -> None:
    """Raise InputError if a judge would miss the frame that it is shown."""
    if not model.info.sees:
        raise InputError(f"{model.info.name}: {_JUDGES_FRAMES.format('')}")
    _probe(model, partial(_check_frames, model, 1, _JUDGES_FRAMES))
    if host := model.info.host:
        log.warning("The judge of a 'rubric' gets frames from your recordings, at %s.", host, extra=NOT_FOR_THE_RUN)


def _probe(model: Model, *checks: Callable[[], None]) -> None:
    """A compatible server can hold any model. None of the user's media is sent to find out which."""
    for check in checks if model.capabilities.needs_probing else ():
        try:
            check()
        except ModelError as error:
            log.info("%s What it takes will be checked once it answers.", error)
            model.owed_checks += (check,)


def warn_of_sending(model: Model, mode: Mode) -> None:
    sent = ["frames"] * (mode.scene is Scene.FRAMES) + ["audio"] * (mode.speech is Speech.AUDIO)
    if model.info.host and sent:
        log.warning(
            "This run sends %s from your recordings to %s.", " and ".join(sent), model.info.host, extra=NOT_FOR_THE_RUN
        )


def _check_frames(model: Model, count: int, refusal: str = _FRAMES) -> None:
    green, grey = (encode_jpeg(np.full((64, 64, 3), colour, np.uint8)) for colour in ((0, 170, 0), 128))
    one = Message("user", "What colour is this? Answer in one word.", (green,))
    _check(model, _Sample(one, "green", refusal), replace(one, images=()))
    if count > 1:
        several = Message("user", "Name the colour of each picture.", (green, *[grey] * (count - 1)))
        refusal = _SEVERAL_FRAMES.replace("{count}", str(count))
        _check(model, _Sample(several, "green.*gr[ae]y", refusal), replace(several, images=several.images[1:]))


def _check_sound(model: Model) -> None:
    # Silence would not do, since a server that transcribes its input rightly counts nothing for that.
    speech = to_wav(read_speech(speech_file(BUILT_IN / "speech", "Is this expensive?")))
    spoken = Message("user", "Repeat the words that you hear.", audio=speech)
    _check(model, _Sample(spoken, "expensive", _AUDIO), replace(spoken, audio=None))


def _check(model: Model, sample: _Sample, lesser: Message) -> None:
    """Raise InputError if the server refuses the sample's media, or treats it as it does the `lesser` request."""
    name = model.info.name
    try:
        reply = try_request(model, [sample.message])
    except TruncatedError:  # It takes such media, and only needs a longer context.
        raise
    except (ContextOverflowError, RejectedError) as error:
        try:
            try_request(model, [lesser])
        except (ContextOverflowError, RejectedError):
            fix = "Check its name, its options and the input mode."
            raise InputError(f"{error} It rejects even a plain line of text. {fix}") from error
        raise InputError(f"{name}: {sample.refusal.format(f' ({error})')}") from error
    if re.search(sample.telling_word, reply.answer_so_far, re.IGNORECASE | re.DOTALL):
        return
    with suppress(RejectedError):  # A model may insist on the very media that are being tried.
        if tokens := reply.input_tokens:
            if tokens != try_request(model, [lesser]).input_tokens:
                return
            if tokens != try_request(model, [replace(lesser, text=SHORTEST.text)]).input_tokens:
                why = " (its server counts no tokens for a test of ours, and its answer shows that it missed it)"
                raise InputError(f"{name}: {sample.refusal.format(why)}")
        log.warning("%s missed a test picture or sound, and its counts of tokens do not show whether it got it.", name)
