"""The names of a model and a judge that take no time to load. Unlike a patch, they also reach a child process."""

from pathlib import Path

_CODE = Path(__file__).with_name("instant.py")

STAND_IN_MODEL = f"py:{_CODE}:reply"
STAND_IN_JUDGE = f"py:{_CODE}:judge"
STAND_INS = ("--model", STAND_IN_MODEL, "--judge", STAND_IN_JUDGE)
