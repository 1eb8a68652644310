"""What broke and what was fixed, in the terminal."""

from collections.abc import Sequence

from wearbench.report.words.change_notes import Notes
from wearbench.terminal.output import say

MAX_LISTED = 10
MAX_LISTED_AMONG_SEVERAL = 3
MAX_PART = 240


def show_changes(runs: Sequence[Notes], has_headlines: bool = True) -> None:
    limit = MAX_LISTED if len(runs) == 1 else MAX_LISTED_AMONG_SEVERAL
    for notes in runs:
        if has_headlines:
            say(f"\n{notes.headline()}", "bold")
        for title, listed in notes.sections().items():
            if listed:
                say(f"\n{title} ({len(listed)})", "bold")
            for line in (line for note in listed[:limit] for line in note.lines(MAX_PART)):
                say(f"  {line}")
            if len(listed) > limit:
                say(f"  and {len(listed) - limit} more, which --json and --junit list", "dim")
        if alarms := notes.alarms:
            say("\nFalse alarms", "bold")
        for line in (line for one in alarms for line in one.lines(limit, MAX_PART)):
            say(f"  {line}")
