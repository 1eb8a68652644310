"""Send a media file to `wearbench live --source ws://...` at its own pace, as a phone bridge would.

    python examples/send_websocket.py 'ws://127.0.0.1:8765/?token=TOKEN' take.mp4

It uses nothing from wearbench, so it can be copied. The protocol is in docs/formats.md.
"""

import io
import json
import struct
import sys
import time

import av
from websockets.sync.client import connect

FRAME_PERIOD_S = 0.2


def send_file(url: str, path: str) -> None:
    with av.open(path) as media, connect(url) as socket:
        audio, videos = media.streams.audio[0], media.streams.video[:1]
        audio_format = {"rate": audio.codec_context.rate, "channels": audio.codec_context.channels}
        socket.send(json.dumps({"type": "hello", "version": 1, "audio": audio_format, "video": bool(videos)}))
        socket.recv()  # {"type": "ready"}

        to_pcm = av.AudioResampler(format="s16")
        started_at, frame_due_s = time.monotonic(), 0.0

        def send(kind: bytes, time_s: float, payload: bytes, length_s: float = 0) -> None:
            time.sleep(max(started_at + time_s + length_s - time.monotonic(), 0))
            socket.send(struct.pack("<cq", kind, round(time_s * 1e6)) + payload)

        for frame in media.decode(audio, *videos):
            if isinstance(frame, av.AudioFrame):
                for pcm in to_pcm.resample(frame):
                    send(b"A", frame.time, pcm.to_ndarray().astype("<i2").tobytes(), pcm.samples / pcm.rate)
            elif frame.time >= frame_due_s:
                frame_due_s += FRAME_PERIOD_S
                frame.to_image().save(jpeg := io.BytesIO(), "JPEG", quality=90)
                send(b"V", frame.time, jpeg.getvalue())
        socket.send(json.dumps({"type": "end"}))


if __name__ == "__main__":
    send_file(*sys.argv[1:])
