"""Labelling a conversation's steps beside what each build replied."""

import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from wearbench.base.shell import command_line
from wearbench.errors import InputError, WearbenchError
from wearbench.pipeline.grading.accepting import calls_made, expectation_of, tool_for
from wearbench.pipeline.grading.windows import Span
from wearbench.pipeline.review import step_labels as labels
from wearbench.pipeline.review.builds import Build, OpenBuilds, evidence_of, private_steps
from wearbench.pipeline.review.correcting import EditableSet
from wearbench.pipeline.review.errors import ChangedMeanwhileError
from wearbench.pipeline.review.step_file import StepFile, conversations_in, version_of
from wearbench.pipeline.review.step_media import MediaCutter, StepMedia
from wearbench.pipeline.review.windows import WindowFootage
from wearbench.pipeline.running.rescoring import forget_media
from wearbench.pipeline.runs.records import Remark, Trial
from wearbench.pipeline.runs.relabelling import carried_over
from wearbench.pipeline.runs.run import Run
from wearbench.scenarios.checks import Tool
from wearbench.scenarios.forms.conversation import Conversation
from wearbench.scenarios.forms.conversation_step import ConversationStep
from wearbench.scenarios.forms.expect import Expect
from wearbench.scenarios.forms.marked import is_marked
from wearbench.scenarios.loading import ScenarioSet
from wearbench.scenarios.step_editing import Changes

MAX_REMARKS = 8
IDLE_S = 1.5
"""The runs are scored once no label has come for this long, so that no key press waits for it."""


@dataclass(frozen=True)
class ShownReply:
    build: str
    words: str
    calls: list[str]
    outcome: str
    reason: str | None
    expectation: dict[str, Any]
    """What accepting it would write. It is empty if the reply cannot be accepted."""
    in_words: str


