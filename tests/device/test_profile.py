import pytest

from wearbench.device.profile import built_in_names, load_profile
from wearbench.errors import InputError


@pytest.mark.parametrize("name", built_in_names())
def test_a_built_in_profile_goes_by_its_file_name(name):
    assert load_profile(name).name == name


def test_a_wrong_channel_count_names_the_profiles_that_fit(mono):
    with pytest.raises(InputError, match=r"take.mkv: has 7 audio channels.*'mono' expects 1.*--device aria-gen1"):
        mono.check_fits(7, "take.mkv")


def test_a_misspelt_name_gets_a_hint():
    with pytest.raises(InputError, match="Did you mean 'aria-gen1'"):
        load_profile("aria_gen1")


@pytest.mark.parametrize(
    ("rest", "message"),
    [
        ("microphones: [{channel: 2}]", "numbered 0 to 1"),
        ("microphones: [{channel: 0}, {channel: 0}]", "share a channel"),
        ("microphones: [{channel: 0, position: [0, 0, 0]}, {channel: 1}]", "needs 'mouth'"),
        ("microphones: [{channel: 0, voice: {level_db: 0, delay_us: 0}}, {channel: 1}]", "Only some"),
        ("microphones: [{channel: 0, position: [4.6, 0, 0]}]", "must be at most 1"),
        ("microphones: [{channel: 0}]\nrotaton: 90", "Did you mean 'rotation'"),
        ("microphones: [{channel: 0}]\nrotation: 45", "0, 90, 180 or 270"),
        ("microphones: [{channel: 0}", "line 3: is not valid YAML"),
    ],
)
def test_a_faulty_profile_names_its_file_and_fault(tmp_path, rest, message):
    (tmp_path / "mine.yaml").write_text(f"name: mine\nchannels: 2\n{rest}")
    with pytest.raises(InputError, match=f"mine.yaml.*{message}"):
        load_profile(str(tmp_path / "mine.yaml"))
