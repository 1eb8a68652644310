import soundfile

from tests.support.helpers import silence
from wearbench.replay.takes.finding import find_takes
from wearbench.replay.takes.take import BadTake


def add(folder, *names):
    folder.mkdir(exist_ok=True)
    for name in names:
        soundfile.write(folder / name, silence(0.2), 16_000)


def problems(takes):
    return {take.scenario_id: take.problem if isinstance(take, BadTake) else None for take in takes}


def test_a_folder_owes_every_scenario_and_strays_are_named(tmp_path, caplog):
    add(tmp_path, "one.WAV", "._two.wav", "twoo.wav", "three.wav", "three.flac")
    found = problems(find_takes([tmp_path], ["one", "two", "three"], None).takes)
    assert found["one"] is None
    assert "holds no take of 'two'" in found["two"]
    assert "named for one scenario" in found["three"]
    assert "no scenario 'twoo'. Did you mean 'two'?" in caplog.text


def test_files_named_one_by_one_owe_only_themselves(tmp_path):
    add(tmp_path, "one.wav")
    found = problems(find_takes([tmp_path / "one.wav", tmp_path / "two.wav"], ["one", "two", "three"], None).takes)
    assert found == {"one": None, "two": f"{tmp_path / 'two.wav'}: no such file. Check the path."}


def test_each_folder_gives_a_take_and_one_named_twice_counts_once(tmp_path):
    add(tmp_path / "monday", "one.wav")
    add(tmp_path / "tuesday", "one.wav")
    paths = [tmp_path / "monday", tmp_path / "tuesday", tmp_path / "tuesday" / ".." / "monday"]
    assert len(find_takes(paths, ["one"], None).takes) == 2


def test_a_file_of_no_scenario_is_left_to_be_cut(tmp_path):
    add(tmp_path, "afternoon.wav")
    found = find_takes([tmp_path / "afternoon.wav"], ["one"], None)
    assert (found.takes, [clip.files for clip in found.uncut]) == ([], [[tmp_path / "afternoon.wav"]])
