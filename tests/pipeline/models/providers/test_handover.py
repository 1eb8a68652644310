"""When a session moves to a new connection, over seeded conversations in which any sound is speech."""

import random

import numpy as np
import pytest

from wearbench.pipeline.models.providers import handover
from wearbench.pipeline.models.providers.handover import RESEND_S, Handover

RATE = 10


def conversation(rng):
    """What goes on in each tenth of a second, without end."""
    while True:
        for what, least_s, most_s in (("quiet", 3, 20), ("line", 1, 6), ("wait", 0.3, 4), ("reply", 0.5, 8)):
            yield from [what] * round(RATE * rng.uniform(least_s, most_s))
        yield "end"


@pytest.mark.parametrize("seed", range(2))
def test_each_move_in_an_hour_is_in_time_and_in_a_pause_and_little_is_held(seed, monkeypatch):
    monkeypatch.setattr(handover, "_speech_detector", lambda _: lambda samples: bool(samples.any()))
    rng, plan, opened_s, moves = random.Random(seed), Handover(RATE), 0.0, []
    for step, what in zip(range(3600 * RATE), conversation(rng), strict=False):
        if plan.is_due:
            moves.append((what, plan.now_s - opened_s, plan.write_off()))
            plan.leave()
            opened_s = plan.now_s
        plan.add_frame(b"frame")
        plan.add_sound(np.full(1, what == "line", np.float32))
        if what in ("reply", "end"):
            plan.note_reply(is_over=what == "end")
        if what == "end":
            plan.note_handle(str(step))
        if plan.now_s - opened_s >= 150 and not plan.has_notice:
            plan.note_end(50)
    assert len(moves) >= 18
    assert all(what == "quiet" and age_s < 200 and not lost_s for what, age_s, lost_s in moves)
    plan.handle = None
    assert len(plan.to_resend()) <= 2 * RATE * RESEND_S + 2


def test_endless_talk_cannot_put_a_move_off_and_a_loss_is_counted_once(monkeypatch):
    monkeypatch.setattr(handover, "_speech_detector", lambda _: lambda _: True)
    plan = Handover(RATE)
    plan.note_handle("first")
    plan.note_end(50)
    while not plan.is_due:
        plan.add_sound(np.ones(1, np.float32))
    assert 40 < plan.now_s < 50
    assert (plan.write_off(), plan.write_off()) == (pytest.approx(plan.now_s - RESEND_S), 0)
