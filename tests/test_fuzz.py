import os

from tests.support.fuzzing import fuzz, readers

ROUNDS = int(os.environ.get("WEARBENCH_FUZZ_ROUNDS", "100"))


def test_no_damaged_file_crashes_its_reader(tmp_path, ffmpeg, subtests):
    for name, (path, read) in readers(tmp_path, ffmpeg).items():
        with subtests.test(name):
            assert fuzz(path, read, seed=name, rounds=ROUNDS) > 0
