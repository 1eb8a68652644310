"""Steps and their changes in words, the same for the terminal, a pull request's comment, JUnit and pytest."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

from wearbench.pipeline.compare.changes import ABSENT, Change, Changes, Kind, Side, sides_of
from wearbench.pipeline.compare.gap import ScoredRun
from wearbench.pipeline.runs.relabelling import with_steps
from wearbench.pipeline.runs.wording import counted, figure, unit_of
from wearbench.pipeline.scores.diagnosis.causes import CAUSES, cause_of
from wearbench.pipeline.scores.summary import unasked_rows
from wearbench.report.disclosure import Disclosure
from wearbench.report.words import steps
from wearbench.report.words.remarks import FALSE_ALARM, remarks_of, streaks

Status = Literal["passed", "failure", "error", "skipped"]
"""As JUnit has them. An `error` is a step that lacks its score."""

# Control characters, those that turn the direction of text, and those that XML or UTF-8 cannot hold.
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


_MUTE = "could not speak unasked"


def one_line(text: str, limit: int | None = None) -> str:
    """Anyone's text as one line of printable characters, cut at the limit."""
    line = _UNPRINTABLE.sub("\ufffd", " ".join(text.split()))
    return line if limit is None or len(line) <= limit else f"{line[:limit]}…"


@dataclass(frozen=True)
class Attempt:
    """How one run did at a step."""

    run: str
    standing: str
    reply: list[str]
    """Its words and its tool calls, in order."""
    why: str


@dataclass(frozen=True)
class Note:
    """A step with only the words that may leave its runs."""

    id: str
    time: str
    question: str
    played: list[Attempt]
    status: Status
    message: str

    def lines(self, limit: int | None = None) -> Iterator[str]:
        """The note as plain text. Each part is cut alone, so that a long reply does not push out its tool call."""
        yield "  ".join(one_line(part, limit) for part in (self.id, self.time, self.question) if part)
        for one in self.played:
            reply = " ".join(one_line(part, limit) for part in one.reply)
            yield f"  {one_line(one.run, limit)} {one.standing}{f': {reply}' if reply else ''}"
            if one.why:
                yield f"    {one_line(one.why, limit)}"


@dataclass(frozen=True)
class Alarms:
    """A run's false alarms."""

    run: str
    count: str
    said: list[tuple[str, str, str]]
    """The conversation, the time and the words of each. Repeats in a row stand once."""

    def lines(self, most: int | None, limit: int) -> Iterator[str]:
        yield f"{one_line(self.run, limit)}: {self.count}"
        yield from ("  " + "  ".join(one_line(part, limit) for part in parts) for parts in self.said[:most])
        if most and self.said[most:]:
            yield "  and more, which --junit and export list"


