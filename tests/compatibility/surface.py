"""What programs rely on, as flat mappings, so that today's can be checked against a release's.

python -m tests.compatibility.surface tests/fixtures/release-0.1.0    # on a release, writes its pinned.json
"""

import dataclasses
import inspect
import json
import shutil
import subprocess
import sys
import tempfile
from enum import EnumType
from pathlib import Path
from typing import Literal, get_args, get_origin

import typer

import wearbench
from wearbench.cli.app import app
from wearbench.scenarios.loading import built_in_names, load_scenarios

COMMANDS = [
    "score text",
    "score session/run",
    "score voice",
    "compare text media",
    "compare text media other-text other-media",
    "profile media",
    "profile session/run session/run",
    "check scenarios.yaml",
    "simulate starter --limit 1 --device mono --out simulated",
    "devices",
    "run scenarios.yaml --model py:assistant.py:other --judge py:assistant.py:judge --out other-text",
    "report text media --out report.html",
]


def python_api():
    found = {}
    for name in wearbench.__all__:
        public = getattr(wearbench, name)
        if inspect.isclass(public) and issubclass(public, Exception):
            found |= {f"{name} is a {base.__name__}": [] for base in public.__mro__}
            continue
        members = {name: public}
        if inspect.isclass(public):
            members |= {f"{name}.{one}": getattr(public, one) for one in dir(public) if not one.startswith("_")}
        if dataclasses.is_dataclass(public):
            found |= {f"{name}.{field.name}": [] for field in dataclasses.fields(public)}
        for path, member in members.items():
            found.setdefault(path, [])
            if callable(member):
                found |= _arguments(path, member)
    return found


def _arguments(path, function):
    """Each one's place, if it may be passed by place, and its default."""
    return {
        f"{path}({one.name})": [
            None if one.kind is one.KEYWORD_ONLY else place,
            "required" if one.default is one.empty else repr(one.default),
        ]
        for place, one in enumerate(inspect.signature(function).parameters.values())
    }


def flags():
    found = {}
    root = typer.main.get_command(app)
    for name, command in {"": root, **root.commands}.items():
        for place, argument in enumerate(one for one in command.params if not one.opts[0].startswith("-")):
            found[f"{name} argument {place}"] = ["required" if argument.required else "optional", argument.nargs]
        for one in command.params:
            for flag in (flag for flag in (*one.opts, *one.secondary_opts) if flag.startswith("-")):
                found[f"{name} {flag}"] = ["required" if one.required else str(one.default), one.is_flag, one.multiple]
                kind = one.type_descriptor.annotation
                choices = kind if isinstance(kind, EnumType) else get_args(kind) if get_origin(kind) is Literal else ()
                found |= {f"{name} {flag} {choice}": [] for choice in choices}
    return found


def digests():
    return {f"{name}/{one.id}": one.digest for name in built_in_names() for one in load_scenarios(name).scenarios}


def leaves(value, path=""):
    """Every value in some JSON, by its path."""
    if isinstance(value, dict | list) and value:
        items = value.items() if isinstance(value, dict) else enumerate(value)
        return {place: leaf for key, item in items for place, leaf in leaves(item, f"{path}/{key}").items()}
    return {path: value}


def _printed(command, folder):
    arguments = [sys.executable, "-m", "wearbench", *command.split(), "--json"]
    lines = subprocess.run(arguments, cwd=folder, stdout=subprocess.PIPE, text=True).stdout.splitlines()
    return json.loads(lines[0])


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(folder, Path(scratch) / "copy")
        printed = {command: _printed(command, copy) for command in [*COMMANDS, "turns session/recording"]}
    pinned = {"python": python_api(), "flags": flags(), "digests": digests(), "printed": printed}
    parts = [
        f'"{part}": {{\n' + ",\n".join(json.dumps({key: value})[1:-1] for key, value in entries.items()) + "\n}"
        for part, entries in pinned.items()
    ]
    (folder / "pinned.json").write_text("{\n" + ",\n".join(parts) + "\n}\n")
