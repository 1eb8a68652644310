"""Commands for the user to copy, quoted as this system's shell wants them."""

import shlex
import subprocess
import sys


def command_line(*arguments: object) -> str:
    words = ["wearbench", *map(str, arguments)]
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)
