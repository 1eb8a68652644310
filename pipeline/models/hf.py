"""A local transformers model, with or without vision, decoded greedily."""

import io
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import torch
import transformers
from PIL import Image

from wearbench.capture.hub import find_model, quieten_transformers
from wearbench.errors import InputError, first_line
from wearbench.pipeline.models.base import Message, ModelError, ModelInfo
from wearbench.pipeline.models.loading import Compute


class _AbandonedError(Exception):
    """Stops generation once nobody is reading."""


class _TokenStream:
    """A streamer for `generate`. The stock one holds tokens back until a word ends, which would skew timing."""

    def __init__(self) -> None:
        self.tokens: SimpleQueue[int | None] = SimpleQueue()
        self.abandoned = False
        self._past_prompt = False

    def put(self, tokens: torch.Tensor) -> None:
        if self.abandoned:
            raise _AbandonedError
        if self._past_prompt:
            self.tokens.put(int(tokens.item()))
        self._past_prompt = True

    def end(self) -> None:
        self.tokens.put(None)


class HfModel:
    def __init__(self, model_id: str, compute: Compute, max_tokens: int) -> None:
        _check_available(compute)
        quieten_transformers()
        files = find_model(model_id)
        self._max_tokens = max_tokens
        precision = _precision(compute)
        try:
            self._processor, model, sees = _load(files.folder, getattr(torch, precision))
        except (OSError, ValueError, ImportError, RuntimeError) as error:
            raise InputError(
                f"hf:{model_id}: cannot be loaded as a chat model ({first_line(error)}). "
                "Choose an instruction-tuned model with safetensors weights."
            ) from error
        if not self._processor.chat_template:
            raise InputError(f"hf:{model_id}: has no chat template. Choose an instruction-tuned model.")
        self._model = model.to(compute.value).eval()
        self._tokenizer = self._processor.tokenizer if sees else self._processor
        controls = [token.content for token in self._tokenizer.added_tokens_decoder.values() if token.special]
        self._control_tokens = re.compile("|".join(map(re.escape, controls)) or "(?!)")
        # One lasting thread, since torch builds a new pool of workers for each thread that calls it.
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="hf-model")
        self.info = ModelInfo(
            name=f"hf:{model_id}",
            revision=files.revision,
            sees=sees,
            settings={"compute": compute.value, "precision": precision, "max_tokens": max_tokens},
        )

    def stream(self, messages: Sequence[Message]) -> Iterator[str]:
        stream = _TokenStream()
        job = self._worker.submit(self._generate, messages, stream)
        job.add_done_callback(lambda _: stream.end())
        tokens: list[int] = []
        sent = 0
        try:
            while (token := stream.tokens.get()) is not None:
                tokens.append(token)
                # A character can span tokens, and decodes to U+FFFD until its last one.
                text = self._tokenizer.decode(
                    tokens, skip_special_tokens=True, clean_up_tokenization_spaces=False
                ).rstrip("\ufffd")
                if len(text) > sent:
                    yield text[sent:]
                    sent = len(text)
        finally:
            stream.abandoned = True
        if error := job.exception():
            raise ModelError(f"{self.info.name} failed: {first_line(error)}") from error

    def _generate(self, messages: Sequence[Message], stream: _TokenStream) -> None:
        inputs = self._encode(messages).to(self._model.device)
        self._model.generate(**inputs, streamer=stream, max_new_tokens=self._max_tokens, do_sample=False, num_beams=1)

    def _encode(self, messages: Sequence[Message]) -> Any:
        chat = []
        # Many templates insist that roles alternate, so neighbours with one role are joined.
        for role, group in groupby(messages, key=lambda message: message.role):
            parts = [part for message in group for part in self._parts(message)]
            content = parts if self.info.sees else "\n".join(part["text"] for part in parts)
            chat.append({"role": role, "content": content})
        return self._processor.apply_chat_template(
            chat, add_generation_prompt=True, tokenize=True, return_dict=True, return_tensors="pt"
        )

    def _parts(self, message: Message) -> list[dict[str, Any]]:
        images = [{"type": "image", "image": Image.open(io.BytesIO(jpeg))} for jpeg in message.images]
        # A zero-width space keeps someone's "<image>" as text, and not a command to the model.
        text = self._control_tokens.sub(lambda found: f"{found[0][0]}\u200b{found[0][1:]}", message.text)
        return [*images, {"type": "text", "text": text}] if text else images


def _load(folder: Path, dtype: torch.dtype) -> tuple[Any, Any, bool]:
    config = transformers.AutoConfig.from_pretrained(folder)
    if type(config) not in transformers.MODEL_FOR_IMAGE_TEXT_TO_TEXT_MAPPING:
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        return tokenizer, transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=dtype), False
    processor = transformers.AutoProcessor.from_pretrained(folder)
    if hasattr(processor.image_processor, "do_image_splitting"):
        processor.image_processor.do_image_splitting = False  # Tiles cost 15 times the time of one frame.
    return processor, transformers.AutoModelForImageTextToText.from_pretrained(folder, dtype=dtype), True


def _check_available(compute: Compute) -> None:
    if compute is not Compute.CPU and not getattr(torch, compute.value).is_available():
        raise InputError(
            f"--compute {compute}: torch {torch.__version__} finds no such device. "
            "Install a build of torch for it, or use --compute cpu."
        )


def _precision(compute: Compute) -> str:
    """bfloat16 halves the time where the hardware has it, and is very slow where it is emulated."""
    if compute is Compute.CUDA:
        native = torch.cuda.is_bf16_supported(including_emulation=False)
    else:
        native = compute is Compute.CPU and torch.cpu._is_avx512_bf16_supported()
    return "bfloat16" if native else "float32"
