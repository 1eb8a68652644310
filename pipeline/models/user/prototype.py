"""The user's own Python function, class or object as a model. See examples/prototype.py."""

import asyncio
import copy
import hashlib
import inspect
from collections.abc import AsyncIterable, Callable, Generator, Iterable, Iterator, Mapping, Sequence, Set
from contextlib import closing, nullcontext
from functools import partial
from typing import Any

from wearbench.errors import InputError, first_line
from wearbench.pipeline.config.model_options import ModelOptions, ModelSpec
from wearbench.pipeline.models.base import (
    Capabilities,
    ContextOverflowError,
    Message,
    Model,
    ModelError,
    ModelInfo,
    RunawayError,
    SilenceError,
    StreamEvent,
)
from wearbench.pipeline.models.identity import unknown_revision
from wearbench.pipeline.models.loading import name_of
from wearbench.pipeline.models.request.overflow import says_too_long
from wearbench.pipeline.models.response.limits import ReplyLimits
from wearbench.pipeline.models.session import Session
from wearbench.pipeline.models.user.reply import MisshapenError, events_of, is_silence
from wearbench.pipeline.models.user.user_code import UserCode
from wearbench.pipeline.models.user.user_loop import call_on_loop, is_async, iterate_on_loop
from wearbench.pipeline.models.user.user_thread import Call, HungError, UserThreads

_USERS_FAULTS = (Exception, SystemExit, asyncio.CancelledError)
_END = object()


class Prototype(Model):
    """The user's code as a model. For each conversation a class is made anew, and an object is copied as it was."""

    limits: ReplyLimits

    def __init__(self, target: ModelSpec, options: ModelOptions) -> None:
        name = f"py:{target}" if isinstance(target, str) else name_of(target)
        self._code: UserCode | None = None
        self._fault: BaseException | None = None
        self.limits, self._threads = ReplyLimits(options), UserThreads()
        try:
            if isinstance(target, str):
                module_name, _, attribute = target.rpartition(":")
                self._code = UserCode(module_name)
                target = getattr(self._code.module, attribute)
            self._make, self._keywords = _maker(name, target, options)
            self._is_async = is_async(target)
            self._reply = self._made_anew(None)
            self.info = _describe(name, self._reply, self._code.source_hashes() if self._code else None, options)
        except _USERS_FAULTS as error:
            self.close()
            raise error if isinstance(error, InputError) else _not_loaded(name, error) from error
        self._running = self._code.running if self._code else nullcontext
        self.capabilities = Capabilities(
            is_stateful=not inspect.isfunction(target),
            takes_messages=callable(self._reply),
            takes_streams=_is_session(self._reply),
        )

    def new_session(self) -> Session:
        with self._running():  # It is not held while the session runs, as one that hung would keep a py: judge out.
            pass
        session: Session = self._make()
        return session

    def forget(self) -> None:
        try:
            with self._running():
                self._reply, self._fault = self._made_anew(self.limits.wait_s), None
        except _USERS_FAULTS as error:
            self._fault = error  # It belongs to the trial that is about to ask.

    def stream(self, messages: Sequence[Message]) -> Iterator[StreamEvent]:
        try:
            if self._fault:
                raise self._fault
            with self._running(), self._threads.held() as call, closing(self._pieces(messages, call)) as pieces:
                yield from events_of(pieces)
        except HungError:
            words = f"{self.info.name} hung, with no word for {self.limits.wait_s:g} s ({self.limits.origin})."
            self.limits.note_hang()
            raise RunawayError(words) from None
        except _SaidNothingError:
            raise SilenceError(f"{self.info.name} gave an empty reply: None, which means silence.") from None
        except MisshapenError as error:
            raise ModelError(f"{self.info.name} gave {error}") from None
        except _USERS_FAULTS as error:
            is_too_long = says_too_long(f"{type(error).__name__}: {str(error)[:10_000]}")
            words = f"{self.info.name} raised {type(error).__name__}: {first_line(error)}"
            raise (ContextOverflowError if is_too_long else ModelError)(words) from error

    def close(self) -> None:
        self._threads.close()
        if self._code:
            self._code.close()

    def _made_anew(self, timeout_s: float | None) -> Any:
        """A fresh callable, made where it will run. Some async clients can be made only on a running loop."""
        if self._is_async:
            return call_on_loop(self._make, timeout_s)
        with self._threads.held() as call:
            return call(self._make, timeout_s)

    def _pieces(self, messages: Sequence[Message], call: Call) -> Generator[object]:
        wait_s = self.limits.wait_s
        given = call(partial(self._reply, list(messages), **self._keywords), wait_s)
        if inspect.isawaitable(awaitable := given):
            given = call_on_loop(lambda: awaitable, wait_s)
        if is_silence(given):
            raise _SaidNothingError
        if isinstance(given, AsyncIterable):
            yield from iterate_on_loop(given, wait_s)
        # A mapping or a set could be iterated, but that would give its keys, or pieces in no order.
        elif isinstance(given, str | Mapping | Set) or not isinstance(given, Iterable):
            yield given
        else:
            next_piece = partial(next, call(partial(iter, given), wait_s), _END)
            while (piece := call(next_piece, wait_s)) is not _END:
                yield piece


