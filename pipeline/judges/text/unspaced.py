"""Setting a key's Chinese or Japanese words apart in a reply, which has no spaces to show where they stand."""

import re
from collections.abc import Iterable

from wearbench.base.word_errors import CHARACTER, simplified

# What a reply rules out: in Chinese the denial comes first, and in Japanese last.
_DENIED = re.compile(r"(?:不是|不在|并非)[^\W而]*|\b\w*?(?:では|じゃ)(?:な[いくか]|ありません)")
_YES_OR_NO = frozenset("是对有不否")
_NUMERAL = "[〇零一二两三四五六七八九十百千万亿]"


def spaced(text: str, names: Iterable[str] = ()) -> str:
    """The text with spaces around each run of characters, and around each name that it does not deny."""
    if not re.search(CHARACTER, text):
        return text
    text = re.sub(f"{CHARACTER}+", r" \g<0> ", simplified(text)).replace("。", ".").replace("、", ",")
    runs = {run for name in names for run in re.findall(f"{CHARACTER}+", simplified(name))} - _YES_OR_NO
    if not runs:
        return text
    if not any(map(_DENIED.search, runs)):
        text = _DENIED.sub(" ", text)
    # It is neither negated by a prefix, nor a part of a longer number.
    edge = f"(?!(?<={_NUMERAL}){_NUMERAL})"
    return re.sub(f"(?<![不没无非未]){edge}(?:{'|'.join(sorted(runs, key=len, reverse=True))}){edge}", r" \g<0> ", text)
