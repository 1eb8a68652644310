"""Runs as a comment for a pull request, in GitHub's Markdown.

All that a user or a model wrote stands in code spans, where GitHub makes no markup, link, mention or reference.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from wearbench.pipeline.compare.gap import Gap
from wearbench.pipeline.runs.wording import estimate, signed, signed_interval
from wearbench.report.words.change_notes import Note, Notes, one_line

MAX_BYTES = 65_000
"""GitHub's limit is 65,536. The rest is for a line or two of the job's own."""
MAX_PART = 400
MAX_PARTS = 6
MAX_WARNINGS = 8
MAX_ALARMS = 5
_LONGEST_BACKTICKS = 16  # GitHub takes a very long run of them for no delimiter.
_CUT = "\n**{count:,} more are left out**, to fit GitHub's limit on a comment. The JUnit file has every one.\n"


class _Block(NamedTuple):
    text: str
    is_step: bool = False


def comment(runs: Sequence[Notes], gaps: Sequence[Gap], failures: Sequence[str] | None) -> str:
    """The verdict, the counts and then the steps, as far as they fit. `failures` is None if there was no gate."""
    blocks, warnings = [*_verdict(runs, gaps, failures), *_alarms(runs), *_steps(runs)], _warnings(runs, gaps)
    room = MAX_BYTES - len((warnings + _CUT).encode())
    fit = bisect_right(list(accumulate(len(block.text.encode()) for block in blocks)), room)
    cut = _CUT.format(count=sum(block.is_step for block in blocks[fit:])) if fit < len(blocks) else ""
    return "".join(block.text for block in blocks[:fit]) + cut + warnings


def code(text: str) -> str:
    """The text as a code span that nothing in it can close."""
    line = re.sub(f"(`{{{_LONGEST_BACKTICKS}}})`+", r"\1…", one_line(text, MAX_PART)) or " "
    longest = max(map(len, re.findall("`+", line)), default=0)
    fence, padding = "`" * (longest + 1), " " * bool(longest)
    return f"{fence}{padding}{line}{padding}{fence}"


def _verdict(runs: Sequence[Notes], gaps: Sequence[Gap], failures: Sequence[str] | None) -> Iterator[_Block]:
    verdict = "the gate failed" if failures else "no gate was set" if failures is None else "the gate passed"
    lacks_scores = any(note.status == "error" for notes in runs for note in notes.all)
    yield _Block(f"## wearbench: {verdict}{', and some work is unscored' * lacks_scores}\n")
    for place, notes in enumerate(runs):
        figures, primary = "", notes.later.score.primary
        if primary.value is not None:
            figures = f" It scores {estimate(primary.value, primary.ci95)}."
        if gaps and (gap := gaps[place]).value is not None:
            figures += f" The gap is {signed(gap.value)} points ({signed_interval(gap.ci95)}, {gap.verdict})."
        yield _Block(f"\n{notes.headline(code)}{figures}\n")
    for failure in failures or ():
        yield _Block(f"\n> {code(runs[0].disclosure.text(failure))}\n")


def _alarms(runs: Sequence[Notes]) -> Iterator[_Block]:
    for place, one in enumerate({one.run: one for notes in runs for one in notes.alarms}.values()):
        said = "".join(f"  - {code(name)} at {when}: {code(text)}\n" for name, when, text in one.said[:MAX_ALARMS])
        more = "  - and more, which the JUnit file lists\n" * (len(one.said) > MAX_ALARMS)
        yield _Block("\n### False alarms\n\n" * (place == 0) + f"- {code(one.run)}: {one.count}\n{said}{more}")


def _steps(runs: Sequence[Notes]) -> Iterator[_Block]:
    """What broke in any run comes before what was fixed in the first."""
    for sections in zip(*(notes.sections().items() for notes in runs), strict=True):
        for notes, (title, listed) in zip(runs, sections, strict=True):
            where = f" in {code(notes.name)}" if len(runs) > 1 else ""
            heading = f"\n### {title}{where} ({len(listed):,})\n\n"
            for place, note in enumerate(listed):
                yield _Block(heading * (place == 0) + "".join(_item(note)), is_step=True)


def _item(note: Note) -> Iterator[str]:
    when, question = f" at {note.time}" * bool(note.time), f": {code(note.question)}" * bool(note.question)
    yield f"- {code(note.id)}{when}{question}\n"
    for one in note.played:
        reply = " ".join(map(code, one.reply[:MAX_PARTS])) + " …" * (len(one.reply) > MAX_PARTS)
        yield f"  - {code(one.run)} {one.standing}{f': {reply}' if reply else ''}\n"
        if one.why:
            yield f"    - Why: {code(one.why)}\n"


def _warnings(runs: Sequence[Notes], gaps: Sequence[Gap]) -> str:
    disclosure = runs[0].disclosure
    found = [warning for gap in gaps for warning in gap.warnings] if gaps else runs[0].later.warnings
    shown = list(dict.fromkeys(disclosure.text(disclosure.notice(warning)) for warning in found))
    items = "".join(f"- {code(warning)}\n" for warning in shown[:MAX_WARNINGS])
    more = f"- and {len(shown) - MAX_WARNINGS} more\n" * (len(shown) > MAX_WARNINGS)
    return f"\n### Warnings\n\n{items}{more}" if shown else ""
