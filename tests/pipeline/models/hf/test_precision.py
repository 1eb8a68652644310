"""--precision: int8 layers, whole models in each precision, and where one is refused."""

from contextlib import closing
from functools import partial
from types import SimpleNamespace

import pytest
import torch
import transformers
from torch.nn.functional import scaled_dot_product_attention

from tests.support.helpers import ROOT
from wearbench import InputError
from wearbench.base.hub import find_model
from wearbench.base.tuning import Tuning
from wearbench.device.images import encode_jpeg
from wearbench.pipeline.config.model_options import Compute, ModelOptions, Precision
from wearbench.pipeline.models.base import ContextOverflowError, Message
from wearbench.pipeline.models.hf import int8, threads, weights
from wearbench.pipeline.models.loading import load_model
from wearbench.replay.simulator.camera import load_picture
from wearbench.scenarios.schema import Picture

needs_int8 = pytest.mark.skipif(not int8.is_available(), reason="torch has no FBGEMM here")


def reply(model, messages):
    return "".join(event for event in model.stream(messages) if isinstance(event, str))


def attention_in_float64(query, key, value, **options):
    return scaled_dot_product_attention(query.double(), key.double(), value.double(), **options).float()


@needs_int8
@pytest.mark.parametrize("width", [192, 40, 7])
@torch.no_grad()
def test_a_tokens_result_is_close_and_does_not_depend_on_its_neighbours(width):
    torch.manual_seed(0)
    layer, tokens = torch.nn.Linear(width, 96), torch.randn(1, 9, width) * torch.logspace(-2, 3, 9)[:, None]
    tokens[0, 4] = 0
    exact = layer(tokens)
    int8.quantise(layer)
    assert ((layer(tokens) - exact).norm(dim=2) / exact.norm(dim=2)).max() < 0.03
    in_pieces = torch.cat([layer(piece) for piece in tokens.split([4, 3, 2], dim=1)], dim=1)
    assert torch.allclose(in_pieces, layer(tokens), rtol=1e-4, atol=1e-5)


@needs_int8
@torch.no_grad()
def test_the_largest_values_do_not_overflow():
    layer, spike = torch.nn.Linear(64, 8, bias=False), torch.eye(1, 64)  # Rotated, a spike fills every channel.
    layer.weight.copy_(spike)
    int8.quantise(layer)
    assert torch.allclose(layer(spike), torch.ones(1, 8))


@needs_int8
@torch.no_grad()
def test_layers_share_the_work_on_an_input_only_until_it_changes():
    torch.manual_seed(0)
    query, key, tokens = torch.nn.Linear(64, 8, bias=False), torch.nn.Linear(64, 8, bias=False), torch.randn(3, 64)
    exact, given = key(tokens), tokens.clone()
    int8.quantise(query, key)
    query(tokens)
    assert torch.allclose(key(tokens), exact, atol=0.05)
    assert torch.equal(tokens, given)
    assert torch.allclose(key(tokens.neg_()), -exact, atol=0.05)


@needs_int8
@pytest.mark.real
def test_in_int8_a_prompt_read_ahead_gives_the_reply_of_one_read_at_once(coarse_vision_model, monkeypatch):
    cat, cup = (encode_jpeg(load_picture(Picture(photo=name), ROOT)) for name in ("chelsea", "coffee"))
    options = ModelOptions(max_tokens=10, precision=Precision.INT8, tuning=Tuning(warm_up=False))
    with closing(load_model(coarse_vision_model, options)) as model:
        assert model.info.settings["precision"] == "int8"
        assert {layer.weight.numel() for layer in weights.vision_layers(model._model)} == {0}
        chat = []
        for text, pictures in [("Which animal is this?", (cat,)), ("What is this?", (cat, cup))]:
            model.expect([*chat, Message("user", "", pictures[:1])], is_whole=False)
            chat.append(Message("user", text, pictures))
            chat.append(Message("assistant", reply(model, chat).strip()))
        assert "cat" in chat[1].text.lower()
        model.forget()
        assert reply(model, chat[:-1]).strip() == chat[-1].text

        # How attention rounds depends on how many tokens it is given, and int8 magnifies that. All else must be exact.
        monkeypatch.setattr(torch.nn.functional, "scaled_dot_product_attention", attention_in_float64)
        model.forget()
        in_chunks = reply(model, chat[:-1])
        model._prefix = None  # transformers now reads the whole prompt in one pass.
        assert reply(model, chat[:-1]) == in_chunks


