"""Folders in WearVox's published layout, made from the test data's real speech."""

import json

import numpy as np
import soundfile

from wearbench.capture.audio.framing import RATE
from wearbench.device.profile import load_profile
from wearbench.replay.recording.journal import Surroundings
from wearbench.replay.simulator.room import Room
from wearbench.replay.simulator.speech import read_speech


def row(name, task="closed_book", gold="Paris", said="What is the capital of France?", **changes):
    clips = {"audio_query": f"wav/{name}.wav", "audio_query_mc": f"wav_mc/{name}.wav"}
    return (
        {"id": name, "task": task, "text_prompt": "Be brief.", "gt_transcript": said, "ground_truth": gold}
        | clips
        | changes
    )


def write_rows(folder, rows):
    """Every other row is outdoors and noisy."""
    folder.mkdir(parents=True, exist_ok=True)
    places = [{"environment": "indoor", "noise_level": "quiet"}, {"environment": "outdoor", "noise_level": "noisy"}]
    metadata = [
        {"id": one["id"], "audio_metadata": places[index % 2]}
        for index, one in enumerate(rows)
        if isinstance(one, dict) and "id" in one
    ]
    (folder / "data_public.json").write_text(json.dumps(rows))
    (folder / "audio_metadata.json").write_text(json.dumps(metadata))
    return folder


class Studio:
    """The published clip is the dry speech, and the raw one has it on a simulated array in a noisy room."""

    def __init__(self, folder, snr_db=15):
        self._folder = folder
        self._room = Room(load_profile("aria-gen1"), Surroundings(snr_db=snr_db))

    def record(self, name, *turns):
        """Each turn is a file of speech, and whether the wearer says it."""
        pause = np.zeros(RATE, np.float32)
        spoken = [(read_speech(path), is_wearer) for path, is_wearer in turns]
        wearer, other = (
            np.concatenate([pause, *(part for speech, who in spoken for part in (speech * (who == side), pause))])
            for side in (True, False)
        )
        raw = self._room.record(wearer, np.random.default_rng(0), other)
        for kind, samples in (("wav", wearer + other), ("wav_mc", raw)):
            (self._folder / kind).mkdir(parents=True, exist_ok=True)
            soundfile.write(self._folder / kind / f"{name}.wav", samples, RATE)
