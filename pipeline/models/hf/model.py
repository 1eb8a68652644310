"""A local transformers model, which may see, hear, or only read."""

import logging
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue

import numpy as np
import torch

from wearbench.capture import cores
from wearbench.capture.hub import find_model, quieten_transformers
from wearbench.device.images import encode_jpeg
from wearbench.errors import InputError, first_line
from wearbench.pipeline.models.base import Effort, Message, ModelError, ModelInfo, Usage
from wearbench.pipeline.models.hf import weights
from wearbench.pipeline.models.hf.chat import Chat
from wearbench.pipeline.models.hf.prefix import PrefixCache, can_keep_prefix
from wearbench.pipeline.models.loading import LOCAL_MAX_TOKENS, Compute, ModelOptions

log = logging.getLogger(__name__)


class _AbandonedError(Exception):
    """Stops work that nobody wants any more."""


class _Job:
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
        self._past_prompt = False

    def put(self, tokens: torch.Tensor) -> None:
        if self._past_prompt:
            self.tokens.put(int(tokens.item()))
        self._past_prompt = True

    def end(self) -> None:
        self.tokens.put(None)


class HfModel:
    def __init__(self, model_id: str, options: ModelOptions) -> None:
        compute, max_tokens = options.compute, options.max_tokens or LOCAL_MAX_TOKENS
        weights.check_available(compute)
        quieten_transformers()
        files = find_model(model_id)
        sampling = {"temperature": options.temperature} if options.temperature else {}
        self._decoding = {"max_new_tokens": max_tokens, "do_sample": bool(sampling), "num_beams": 1, **sampling}
        precision = weights.precision_for(compute)
        try:
            processor, model = weights.load(files.folder, getattr(torch, precision))
        except (OSError, ValueError, ImportError, RuntimeError) as error:
            raise InputError(
                f"hf:{model_id}: cannot be loaded as a chat model ({first_line(error)}). "
                "Choose an instruction-tuned model with safetensors weights."
            ) from error
        if not processor.chat_template:
            raise InputError(f"hf:{model_id}: has no chat template. Choose an instruction-tuned model.")
        self._model, self._chat = model.to(compute.value).eval(), Chat(processor)
        self.info = ModelInfo(
            name=f"hf:{model_id}",
            revision=files.revision,
            sees=self._chat.sees,
            hears=self._chat.hears,
            audio_limit_s=self._chat.audio_limit_s,
            takes_tools=self._chat.takes_tools,
            settings={"compute": compute.value, "precision": precision, "max_tokens": max_tokens, **sampling},
        )
        self._tuning = options.tuning
        self._shares_cores = options.tuning.core_sharing and compute is Compute.CPU
        self._prefix = PrefixCache(model, self._chat) if can_keep_prefix(model) else None
        # One lasting thread, since torch builds a new pool of workers for each thread that calls it.
        self._worker = ThreadPoolExecutor(1, "hf-model", initializer=self._settle_in)
        self._running: _Job | None = None
        self._expected: list[_Job] = []
        self.effort = Effort()
        self.is_warm = False
        self._tune()

    def stream(self, messages: Sequence[Message]) -> Iterator[str | Usage]:
        request_at = time.monotonic()
        self.expect(messages, is_whole=True)
        job, earlier, self._expected = self._expected[-1], self._expected, []
        tokens: list[int] = []
        sent = 0
        try:
            while (token := job.tokens.get()) is not None:
                tokens.append(token)
                # A character can span tokens, and decodes to U+FFFD until its last one.
                text = self._chat.tokenizer.decode(
                    tokens, skip_special_tokens=True, clean_up_tokenization_spaces=False
                ).rstrip("\ufffd")
                if len(text) > sent:
                    yield text[sent:]
                    sent = len(text)
        finally:
            job.is_abandoned = True
        if error := job.done.exception():
            raise ModelError(f"{self.info.name} failed: {first_line(error)}") from error
        prompt_tokens, cached_tokens = job.done.result()
        self.effort = Effort(
            frames_s=max(self._prefix.encoded_at - request_at, 0) if self._prefix else 0,
            ahead_s=sum(max(min(one.ended_at, request_at) - one.started_at, 0) for one in earlier),
            cached_tokens=cached_tokens,
        )
        yield Usage(input_tokens=prompt_tokens, output_tokens=len(tokens))

    def expect(self, messages: Sequence[Message], is_whole: bool) -> None:
        job = _Job(messages, is_whole)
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

    def _tune(self) -> None:
        for module in self._model.modules():
            for layer in module if isinstance(module, torch.nn.ModuleList) else ():
                layer.register_forward_pre_hook(lambda *_: self._between_layers())
        if self._tuning.kv_cache and self._prefix is None:
            log.info("%s: is of a family whose KV cache is not kept between turns.", self.info.name)
        if self._tuning.packed_weights:
            weights.pack(self._model)
        if self._tuning.warm_up:
            pictures = (encode_jpeg(np.full((480, 640, 3), 128, np.uint8)),) * self.info.sees
            next(self.stream([Message("user", "Say OK.", pictures)]), None)
            self.forget()
            self.is_warm = True

    def _settle_in(self) -> None:
        torch.set_grad_enabled(False)
        if self._shares_cores:
            cores.step_back()
        torch.set_num_threads(min(torch.get_num_threads(), cores.usable_cores()))

    def _between_layers(self) -> None:
        if self._shares_cores:
            cores.wait_for_whisper()
        if self._running and self._running.is_abandoned:
            raise _AbandonedError

    def _run(self, job: _Job) -> tuple[int, int]:
        """Returns how many tokens the prompt has, and how many of those were in the cache."""
        self._running, job.started_at = job, time.monotonic()
        try:
            self._between_layers()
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

    def _generate_plainly(self, job: _Job) -> int:
        inputs = self._chat.inputs(job.messages).to(self._model.device)
        inputs = {name: one.to(self._model.dtype) if one.is_floating_point() else one for name, one in inputs.items()}
        self._model.generate(**inputs, streamer=job, **self._decoding)
        return int(inputs["input_ids"].shape[1])
