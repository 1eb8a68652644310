"""A file format for a clip's turns, so that the sound of a long recording need not be held in memory.

The file is each turn's audio and frames, then an index in JSON, and then the index's length and a checksum.
"""

import json
import mmap
import os
import struct
import zlib
from collections.abc import Iterable
from dataclasses import replace
from typing import IO, Any

import numpy as np

from wearbench.capture.turn import CaptureMarks, Turn
from wearbench.device.source import Frame

_END = struct.Struct("<QI")
_PIECE = 2**20


def write_turns(turns: Iterable[Turn], file: IO[bytes]) -> None:
    """Write the turns. Of a private one, only the times and the direction are kept, as in a run."""
    index, checksum = [], 0
    for turn in (replace(one, audio=one.audio[:0], frames=()) if one.is_private else one for one in turns):
        content = turn.audio.tobytes() + b"".join(frame.jpeg for frame in turn.frames)
        file.write(content := content + bytes(-len(content) % 4))
        checksum = zlib.crc32(content, checksum)
        row = {name: value for name, value in vars(turn).items() if name not in ("audio", "frames")}
        sizes = [(frame.time_ms, len(frame.jpeg), frame.wait_ms, frame.behind_ms) for frame in turn.frames]
        index.append((row, len(turn.audio), sizes))
    listed = json.dumps(index, default=vars).encode()
    file.write(listed + _END.pack(len(listed), zlib.crc32(listed, checksum)))
    file.flush()


def read_turns(file: IO[bytes], is_reused: bool) -> list[Turn]:
    """Read the turns, whose audio stays mapped on disk even after the file is closed. Raises ValueError for damage."""
    index, mapped = _read_index(file), mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    turns, position = [], 0
    for row, samples, sizes in index:
        audio = np.frombuffer(mapped, np.float32, samples, position)
        file.seek(position + audio.nbytes)
        frames = tuple(Frame(time_ms, file.read(size), *delays_ms) for time_ms, size, *delays_ms in sizes)
        position = file.tell() + -file.tell() % 4
        marks = CaptureMarks(**row.pop("marks") | ({"is_reused": True} if is_reused else {}))
        turns.append(Turn(**row, marks=marks, audio=audio, frames=frames))
    return turns


def _read_index(file: IO[bytes]) -> Any:
    """Return each turn's other fields, its count of samples, and the time, size and delays of each of its frames."""
    if (end := file.seek(0, os.SEEK_END) - _END.size) < 0:
        raise ValueError("it is cut off")
    file.seek(end)
    length, wanted = _END.unpack(file.read())
    file.seek(0)
    checksum = 0
    for start in range(0, end, _PIECE):
        checksum = zlib.crc32(file.read(min(_PIECE, end - start)), checksum)
    if checksum != wanted or length > end:
        raise ValueError("its checksum is wrong")
    file.seek(end - length)
    return json.loads(file.read(length))
