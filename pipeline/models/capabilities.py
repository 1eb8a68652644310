"""Refusing an input mode that a model cannot take, before any work."""

import logging
from contextlib import suppress

import numpy as np

from wearbench.device.images import encode_jpeg
from wearbench.errors import InputError
from wearbench.pipeline.mode import Mode, Scene, Speech
from wearbench.pipeline.models.base import AdaptedError, Message, Model, ModelError, Usage
from wearbench.pipeline.models.hosted import RejectedError
from wearbench.pipeline.models.wav import to_wav

log = logging.getLogger(__name__)

_FRAMES = "cannot see frames{}. Use --scene text, or a vision model."
_AUDIO = "cannot hear audio{}. Use --speech whisper, or a model that hears."


def check_capabilities(model: Model, mode: Mode, native_tools: bool = False) -> None:
    info = model.info
    if native_tools and not model.capabilities.takes_tools:
        raise InputError(f"{info.name}: its chat template has no place for tools. Leave out --native-tools.")
    sends_frames, sends_audio = mode.scene is Scene.FRAMES, mode.speech is Speech.AUDIO
    for is_sent, is_taken, refusal in ((sends_frames, info.sees, _FRAMES), (sends_audio, info.hears, _AUDIO)):
        if is_sent and not is_taken:
            raise InputError(f"{info.name}: {refusal.format('')}")
    # A compatible server can hold any model. None of the user's media is sent to find out which.
    if model.capabilities.needs_probing:
        if sends_frames:
            _probe(model, Message("user", "Say OK.", (encode_jpeg(np.full((64, 64, 3), 128, np.uint8)),)), _FRAMES)
        if sends_audio:
            _probe(model, Message("user", "Say OK.", audio=to_wav(np.zeros(8000, np.float32))), _AUDIO)
    warn_of_sending(model, mode)


def warn_of_sending(model: Model, mode: Mode) -> None:
    sent = ["frames"] * (mode.scene is Scene.FRAMES) + ["audio"] * (mode.speech is Speech.AUDIO)
    if model.info.host and sent:
        log.warning("This run sends %s from your recordings to %s.", " and ".join(sent), model.info.host)


def _probe(model: Model, message: Message, refusal: str) -> None:
    name, plain = model.info.name, Message("user", message.text)
    try:
        try:
            with_media = _input_tokens(model, message)
        except RejectedError as error:
            _input_tokens(model, plain)  # If this is rejected too, the media are not at fault.
            raise InputError(f"{name}: {refusal.format(f' ({error})')}") from error
        with suppress(RejectedError):  # A model may insist on the very media that are being tried.
            if with_media and with_media == _input_tokens(model, plain):
                log.warning("%s counts no tokens for a test picture or sound, so it may be ignoring them.", name)
    except RejectedError as error:
        fix = "Check its name, its options and the input mode."
        raise InputError(f"{error} It rejects even a plain line of text. {fix}") from error
    except ModelError as error:
        log.warning("Could not check what %s takes: %s", name, error)


def _input_tokens(model: Model, message: Message) -> int | None:
    while True:
        with suppress(AdaptedError):
            return next((event.input_tokens for event in model.stream([message]) if isinstance(event, Usage)), None)
