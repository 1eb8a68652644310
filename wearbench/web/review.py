"""The routes of the review page. Only those of the steps name a run, a model or an input mode."""

import base64
import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from dataclasses import asdict
from http import HTTPStatus
from typing import TypeVar

from pydantic import BaseModel, FiniteFloat, JsonValue, NonNegativeInt, ValidationError
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from wearbench.errors import InputError, WearbenchError
from wearbench.pipeline.review.correcting import EditableSet
from wearbench.pipeline.review.errors import ChangedMeanwhileError
from wearbench.pipeline.review.labelling import Labelling
from wearbench.pipeline.review.opening import runs_of
from wearbench.pipeline.review.sheets import DoubtfulFrame, findings, frames_of, script_of, was_run_otherwise
from wearbench.pipeline.review.steps import StepLabelling
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.wording import estimate
from wearbench.scenarios.sheet import Value
from wearbench.web.server import page_route

log = logging.getLogger(__name__)

MAX_REQUEST_BYTES = 2**20
_RUN_FAULT = (
    "A run is being written by another process, or cannot be read or written. The terminal says which. "
    "Try again when it is free."
)


class _Nothing(BaseModel):
    pass


class _CaseName(BaseModel):
    id: str


class _Press(_CaseName):
    key: str
    was: str | None
    overrules: bool = False


class _StepLabel(_CaseName):
    was: str
    label: str
    texts: list[str] = []


class _Acceptance(_CaseName):
    was: str
    reply: NonNegativeInt
    expectation: dict[str, JsonValue]


class _Moment(_CaseName):
    at_s: FiniteFloat
    is_moving: bool


class _Window(_CaseName):
    """A new window in the conversation of the step that is named, or that step's new times."""

    was: str
    is_moving: bool
    during: tuple[FiniteFloat, FiniteFloat]
    answers: list[str]


class _SheetName(BaseModel):
    source: NonNegativeInt
    id: str


class _Correction(_SheetName):
    values: dict[str, Value]
    was: dict[str, Value]


_Body = TypeVar("_Body", bound=BaseModel)


