"""Files of the kinds that other projects' bug reports describe. Each must be read as a player would play it."""

import shutil
from contextlib import closing
from threading import Event

import av
import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.helpers import picture
from wearbench.base import process_state
from wearbench.device.conforming import Conformer
from wearbench.device.files.opening import open_file
from wearbench.device.files.tracks import read_tracks
from wearbench.device.images import decode_jpeg, read_still
from wearbench.device.live.feed import Ended, Opened
from wearbench.device.live.source import LiveSource
from wearbench.device.live.stream import StreamFeed
from wearbench.device.packets import AudioPacket, VideoPacket, continuous_audio
from wearbench.device.source import AudioFormat, Dropout, audio_blocks
from wearbench.errors import InputError
from wearbench.replay.takes.finding import find_takes
from wearbench.terminal import output

TONE = ["-f", "lavfi", "-i", "sine=duration=1"]


@pytest.fixture
def field(data):
    return data / "field-cases"


def sound_of(source):
    return np.concatenate(list(audio_blocks(source.events())))


def pitch(samples, rate):
    return np.abs(np.fft.rfft(samples[:, 0], 10 * rate)).argmax() / 10


def first_frame(path):
    return decode_jpeg(next(open_file(path).frames_from(0)).jpeg)


def difference(one, other):
    return np.abs(one.astype(int) - other).mean()


@pytest.mark.real
@pytest.mark.parametrize("name", ["ts-restart.ts", "ts-wrap.ts", "rate-change.mp3"])
def test_both_lines_are_heard_on_either_side_of_a_break(field, real_capture, mono, name):
    turns = list(real_capture.open(open_file(field / name), mono).turns())
    assert [end for turn in turns for end in (turn.start_s, turn.end_s)] == pytest.approx([1, 4.5, 6.2, 8.8], abs=0.45)
    assert "shook hands" in turns[0].text
    assert "young man" in turns[1].text


