"""The demo, with stand-ins for Whisper and for the model that its prototype builds on."""

from tests.support.helpers import FakeWhisper
from wearbench.pipeline.running import loading
from wearbench.scenarios.loading import load_scenarios

NAMER = """
NAMES = iter(["A cat", "Bananas", "A bicycle", "1234", "An umbrella"])
seen = {}

def reply(messages):
    (asked,) = messages
    if not asked.images:
        return asked.text.partition(": ")[2].partition("\\n")[0]
    return seen.get(asked.images) or seen.setdefault(asked.images, next(NAMES, "A parcel"))
"""


def test_the_demo_names_what_broke_and_why_in_few_words(tmp_path, monkeypatch, cli):
    lines = [line.say for line in load_scenarios("morning").scripts[0].lines]
    monkeypatch.setattr(loading, "Whisper", lambda *_, **__: FakeWhisper(*lines, *lines))
    (tmp_path / "namer.py").write_text(NAMER)
    shown = cli(
        "demo", "--model", f"py:{tmp_path / 'namer.py'}:reply", "--out", tmp_path / "demo", "--no-capture-cache"
    )
    said = " ".join(shown.out.split())
    assert (shown.status, len(f"{shown.out} {shown.err}".split()) <= 250) == (0, True)
    assert "of 8 steps: 2 broke, 1 fixed" in said
    assert all(words in said for words in ("minutes=240", "Likely cause: evidence had left the history"))
    assert "87.5% on text descriptions, and 75.0% on video and sound" in said
    assert "would have passed morning.small-print" in said
    assert "2 steps broke and 1 was fixed from" in (tmp_path / "demo" / "report.html").read_text(encoding="utf-8")
