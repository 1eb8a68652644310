import av
import cv2
import numpy as np
import pytest
import soundfile

from tests.support.helpers import picture
from wearbench.device.files.media_file import MediaFile
from wearbench.device.files.opening import open_file
from wearbench.device.images import decode_jpeg
from wearbench.device.packets import AudioPacket, continuous_audio
from wearbench.device.source import AudioBlock, AudioFormat, Dropout, Frame
from wearbench.errors import InputError

VIDEO = ["-f", "lavfi", "-i", "testsrc=size=160x120:rate=30:duration=4"]
TONE = ["-f", "lavfi", "-i", "sine=frequency=440:duration=4"]


def read(path):
    events = list(MediaFile(path).events())
    audio = np.concatenate([event.samples for event in events if isinstance(event, AudioBlock)])
    return audio, [event for event in events if isinstance(event, Frame)]


@pytest.mark.parametrize("channels", [1, 7, 8])
@pytest.mark.parametrize(
    ("suffix", "subtype"), [("wav", "PCM_U8"), ("wav", "PCM_16"), ("wav", "FLOAT"), ("flac", "PCM_24")]
)
def test_samples_keep_their_scale_and_channel_order(tmp_path, channels, suffix, subtype):
    path = tmp_path / f"take: é.{suffix}"
    soundfile.write(path, np.random.default_rng(0).uniform(-0.9, 0.9, (8000, channels)), 16000, subtype)
    np.testing.assert_array_equal(read(path)[0], soundfile.read(path, dtype="float32", always_2d=True)[0])


def test_frames_are_thinned_and_come_before_the_audio_that_passes_them(tmp_path, ffmpeg):
    ffmpeg(*VIDEO, *TONE, "-c:a", "flac", tmp_path / "take.mkv")
    source, samples, times = MediaFile(tmp_path / "take.mkv"), 0, []
    for event in source.events():
        if isinstance(event, Frame):
            assert event.time_ms / 1000 >= samples / source.audio_format.rate
            times.append(event.time_ms)
        else:
            samples += len(event.samples)
    assert times == list(range(0, 4000, 200))


def test_time_counts_from_the_first_audio_sample(tmp_path, ffmpeg):
    black_then_white = "color=black:size=64x64:rate=10:duration=4,negate=enable='gte(t,2)'"
    ffmpeg("-f", "lavfi", "-i", black_then_white, "-itsoffset", 1, *TONE, "-c:a", "flac", tmp_path / "late.mkv")
    _, frames = read(tmp_path / "late.mkv")
    assert next(frame.time_ms for frame in frames if decode_jpeg(frame.jpeg).mean() > 128) == 1000


def test_a_rotation_tag_is_applied_as_a_player_would(tmp_path, ffmpeg):
    cv2.imwrite(str(tmp_path / "still.png"), picture(1))
    ffmpeg("-loop", 1, "-i", tmp_path / "still.png", *TONE, "-t", 1, "-pix_fmt", "yuv420p", tmp_path / "flat.mp4")
    with av.open(str(tmp_path / "flat.mp4")) as source, av.open(str(tmp_path / "tagged.mp4"), "w") as tagged:
        streams = [tagged.add_stream_from_template(stream) for stream in source.streams]
        streams[0].set_display_rotation(90)
        for packet in source.demux():
            if packet.dts is not None:
                packet.stream = streams[packet.stream.index]
                tagged.mux(packet)
    ffmpeg("-i", tmp_path / "tagged.mp4", "-frames:v", 1, tmp_path / "played.png")
    played, ours = (cv2.imread(str(tmp_path / "played.png")), decode_jpeg(read(tmp_path / "tagged.mp4")[1][0].jpeg))
    assert ours.shape == played.shape == (160, 120, 3)
    assert np.abs(ours.astype(int) - played).mean() < 10


def test_holes_are_filled_and_marked_and_repeats_are_dropped():
    seconds = [AudioPacket(time_s, np.ones((1000, 1), np.float32), 1000) for time_s in (0, 1.5, 2.3, 3.31)]
    events = list(continuous_audio(seconds, AudioFormat(1000, 1), "test"))
    audio = np.concatenate([event.samples[:, 0] for event in events if isinstance(event, AudioBlock)])
    assert [event for event in events if isinstance(event, Dropout)] == [Dropout(1000, 500)]
    assert audio.tolist() == [1] * 1000 + [0] * 500 + [1] * 2800


@pytest.mark.parametrize(
    "name", ["take.mkv", "take.mp4", "faststart.mp4", "take.webm", "take.wav", "take.flac", "take.m4a"]
)
def test_a_whole_file_opens_and_a_cut_off_one_is_refused(tmp_path, ffmpeg, name):
    path = tmp_path / name
    video = VIDEO if path.suffix in (".mkv", ".mp4", ".webm") else []
    ffmpeg(*video, *TONE, *(["-movflags", "faststart"] if "faststart" in name else []), path)
    assert MediaFile(path).has_video == bool(video)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 6 // 10])
    with pytest.raises(InputError, match=rf"{name}: .*cut off.*opy or export it again"):
        MediaFile(path)


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "no such file"), (b"", "is empty"), (b"not a video" * 99, "cannot be read")]
)
def test_a_file_that_is_not_media_is_refused(tmp_path, content, cause):
    if content is not None:
        (tmp_path / "take.mp4").write_bytes(content)
    with pytest.raises(InputError, match=f"take.mp4: .*{cause}"):
        open_file(tmp_path / "take.mp4")


def test_no_audio_track_or_two_are_refused(tmp_path, ffmpeg):
    ffmpeg(*VIDEO, tmp_path / "mute.mp4")
    ffmpeg(*TONE, "-map", 0, "-map", 0, tmp_path / "two.mka")
    with pytest.raises(InputError, match="no audio track"):
        MediaFile(tmp_path / "mute.mp4")
    with pytest.raises(InputError, match="2 audio tracks"):
        MediaFile(tmp_path / "two.mka")


def test_cover_art_is_not_video(tmp_path, ffmpeg):
    ffmpeg(*VIDEO, "-frames:v", 1, tmp_path / "cover.jpg")
    as_cover = ["-map", 0, "-map", 1, "-c:v", "copy", "-disposition:v", "attached_pic"]
    ffmpeg(*TONE, "-i", tmp_path / "cover.jpg", *as_cover, tmp_path / "memo.m4a")
    assert not MediaFile(tmp_path / "memo.m4a").has_video
