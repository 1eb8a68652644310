"""Storing a reviewer's labels in the runs, and the overrides that follow from them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path

from wearbench.base.durable import append_row, claim_folder
from wearbench.errors import InputError
from wearbench.pipeline.judges.base import Verdict
from wearbench.pipeline.review.blinding import BlindCase, blinded, choices
from wearbench.pipeline.review.errors import ChangedMeanwhileError, UnwritableRunError
from wearbench.pipeline.review.queue import JudgedReply, QueuedCase, review_queue
from wearbench.pipeline.review.sheets import frame_of_step, stored_frame
from wearbench.pipeline.runs.plan import Inputs
from wearbench.pipeline.runs.records import OVERRIDE, BlindLabel
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.storage.store import MANIFEST, REVIEWED, VERDICTS, added_verdicts, blind_labels, open_run
from wearbench.pipeline.runs.verdicts import as_override, confirms
from wearbench.pipeline.scores.reviewing import ReviewerAgreement, reviewer_agreement

_Labels = Mapping[tuple[Path, Inputs], BlindLabel]


class Labelling:
    """A queue of replies to label. Labels are kept only in the runs' folders, so every tab and sitting shares them."""

    def __init__(self, runs: Sequence[Run], sample: int, seed: int, disagreements: int | None = None) -> None:
        self.folders = [run.folder for run in runs if not run.is_imported]
        self._drawn = sample, seed, disagreements
        self.queue_from(runs)

    def queue_from(self, runs: Sequence[Run]) -> None:
        """Draw the queue anew, as is needed once the runs have other expectations."""
        self._runs = runs
        self._queue = {case.id: case for case in review_queue(runs, *self._drawn)}
        names = [name for run in runs if not run.is_imported for name in (run.manifest.model.name, *run.model_versions)]
        self.cases: list[BlindCase] = [blinded(case, names) for case in self._queue.values()]

    def chosen(self) -> dict[str, str | None]:
        """The key that was pressed for each case, if one has been."""
        labels = _stored_labels(self.folders)
        return {name: _chosen(case, labels) for name, case in self._queue.items()}

    def choose(self, case_id: str, key: str, was: str | None, overrules: bool = False) -> str | None:
        """Store a label in place of the one that the reviewer saw, which `was` names.

        An override that was not made in a review stands, unless the label `overrules` it. Returns a notice of that.
        """
        case = self._queue.get(case_id)
        if case is None or key not in (offered := choices(case.replies[0].scenario)):
            raise ChangedMeanwhileError("That reply or label is not in this review. Reload the page.", None)
        with self._locked():
            labels = _stored_labels({reply.folder for reply in case.replies})
            if (stored := _chosen(case, labels)) == key and not overrules:
                return None
            if stored != was:
                raise ChangedMeanwhileError(
                    "This reply was labelled in another tab. Press again to change that.", stored
                )
            kept: list[Verdict] = []
            for folder in {reply.folder for reply in case.replies}:
                replies = [reply for reply in case.replies if reply.folder == folder]
                kept += _store(folder, replies, offered[key][1], folder in case.sampled_in, overrules)
        if not kept:
            return None
        reason = kept[0].reason.partition("override.")[2].strip()
        return (
            f"Someone has overridden this reply as '{kept[0].label}'{f' (“{reason}”)' if reason else ''}. "
            "That still counts in the score. Press your label again to put it in its place."
        )

    def frame(self, case_id: str) -> bytes | str | None:
        """The frame that a step's judge got, or else any run's. A text in place of a JPEG says why there is none."""
        if (case := self._queue.get(case_id)) is None or not (reply := case.replies[0]).scenario.task.is_stepwise:
            return None
        if reply.judges_frame:
            return stored_frame(reply.folder, reply.judges_frame)
        return frame_of_step(reply.scenario, self._runs)

    def agreements(self) -> dict[Path, ReviewerAgreement | None]:
        return {folder: reviewer_agreement(open_run(folder)) for folder in self.folders}

    @contextmanager
    def _locked(self) -> Iterator[None]:
        """Lock every run. A refusal for only some replies would show which run they are from."""
        with ExitStack() as stack:
            for folder in self.folders:
                try:
                    if not (folder / MANIFEST).is_file():
                        raise InputError(f"{folder}: is no longer there. Put it back.")
                    stack.callback(claim_folder(folder, MANIFEST, "a run").release)
                except InputError as error:
                    raise UnwritableRunError(f"{str(error).rpartition('. ')[0]}.") from error
            yield


def _stored_labels(folders: Iterable[Path]) -> _Labels:
    return {(folder, label.slot.inputs): label for folder in folders for label in blind_labels(folder)}


def _chosen(case: QueuedCase, labels: _Labels) -> str | None:
    """The key that all of a case's trials were labelled with.

    A reply that was labelled as a disagreement is asked again when a new sample draws it. If it counted at once, a
    sample that is left half done would hold too many disagreements.
    """
    verdicts: list[Verdict] = []
    for reply in case.replies:
        label = labels.get((reply.folder, reply.slot.inputs))
        if label is None or (reply.folder in case.sampled_in and not label.is_sampled):
            return None
        verdicts.append(label.verdict)
    offered = choices(case.replies[0].scenario).items()
    return next((key for key, (_, verdict) in offered if all(one == verdict for one in verdicts)), None)


def _store(
    folder: Path, replies: Iterable[JudgedReply], verdict: Verdict, is_sampled: bool, overrules: bool
) -> list[Verdict]:
    """Store a label, and return the overrides that stand against it."""
    overrides = {(one.slot.inputs, one.turn): one.verdict for one in added_verdicts(folder) if one.judge == OVERRIDE}
    own = {(one.slot.inputs, as_override(one.slot, one.turn, one.verdict).verdict) for one in blind_labels(folder)}
    kept = []
    for reply in replies:
        slot, turn = reply.slot, reply.scenario.judged_turn
        standing = overrides.get((slot.inputs, turn))
        # The label goes last, so that a kill between the two leaves the reply in the queue.
        if standing and (slot.inputs, standing) not in own and not overrules:
            kept += [] if confirms(verdict, standing) else [standing]
        elif not confirms(verdict, reply.verdict):
            append_row(folder / VERDICTS, as_override(slot, turn, verdict))
        elif standing:
            append_row(folder / VERDICTS, as_override(slot, turn, verdict).model_copy(update={"withdraws": True}))
        append_row(folder / REVIEWED, BlindLabel(slot=slot, turn=turn, verdict=verdict, is_sampled=is_sampled))
    return kept
