"""An assistant that gets sound and frames as they happen, and decides for itself when the wearer has finished.

    wearbench replay takes --scenarios starter --model py:examples/streaming_assistant.py:Assistant \
        --turn-taking model --out runs/streaming

It needs no key and no download, since `answer` only names a colour. Put your own model there.
"""

import asyncio
import io

import numpy as np
import webrtcvad
from PIL import Image

import wearbench

RATE, STEP = 16_000, 320  # The detector takes 20 ms at a time.
START_STEPS, END_STEPS = 10, 25  # A turn starts with 0.2 s of speech, and ends with 0.5 s of silence.


async def answer(system_prompt, speech, jpeg):
    """Yield the reply's words. `speech` is the turn as 16-bit samples, and `jpeg` the latest frame, if any."""
    levels = np.asarray(Image.open(io.BytesIO(jpeg)).convert("RGB")).mean((0, 1)) if jpeg else None
    yield "I can't see." if levels is None else f"It looks mostly {('red', 'green', 'blue')[levels.argmax()]}."


class Assistant(wearbench.Session):
    def open(self, output, system_prompt, tools):
        self.output, self.system_prompt, self.detector = output, system_prompt, webrtcvad.Vad(3)
        self.unheard, self.speech, self.jpeg, self.replying = np.zeros(0, np.int16), b"", None, None
        self.voiced = self.silent = 0

    def push_frame(self, jpeg, time_s):
        self.jpeg = jpeg

    def push_sound(self, samples):
        self.unheard = np.append(self.unheard, (32767 * samples.clip(-1, 1)).astype(np.int16))
        while len(self.unheard) >= STEP:
            self.hear(self.unheard[:STEP].tobytes())
            self.unheard = self.unheard[STEP:]

    def hear(self, step):
        is_speech = self.detector.is_speech(step, RATE)
        self.voiced, self.silent = self.voiced + is_speech, 0 if is_speech else self.silent + 1
        self.speech += step if self.voiced else b""
        if is_speech and self.voiced == START_STEPS and self.replying:  # The wearer speaks again, so stop talking.
            self.replying.cancel()
            self.output.interrupt()
        if self.silent == END_STEPS:
            if self.voiced >= START_STEPS:
                self.replying = asyncio.create_task(self.reply(self.speech))
            self.speech, self.voiced = b"", 0

    async def reply(self, speech):
        async for words in answer(self.system_prompt, speech, self.jpeg):
            self.output.text(words)  # A voice would go to self.output.sound(samples, rate).
        self.output.end_reply()