@needs_int8
@torch.no_grad()
def test_a_few_tokens_get_one_thread_and_the_very_same_result(request):
    request.addfinalizer(partial(torch.set_num_threads, torch.get_num_threads()))
    torch.manual_seed(0)
    sizes = {"hidden_size": 256, "intermediate_size": 768, "num_hidden_layers": 2, "num_attention_heads": 4}
    decoder = transformers.AutoModel.from_config(transformers.LlamaConfig(vocab_size=99, **sizes))
    int8.quantise(*(layer for layer in decoder.modules() if isinstance(layer, torch.nn.Linear)))
    prompts = [torch.randint(99, (1, count)) for count in (1, 12, threads.MAX_TOKENS, threads.MAX_TOKENS + 1)]
    threads.use(2)
    on_two = [decoder(input_ids=prompt)[0] for prompt in prompts]
    threads.read_few_tokens_alone(decoder, 2)
    for prompt, expected, count in zip(prompts, on_two, (1, 1, 1, 2), strict=True):
        assert torch.equal(decoder(inputs_embeds=decoder.embed_tokens(prompt))[0], expected)
        assert torch.get_num_threads() == count


@pytest.mark.parametrize(("on_two_s", "is_quicker"), [([3, 3, 0.5], True), ([0.6, 9, 0.6], False)])
def test_one_odd_trial_does_not_choose_the_threads(monkeypatch, on_two_s, is_quicker):
    monkeypatch.setattr(threads, "_seconds_to_read", lambda *given: 1 if given[-1] == 1 else on_two_s.pop())
    assert threads.is_quicker_alone(None, 2) == is_quicker


@pytest.fixture
def tiny(tmp_path):
    def load(family="llama", **options):
        tokenizer = transformers.AutoTokenizer.from_pretrained(find_model("HuggingFaceTB/SmolLM2-135M-Instruct").folder)
        tokenizer.save_pretrained(tmp_path)
        sizes = {"hidden_size": 16, "num_hidden_layers": 1, "num_attention_heads": 2, "max_position_embeddings": 64}
        if family == "jamba":  # One Mamba layer, and one of attention.
            sizes |= {"num_hidden_layers": 2, "attn_layer_offset": 1, "num_key_value_heads": 2, "num_experts": 1}
        config = transformers.AutoConfig.for_model(family, vocab_size=len(tokenizer), intermediate_size=16, **sizes)
        transformers.AutoModelForCausalLM.from_config(config).save_pretrained(tmp_path)
        return closing(load_model(f"hf:{tmp_path}", ModelOptions(max_tokens=2, **options)))

    return load


@pytest.mark.real
@pytest.mark.parametrize("precision", [Precision.FLOAT32, Precision.BFLOAT16])
def test_a_float_precision_is_used_and_on_record(tiny, precision):
    with tiny(precision=precision) as model:
        assert (model._model.dtype, model.info.settings["precision"]) == (getattr(torch, precision), precision)
        assert reply(model, [Message("user", "Hello.")])


@pytest.mark.real
@pytest.mark.parametrize("family", ["llama", "gpt2"])
def test_a_request_past_the_context_is_refused(tiny, family):
    with tiny(family) as model:
        with pytest.raises(ContextOverflowError, match=r"the request has .* its context holds 64"):
            reply(model, [Message("user", "Hello. " * 40)])
        room = 63 - model._chat.inputs([Message("user", "a")])["input_ids"].shape[1]
        with pytest.raises(ContextOverflowError, match="with its reply so far, has 64 tokens"):
            reply(model, [Message("user", "a" + " a" * room)])


@needs_int8
@pytest.mark.real
def test_int8_is_refused_for_a_model_that_would_stay_in_floats(tiny):
    with pytest.raises(InputError, match="not in plain linear layers"):
        tiny("gpt2", precision=Precision.INT8)


def test_int8_is_refused_on_a_gpu_and_any_precision_for_a_model_that_is_not_local():
    with pytest.raises(InputError, match="needs --compute cpu"):
        weights.precision_for(Compute.MPS, Precision.INT8)
    with pytest.raises(InputError, match="is for hf: models"):
        load_model(lambda _: "Yes.", ModelOptions(precision=Precision.FLOAT32))


@pytest.mark.real
@pytest.mark.parametrize("precision", [Precision.FLOAT32, pytest.param(Precision.INT8, marks=needs_int8)])
def test_a_model_that_multiplies_by_a_layers_weights_itself_keeps_them(tiny, precision):
    with tiny("jamba", precision=precision) as model:
        assert reply(model, [Message("user", "Hello.")])


@pytest.mark.parametrize("removed", ["quantize_per_channel", "qint8"])
def test_a_torch_without_quantised_tensors_refuses_int8(monkeypatch, request, removed):
    monkeypatch.delattr(torch, removed, raising=False)
    int8.is_available.cache_clear()
    request.addfinalizer(int8.is_available.cache_clear)
    with pytest.raises(InputError, match="Use float32 or bfloat16"):
        weights.precision_for(Compute.CPU, Precision.INT8)


def test_internvl_sees_a_frame_as_one_tile():
    processor = SimpleNamespace(image_processor=transformers.GotOcr2ImageProcessorPil())
    weights._turn_off_tiles(processor)
    asked = {"crop_to_patches": True}  # As its processor asks at each call.
    assert len(processor.image_processor([torch.zeros(3, 480, 640).byte().numpy()], **asked)["pixel_values"]) == 1
