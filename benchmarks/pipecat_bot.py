"""The example Pipecat bot, scored and profiled on the models that wearbench's own pipeline uses.

    python -m benchmarks.pipecat_bot ../shared/data/kitchen-takes [--out RUN] [--beside RUN] [options of `replay`]

`--beside` names a run of `wearbench replay --realtime` on the same takes, whose figures are printed too, and whose
precision the bot takes. A take needs most of a minute, and the same `--out` resumes. The first use installs the bot's
environment into build/pipecat.
"""

import argparse
import os
import socket
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.processes import show
from wearbench import Run, open_run, profile, score
from wearbench.base.cores import shorten_spinning
from wearbench.base.hub import find_model
from wearbench.capture.asr.whisper import converted
from wearbench.capture.choices import DEFAULT_WHISPER
from wearbench.device.voice import _find as find_voice
from wearbench.pipeline.config.model_options import DEFAULT_MODEL
from wearbench.pipeline.runs.wording import milliseconds

ROOT = Path(__file__).parents[1]
EXAMPLE, ENVIRONMENT = ROOT / "examples" / "pipecat", ROOT / "build" / "pipecat"
PYTHON = ENVIRONMENT / "bin" / "python"
# A run resumes only at the same address, so the port is fixed.
HOST, PORT = "127.0.0.1", 17860
START_S = 180
# The bot is slower than the gaps between lines, and `replay --realtime` loses no reply for being late either.
WAIT_FOR_REPLY_S = 30


def install() -> None:
    wanted, installed = EXAMPLE / "requirements.txt", ENVIRONMENT / "requirements.txt"
    if not (installed.exists() and installed.read_text() == wanted.read_text()):
        venv.create(ENVIRONMENT, with_pip=True)
        subprocess.run([PYTHON, "-m", "pip", "install", "--quiet", "-r", wanted], check=True)
        installed.write_text(wanted.read_text())


def is_listening() -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, PORT)) == 0


@contextmanager
def running_bot(precision: str) -> Iterator[None]:
    models = {
        "WHISPER": str(converted(find_model(DEFAULT_WHISPER))),
        "VISION_MODEL": str(find_model(DEFAULT_MODEL.removeprefix("hf:")).folder),
        "PRECISION": precision,
        "PIPER_VOICE": str(find_voice("en_US-ljspeech-medium")),
    }
    shorten_spinning()  # The bot inherits this, so that its threads wait as ours do.
    with socket.create_server((HOST, PORT)):  # This fails if the port is another program's.
        pass
    command, log = [PYTHON, EXAMPLE / "bot.py", "--host", HOST, "--port", str(PORT)], ENVIRONMENT / "bot.log"
    with log.open("w") as out, subprocess.Popen(command, env=os.environ | models, stdout=out, stderr=out) as bot:
        try:
            give_up_at = time.monotonic() + START_S
            while not is_listening():
                if bot.poll() is not None or time.monotonic() > give_up_at:
                    sys.exit(f"The bot did not start. See {log}.")
                time.sleep(0.2)
            yield
        finally:
            bot.kill()


def figures(run: Run) -> dict[str, str]:
    scored, timed = score(run), profile(run)
    turns = [turn for turn in timed.turns if not turn.cold]
    passes = sum(trial.outcome == "pass" for trial in run.trials)
    return {
        "Score": "none" if scored.primary.value is None else f"{scored.primary.value:.1f}%",
        "Trials": f"{passes} of {scored.scored} passed, {scored.unscored} unscored",
        "Pause before the first token, median": f"{milliseconds(timed.p50_ms)}, of {len(turns)} turns",
        "The same at the 95th percentile": milliseconds(timed.p95_ms),
        "Pause before the first sound, median": milliseconds(timed.beside_p50["first_audio_ms"]),
        **{name.capitalize(): figure for name, figure in timed.turn_taking.rows().items()},
    }


def main(takes: Path, out: Path, beside: Run | None, options: list[str]) -> int:
    if beside and (beside.manifest.model.name, profile(beside).timing) != (DEFAULT_MODEL, "realtime"):
        sys.exit(f"{beside.folder} is not a run of `replay --realtime` with the default model.")
    install()
    command = [sys.executable, "-m", "wearbench", "replay", takes, "--scenarios", takes / "scenarios.jsonl"]
    command += ["--device", "aria-gen1", "--model", "pipecat:example", "--base-url", f"ws://{HOST}:{PORT}/ws"]
    command += ["--turn-taking", "model", "--wait-for-reply", str(WAIT_FOR_REPLY_S), "--out", out, *options]
    with running_bot(str(beside.manifest.model.settings["precision"]) if beside else "float32"):
        status = subprocess.run(command, stdout=sys.stderr, check=False).returncode
    if status in (0, 1):
        columns = [figures(run) for run in (open_run(out), beside) if run]
        show("Measure", " | ".join(["Pipecat bot", "wearbench"][: len(columns)]))
        for name in columns[0]:
            show(name, " | ".join(column.get(name, "") for column in columns))
    return status


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("takes", type=Path)
    parser.add_argument("--out", type=Path)
    parser.add_argument("--beside", type=open_run)
    given, others = parser.parse_known_args()
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(main(given.takes, given.out or Path(scratch) / "run", given.beside, others))