class ReviewPage:
    def __init__(
        self, labelling: Labelling, sets: Sequence[EditableSet], runs: Sequence[Run], steps: StepLabelling | None = None
    ) -> None:
        self.is_finished = threading.Event()
        self._steps, self._queued_runs = steps, list(runs)
        with_steps = {build.run.folder for build in steps.builds.each} if steps else set()
        self._other_runs = [run for run in runs if run.folder not in with_steps]
        self._labelling, self._sets = labelling, sets
        self._runs = [runs_of(one, sets, runs) for one in sets]
        self._as_found = [one.read()[1] for one in sets]
        self._one_at_a_time = threading.Lock()

    @property
    def routes(self) -> list[Route]:
        return [
            page_route("/", "review.html"),
            self._route("/queue", _Nothing, self._queue, is_blind=True),
            self._route("/frame", _CaseName, self._frame, is_blind=True),
            self._route("/label", _Press, self._label, is_blind=True),
            self._route("/agreement", _Nothing, self._agreement, is_blind=True),
            self._route("/sheets", _Nothing, self._sheets),
            self._route("/sheet", _SheetName, self._sheet),
            self._route("/correct", _Correction, self._correct),
            self._route("/steps", _Nothing, lambda _: list(self._steps.wanting().items()) if self._steps else []),
            self._route("/step", _CaseName, lambda step: self._of_steps.shown(step.id)),
            self._route("/step-media", _CaseName, self._step_media, is_alone=False),
            self._route("/accept", _Acceptance, self._accept),
            self._route("/label-step", _StepLabel, self._label_step),
            self._route("/footage", _CaseName, lambda step: self._of_steps.footage(step.id).shown()),
            self._route("/moment", _Moment, self._moment, is_alone=False),
            self._route("/window", _Window, self._window),
            self._route("/score", _Nothing, self._score),
            self._route("/finish", _Nothing, self._finish),
        ]

    @property
    def _of_steps(self) -> StepLabelling:
        if self._steps is None:
            raise InputError("This review has no steps. Reload the page.")
        return self._steps

    def _step_media(self, step: _CaseName) -> object:
        media = self._of_steps.media(step.id)
        return {"frames": list(map(_shown, media.frames)), "wav": media.wav and base64.b64encode(media.wav).decode()}

    def _accept(self, press: _Acceptance) -> object:
        self._of_steps.accept(press.id, press.was, press.reply, press.expectation)
        return self._of_steps.shown(press.id)

    def _label_step(self, press: _StepLabel) -> object:
        self._of_steps.label(press.id, press.was, press.label, press.texts)
        if press.label == "private":
            return {"problems": self._of_steps.builds.problems}
        return self._of_steps.shown(press.id) if press.id in self._of_steps.wanting() else None

    def _moment(self, moment: _Moment) -> object:
        frame, remarks = self._of_steps.moment(moment.id, max(moment.at_s, 0), moment.is_moving)
        return {"frame": _shown(frame), "remarks": remarks}

    def _window(self, press: _Window) -> object:
        if not press.is_moving:
            return self._of_steps.shown(self._of_steps.mark(press.id, press.during, press.answers))
        self._of_steps.move(press.id, press.was, press.during, press.answers)
        return self._of_steps.shown(press.id)

    def _score(self, _: _Nothing) -> object:
        """Bring the runs, and the queue of their verdicts, up to the steps' labels."""
        if self._steps is None:
            return {"problems": []}
        runs = [*self._other_runs, *self._steps.settled_runs()]
        if list(map(id, runs)) != list(map(id, self._queued_runs)):
            self._labelling.queue_from(runs)
            self._queued_runs = runs
        return {"problems": self._steps.builds.problems, "command": self._steps.next_command()}

    def _finish(self, request: _Nothing) -> object:
        scored = self._score(request)
        self.is_finished.set()
        return scored

    def _queue(self, _: _Nothing) -> object:
        chosen = self._labelling.chosen()
        return [asdict(case) | {"chosen": chosen[case.id]} for case in self._labelling.cases]

    def _frame(self, case: _CaseName) -> object:
        frame = self._labelling.frame(case.id)
        return _shown(frame) if frame else None

    def _label(self, press: _Press) -> object:
        return {"notice": self._labelling.choose(press.id, press.key, press.was, press.overrules)}

    def _agreement(self, _: _Nothing) -> object:
        """Nothing until the queue is done, since a count that moved would tell which replies are in the sample."""
        if not all(self._labelling.chosen().values()):
            return []
        found = sorted(filter(None, self._labelling.agreements().values()), key=lambda one: (one.value, one.reviewed))
        return [f"{one.agreed} of {one.reviewed}, or {estimate(one.value, one.ci95)}" for one in found]

    def _sheets(self, _: _Nothing) -> object:
        return [{"source": index, "id": name} for index, one in enumerate(self._sets) for name in one.read()[1]]

    def _sheet(self, name: _SheetName) -> object:
        source = self._source(name)
        sheet, scenarios = source.sheet(name.id), source.read()[0]
        runs = self._runs[name.source]
        return {
            "file": source.location,
            "is_built_in": source.is_built_in,
            "is_stop": bool(sheet.stop),
            "is_model_written": "written_by" in script_of(sheet, scenarios).tags,
            "was_run_otherwise": was_run_otherwise(self._as_found[name.source].get(name.id, sheet), runs),
            "scenes": [
                {"title": scene.title, "fields": list(scene.fields), "frames": list(map(_shown, frames))}
                for scene, frames in zip(sheet.scenes, frames_of(sheet, runs, scenarios.folder), strict=True)
            ],
            "values": sheet.values,
            "findings": findings(sheet, scenarios),
            "copy": source.copies[-1].name if source.copies else None,
            "commands": source.next_commands(),
        }

    def _correct(self, correction: _Correction) -> object:
        self._source(correction).correct(correction.id, correction.values, correction.was)
        return self._sheet(correction)

    def _source(self, name: _SheetName) -> EditableSet:
        if name.source >= len(self._sets):
            raise InputError("That file is not in this review. Reload the page.")
        return self._sets[name.source]

    def _route(
        self,
        path: str,
        schema: type[_Body],
        handle: Callable[[_Body], object],
        is_blind: bool = False,
        is_alone: bool = True,
    ) -> Route:
        """A route that takes and gives JSON. An error of a blind one goes to the terminal, since it may name a run."""

        def answer(body: bytes) -> tuple[object, HTTPStatus]:
            try:
                request = schema.model_validate_json(body)
            except ValidationError:
                return {"error": "The request cannot be read. Reload the page."}, HTTPStatus.BAD_REQUEST
            try:
                with self._one_at_a_time if is_alone else nullcontext():
                    if is_blind:
                        self._score(_Nothing())
                    return handle(request), HTTPStatus.OK
            except ChangedMeanwhileError as error:
                return {"error": str(error), "current": error.current}, HTTPStatus.CONFLICT
            except (WearbenchError, OSError) as error:
                if is_blind:
                    log.warning("%s", error)
                return {"error": _RUN_FAULT if is_blind else str(error)}, HTTPStatus.UNPROCESSABLE_ENTITY

        async def endpoint(request: Request) -> JSONResponse:
            body = b""
            async for chunk in request.stream():
                if len(body := body + chunk) > MAX_REQUEST_BYTES:
                    return JSONResponse({"error": "That is too long to save."}, HTTPStatus.REQUEST_ENTITY_TOO_LARGE)
            return JSONResponse(*await run_in_threadpool(answer, body))

        return Route(path, endpoint, methods=["POST"])


def _shown(frame: bytes | DoubtfulFrame | str) -> dict[str, str]:
    if isinstance(frame, DoubtfulFrame):
        return _shown(frame.jpeg) | {"doubt": frame.doubt}
    if isinstance(frame, str):
        return {"missing": frame}
    return {"src": f"data:image/jpeg;base64,{base64.b64encode(frame).decode()}"}
