"""Whether model families that need further packages load and answer. Their weights are tiny and random.

    python -m pip install '.[vision]' 'mistral-common[audio]'
    python -m benchmarks.model_families

The tests cannot hold these, since torchvision does not import beside the CPU build of torch that they use.
"""

import json
import tempfile
from contextlib import closing
from importlib.resources import files
from pathlib import Path

import numpy as np
import torch
import transformers

from wearbench import Message
from wearbench.base.hub import find_model
from wearbench.base.tuning import Tuning
from wearbench.device.images import encode_jpeg
from wearbench.pipeline.config.model_options import ModelOptions
from wearbench.pipeline.models.loading import load_model
from wearbench.pipeline.models.request.wav import to_wav

TEXT = {
    "hidden_size": 16,
    "intermediate_size": 16,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "num_key_value_heads": 2,
}
ROPE = {"rope_parameters": {"rope_type": "default", "rope_theta": 1e4, "mrope_section": [2, 1, 1]}}
VISION = {
    "depth": 1,
    "hidden_size": 16,
    "intermediate_size": 16,
    "num_heads": 2,
    "out_hidden_size": 16,
    "fullatt_block_indexes": [0],
}
QWEN_TOKENS = {
    "image_token": "<|IMAGE|>",
    "video_token": "<|VIDEO|>",
    "audio_token": "<|AUDIO|>",
    "vision_bos_token": "<|vision_bos|>",
    "vision_eos_token": "<|vision_eos|>",
    "audio_bos_token": "<|audio_bos|>",
    "audio_eos_token": "<|audio_eos|>",
}
QWEN_TEMPLATE = (
    "{% for message in messages %}{% for part in message.content %}"
    "{% if part.type == 'image' %}<|vision_bos|><|IMAGE|><|vision_eos|>"
    "{% elif part.type == 'audio' %}<|audio_bos|><|AUDIO|><|audio_eos|>"
    "{% else %}{{ part.text }}{% endif %}{% endfor %}{% endfor %}"
)


def qwen_tokenizer() -> tuple[transformers.PreTrainedTokenizerBase, dict[str, int]]:
    folder = find_model("HuggingFaceTB/SmolLM2-135M-Instruct").folder
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder, extra_special_tokens=QWEN_TOKENS)
    return tokenizer, {name: tokenizer.convert_tokens_to_ids(token) for name, token in QWEN_TOKENS.items()}


def qwen_vl(folder: Path) -> torch.nn.Module:
    tokenizer, ids = qwen_tokenizer()
    parts = transformers.Qwen2VLImageProcessor(), tokenizer, transformers.Qwen2VLVideoProcessor()
    transformers.Qwen2_5_VLProcessor(*parts, chat_template=QWEN_TEMPLATE).save_pretrained(folder)
    config = transformers.Qwen2_5_VLConfig(
        text_config=TEXT | ROPE | {"vocab_size": len(tokenizer)},
        vision_config=VISION,
        image_token_id=ids["image_token"],
        vision_start_token_id=ids["vision_bos_token"],
    )
    return transformers.Qwen2_5_VLForConditionalGeneration(config)


def qwen_omni(folder: Path) -> torch.nn.Module:
    tokenizer, ids = qwen_tokenizer()
    parts = (
        transformers.Qwen2VLImageProcessor(),
        transformers.Qwen2VLVideoProcessor(),
        transformers.WhisperFeatureExtractor(128),
    )
    transformers.Qwen2_5OmniProcessor(*parts, tokenizer, chat_template=QWEN_TEMPLATE).save_pretrained(folder)
    thinker = {
        "text_config": TEXT | ROPE | {"vocab_size": len(tokenizer)},
        "vision_config": VISION,
        "audio_config": {
            "d_model": 16,
            "encoder_layers": 1,
            "encoder_attention_heads": 2,
            "encoder_ffn_dim": 16,
            "output_dim": 16,
        },
        "image_token_index": ids["image_token"],
        "audio_token_index": ids["audio_token"],
        "vision_start_token_id": ids["vision_bos_token"],
        "audio_start_token_id": ids["audio_bos_token"],
    }
    return transformers.Qwen2_5OmniForConditionalGeneration(
        transformers.Qwen2_5OmniConfig(thinker_config=thinker, enable_audio_output=False)
    )


def voxtral(folder: Path) -> torch.nn.Module:
    from mistral_common.tokens.tokenizers.tekken import Tekkenizer

    tekken = json.loads((files("mistral_common") / "data" / "tekken_240911.json").read_text(encoding="utf-8"))
    names = [str(getattr(one["token_str"], "value", one["token_str"])) for one in Tekkenizer.DEPRECATED_SPECIAL_TOKENS]
    names += ["[AUDIO]", "[BEGIN_AUDIO]", "[TRANSCRIBE]"]
    tekken["special_tokens"] = [
        {"rank": rank, "token_str": name, "is_control": True} for rank, name in enumerate(names)
    ]
    tekken["config"]["version"] = "v7"
    spectrogram = {"num_mel_bins": 128, "hop_length": 160, "window_size": 400}
    tekken["audio"] = {
        "sampling_rate": 16_000,
        "frame_rate": 12.5,
        "audio_encoding_config": spectrogram,
        "chunk_length_s": 30.0,
    }
    (folder / "tekken.json").write_text(json.dumps(tekken), encoding="utf-8")
    transformers.WhisperFeatureExtractor(128).save_pretrained(folder)
    audio = {"hidden_size": 16, "intermediate_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2}
    config = transformers.VoxtralConfig(
        audio_config=audio, text_config=TEXT | {"head_dim": 8}, audio_token_id=names.index("[AUDIO]")
    )
    return transformers.VoxtralForConditionalGeneration(config)


def try_family(build) -> str:
    """Each medium must add tokens to the prompt, and the weights that answer must be those that were saved."""
    with tempfile.TemporaryDirectory() as folder:
        (saved := build(Path(folder))).save_pretrained(folder)
        options = ModelOptions(max_tokens=3, tuning=Tuning.off())
        with closing(load_model(f"hf:{folder}", options)) as model:
            pairs = zip(getattr(saved, "thinker", saved).parameters(), model._model.parameters(), strict=True)
            assert all(torch.equal(one.to(other.dtype), other) for one, other in pairs)
            media = {"text": {}}
            media |= (
                {"picture": {"images": (encode_jpeg(np.zeros((112, 112, 3), np.uint8)),)}} if model.info.sees else {}
            )
            media |= {"sound": {"audio": to_wav(np.ones(16_000, np.float32))}} if model.info.hears else {}
            chats = {
                name: [Message("system", "Be brief."), Message("user", "Hello.", **one)] for name, one in media.items()
            }
            tokens = {name: list(model.stream(chat))[-1].input_tokens for name, chat in chats.items()}
    assert len(tokens) > 1
    assert min(tokens, key=tokens.get) == "text"
    return ", ".join(f"{name} {count} tokens" for name, count in tokens.items())


if __name__ == "__main__":
    for family in (qwen_vl, qwen_omni, voxtral):
        print(f"{family.__name__}: {try_family(family)}")
