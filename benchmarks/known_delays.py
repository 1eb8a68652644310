"""Whether a Realtime server's known delays are what `--turn-taking model` measures. It takes about two minutes.

    python -m benchmarks.known_delays ../shared/data/kitchen-takes [TAKES]

A loopback server waits for a set time after it has got a line's last sample, and then sends words, and later sound.
The truth is where the line was mixed into the take, so an error includes capture's own guess at the end of speech.
"""

import json
import sys
import tempfile
from itertools import cycle
from pathlib import Path
from statistics import median
from threading import Timer

from benchmarks.processes import show, wearbench
from tests.support.stand_ins import STAND_IN_JUDGE
from tests.support.streaming_services import RealtimePeer, streaming_service
from wearbench import open_run, profile
from wearbench.scenarios.loading import load_scenarios

DELAYS_S, SOUND_LATER_S = (0.2, 0.5, 0.9, 1.4, 2.0), 0.3


def reply_after(delay_s: float, end_s: float, answer: str):
    def start(peer: RealtimePeer) -> None:
        late_s = len(peer.pcm) / 2 / peer.rate - end_s  # The line ended within the piece that has just come.
        Timer(delay_s - late_s, peer.begin, (answer, 0)).start()
        Timer(delay_s - late_s + SOUND_LATER_S, lambda: (peer.go_on(""), peer.finish())).start()

    return start


def main(takes: Path, limit: int) -> None:
    truth, delays = json.loads((takes / "truth.json").read_text()), cycle(DELAYS_S)
    scenarios = load_scenarios(str(takes / "scenarios.jsonl")).select(limit=limit).scenarios
    known, plans = {}, []
    for scenario in scenarios:
        ends_s = [one["end_s"] for one in truth[scenario.id]["utterances"] if one["speaker"] == "wearer"][:2]
        known |= {(scenario.id, turn): (end_s, next(delays)) for turn, end_s in enumerate(ends_s, 1)}
        answer = getattr(scenario.key, scenario.target)[0]  # A right answer spares the take its repair line.
        plans.append({at_s: reply_after(known[scenario.id, n][1], at_s, answer) for n, at_s in enumerate(ends_s, 1)})

    with streaming_service(RealtimePeer) as service, tempfile.TemporaryDirectory() as out:
        service.plans = plans
        given = ["--scenarios", takes / "scenarios.jsonl", "--device", "aria-gen1", "--limit", limit, "--out", out]
        model = ["--model", "realtime:stand-in", "--base-url", service.url, "--turn-taking", "model"]
        wearbench("replay", takes, *given, *model, "--judge", STAND_IN_JUDGE)
        run = open_run(out)
        heard_until_s = {
            (one.slot.scenario_id, line.turn): line.heard[-1].last_sound_s
            for one in run.trials
            for line in one.exchanges
        }
        timed = {(turn.scenario_id, turn.turn): turn for turn in profile(run).turns}

    token = {line: timed[line].total_ms - 1000 * delay_s for line, (_, delay_s) in known.items()}
    sound = {
        line: timed[line].first_audio_ms - 1000 * (delay_s + SOUND_LATER_S) for line, (_, delay_s) in known.items()
    }
    guess = {line: 1000 * (end_s - heard_until_s[line]) for line, (end_s, _) in known.items()}
    rest = {line: token[line] - guess[line] for line in known}
    for name, errors in (
        ("Error of the time to the first token", token),
        ("Error of the time to the first sound", sound),
        ("The part that is capture's end of speech", guess),
        ("The part that is pacing, the connection and the clock", rest),
    ):
        values = list(errors.values())
        show(name, f"median {median(values):+.0f} ms, from {min(values):+.0f} to {max(values):+.0f}, of {len(values)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 6)
