"""Polls, which show a chat model the view between lines, with no words, so that it may speak unasked.

They keep to a grid of the take's clock and are all made alike, so none gives a window away.
"""

import math
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress

from wearbench.device.source import Frame
from wearbench.errors import WearbenchError
from wearbench.pipeline.config.mode import Scene, Speech
from wearbench.pipeline.grading.checks import is_silence
from wearbench.pipeline.play.context import TrialContext, TrialSpec
from wearbench.pipeline.play.evidence import keep_frames
from wearbench.pipeline.play.history import PlayedStep
from wearbench.pipeline.play.prompts import user_message
from wearbench.pipeline.play.step_input import StepInput
from wearbench.pipeline.play.timeline import Timeline
from wearbench.pipeline.runs.records import Exchange, Remark, Watch
from wearbench.pipeline.runs.watching import Watched
from wearbench.replay.align.shots import last_frame_ms
from wearbench.replay.takes.take import Clip
from wearbench.scenarios.schema import Line
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.steps import Step

_SEEK_AFTER_MS = 5000
"""Over a longer stretch, seeking is quicker than decoding."""


class _PollLine(Line):
    @property
    def title(self) -> str:
        return f"the poll at {self.span_s[0]:g} s" if self.span_s else "a poll"


def planned_polls(spec: TrialSpec, timeline: Timeline, clip: Clip | None, every_s: float) -> list[Watch]:
    """The watches that polling gives, still empty. With no `clip`, the polls show descriptions."""
    end_s = last_frame_ms(clip.original) / 1000 if clip else timeline.end_s
    private = [] if timeline.has_own_clock else [step.span_s for step in spec.unit.private_steps if step.span_s]
    private += [(start / 1000, end / 1000) for start, end in clip.redacted_ms] if clip else []
    spans = [(start / every_s, min(end, end_s) / every_s) for start, end in (*timeline.lines.values(), *private)]
    skipped = {tick for start, end in spans for tick in range(math.ceil(round(min(start, end), 6)), _floor(end) + 1)}
    grid = (round(tick * every_s, 3) for tick in range(1, _floor(end_s / every_s) + 1) if tick not in skipped)
    times_s: list[float] = [time_s for time_s in grid if clip or timeline.scene_at(time_s)]
    whole = Watch(slot=spec.slot, start_s=0, end_s=end_s, is_last=True, has_own_clock=timeline.has_own_clock)

    def poll(time_s: float, start_s: float, next_s: float) -> Watch:
        bounds = {"start_s": start_s, "end_s": next_s, "is_last": time_s == times_s[-1]}
        return whole.model_copy(
            update={"polled_s": time_s, "scene": None if clip else timeline.scene_at(time_s), **bounds}
        )

    return list(map(poll, times_s, [0, *times_s[1:]], [*times_s[1:], end_s])) or [whole]


def _floor(ticks: float) -> int:
    return math.floor(round(ticks, 6))


def missing_polls(planned: list[Watch], earlier: Watched) -> list[Watch]:
    standing = {(poll.polled_s, poll.scene) for poll in earlier.polls if not poll.fault}
    return [poll for poll in planned if poll.polled_s is not None and (poll.polled_s, poll.scene) not in standing]


