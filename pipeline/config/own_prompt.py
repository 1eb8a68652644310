"""Reading --system-prompt, which is the user's own words or the name of a file that holds them."""

import os
import re
from contextlib import suppress
from pathlib import Path

from wearbench.base.documents import read_text
from wearbench.errors import InputError

MAX_CHARACTERS = 200_000
_LIKE_A_FILE = re.compile(
    r"""[!-\u024f]+                          # one word in Latin letters, since a Chinese sentence has no spaces either
    | \S*[/\\][\w.-]*                        # a path with no spaces
    | (?:[.~]{0,2}[/\\]|[a-z]:\\).*          # what starts as a path does
    | (?:\S+\ ){0,3}\S*\w\.[a-z]\w{0,5}      # a few words and an extension
    | .*\w\.(?:txt|md|prompt)""",
    re.IGNORECASE | re.VERBOSE,
)


def read_own_prompt(given: str | Path | None) -> str | None:
    """The prompt's text. What looks like a file's name must be one, so that a slip never becomes the prompt."""
    if given is None:
        return None
    text = os.fspath(given).strip()
    if (path := _existing(text)) and not path.is_dir():
        if not (text := read_text(path).strip()):
            raise InputError(f"--system-prompt {given}: is empty. Write the prompt in it.")
    elif not text:
        raise InputError("--system-prompt is empty. Give the prompt's words or its file, or leave the option out.")
    elif not isinstance(given, str) or path or _existing(text.rpartition("/")[0]) or _LIKE_A_FILE.fullmatch(text):
        raise InputError(
            f"--system-prompt {given}: looks like a file's name, and there is no such file. "
            "Correct the name, or if these are the prompt's own words, put them in a file."
        )
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"--system-prompt has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}. Cut it.")
    return text


def _existing(name: str) -> Path | None:
    with suppress(OSError, RuntimeError):  # A prompt may be too long for a name, or start with a tilde.
        if name and (path := Path(name).expanduser()).exists():
            return path
    return None