class StepLabelling:
    """Labels are kept only in the file, which every tab and sitting reads afresh."""

    def __init__(self, source: EditableSet, runs: Sequence[Run]) -> None:
        scenarios = source.read()[0]
        self.source, self.builds = source, OpenBuilds(source, runs)
        self._file, self._cutter = StepFile(source), MediaCutter(runs)
        self._private, self._changed_at = private_steps(scenarios.scenarios), 0.0

    def wanting(self) -> dict[str, bool]:
        """Whether each step still wants a person's label, by its id. Those that the wearer marked come first."""
        units = sorted(self._units().values(), key=lambda unit: not is_marked(unit.written.notes))
        return {unit.id: labels.needs_label(unit.written) for unit in units}

    def shown(self, step_id: str) -> dict[str, Any]:
        unit = self._unit(step_id)
        step = unit.written
        return {
            "id": unit.id,
            "version": version_of(step),
            "at_s": next(iter(step.at or step.during or ()), None),
            **step.model_dump(include={"during", "say", "scene", "speaker", "notes", "options"}),
            "written_by": step.tags.get(labels.WRITTEN_BY),
            "answers": (step.expect and step.expect.answer) or [],
            "expected": unit.answer_key,
            "can_undo": self._file.can_undo(unit),
            "replies": [vars(reply) for reply, _, _ in self._replies(unit)],
            "problems": self.builds.problems,
        }

    def media(self, step_id: str) -> StepMedia:
        unit = self._unit(step_id)
        played = [(build.run, trial) for build, trial in self._trials(unit) if trial]
        return self._cutter.media_of(unit, self._read(), played)

    def footage(self, step_id: str) -> WindowFootage:
        """The timeline of the conversation that a step is in."""
        unit, scenarios = self._unit(step_id), self._read()
        return WindowFootage(
            self._conversation(unit), scenarios, self.builds.each, self._cutter.video_s(unit, scenarios)
        )

    def moment(self, step_id: str, time_s: float, is_moving: bool) -> tuple[bytes | str, list[dict[str, Any]]]:
        """The view at a second of a step's conversation, and the remarks near it."""
        unit, scenarios = self._unit(step_id), self._read()
        near = self.footage(step_id).remarks_near(time_s, unit.spoken.step if is_moving else None)
        return self._cutter.frame_at(unit, scenarios, time_s), near

    def mark(self, step_id: str, during: Span, answers: Sequence[str]) -> str:
        """Add a window to the conversation that a step is in, and return its id."""
        with self.source.locked():
            footage, self._changed_at = self.footage(step_id), time.monotonic()
            index, name = footage.index_for(during, None), footage.free_name
            fields = {"id": name, "during": during, "expect": {"answer": labels.answers_in(answers)}}
            self._file.add(footage.conversation, index, fields)
        return f"{footage.conversation.id}.{name}"

    def move(self, step_id: str, was: str, during: Span, answers: Sequence[str]) -> None:
        """Give a window other times, and any other answers that were typed."""
        with self._editing(step_id, was) as unit:
            step, footage = unit.written, self.footage(step_id)
            if not step.during:
                raise InputError(_DOES_NOT_FIT)
            index = footage.index_for(during, unit.spoken.step)
            changes = {"during": during} if during != step.during else {}
            if "".join(answers).strip() and labels.answers_in(answers) != [
                *((step.expect and step.expect.answer) or ())
            ]:
                changes |= labels.answering(step, answers)
            self._file.move(unit, footage.conversation, index, changes, labels.applied(step, changes))

    def accept(self, step_id: str, was: str, index: int, expectation: Mapping[str, Any]) -> None:
        """Expect what a reply stands for, if that is still what the page showed, and its own judge passes it."""
        with self._editing(step_id, was) as unit:
            reply, build, trial = next(iter(self._replies(unit)[index:]), (None, None, None))
            if not (reply and build and trial and reply.expectation):
                raise InputError("No answer can be read from that reply. Type the right one.")
            if reply.expectation != expectation:
                raise ChangedMeanwhileError(
                    "The replies have changed. Check them, and press again.", self.shown(step_id)
                )
            called = dict.fromkeys(name for call in expectation.get("calls", ()) for name in call)
            listed = {tool.name for tool in unit.tools}
            tools = [tool_for(name, self.builds.calls) for name in called if name not in listed]
            changes = labels.expecting(expectation)
            labelled = self._as_changed(unit, changes, tools)
            if (graded := build.graded(carried_over(trial, unit, labelled), labelled)).outcome != "pass":
                raise InputError(
                    f"That reply would not pass, so nothing was saved. {_reason(graded)} Type the answer instead."
                )
            self._change(unit, changes, tools)

    def label(self, step_id: str, was: str, label: str, texts: Sequence[str] = ()) -> None:
        """Store any other label, in place of the version of the step that `was` names."""
        with self._editing(step_id, was) as unit:
            match label:
                case "answer":
                    self._change(unit, labels.answering(unit.written, texts))
                case "abstain" | "say" | "wearer" | "bystander" if unit.window_s:
                    raise InputError(_DOES_NOT_FIT)
                case "delete" if unit.window_s and len(self._conversation(unit).units_and_windows) == 1:
                    raise InputError("This window is its conversation's only step. Mark another before you delete it.")
                case "delete" if unit.window_s:
                    self._file.move(unit, self._conversation(unit), None, {}, None)
                case "abstain" | "silent":
                    self._change(unit, labels.expecting({label: True}))
                case "keep" if unit.written.expect:
                    self._change(unit, labels.BY_A_PERSON)
                case "say":
                    self._change(unit, labels.saying(" ".join(texts)))
                case "wearer" | "bystander":
                    self._change(unit, labels.spoken_by(unit.written, label))
                case "private":
                    self._change(unit, labels.PRIVATE)
                case "undo":
                    self._file.undo(unit)
                case _:
                    raise InputError(_DOES_NOT_FIT)
        if label == "private":
            self.settled_runs()

    def settled_runs(self) -> list[Run]:
        """Score the runs by the file as it is, and return those that may be shown."""
        self._read()
        scenarios = self.builds.catch_up()
        return [build.run for build in self.builds.each if not build.holds_private(scenarios)]

    def next_command(self) -> str:
        folders = [build.run.folder for build in self.builds.each]
        if len(folders) > 1:
            return command_line("compare", *folders, "--max-broken", 0)
        replay = ["replay", "--scenarios", self.source.name, "--model", "MODEL", "--label", "BUILD", "--out", "RUN"]
        return command_line("score", *folders) if folders else command_line(*replay)

    @contextmanager
    def scoring(self) -> Iterator[None]:
        """Keep the runs scored by the file: now, whenever the labels pause, and at the end."""

        def keep_up() -> None:
            took_s = 0.0
            while not is_over.wait(IDLE_S / 3):
                # Long runs take seconds to score, so they wait for a longer pause.
                if (now := time.monotonic()) - self._changed_at > max(IDLE_S, 2 * took_s):
                    with suppress(WearbenchError, OSError):  # The page says so if the file cannot be read.
                        self.settled_runs()
                    took_s = max(took_s, time.monotonic() - now)
                    self._changed_at = time.monotonic() if self.builds.problems else self._changed_at

        self.settled_runs()
        is_over, thread = threading.Event(), threading.Thread(target=keep_up, name="scoring", daemon=True)
        thread.start()
        try:
            yield
        finally:
            is_over.set()
            thread.join()
            self.settled_runs()
            if self.builds.problems:  # Another review may be scoring the same runs.
                time.sleep(IDLE_S)
                self.settled_runs()

    def _read(self) -> ScenarioSet:
        """The file as it is. A step that has become private, here or elsewhere, is first erased from all else."""
        scenarios = self.source.read()[0]
        if (private := private_steps(scenarios.scenarios)) != self._private:
            self._private = private
            self._file.forget_undos()
            self.builds.catch_up()
            forget_media(scenarios, [build.run for build in self.builds.each])
        return scenarios

    def _units(self) -> dict[str, ConversationStep]:
        return {unit.id: unit for one in conversations_in(self._read()) for unit in one.units_and_windows}

    def _conversation(self, unit: ConversationStep) -> Conversation:
        return next(one for one in conversations_in(self._read()) if one.id == unit.script_id)

    def _unit(self, step_id: str) -> ConversationStep:
        if unit := self._units().get(step_id):
            return unit
        if invalid := self._read().invalid:
            raise InputError(f"{invalid[0].problem} Nothing was saved. Mend the file, and press again.")
        raise ChangedMeanwhileError(
            f"The step '{step_id}' has been deleted from {self.source.name}, or made private. Nothing was saved.",
            None,
        )

    @contextmanager
    def _editing(self, step_id: str, was: str) -> Iterator[ConversationStep]:
        with self.source.locked():
            if version_of((unit := self._unit(step_id)).written) != was:
                raise ChangedMeanwhileError(
                    "Someone else has changed this step, in another review or in an editor. Yours was not saved. "
                    "It is now shown as they left it. Give your label again to replace theirs.",
                    self.shown(step_id),
                )
            self._changed_at = time.monotonic()
            yield unit

    def _change(self, unit: ConversationStep, changes: Changes, tools: Sequence[Mapping[str, object]] = ()) -> None:
        self._file.change(unit, changes, labels.applied(unit.written, changes), tools)

    def _as_changed(
        self, unit: ConversationStep, changes: Changes, tools: Sequence[Mapping[str, object]]
    ) -> ConversationStep:
        always = self._conversation(unit).expect_always
        step, added = labels.applied(unit.written, changes), map(Tool.model_validate, tools)
        expect = step.expect and step.expect.joined(always)
        return unit.model_copy(update={"written": step, "expect": expect, "tools": (*unit.tools, *added)})

    def _trials(self, unit: ConversationStep) -> list[tuple[Build, Trial | None]]:
        scenarios, tools = self._read(), self.builds.own_tools
        found: list[tuple[Build, Trial | None]] = []
        for build in self.builds.each:
            found += [(build, trial) for trial in build.trials_at(unit, scenarios, tools)] or [(build, None)]
        return found

    def _replies(self, unit: ConversationStep) -> list[tuple[ShownReply, Build, Trial | None]]:
        """Each build's replies to a step. One that several of its trials gave is listed once."""
        trials = [(build, trial and build.graded(trial, unit)) for build, trial in self._trials(unit)]
        found = [(build, trial, evidence_of(trial, unit) if trial else None) for build, trial in trials]
        any_calls = any(evidence and calls_made(evidence) for _, _, evidence in found)
        replies = {}
        for build, trial, evidence in found:
            why_not = _NOT_WATCHED if unit.window_s and not build.run.watched else _NOT_ASKED
            outcome, reason = (trial.outcome, _reason(trial)) if trial else ("unscored", why_not)
            expectation = expectation_of(evidence, any_calls) if evidence else {}
            checks = Expect.model_validate(expectation).checks(unit.written.options)
            words = "" if evidence is None else "(It stays silent.)" if evidence.is_silence else evidence.words
            if trial and trial.window and trial.window.remarks:
                words = _with_times(trial.window.remarks)
            calls = [call.to_json() for call in calls_made(evidence)] if evidence else []
            reply = ShownReply(build.name, words, calls, outcome, reason, expectation, ", and ".join(map(str, checks)))
            replies[build, words, *calls, outcome] = reply, build, trial
        return list(replies.values())


_NOT_ASKED = "It has no reply that can be shown for this step."
_NOT_WATCHED = "It could not speak unasked, which takes --poll or --turn-taking model."
_DOES_NOT_FIT = "That label does not fit this step. Reload the page."


def _with_times(remarks: Sequence[Remark]) -> str:
    """A line for each of the last few. Repeats in a row stand once."""
    lines = []
    for text, (first, *rest) in groupby(remarks, lambda remark: remark.text):
        again = f", and {len(rest)} more until {rest[-1].time_s:.1f} s" if rest else ""
        lines.append(f"At {first.time_s:.1f} s{again}: {text}")
    return "\n".join(["…"] * (len(lines) > MAX_REMARKS) + lines[-MAX_REMARKS:])


def _reason(trial: Trial) -> str | None:
    return trial.cause or next((one.verdict.reason for one in trial.exchanges if one.verdict), None)