@pytest.mark.parametrize("starts_s", [(0, 0, 0), (5000, 100, 90_000), (95_441, 5000, 0)], ids=str)
def test_joined_pieces_play_in_turn_with_sound_and_picture_together(tmp_path, ffmpeg, caplog, starts_s):
    pieces = zip(starts_s, ("black", "gray", "white"), (300, 600, 900), strict=True)
    with (path := tmp_path / "joined.ts").open("wb") as joined:
        for start_s, colour, hertz in pieces:
            inputs = ["-f", "lavfi", "-i", f"color={colour}:64x48:10:d=2", "-f", "lavfi", "-i", f"sine={hertz}:d=2"]
            ffmpeg(*inputs, "-c:v", "libx264", "-g", 5, "-output_ts_offset", start_s, tmp_path / "piece.ts")
            joined.write((tmp_path / "piece.ts").read_bytes())
    source = open_file(path)
    sound, rate, frames = sound_of(source), source.audio_format.rate, list(source.frames_from(0))
    assert [len(sound) / rate, read_tracks(path).duration_s] == pytest.approx([6.2, 6.2], abs=0.3)
    for second, hertz, level in ((1, 300, 0), (3, 600, 128), (5, 900, 255)):
        later = list(source.frames_from(1000 * second))
        assert later == [frame for frame in frames if frame.time_ms >= 1000 * second]
        assert decode_jpeg(later[0].jpeg).mean() == pytest.approx(level, abs=5)
        assert pitch(sound[second * rate :][: rate // 2], rate) == pytest.approx(hertz, abs=2)
    assert "its clock jumps at 2." in caplog.text
    assert not hasattr(find_takes([tmp_path], ["joined"], None).takes[0], "problem")


@pytest.mark.parametrize(("suffix", "options"), [("aac", []), ("ts", ["-c:a", "aac"])])
@pytest.mark.parametrize("formats", [("44100 1", "16000 2"), ("8000 2", "48000 1")])
def test_a_change_of_rate_or_to_stereo_keeps_pitch_and_length(
    tmp_path, ffmpeg, caplog, capsys, formats, suffix, options
):
    with (path := tmp_path / f"joined.{suffix}").open("wb") as joined:
        for rate, channels in map(str.split, formats):
            piece = tmp_path / f"piece.{suffix}"
            ffmpeg("-f", "lavfi", "-i", "sine=500:d=2", "-ar", rate, "-ac", channels, *options, piece)
            joined.write(piece.read_bytes())
    source = open_file(path)
    sound, rate = sound_of(source), source.audio_format.rate
    assert f"{rate} {sound.shape[1]}" == formats[0]
    assert len(sound) / rate == pytest.approx(4.1, abs=0.15)
    assert pitch(sound[-rate:], rate) == pytest.approx(500, abs=1)
    assert not any(isinstance(event, Dropout) for event in source.events())
    assert "its audio changes from" in caplog.text
    capsys.readouterr()
    with process_state.restored():
        output.show_log()
        sound_of(source), sound_of(source)
    assert capsys.readouterr().err.count("its audio changes from") == 1


@given(st.lists(st.tuples(st.sampled_from([8000, 16_000, 44_100]), st.integers(0, 2000)), max_size=8))
def test_an_array_keeps_its_channels_apart_at_any_rate(pieces):
    conform, levels = Conformer(AudioFormat(16_000, 7), "test"), np.arange(7, dtype=np.float32) / 10
    for rate, length in pieces:
        sound = conform(AudioPacket(0, np.tile(levels, (length, 1)), rate))
        assert len(sound.samples) / sound.rate == pytest.approx(length / rate, abs=0.005)
        np.testing.assert_allclose(sound.samples, np.tile(levels, (len(sound.samples), 1)), atol=0.01)


def test_tags_that_are_not_utf_8_stop_neither_a_file_nor_a_stream(tmp_path, ffmpeg):
    ffmpeg(*TONE, "-metadata", "title=cafXX", "-metadata:s:a", "title=cafXX", path := tmp_path / "tagged.mkv")
    path.write_bytes(path.read_bytes().replace(b"cafXX", b"caf\xe9\xff"))
    assert len(sound_of(open_file(path))) == pytest.approx(44_100, abs=2000)
    with closing(StreamFeed(f"file:{path}", listen=False).connect(Event())) as packets:
        assert next(packets) == Opened(AudioFormat(44_100, 1), has_video=False)


@pytest.mark.parametrize("pace", [0.992, 0.997, 1.003, 1.008])
@pytest.mark.parametrize("hole_s", [0, 0.08])
def test_a_drifting_clock_is_followed_without_a_click_and_only_a_hole_is_lost_audio(pace, hole_s):
    tone = np.sin(2 * np.pi * 200 * np.arange(60 * 16_000) / 16_000).astype(np.float32).reshape(-1, 320, 1)
    stamps_s = [round(index * 0.02 * pace + hole_s * (index >= 2000), 3) for index in range(len(tone))]
    packets = (AudioPacket(time_s, piece, 16_000) for time_s, piece in zip(stamps_s, tone, strict=True))
    events = list(continuous_audio(packets, AudioFormat(16_000, 1), "test"))
    sound = np.concatenate(list(audio_blocks(events)))[:, 0]
    gaps_s = [one.start / 16_000 for one in events if isinstance(one, Dropout)]
    assert gaps_s == pytest.approx([40 * pace] * bool(hole_s), abs=0.03)
    assert len(sound) / 16_000 == pytest.approx(60 * pace + hole_s, abs=0.025)
    assert np.abs(np.diff(sound[: 39 * 16_000])).max() < 0.085


def test_the_file_whose_clock_runs_ahead_has_lost_no_audio(data):
    events = list(open_file(data / "fault-cases" / "drift-slow.mkv").audio_from(0))
    assert not any(isinstance(event, Dropout) for event in events)


class Relay:
    name, is_awaited = "relay", False

    def __init__(self, *packets):
        self.packets = packets

    def connect(self, stop):
        yield from (Opened(AudioFormat(16_000, 1), False), *self.packets, Ended())


def test_a_live_stream_may_change_its_rate_but_not_become_an_array():
    first, second = (AudioPacket(at, np.ones((rate, 1), np.float32), rate) for at, rate in enumerate((16_000, 8000)))
    with LiveSource(Relay(first, second), None, 1) as source:
        assert len(sound_of(source)) == pytest.approx(32_000, abs=50)
    array = AudioPacket(1, np.ones((160, 4), np.float32), 16_000)
    with LiveSource(Relay(first, array), None, 1) as source, pytest.raises(InputError, match="mono at 16,000 Hz to 4"):
        sound_of(source)


@pytest.mark.parametrize("is_mirrored", [False, True])
@pytest.mark.parametrize("degrees", [0, 90, 180, 270])
def test_each_turn_and_mirroring_of_wide_pixels(tmp_path, ffmpeg, degrees, is_mirrored):
    cv2.imwrite(str(tmp_path / "still.png"), picture(1))
    squeezed = ["-vf", "scale=80:120,setsar=2", "-pix_fmt", "yuv444p"]
    ffmpeg("-i", tmp_path / "still.png", *TONE, *squeezed, tmp_path / "flat.mp4")
    with av.open(str(tmp_path / "flat.mp4")) as source, av.open(str(tmp_path / "tagged.mp4"), "w") as tagged:
        streams = [tagged.add_stream_from_template(stream) for stream in source.streams]
        streams[0].set_display_rotation(degrees, hflip=is_mirrored)
        for packet in source.demux():
            if packet.dts is not None:
                packet.stream = streams[packet.stream.index]
                tagged.mux(packet)
    turned = np.rot90(picture(1), degrees // 90)
    assert difference(first_frame(tmp_path / "tagged.mp4"), turned[:, ::-1] if is_mirrored else turned) < 15


def test_the_mirrored_and_the_anamorphic_video(field):
    plain = first_frame(field / "ts-wrap.ts")
    assert difference(first_frame(field / "mirrored.mp4"), plain[:, ::-1]) < 5
    assert difference(first_frame(field / "anamorphic.mp4"), plain) < 5


def test_hlg_keeps_its_colours_in_a_file_and_in_a_stream(field):
    shown = first_frame(field / "hlg.mp4")
    assert cv2.cvtColor(shown, cv2.COLOR_BGR2HSV)[..., 1].mean() == pytest.approx(89, abs=5)
    with closing(StreamFeed(f"file:{field / 'hlg.mp4'}", listen=False).connect(Event())) as packets:
        streamed = next(one for one in packets if isinstance(one, VideoPacket))
        assert difference(decode_jpeg(streamed.to_jpeg()), shown) == 0


@pytest.mark.parametrize("transfer", ["smpte2084", "arib-std-b67"])
def test_an_ordinary_picture_comes_back_from_hdr(tmp_path, ffmpeg, transfer):
    cv2.imwrite(str(tmp_path / "still.png"), dim := picture(1) // 2 + 32)
    to_hdr = f"zscale=tin=bt709:pin=bt709:t={transfer}:p=bt2020:m=bt2020nc:r=tv:npl=203,format=yuv444p10le"
    tags = ["-color_trc", transfer, "-color_primaries", "bt2020", "-colorspace", "bt2020nc"]
    ffmpeg("-i", tmp_path / "still.png", *TONE, "-vf", to_hdr, *tags, "-c:v", "ffv1", tmp_path / "hdr.mkv")
    assert difference(first_frame(tmp_path / "hdr.mkv"), dim) < 6


def test_heic_stills_are_read_and_a_cut_one_is_refused(field, tmp_path):
    for path in field.glob("heic*"):
        shutil.copyfile(path, tmp_path / path.name)
    (take,) = find_takes([tmp_path], ["heic"], None).takes
    assert not hasattr(take, "problem")
    still = decode_jpeg(read_still(path := tmp_path / "heic_turn1.heic"))
    assert still.shape == (1280, 720, 3)
    assert still.mean(axis=(0, 1)) == pytest.approx([180, 186, 192], abs=2)
    path.write_bytes(path.read_bytes()[:9000])
    with pytest.raises(InputError, match="cannot be read as a picture"):
        read_still(path)
