"""Stored media are read ahead, side by side and in part, and must give the turns of a stream that is read whole."""

import json
import threading
from contextlib import closing
from dataclasses import dataclass, field

import numpy as np
import pytest
import soundfile

from tests.support.footage import filmed, photo
from tests.support.helpers import FIXTURES, ArraySource, FakeWhisper, fake_capture, fingerprint, frame, silence, spoken
from wearbench.base.read_ahead import read_ahead
from wearbench.capture.asr.whisper import Transcript
from wearbench.capture.audio.framing import RATE
from wearbench.capture.choices import Rules
from wearbench.capture.settings import CaptureSettings
from wearbench.capture.turn_builder import Capture
from wearbench.capture.video import stored_frames
from wearbench.device.images import encode_jpeg
from wearbench.device.source import AudioBlock, Frame
from wearbench.errors import InputError
from wearbench.pipeline.running import loading
from wearbench.replay.recording.journal import Header

LINE = spoken("Can I go in yet?", pause_s=0.4)
SELDOM = np.r_[LINE, silence(15), LINE, silence(0.5), LINE, silence(12), LINE]
TIMES_MS = range(0, len(SELDOM) * 1000 // RATE, 200)


@dataclass
class Stored(ArraySource):
    read_ms: list = field(default_factory=list)

    def audio_from(self, start):
        return iter([AudioBlock(self.samples[start:])])

    def frames_from(self, start_ms):
        for one in super().frames_from(start_ms):
            self.read_ms.append(one.time_ms)
            yield one


class TwoWhispers(FakeWhisper):
    workers = 2


@pytest.fixture(autouse=True)
def seeks_are_free(monkeypatch):
    monkeypatch.setattr(stored_frames.time, "perf_counter", lambda: 0.0)


def both_ways(frames, mono, capture=None):
    """Return the turns and the times of the frames that were read, once they are shown to be a stream's."""
    capture, stored = capture or fake_capture(), Stored(SELDOM, frames=frames)
    found, streamed = (list(capture.open(one, mono).turns()) for one in (stored, ArraySource(SELDOM, frames=frames)))
    assert (len(found), fingerprint(found)) == (4, fingerprint(streamed))
    assert [turn.is_frame_stale for turn in found] == [turn.is_frame_stale for turn in streamed]
    return found, stored.read_ms


def swaying(times_ms):
    rng = np.random.default_rng(0)
    names = ["coffee", "chelsea", "rocket"]
    return [Frame(at, encode_jpeg(filmed(photo(names[at // 2300 % 3])[::2, ::2], at, rng))) for at in times_ms]


@pytest.mark.parametrize("rules", Rules)
def test_a_silence_is_not_decoded_unless_the_first_rules_need_it(mono, rules):
    frames = [frame(at, seed=at // 900) for at in TIMES_MS]
    _, read_ms = both_ways(frames, mono, Capture(CaptureSettings(capture_rules=rules), FakeWhisper()))
    assert (6000 in read_ms) == (rules is Rules.FIRST)


@pytest.mark.parametrize("whisper", [FakeWhisper, TwoWhispers])
def test_a_freeze_that_began_in_a_silence_is_still_found(mono, whisper):
    moving = swaying(range(0, 4200, 200))
    frames = moving + [Frame(at, moving[-1].jpeg) for at in TIMES_MS[len(moving) :]]
    found, _ = both_ways(frames, mono, Capture(CaptureSettings(), whisper()))
    assert [(turn.frames[0].time_ms, turn.is_frame_stale) for turn in found[1:]] == [(4000, True)] * 3


def test_a_camera_that_stopped_in_a_silence_leaves_its_last_frame(mono):
    found, _ = both_ways([frame(at, seed=at) for at in range(0, 6000, 200)], mono)
    assert found[-1].frames[0].time_ms == 5800


def test_lines_are_transcribed_side_by_side_and_come_in_order(mono):
    class Paired(FakeWhisper):
        workers, both = 2, threading.Barrier(2, timeout=10)

        def transcribe(self, audio, any_language=False):
            self.both.wait()
            return FakeWhisper().transcribe(audio)

    found = Capture(CaptureSettings(), Paired()).open(Stored(SELDOM), mono).turns()
    assert fingerprint(found) == fingerprint(fake_capture().open(ArraySource(SELDOM), mono).turns())


def test_frames_are_read_while_whisper_works_and_their_damage_shows_though_the_line_is_rejected(mono):
    is_read = threading.Event()

    class Damaged(Stored):
        def frames_from(self, start_ms):
            yield frame(0)
            is_read.set()
            raise InputError("It is damaged.")

    class Deaf(TwoWhispers):
        def transcribe(self, audio, any_language=False):
            assert is_read.wait(10)
            return Transcript("")

    with pytest.raises(InputError, match="damaged"):
        list(Capture(CaptureSettings(), Deaf()).open(Damaged(LINE), mono).turns())


def test_streams_that_are_read_ahead_keep_their_order_and_their_errors():
    def first():
        assert is_second_done.wait(10)
        yield from (1, 2)

    def second():
        yield 3
        is_second_done.set()
        raise ValueError("damaged")

    is_second_done, taken = threading.Event(), []
    with closing(read_ahead([first(), second()], 2)) as streams, pytest.raises(ValueError, match="damaged"):
        taken.extend(item for stream in streams for item in stream)
    assert taken == [1, 2, 3]


def test_turns_takes_several_files_and_says_which_each_turn_is_from(cli, tmp_path, monkeypatch):
    monkeypatch.setattr(loading, "Whisper", lambda *_, **__: FakeWhisper())
    paths = [tmp_path / name for name in ("b.wav", "a.wav")]
    for count, path in enumerate(paths, start=1):
        soundfile.write(path, np.tile(LINE, count), RATE)
    alone = [turn | {"file": str(path)} for path in paths for turn in cli("turns", path, "--json").json_lines]
    assert (len(alone), cli("turns", *paths, "--json").json_lines) == (3, alone)


def test_a_recording_from_before_a_setting_keeps_the_old_behaviour_and_a_new_one_the_new():
    old = Header.model_validate_json((FIXTURES / "release-74014fe/session/recording/recording.json").read_text())
    assert (old.capture.nearness, old.capture.capture_rules) == (False, Rules.FIRST)
    new = Header(**dict(old) | {"capture": CaptureSettings()})
    assert (
        Header.model_validate(json.loads(new.model_dump_json())).capture.model_dump() == CaptureSettings().model_dump()
    )
