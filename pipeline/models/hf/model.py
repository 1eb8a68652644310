"""A local transformers model, which may see, hear, or only read."""

import logging
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from queue import SimpleQueue

import numpy as np
import torch

from wearbench.base import cores
from wearbench.base.hub import find_model, quieten_transformers
from wearbench.device.images import encode_jpeg
from wearbench.errors import InputError, first_line
from wearbench.pipeline.config.model_options import Compute, ModelOptions, Precision
from wearbench.pipeline.models.base import (
    Capabilities,
    ContextOverflowError,
    Message,
    Model,
    ModelError,
    ModelInfo,
    StreamEvent,
    Usage,
)
from wearbench.pipeline.models.hf import settings, threads, weights
from wearbench.pipeline.models.hf.chat import Chat, is_mistrals_own
from wearbench.pipeline.models.hf.prefix import PrefixCache, can_keep_prefix
from wearbench.pipeline.models.response.events import EndedEarly, LocalWork

log = logging.getLogger(__name__)

_NO_SYSTEM_ROLE = "the system prompt was given as the user's first words"


class _AbandonedError(Exception):
    """The error that stops work which nobody wants any more."""


class _Generation:
    """One request, made or expected. It is also the streamer for `generate`.

    The stock streamer holds tokens back until a word ends, which would skew timing.
    """

    done: Future[tuple[int, int]]

    def __init__(self, messages: Sequence[Message], is_whole: bool) -> None:
        self.messages, self.is_whole = tuple(messages), is_whole
        self.pictures = [jpeg for message in messages for jpeg in message.images]
        self.tokens: SimpleQueue[int | None] = SimpleQueue()
        self.is_abandoned = False
        self.started_at = self.ended_at = float("inf")
        self.length = 0
        """How many tokens the prompt and the reply so far have."""

    def put(self, tokens: torch.Tensor) -> None:
        if self.length:
            self.tokens.put(int(tokens.item()))
        self.length += tokens.numel()

    def end(self) -> None:
        self.tokens.put(None)


def _settle_in(shares_cores: bool, thread_count: int) -> None:
    """Set up the model's thread. It is no method, since the thread would then keep the model alive."""
    torch.set_grad_enabled(False)
    if shares_cores:
        cores.step_back()
    torch.set_num_threads(thread_count)