class _SaidNothingError(Exception):
    pass


def _maker(name: str, found: Any, options: ModelOptions) -> tuple[Callable[[], Any], dict[str, Any]]:
    """A factory of fresh callables, and the keywords to call one with. A class gets them when it is made."""
    keywords = options.extra_over({"reasoning": options.reasoning} if options.reasoning else {})
    if callable(found) and keywords:
        try:
            inspect.signature(found).bind_partial(**keywords)
        except TypeError as error:
            raise InputError(
                f"{name}: {first_line(error)}. --reasoning and --model-option come as keyword arguments, "
                "so add that parameter or leave the option out."
            ) from error
    if isinstance(found, type):
        return partial(found, **keywords), {}
    try:
        copy.deepcopy(found)
    except Exception as error:  # It may hold a lock or a socket.
        raise InputError(
            f"{name}: cannot be copied ({first_line(error)}), so it could remember one trial in the next. "
            "Name its class instead, or if it keeps no memory, a function that calls it."
        ) from error
    return partial(copy.deepcopy, found), keywords


def _is_session(found: Any) -> bool:
    return hasattr(found, "open") and hasattr(found, "push_sound")


def _describe(name: str, reply: Any, sources: dict[str, str] | None, options: ModelOptions) -> ModelInfo:
    if not (callable(reply) or _is_session(reply)):
        raise InputError(
            f"{name}: cannot be called. Name a function that takes the messages and returns the reply, "
            "or a class with the methods open and push_sound."
        )
    declared = {"revision": str(reply.revision)} if isinstance(getattr(reply, "revision", None), str | int) else {}
    hashes = list(sources.values()) if sources else [declared.get("revision") or unknown_revision()]
    return ModelInfo(
        name=name,
        revision=hashes[0] if len(hashes) == 1 else hashlib.sha256("".join(hashes).encode()).hexdigest()[:40],
        sees=bool(getattr(reply, "sees", callable(reply) or hasattr(reply, "push_frame"))),
        hears=bool(getattr(reply, "hears", False)),
        audio_limit_s=getattr(reply, "audio_limit_s", None),
        settings={**declared, **options.on_record},
        sources=sources,
    )


def _not_loaded(name: str, error: BaseException) -> InputError:
    fix = "Write py:module:object or py:file.py:object, from the folder that you run in."
    if isinstance(error, ModuleNotFoundError) and error.name and error.name not in name:
        fix = f"If it is a package, install it with: python -m pip install {error.name.partition('.')[0]}"
    return InputError(f"{name}: cannot be loaded ({type(error).__name__}: {first_line(error)}). {fix}")
