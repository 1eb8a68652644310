from dataclasses import replace

import numpy as np
import pytest

from tests.support.helpers import ArraySource, FakeWhisper, fake_capture, fingerprint, frame, silence, spoken
from wearbench.base.tuning import Tuning
from wearbench.capture.audio.framing import RATE
from wearbench.device.source import AudioBlock
from wearbench.replay.recording.journal import Surroundings
from wearbench.replay.simulator.room import Room

HESITANT = np.r_[
    silence(1),
    spoken("Can I go in yet?", pause_s=0),
    silence(0.3),
    spoken("What am I looking at?", pause_s=0),
    silence(1.5),
]
# The scene changes after the first of the two sentences.
FRAMES = [frame(time_ms, seed=time_ms > 2400) for time_ms in range(0, 6000, 200)]


class CountingWhisper(FakeWhisper):
    calls = 0

    def transcribe(self, audio, any_language=False):
        self.calls += 1
        return super().transcribe(audio)


def hear(audio, profile, tuning, is_live=True):
    """Each block waits for Whisper, as it would in real time."""
    source, drafts, whisper = ArraySource(audio, frames=FRAMES, block_sizes=(320,)), [], CountingWhisper()
    stored = source.events

    def live_events():
        for event in stored():
            yield AudioBlock(event.samples, 0.0) if isinstance(event, AudioBlock) else event
            builder._pauses._whisper_thread.submit(int).result()

    source.events = live_events if is_live else stored
    builder = replace(fake_capture(), transcriber=whisper, tuning=tuning).open(source, profile, drafts.append)
    return list(builder.turns()), drafts, whisper.calls


@pytest.mark.parametrize("device", ["mono", "aria"])
def test_a_transcript_made_in_a_hesitation_is_dropped_and_the_last_draft_is_the_turn(request, device):
    profile = request.getfixturevalue(device)
    audio = Room(profile, Surroundings()).record(HESITANT, np.random.default_rng(0))
    (turn,), drafts, calls = hear(audio, profile, Tuning())
    assert fingerprint([turn]) == fingerprint(hear(audio, profile, Tuning.off())[0])
    assert calls == 2
    assert turn.marks.ahead_s > 0
    assert [(one.text, one.frames) for one in drafts if one.text][-1] == (turn.text, turn.frames)
    assert drafts[0].frames[0].time_ms < 2400 < turn.frames[0].time_ms < turn.stop * 1000 / RATE


@pytest.mark.parametrize(
    ("tuning", "is_live", "calls", "texts"),
    [
        (Tuning.off(), True, 1, set()),
        (Tuning(), False, 1, set()),
        (Tuning(work_ahead=False), True, 2, set()),
        (Tuning(early_transcript=False), True, 1, {None}),
    ],
)
def test_each_part_has_its_switch_and_an_unpaced_replay_works_on_nothing_ahead(mono, tuning, is_live, calls, texts):
    _, drafts, made = hear(HESITANT, mono, tuning, is_live)
    assert (made, {draft.text for draft in drafts}) == (calls, texts)


def test_a_frame_that_grows_too_old_for_a_line_is_withdrawn(mono):
    drafts = hear(np.zeros(6 * RATE, np.float32), mono, Tuning())[1]
    assert [len(draft.frames) for draft in drafts] == [1, 0, 1, 0]
