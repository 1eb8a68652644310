"""A local transformers model, which may see, hear, or only read."""

import io
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from pathlib import Path
from queue import SimpleQueue
from typing import Any

import soundfile
import torch
import transformers
from PIL import Image

from wearbench.capture.hub import find_model, quieten_transformers
from wearbench.errors import InputError, first_line
from wearbench.pipeline.models.base import Message, ModelError, ModelInfo, Usage
from wearbench.pipeline.models.loading import LOCAL_MAX_TOKENS, Compute, ModelOptions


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
    def __init__(self, model_id: str, options: ModelOptions) -> None:
        compute, max_tokens = options.compute, options.max_tokens or LOCAL_MAX_TOKENS
        _check_available(compute)
        quieten_transformers()
        files = find_model(model_id)
        sampling = {"temperature": options.temperature} if options.temperature else {}
        self._decoding = {"max_new_tokens": max_tokens, "do_sample": bool(sampling), "num_beams": 1, **sampling}
        precision = _precision(compute)
        try:
            self._processor, model = _load(files.folder, getattr(torch, precision))
        except (OSError, ValueError, ImportError, RuntimeError) as error:
            raise InputError(
                f"hf:{model_id}: cannot be loaded as a chat model ({first_line(error)}). "
                "Choose an instruction-tuned model with safetensors weights."
            ) from error
        if not self._processor.chat_template:
            raise InputError(f"hf:{model_id}: has no chat template. Choose an instruction-tuned model.")
        self._model = model.to(compute.value).eval()
        self._tokenizer = getattr(self._processor, "tokenizer", self._processor)
        controls = [token.content for token in self._tokenizer.added_tokens_decoder.values() if token.special]
        self._control_tokens = re.compile("|".join(map(re.escape, controls)) or "(?!)")
        # One lasting thread, since torch builds a new pool of workers for each thread that calls it.
        self._worker = ThreadPoolExecutor(1, thread_name_prefix="hf-model")
        self.info = ModelInfo(
            name=f"hf:{model_id}",
            revision=files.revision,
            sees=hasattr(self._processor, "image_processor"),
            hears=hasattr(self._processor, "feature_extractor"),
            settings={"compute": compute.value, "precision": precision, "max_tokens": max_tokens, **sampling},
        )

    def stream(self, messages: Sequence[Message]) -> Iterator[str | Usage]:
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
        yield Usage(input_tokens=job.result(), output_tokens=len(tokens))

    def _generate(self, messages: Sequence[Message], stream: _TokenStream) -> int:
        """Returns the length of the prompt."""
        inputs = self._encode(messages).to(self._model.device)
        inputs = {name: one.to(self._model.dtype) if one.is_floating_point() else one for name, one in inputs.items()}
        self._model.generate(**inputs, streamer=stream, **self._decoding)
        return int(inputs["input_ids"].shape[1])

    def _encode(self, messages: Sequence[Message]) -> Any:
        chat = []
        # Many templates insist that roles alternate, so neighbours with one role are joined.
        for role, group in groupby(messages, key=lambda message: message.role):
            parts = [part for message in group for part in self._parts(message)]
            content = parts if self.info.sees or self.info.hears else "\n".join(part["text"] for part in parts)
            chat.append({"role": role, "content": content})
        return self._processor.apply_chat_template(
            chat, add_generation_prompt=True, tokenize=True, return_dict=True, return_tensors="pt"
        )

    def _parts(self, message: Message) -> list[dict[str, Any]]:
        images = [{"type": "image", "image": Image.open(io.BytesIO(jpeg))} for jpeg in message.images]
        # A zero-width space keeps someone's "<image>" as text, and not a command to the model.
        text = self._control_tokens.sub(lambda found: f"{found[0][0]}\u200b{found[0][1:]}", message.text)
        sounds = [soundfile.read(io.BytesIO(message.audio), dtype="float32")[0]] if message.audio else []
        return [
            *images,
            *([{"type": "text", "text": text}] if text else []),
            *({"type": "audio", "audio": one} for one in sounds),
        ]


def _load(folder: Path, dtype: torch.dtype) -> tuple[Any, Any]:
    config = transformers.AutoConfig.from_pretrained(folder)
    if type(config) not in transformers.MODEL_FOR_MULTIMODAL_LM_MAPPING:
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        return tokenizer, transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=dtype)
    processor = transformers.AutoProcessor.from_pretrained(folder)
    if hasattr(getattr(processor, "image_processor", None), "do_image_splitting"):
        processor.image_processor.do_image_splitting = False  # Tiles cost 15 times the time of one frame.
    return processor, transformers.AutoModelForMultimodalLM.from_pretrained(folder, dtype=dtype)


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
