"""What a release's user docs show: public names, flags, the ids of the built-in scenarios, and JSON keys.

To pin a release, run this with that release installed:

    python tests/compatibility/surface.py ITS_CHECKOUT tests/fixtures/release-COMMIT
"""

import inspect
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import typer

import wearbench
from wearbench.cli.app import app
from wearbench.scenarios.loading import built_in_names, load_scenarios

SWEPT = "sweep/py-assistant.py-reply/whisper-frames-shelf.mp4"
COMMANDS = [
    *(f"score {run}" for run in ("text", "walk", "session/run", "conversation/run", "assistant", "reviewed")),
    "compare text walk",
    "compare corrected session/run",
    f"compare {SWEPT} {SWEPT}_side-48",
    *(f"profile {run}" for run in ("walk", "conversation/run", "assistant")),
    "check walk.yaml",
    "report text walk --out report.html",
]


def python_api():
    """Each public name, with a function's arguments that go by place."""

    def by_place(function):
        parameters = inspect.signature(function).parameters.values()
        return [one.name for one in parameters if one.default is one.empty]

    public = {name: getattr(wearbench, name) for name in wearbench.__all__}
    return {name: by_place(one) if inspect.isfunction(one) else [] for name, one in public.items()}


def flags():
    """Each command's flags."""
    commands = typer.main.get_command(app).commands.items()
    return {
        name: [flag for one in command.params for flag in (*one.opts, *one.secondary_opts) if flag.startswith("--")]
        for name, command in commands
    }


def scenario_ids():
    return {name: [one.id for one in load_scenarios(name).scenarios] for name in built_in_names()}


def leaves(value, path=""):
    """Every value in some JSON, by its path."""
    if isinstance(value, dict | list) and value:
        items = value.items() if isinstance(value, dict) else enumerate(value)
        return {place: leaf for key, item in items for place, leaf in leaves(item, f"{path}/{key}").items()}
    return {path: value}


def _figures(command, folder, words):
    """The figures that a command prints under keys that the docs name. Sentences may be reworded."""
    arguments = [sys.executable, "-m", "wearbench", *command.split(), "--json"]
    printed = json.loads(subprocess.run(arguments, cwd=folder, stdout=subprocess.PIPE, text=True).stdout)
    printed.pop("runs", None)  # `score` pins these.
    return {
        path: value
        for path, value in leaves(printed).items()
        if all(key in words or key.isdigit() for key in path.split("/")[1:])
        and not (isinstance(value, dict | list) or " " in str(value))
    }


def _user_docs(checkout):
    pages = [checkout / "README.md", *checkout.glob("docs/*.md"), *checkout.glob("examples/*.py")]
    return "\n".join(page.read_text(encoding="utf-8") for page in pages if page.name != "architecture.md")


if __name__ == "__main__":
    docs, folder = _user_docs(Path(sys.argv[1])), Path(sys.argv[2])
    shown = {*re.findall(r"`(\w+)`", docs), *re.findall(r"--[\w-]+", docs)}
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(folder, Path(scratch) / "copy")
        figures = {command: _figures(command, copy, shown) for command in COMMANDS}
    pinned = {
        "python": python_api(),
        "flags": {command: [flag for flag in own if flag in shown] for command, own in flags().items()},
        "scenarios": scenario_ids(),
        "figures": figures,
    }
    parts = [
        f'"{part}": {{\n' + ",\n".join(json.dumps({key: value})[1:-1] for key, value in entries.items()) + "\n}"
        for part, entries in pinned.items()
    ]
    (folder / "pinned.json").write_text("{\n" + ",\n".join(parts) + "\n}\n")
