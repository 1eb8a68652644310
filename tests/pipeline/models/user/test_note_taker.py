"""The example that keeps notes and watches, on a stand-in for its model."""

import wearbench
from tests.support.conversations import run_text
from tests.support.helpers import ROOT
from wearbench import api

EXAMPLE = ROOT / "examples" / "note_taker.py"
STEPS = [
    {"at": [0, 1], "scene": "A kettle stands on a shelf.", "say": "Tell me when you see a heron."},
    {"during": [6, 9], "scene": "A heron by a pond.", "expect": {"answer": "heron"}},
    {"at": [12, 13], "scene": "A gate.", "say": "Where was the kettle?", "evidence": 1, "expect": {"answer": "shelf"}},
    {"at": [15, 16], "say": "What did the ticket cost?", "expect": {"abstain": True}},
]


def reader(messages):
    view, _, question = messages[0].text.rpartition("\n")
    return ("Yes." if "heron" in view else "No.") if question.startswith("Is there") else view.strip("[]")


def test_it_speaks_once_at_the_right_time_and_answers_from_its_notes(tmp_path, monkeypatch):
    monkeypatch.setattr(wearbench, "load_model", lambda: api.load_model(model=reader), raising=False)
    score = wearbench.score(run_text(tmp_path, STEPS, f"py:{EXAMPLE}:NoteTaker", poll=2, history=0))
    assert (score.primary.value, score.unasked.hits, score.unasked.false_alarms) == (100, 1, 0)
    assert len(EXAMPLE.read_text().splitlines()) < 80
