"""`--map THEIRS=OURS`: what the names in someone else's file stand for."""

from collections.abc import Iterable

from wearbench.errors import InputError


def read_map(entries: Iterable[str] | None) -> dict[str, str]:
    """Our name for each of theirs, in the order given. One entry may hold several pairs, between commas."""
    names: dict[str, str] = {}
    for entry in entries or ():
        parts = entry.split(",")
        for pair in parts if all("=" in part for part in parts) else [entry]:
            theirs, _, ours = (part.strip() for part in pair.rpartition("="))
            if not (theirs and ours):
                raise InputError(f"--map {pair}: needs two names. Write THEIRS=OURS, such as question=say.")
            if names.setdefault(theirs, ours) != ours:
                raise InputError(f"--map gives '{theirs}' two names, '{names[theirs]}' and '{ours}'. Keep one.")
    return names