@dataclass(frozen=True)
class Notes:
    """The steps of a run, against those of the `first` if there is one."""

    first: ScoredRun | None
    later: ScoredRun
    changes: Changes
    disclosure: Disclosure

    @classmethod
    def of_run(cls, result: ScoredRun, disclosure: Disclosure) -> "Notes":
        sides = sides_of(with_steps(result.run)).items()
        changes = Changes(tuple(Change(name, Kind.SAME, ABSENT, side) for name, side in sides))
        return cls(None, result, changes, disclosure)

    @cached_property
    def all(self) -> list[Note]:
        return list(map(self._note, self.changes.all))

    @property
    def name(self) -> str:
        return self.disclosure.text(self.later.name)

    @property
    def alarms(self) -> list[Alarms]:
        """Those of both runs, if either could speak unasked."""
        both, text, found = list(filter(None, (self.first, self.later))), self.disclosure.text, []
        for result in both if any(one.run.watched for one in both) else ():
            said = streaks(one for one in remarks_of(result.run, self.disclosure) if one.counts_as == FALSE_ALARM)
            listed = [(text(one.said[0].slot.scenario_id), one.when, text(one.said[0].text)) for one in said]
            found.append(Alarms(text(result.name), unasked_rows(result.score).get("unwanted remarks", _MUTE), listed))
        return found

    def sections(self) -> dict[str, list[Note]]:
        """The steps that are worth a look, under their titles. The first section is the bad news."""

        def where(is_in: Callable[[Change, Note], bool]) -> list[Note]:
            return [note for change, note in zip(self.changes.all, self.all, strict=True) if is_in(change, note)]

        if self.first is None:
            return {
                "Failed": where(lambda _, note: note.status == "failure"),
                "Unscored": where(lambda _, note: note.status == "error"),
            }
        broke, fixed = ("Worse with this input", "Better with this input") if self._is_of_input else ("Broke", "Fixed")
        return {
            broke: where(lambda change, _: change.kind is Kind.BROKE),
            fixed: where(lambda change, _: change.kind is Kind.FIXED),
            "Unscored or missing": where(lambda change, note: change.kind is Kind.UNSCORED or note.status == "error"),
            "Flaky": where(lambda change, _: change.kind is Kind.FLAKY),
            "Reworded": where(lambda change, _: change.kind is Kind.REWORDED),
        }

    def headline(self, quoted: Callable[[str], str] = one_line) -> str:
        """The counts in a sentence. `quoted` makes a run's name safe for where it goes."""
        total, later = counted(len(self.all), unit_of(self.later.run)), quoted(self.name)
        counts = {title.lower(): len(notes) for title, notes in self.sections().items()}
        if self.first is None:
            passed = sum(note.status == "passed" for note in self.all)
            return f"{later}, of {total}: {_listed({'passed': passed, **counts}, always=2)}."
        start = f"From {quoted(self.disclosure.text(self.first.name))} to {later}, of {total}:"
        if not (self.first.run.has_checks or self.later.run.has_checks):
            return f"{start} {_listed({'reworded': counts['reworded']} | counts, always=1)}. None has expectations."
        counts["failing in both"] = sum(one.kind is Kind.SAME and one.later.credit == 0 for one in self.changes.all)
        return f"{start} {_listed(counts, always=2)}."

    @property
    def _is_of_input(self) -> bool:
        """Whether one build got other input, so that nothing broke or was fixed."""
        assert self.first
        one, other = self.first.run.manifest, self.later.run.manifest
        is_one_build = (one.label, one.model.name) == (other.label, other.model.name)
        return is_one_build and (one.mode, one.variant, one.channels) != (other.mode, other.variant, other.channels)

    def _note(self, change: Change) -> Note:
        text = self.disclosure.text
        first = self._shown(change.first, self.first) if self.first else ABSENT
        shown = replace(change, first=first, later=self._shown(change.later, self.later))
        sides = [(self.first, shown.first), (self.later, shown.later)]
        return Note(
            change.id,
            "" if change.time_s is None else steps.clock(change.time_s),
            f"[{window}]" if (window := steps.window_words(change.unit)) else text(shown.question),
            [self._played(result, side, bool(window)) for result, side in sides if result],
            *(self._against_first(change) if self.first else _alone(change.later)),
        )

    def _shown(self, side: Side, result: ScoredRun) -> Side:
        return replace(side, trial=side.trial and self.disclosure.trial(side.trial, result.whole))

    def _played(self, result: ScoredRun, side: Side, is_window: bool) -> Attempt:
        text = self.disclosure.text
        parts = steps.reply_parts(side.exchange, side.unit) if side.exchange and side.unit else ()
        reply = [f"[calls {part.written_call}]" if part.call else part.words or "[silent]" for part in parts]
        why = "" if side.trial and side.trial.outcome == "pass" else side.cause or side.reason or ""
        cause = cause_of(side.trial, result.run) if side.trial and not side.cause else None
        why += f" Likely cause: {CAUSES[cause]}." if cause and cause not in ("other", "wrong_scene") else ""
        if side.exchange and reply and (remark_s := steps.remark_s(side.exchange)) is not None:
            reply[0] = f"[at {remark_s:.1f} s] {reply[0]}"
        standing = _MUTE if is_window and not result.run.watched else _standing(side)
        return Attempt(text(result.name), standing, list(map(text, reply)), text(why))

    def _against_first(self, change: Change) -> tuple[Status, str]:
        """Only what broke is a failure. What fails without having broken is skipped, and so never looks passed."""
        status, message = _alone(change.later)
        both = f"the first run {_standing(change.first)}, and the later one {_standing(change.later)}."
        if change.kind is Kind.BROKE:
            return "failure", f"{'Worse with this input' if self._is_of_input else 'Broke'}: {both}"
        if change.later.lacks_score or change.lost_its_score:
            return "error", f"Unscored: {both}"
        if change.kind is Kind.FLAKY:
            return "skipped", f"Flaky: {both}"
        if change.kind is Kind.UNSCORED:
            return "skipped", f"Not compared: {both}"
        if change.kind is Kind.REWORDED:
            return "skipped", f"Reworded. {message}"
        if status == "failure":
            return "skipped", f"Fails in both runs: {both}"
        return status, f"Fixed: {both}" if change.kind is Kind.FIXED else message


def _alone(side: Side) -> tuple[Status, str]:
    message = f"It {_standing(side)}."
    if side.lacks_score:
        return "error", message
    if side.credit is None:
        return "skipped", message if side.unit and side.unit.checks else "It has no expectations."
    if side.credit == 1:
        return "passed", message
    return "skipped" if side.credit and side.unit and side.unit.earns_share else "failure", message


def _standing(side: Side) -> str:
    """How a step went, as the words after a run's name."""
    earned, unscored = side.credits, sum(trial.outcome == "unscored" for trial in side.trials)
    if not side.trials:
        return "does not have it"
    if not earned:
        if unscored:
            return "has no score" if side.lacks_score else "has no reply"
        return "replied" if side.reply else "was not sent the line"
    if side.unit and side.unit.earns_share:
        went = f"earned {figure(100 * (side.credit or 0), '%')}"
    elif len(side.trials) > 1:
        went = f"passed {sum(earned):.0f} of {counted(len(side.trials), 'trial')}"
    else:
        went = "passed" if earned[0] else "failed"
    return f"{went}, with {unscored} unscored" if unscored else went


def _listed(counts: dict[str, int], always: int) -> str:
    """The counts that are not zero, after the first few, which always stand."""
    return ", ".join(f"{count} {name}" for at, (name, count) in enumerate(counts.items()) if count or at < always)
