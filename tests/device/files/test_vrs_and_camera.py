import sys
import threading
from itertools import islice

import cv2
import numpy as np
import pytest

from wearbench.device.files import vrs
from wearbench.device.files.opening import open_file
from wearbench.device.images import decode_jpeg
from wearbench.device.live import camera
from wearbench.device.live.feed import FeedLostError
from wearbench.device.source import AudioBlock, AudioFormat, Frame
from wearbench.errors import InputError
from wearbench.replay.takes.take import file_clip


@pytest.mark.parametrize(
    ("name", "audio_format", "samples", "shape"),
    [("gen1", AudioFormat(48_000, 7), 16_384, (1280, 1280, 3)), ("gen2", AudioFormat(16_000, 8), 4800, (960, 1280, 3))],
)
def test_a_real_vrs_file_gives_its_audio_frames_and_profile(vrs_files, name, audio_format, samples, shape):
    clip = file_clip(vrs_files / f"{name}.vrs", None)
    events = list(clip.source.events())
    audio = np.concatenate([event.samples for event in events if isinstance(event, AudioBlock)])
    frames = [event for event in events if isinstance(event, Frame)]
    assert (clip.profile.name, clip.source.audio_format, len(audio)) == (f"aria-{name}", audio_format, samples)
    assert 1e-4 < audio.std() < 1e-2  # A quiet room, which the wrong full scale would put far outside this.
    assert (len(frames), decode_jpeg(frames[0].jpeg).shape) == (2, shape)


def test_a_gen1_frame_is_turned_upright(vrs_files):
    frame = next(event for event in open_file(vrs_files / "gen1.vrs").events() if isinstance(event, Frame))
    blue, _, red = cv2.split(cv2.blur(decode_jpeg(frame.jpeg), (61, 61)))
    row, column = np.unravel_index(np.argmax(red.astype(int) - blue), red.shape)
    assert row > 900 > column  # The wearer's hand, the one red thing, comes up from below.


def test_a_cut_off_vrs_file_is_explained(vrs_files, tmp_path):
    (tmp_path / "cut.vrs").write_bytes((vrs_files / "gen1.vrs").read_bytes()[:2_000_000])
    with pytest.raises(InputError, match=r"cut\.vrs: is cut off"):
        open_file(tmp_path / "cut.vrs")


@pytest.mark.parametrize("has_wheels", [True, False])
def test_without_the_vrs_library_the_advice_fits_this_python(tmp_path, monkeypatch, cli, has_wheels):
    (tmp_path / "walk.vrs").write_bytes(b"VRS")
    monkeypatch.setitem(sys.modules, "projectaria_tools.core", None)
    monkeypatch.setattr(vrs, "LIBRARY_HAS_WHEELS", has_wheels)
    result = cli("turns", tmp_path / "walk.vrs")
    message = " ".join(result.err.split())
    assert result.status == 2
    assert "pip install projectaria-tools" in message
    assert ("only for Python 3.11 and 3.12" in message) != has_wheels


def test_a_camera_is_found_by_name_and_read_until_it_is_unplugged(tmp_path, ffmpeg, monkeypatch):
    """There is no video device here, so OpenCV reads a file in its place."""
    ffmpeg("-f", "lavfi", "-i", "testsrc=size=160x120:rate=10:duration=1", "-c:v", "mjpeg", tmp_path / "camera.avi")
    monkeypatch.setattr(camera, "list_cameras", lambda: {0: "Built-in", 2: "Vuzix M400C"})
    monkeypatch.setattr(camera, "_open", lambda index: cv2.VideoCapture(str(tmp_path / {2: "camera.avi"}[index])))
    packets = camera.Camera("vuzix").connect(threading.Event())
    _, *pictures = islice(packets, 11)
    assert [decode_jpeg(picture.to_jpeg()).shape for picture in pictures] == [(120, 160, 3)] * 10
    with pytest.raises(FeedLostError):
        next(packets)
    with pytest.raises(InputError, match="Choose from: 0 'Built-in', 2 'Vuzix M400C'"):
        camera.Camera("1")