class Poller:
    """The polls of one conversation. Each is stored as soon as it has been made."""

    def __init__(
        self,
        context: TrialContext,
        spec: TrialSpec,
        timeline: Timeline,
        clip: Clip | None,
        earlier: Watched,
        unanswered: Collection[str],
        on_watch: Callable[[Watch], None],
    ) -> None:
        """`earlier` holds the polls that stand, and `unanswered` the ids of the lines that are still to be asked."""
        assert context.manifest.poll_s
        self.spec, self._context, self._timeline, self._on_watch = spec, context, timeline, on_watch
        clip = clip if context.manifest.scene is Scene.FRAMES else None
        self._camera = _Camera(clip) if clip else None
        self._due = deque(planned := planned_polls(spec, timeline, clip, context.manifest.poll_s))
        self._stored = {watch.place: watch for watch in earlier.watches}
        self._missing = {poll.polled_s for poll in missing_polls(planned, earlier)}
        # A model with a memory of its own must be shown again all that came before whatever is missing.
        last_s = max([0, *filter(None, self._missing), *(timeline.lines[name][0] for name in unanswered)])
        self._retold_until_s = last_s if context.assistant.model.capabilities.is_stateful else 0

    def play(
        self, before: Scenario | None, now_s: float, ask: Callable[[PlayedStep], Exchange]
    ) -> Iterator[PlayedStep]:
        """Make the polls that are due by `now_s` and come `before` a line, and yield those at which the model spoke."""
        until_s = self._timeline.lines[before.id][0] if before else math.inf
        while self._due and (time_s := self._due[0].polled_s or 0) < until_s and time_s <= now_s:
            watch, played = self._due.popleft(), None
            stored = self._stored.get(watch.place)
            if time_s in self._missing:
                watch, played = self._asked(watch, ask)
            elif stored:
                watch = stored.model_copy(update=watch.model_dump(include={"start_s", "end_s", "is_last"}))
                played = self._retold(watch, ask)
            if watch != stored:
                self._on_watch(watch)
            if played and watch.remarks:
                yield played

    def _asked(self, watch: Watch, ask: Callable[[PlayedStep], Exchange]) -> tuple[Watch, PlayedStep | None]:
        if (played := self._prepare(watch)) is None:
            return watch, None
        try:
            played.exchange = exchange = ask(played)
        except WearbenchError as error:
            return watch.model_copy(update={"fault": str(error)}), None
        answered: dict[str, object] = {"usage": exchange.usage, "sent_bytes": exchange.sent_bytes}
        if exchange.reply and not is_silence(exchange.reply):
            frames = keep_frames(self._context.media, played.given.frames)
            answered["remarks"] = (Remark(time_s=watch.polled_s or 0, text=exchange.reply, frames=frames),)
        return watch.model_copy(update=answered), played

    def _retold(self, watch: Watch, ask: Callable[[PlayedStep], Exchange]) -> PlayedStep | None:
        """A poll that stands, as it goes into the history."""
        is_due = (watch.polled_s or math.inf) < self._retold_until_s
        if played := self._prepare(watch) if is_due or watch.remarks else None:
            if is_due:
                with suppress(WearbenchError):
                    ask(played)
            played.exchange = played.exchange.model_copy(
                update={"reply": next((one.text for one in watch.remarks), None)}
            )
        return played

    def _prepare(self, watch: Watch) -> PlayedStep | None:
        """The poll's step, or None while the camera has given nothing."""
        manifest, time_s = self._context.manifest, watch.polled_s or 0
        frames = self._camera.at(round(1000 * time_s)) if self._camera else ()
        if not (frames or watch.scene):
            return None
        mode, is_filmstrip = manifest.mode._replace(speech=Speech.SCRIPT), manifest.frame_policy.is_filmstrip
        message = user_message(mode, script="", description=watch.scene, frames=frames, is_filmstrip=is_filmstrip)
        step = Step(0, (_PollLine(turn=0, say="", span_s=(time_s, time_s)),), takes_silence=True)
        return PlayedStep(step, StepInput(frames=frames), Exchange(turn=0, script=""), message)


class _Camera:
    """The latest frame that a clip had given by each of a rising series of times."""

    def __init__(self, clip: Clip) -> None:
        self._clip = clip
        self._frames: Iterator[Frame] = iter(())
        self._latest: Frame | None = None
        self._next: Frame | None = None
        self._read_ms = -math.inf

    def at(self, time_ms: int) -> tuple[Frame, ...]:
        back_ms = 1000
        while time_ms - self._read_ms > _SEEK_AFTER_MS:  # A camera may give few frames, so look ever further back.
            from_ms = max(time_ms - back_ms, 0)
            self._frames, back_ms = self._clip.source.frames_from(from_ms), 4 * back_ms
            self._next = next(self._frames, None)
            if from_ms <= max(self._read_ms, 0) or (self._next and self._next.time_ms <= time_ms):
                break
        while self._next and self._next.time_ms <= time_ms:
            self._latest, self._next = self._next, next(self._frames, None)
        self._read_ms = time_ms
        return (self._clip.reel.upright(self._latest),) if self._latest else ()