class HfModel(Model):
    def __init__(self, model_id: str, options: ModelOptions) -> None:
        name, compute = f"hf:{model_id}", options.compute
        weights.check_available(compute)
        quieten_transformers()
        precision, files = weights.precision_for(compute, options.precision), find_model(model_id)
        dtype = torch.bfloat16 if precision is Precision.BFLOAT16 else torch.float32
        try:
            processor, model = weights.load(files.folder, dtype)
        except (OSError, ValueError, ImportError, RuntimeError, AttributeError) as error:
            raise weights.not_loadable(name, error) from error
        if not ((template := getattr(processor, "chat_template", None)) or is_mistrals_own(processor)):
            raise InputError(f"{name}: has no chat template. Choose an instruction-tuned model.")

        self._decoding, variables = settings.sort_options(name, options, str(template or ""))
        self._model, self._chat = model.to(compute.value).eval(), Chat(processor, variables)
        self.info = ModelInfo(
            name=name,
            revision=files.revision,
            sees=self._chat.sees,
            hears=self._chat.hears,
            audio_limit_s=self._chat.audio_limit_s,
            settings={
                "compute": compute.value,
                "precision": precision.value,
                "max_tokens": settings.max_tokens(options),
                **({"temperature": options.temperature} if options.temperature else {}),
                **({"tiles": 1} if weights.has_limit_on_tiles(processor) else {}),
                **options.on_record,
            },
        )
        self._tuning = options.tuning
        self._shares_cores = options.tuning.core_sharing and compute is Compute.CPU
        self._prefix = PrefixCache(model, self._chat) if self._chat.has_template and can_keep_prefix(model) else None
        self._callers_threads = torch.get_num_threads()
        self._threads = min(self._callers_threads, cores.usable_cores())
        # One lasting thread, since torch builds a new pool of workers for each thread that calls it.
        self._worker = ThreadPoolExecutor(1, "hf-model", _settle_in, (self._shares_cores, self._threads))
        self._running: _Generation | None = None
        self._expected: list[_Generation] = []
        self._one_request_at_a_time = threading.Lock()  # A judge may be asked from several threads.
        self.capabilities = Capabilities(
            takes_tools=self._chat.takes_tools,
            is_warm=self._tuning.warm_up,
            is_deterministic=not self._decoding["do_sample"],
        )
        if precision is Precision.INT8:
            weights.quantise(name, model)
            self._choose_threads()
        elif self._tuning.packed_weights:
            weights.pack(model)
        self._tune()

    def stream(self, messages: Sequence[Message]) -> Iterator[StreamEvent]:
        with self._one_request_at_a_time:
            yield from self._stream(messages)

    def _stream(self, messages: Sequence[Message]) -> Iterator[StreamEvent]:
        request_at = time.monotonic()
        self.expect(messages, is_whole=True)
        job, earlier, self._expected = self._expected[-1], self._expected, []
        tokens: list[int] = []
        sent = 0
        try:
            if self._chat.opened_tag:
                yield self._chat.opened_tag
            while (token := job.tokens.get()) is not None:
                tokens.append(token)
                # A character can span tokens, and decodes to U+FFFD until its last one.
                text = self._chat.decode(tokens).rstrip("\ufffd")
                if len(text) > sent:
                    yield text[sent:]
                    sent = len(text)
        finally:
            job.is_abandoned = True
        if error := job.done.exception():
            kind = ContextOverflowError if isinstance(error, ContextOverflowError) else ModelError
            raise kind(f"{self.info.name} failed: {first_line(error)}") from error
        prompt_tokens, cached_tokens = job.done.result()
        yield LocalWork(
            frames_s=max(self._prefix.encoded_at - request_at, 0) if self._prefix else 0,
            ahead_s=sum(max(min(one.ended_at, request_at) - one.started_at, 0) for one in earlier),
            cached_tokens=cached_tokens,
        )
        if len(tokens) == self._decoding["max_new_tokens"]:
            yield EndedEarly("cut")
        adaptations = () if self._chat.has_system_role else (_NO_SYSTEM_ROLE,)
        yield Usage(input_tokens=prompt_tokens, output_tokens=len(tokens), adaptations=adaptations)

    def expect(self, messages: Sequence[Message], is_whole: bool) -> None:
        job = _Generation(messages, is_whole)
        if not (is_whole or (self._prefix and self._tuning.kv_cache)):
            return
        if self._expected:
            latest = self._expected[-1]
            if (latest.messages, latest.is_whole) == (job.messages, is_whole):
                return
            for earlier in self._expected:  # Work on the same pictures is still of use.
                earlier.is_abandoned |= earlier.is_whole or earlier.pictures != job.pictures
        job.done = self._worker.submit(self._run, job)
        self._expected = [*self._expected[-7:], job]

    def forget(self) -> None:
        for job in self._expected:
            job.is_abandoned = True
        self._expected = []
        if self._prefix:
            self._worker.submit(self._prefix.forget).result()

    def close(self) -> None:
        self.forget()
        self._worker.shutdown()
        self._model = self._prefix = None
        torch.set_num_threads(self._callers_threads)
        weights.free_memory()

    def _choose_threads(self) -> None:
        decoder = self._model.get_decoder()
        if self._tuning.warm_up and self._worker.submit(threads.is_quicker_alone, decoder, self._threads).result():
            threads.read_few_tokens_alone(decoder, self._threads)

    def _tune(self) -> None:
        stacks = (module for module in self._model.modules() if isinstance(module, torch.nn.ModuleList))
        # A whole layer of the vision tower takes too long for Whisper, or a better frame, to wait for.
        for layer in (*chain.from_iterable(stacks), *weights.vision_layers(self._model)):
            layer.register_forward_pre_hook(lambda *_: self._between_layers())
        self._model.register_forward_pre_hook(lambda *_: self._before_token())
        if self._tuning.kv_cache and self._prefix is None:
            log.info("%s: is of a family whose KV cache is not kept between turns.", self.info.name)
        if self._tuning.warm_up:
            pictures = (encode_jpeg(np.full((480, 640, 3), 128, np.uint8)),) * self.info.sees
            for _ in islice(self.stream([Message("user", "Say OK.", pictures)]), 1 + bool(self._chat.opened_tag)):
                pass
            self.forget()

    def _before_token(self) -> None:
        if self._running:
            settings.check_fits(self._model, self._running.length, "the request, with its reply so far,")

    def _between_layers(self) -> None:
        if self._shares_cores:
            cores.wait_for_whisper()
        if self._running and self._running.is_abandoned:
            raise _AbandonedError

    def _run(self, job: _Generation) -> tuple[int, int]:
        """Do a job, and return how many tokens the prompt has, and how many of those were in the cache."""
        self._running, job.started_at = job, time.monotonic()
        try:
            self._between_layers()
            threads.use(self._threads)
            if self._prefix is None:
                return self._generate_plainly(job), 0
            if not self._tuning.kv_cache:
                self._prefix.forget()
            if job.is_whole:
                return self._prefix.generate(job.messages, streamer=job, **self._decoding)
            self._prefix.read_ahead(job.messages)
            return 0, 0
        finally:
            self._running, job.ended_at = None, time.monotonic()
            job.end()

    def _generate_plainly(self, job: _Generation) -> int:
        inputs = self._chat.inputs(job.messages).to(self._model.device)
        inputs = {name: one.to(self._model.dtype) if one.is_floating_point() else one for name, one in inputs.items()}
        settings.check_fits(self._model, inputs["input_ids"].shape[1])
        self._model.generate(**inputs, streamer=job, **self._decoding)
        return int(inputs["input_ids"].shape[1])
