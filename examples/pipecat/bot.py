"""A Pipecat bot that runs on this computer: Whisper, SmolVLM on the camera's latest frame, and Piper.

It needs an environment of its own (requirements.txt), and knows nothing of wearbench. The "eval" transport is all
that a bot needs in order to be tested. $WHISPER, $VISION_MODEL and $PIPER_VOICE can name local copies of the models.

    python examples/pipecat/bot.py
    wearbench replay takes --scenarios starter --model pipecat:mine --turn-taking model --out runs/bot
"""

import asyncio
import os
import threading
from pathlib import Path

from PIL import Image
from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.evals.transport import EvalTransportParams
from pipecat.frames.frames import (
    LLMContextFrame,
    LLMFullResponseEndFrame,
    LLMFullResponseStartFrame,
    LLMTextFrame,
    UserImageRawFrame,
    UserImageRequestFrame,
)
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import LLMContextAggregatorPair, LLMUserAggregatorParams
from pipecat.processors.frame_processor import FrameDirection, FrameProcessor
from pipecat.runner.run import main
from pipecat.runner.utils import create_transport
from pipecat.services.piper.tts import PiperTTSService
from pipecat.services.whisper.stt import WhisperSTTService
from pipecat.workers.runner import WorkerRunner
from transformers import AsyncTextIteratorStreamer, AutoModelForImageTextToText, AutoProcessor

WHISPER = os.environ.get("WHISPER", "base")
VISION_MODEL = os.environ.get("VISION_MODEL", "HuggingFaceTB/SmolVLM-500M-Instruct")
PIPER_VOICE = Path(os.environ.get("PIPER_VOICE", "en_US-ljspeech-medium.onnx"))
MAX_TOKENS = 48

processor = AutoProcessor.from_pretrained(VISION_MODEL, do_image_splitting=False)
model = AutoModelForImageTextToText.from_pretrained(VISION_MODEL, dtype=os.environ.get("PRECISION", "float32"))
model_lock = threading.Lock()


def write_reply(messages, picture, streamer, interrupted):
    roles = {"developer": "system"}  # Pipecat's own language services translate this role too.
    chat = [
        {"role": roles.get(one["role"], one["role"]), "content": [{"type": "text", "text": one["content"]}]}
        for one in messages
    ]
    if picture:
        chat[-1]["content"].insert(0, {"type": "image", "image": picture})
    try:
        with model_lock:
            inputs = processor.apply_chat_template(
                chat, add_generation_prompt=True, tokenize=True, return_dict=True, return_tensors="pt"
            )
            stop = [lambda *_, **__: interrupted.is_set()]
            model.generate(**inputs, max_new_tokens=MAX_TOKENS, streamer=streamer, stopping_criteria=stop)
    finally:
        streamer.end()


class SmolVlm(FrameProcessor):
    """Answers each turn from the conversation's words and the frame of that moment."""

    def __init__(self):
        super().__init__()
        self._pictures = asyncio.Queue()

    async def process_frame(self, frame, direction):
        await super().process_frame(frame, direction)
        if isinstance(frame, UserImageRawFrame):
            await self._pictures.put(Image.frombytes(frame.format, frame.size, frame.image))
        elif isinstance(frame, LLMContextFrame):
            await self._reply(frame.context.get_messages(), await self._look())
        else:
            await self.push_frame(frame, direction)

    async def _look(self):
        self._pictures = asyncio.Queue()
        request = UserImageRequestFrame("wearer", result_callback=lambda _no_camera: self._pictures.put(None))
        await self.push_frame(request, FrameDirection.UPSTREAM)
        return await self._pictures.get()

    async def _reply(self, messages, picture):
        streamer = AsyncTextIteratorStreamer(processor.tokenizer, skip_prompt=True, skip_special_tokens=True)
        interrupted = threading.Event()
        writing = asyncio.create_task(asyncio.to_thread(write_reply, messages, picture, streamer, interrupted))
        try:
            await self.push_frame(LLMFullResponseStartFrame())
            async for words in streamer:
                if words:
                    await self.push_frame(LLMTextFrame(words))
            await writing
            await self.push_frame(LLMFullResponseEndFrame())
        finally:
            interrupted.set()  # Pipecat cancels this coroutine when the wearer speaks again.


async def bot(runner_args):
    params = EvalTransportParams(audio_in_enabled=True, audio_out_enabled=True, video_in_enabled=True)
    transport = await create_transport(runner_args, {"eval": lambda: params})
    ears = WhisperSTTService(device="cpu", compute_type="int8", settings=WhisperSTTService.Settings(model=WHISPER))
    voice = PiperTTSService(download_dir=PIPER_VOICE.parent, settings=PiperTTSService.Settings(voice=PIPER_VOICE.stem))
    context = LLMContext([{"role": "system", "content": "You are the voice assistant in a pair of smart glasses."}])
    # By default a turn waits 5 s for its transcript, which Whisper on a busy CPU can miss.
    turn_taking = LLMUserAggregatorParams(vad_analyzer=SileroVADAnalyzer(), user_turn_stop_timeout=15)
    user, assistant = LLMContextAggregatorPair(context, user_params=turn_taking)
    pipeline = Pipeline([transport.input(), ears, user, SmolVlm(), voice, transport.output(), assistant])
    worker = PipelineWorker(pipeline, idle_timeout_secs=None)  # By default, five quiet minutes end it.

    @transport.event_handler("on_client_disconnected")
    async def stop(*_):
        await worker.cancel()

    runner = WorkerRunner(handle_sigint=runner_args.handle_sigint)
    await runner.add_workers(worker)
    await runner.run()


if __name__ == "__main__":
    main()
