"""The errors that users see. Each message names the place, the cause and the fix."""

import difflib
from collections.abc import Iterable


class WearbenchError(Exception):
    """An error that stops work for a reason that its message explains."""

    exit_status = 1


class InputError(WearbenchError):
    """An error in a file or an option, which cannot be used as it is."""

    exit_status = 2


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """Return a hint to append to a message, or nothing when no choice is close."""
    close = difflib.get_close_matches(word, list(choices), n=1, cutoff=0.7)
    return f" Did you mean '{close[0]}'?" if close else ""


def first_line(error: BaseException) -> str:
    """Return a library's error, short enough to quote inside one of ours."""
    lines = str(error).strip().splitlines()
    return whole_characters(lines[0].rstrip(".")) if lines else type(error).__name__


def whole_characters(text: str) -> str:
    """Return text that can be stored: the halves of a surrogate pair are joined, and a lone one becomes U+FFFD."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def missing_package(what: str, package: str, extra: str | None = None) -> InputError:
    in_extra = f", which is in wearbench's `{extra}` extra" if extra else ""
    return InputError(f"{what} needs {package}{in_extra}. Install it with: python -m pip install {package}")
