"""A conversation with no script, whose steps are added as they are heard. None of them is judged."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from wearbench.capture.turn import PartialTurn, Turn
from wearbench.pipeline.play.context import InlineExecutor, TrialContext, TrialSpec
from wearbench.pipeline.play.evidence import keep_turns
from wearbench.pipeline.play.requests import RequestPlayer
from wearbench.pipeline.runs.plan import Inputs, Media, Slot
from wearbench.pipeline.runs.records import Exchange, Trial
from wearbench.replay.align.alignment import Alignment, Segment
from wearbench.scenarios.forms.open_request import OpenRequest
from wearbench.scenarios.schema import Cue

_NO_ANSWER = "No answer had come when wearbench stopped. Give the same command again."


@dataclass(frozen=True)
class Request:
    """What the wearer asked, in one turn or in several with pauses between."""

    spec: TrialSpec
    alignment: Alignment
    """Its own speech, and before that the previous request's, which is as far as a filmstrip reaches."""

    @property
    def cue(self) -> Cue:
        return self.spec.unit.questions[0].cue

    @property
    def turns(self) -> tuple[Turn, ...]:
        return self.alignment.lines[self.cue].turns


def is_outdated(trial: Trial, stored: Mapping[Inputs, Trial]) -> bool:
    """Whether a trial answers only the start of a request that the run has since been given in full."""
    whole = stored.get(trial.slot.inputs)
    return bool(whole and len(whole.exchanges[0].heard) > len(trial.exchanges[0].heard))


class OpenConversation:
    """The requests of one clip, each stored as a trial of its own. One thread may hear them while another answers."""

    def __init__(self, context: TrialContext, media: Media, clip: int, stored: Mapping[Inputs, Trial]) -> None:
        """`stored` are the run's trials from before, whose answers stand."""
        (condition,) = context.manifest.prompts
        self.first_slot = Slot(scenario_id=OpenRequest().id, condition=condition, take=clip, trial=1, media=media)
        self._context, self._stored, self._player = (
            context,
            stored,
            RequestPlayer(replace(context, grading=InlineExecutor())),
        )
        self._has_begun = False
        self.latest: Request | None = None
        self.failed: dict[Slot, Request] = {}

    def expect(self, draft: PartialTurn) -> None:
        self._player.expect(draft, self._spec(1))

    def hear(self, turn: Turn) -> Request:
        """Take a turn as a new request, or as the rest of the latest."""
        last = self.latest
        if last and turn.continues:
            spec, lines = last.spec, last.alignment.lines | {last.cue: Segment((*last.turns, turn))}
        else:
            spec = self._spec(last.spec.slot.trial + 1 if last else 1)
            before = {last.cue: Segment(last.turns)} if last else {}
            lines = before | {spec.unit.questions[0].cue: Segment((turn,))}
        self.latest = Request(spec, Alignment(lines, is_all_its_own=True))
        return self.latest

    def hear_all(self, turns: Iterable[Turn]) -> list[Request]:
        requests = (self.hear(turn) for turn in turns if not turn.rejected)
        return list({request.spec.slot: request for request in requests}.values())

    def unanswered(self, *requests: Request) -> Iterator[Trial]:
        """Trials to store before the model is asked, so that no request leaves the count if its answer never comes."""
        for request in requests:
            slot, stored = request.spec.slot, self._stored.get(request.spec.slot.inputs)
            if not (stored and stored.is_finished and len(stored.exchanges[0].heard) >= len(request.turns)):
                exchange = Exchange(turn=slot.trial, script="", heard=keep_turns(self._context.media, request.turns))
                yield Trial(slot=slot, outcome="unscored", cause=_NO_ANSWER, exchanges=(exchange,))

    def answer(self, request: Request, is_fresh: bool = True) -> Trial:
        """Answer a request, unless the run holds its answer. Only a fresh one has a latency."""
        slot, stored = request.spec.slot, self._stored.get(request.spec.slot.inputs)
        if stored and stored.is_finished and len(stored.exchanges[0].heard) > len(request.turns):
            return stored
        if not self._has_begun:  # A model that keeps its own memory must not carry another clip's into this one.
            self._context.assistant.clear_memory()
            self._has_begun = True
        self._player.add(request.spec, [stored] if stored else [])
        trial = self._player.play(slot, request.alignment, [request.cue] if is_fresh else []).result()
        self._player.release()
        self.failed.pop(slot, None)
        if not trial.is_finished:
            self.failed[slot] = request
        return trial

    def _spec(self, number: int) -> TrialSpec:
        return TrialSpec(self.first_slot.model_copy(update={"trial": number}), OpenRequest(number=number))
