"""A walk: one unbroken recording past many things, in which each pair of neighbouring stops gives two scenarios."""

import hashlib
import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise, product
from typing import Annotated, ClassVar, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from wearbench.base.schemas import validated
from wearbench.errors import InputError
from wearbench.scenarios.checks import Key
from wearbench.scenarios.forms.context import CONTEXT, ContextScenario, Leg, SceneWithLine, cue_at
from wearbench.scenarios.forms.expect import one_or_more
from wearbench.scenarios.forms.lints.findings import shared_name
from wearbench.scenarios.forms.look_back import QUESTION, LookBack, PassedStop
from wearbench.scenarios.keys import COMMAS, has_a_name_of_its_own, unmatchable
from wearbench.scenarios.schema import Cue, Id, Labels, Line, Text, View, Words
from wearbench.scenarios.script import Scenario
from wearbench.scenarios.sheet import Sheet
from wearbench.scenarios.steps import Section
from wearbench.scenarios.task import Task

MAX_STOPS = 300

StopRole = Literal["say", "current", "prior"]


class Stop(View):
    """One thing on a walk, with its names and the lines that are said while it is in view."""

    id: Id
    key: Annotated[
        tuple[Text, ...],
        BeforeValidator(lambda key: re.split(f"[{COMMAS}]", key) if isinstance(key, str) else key),
        Field(min_length=1),
    ]
    say: Words | None = None
    """Turn 1 of the next stop's scenarios."""
    current: Words | None = None
    prior: Words | None = None
    place: Text | None = None
    props: tuple[Text, ...] = ()
    difficulty: Text | None = None

    def with_line(self, say: str | None) -> SceneWithLine:
        return SceneWithLine(say=say, **{name: getattr(self, name) for name in View.model_fields})

    def passed(self, say: str | None, role: StopRole) -> PassedStop:
        return PassedStop(**dict(self.with_line(say)), id=self.id, key=self.key, role=role)


class StopLine(Line):
    stop: str
    role: StopRole

    @property
    def cue(self) -> Cue:
        return cue_at(self.stop, self.role)


class Walk(Scenario):
    """A walk as it is filmed. It is cued and recorded as one long take, and only its `scenarios` are played."""

    kind: Literal["walk"] = "walk"
    stops: Annotated[tuple[Stop, ...], Field(max_length=MAX_STOPS)]
    back: Annotated[tuple[Annotated[int, Field(ge=1)], ...], BeforeValidator(one_or_more)] = ()
    """For each number, every stop also asks about the thing from that many stops back."""
    back_question: Words = QUESTION

    task: ClassVar[Task] = CONTEXT
    fills_a_take: ClassVar[bool] = True
    shares_lines: ClassVar[bool] = True

    @model_validator(mode="after")
    def _can_be_walked(self) -> Self:
        if len(self.stops) < 2:
            raise ValueError("A walk needs at least two stops. Add more")
        if (most := len(self.stops) - 1) < max(self.back, default=0):
            raise ValueError(
                f"'back' has {max(self.back)}, and the first stop is only {most} before the last. Lower it"
            )
        numbers: dict[str, int] = {}
        for number, stop in enumerate(self.stops, start=1):
            if (first := numbers.setdefault(stop.id.casefold(), number)) != number:
                raise ValueError(f"Stops {first} and {number} share the id '{stop.id}'. Give each its own")
            if number < len(self.stops) and not stop.say:
                raise ValueError(f"The stop '{stop.id}' has no 'say', which opens the next stop's scenarios. Add it")
            if number > 1 and not (stop.current or stop.prior):
                raise ValueError(f"The stop '{stop.id}' asks nothing. Add its 'current' and 'prior' lines")
        for earlier, later in pairwise(stop for stop in self.stops if stop.at is not None):
            if (later.at or 0) <= (earlier.at or 0):
                raise ValueError(
                    f"The stop '{later.id}' is at {later.at:g} s, which is not after '{earlier.id}' at "
                    f"{earlier.at:g} s. List the stops in the order in which they were filmed"
                )
        return self

    @property
    def questions(self) -> tuple[StopLine, ...]:
        """Every line, in order. The first stop has nothing before it, so it asks nothing."""
        roles: tuple[StopRole, ...] = ("say", "current", "prior")
        return tuple(
            StopLine(turn=1 if role == "say" else 2, say=say, scene=stop.scene, stop=stop.id, role=role)
            for index, stop in enumerate(self.stops)
            for role in (roles if index else roles[:1])
            if (say := getattr(stop, role))
        )

    @property
    def views(self) -> dict[Cue, View]:
        """The stop that is in view during each line."""
        stops = {stop.id: stop for stop in self.stops}
        return {line.cue: stops[line.stop] for line in self.questions}

    def title_of(self, cue: Cue) -> str:
        return f"the stop '{cue.rpartition('.')[0]}'"

    @property
    def scenarios(self) -> list[Scenario]:
        twins = [scenario for earlier, stop in pairwise(self.stops) for scenario in self._twins(earlier, stop)]
        return [*twins, *self._look_backs()]

    @property
    def sheets(self) -> list[Sheet]:
        return [Sheet.of_stop(self.id, stop.id, stop, stop.key) for stop in self.stops]

    @property
    def key_fault(self) -> str | None:
        for stop in self.stops:
            if fault := unmatchable(stop.key):
                return f"The key of the stop '{stop.id}' holds {fault}"
        for earlier, stop in pairwise(self.stops):
            for one, other in ((earlier, stop), (stop, earlier)):
                if not has_a_name_of_its_own(one.key, other.key):
                    return (
                        f"The stop '{one.id}' shares its whole key with '{other.id}' beside it, so no reply can tell "
                        "them apart. Give them distinct names, or leave one out"
                    )
        return None

    @property
    def sections(self) -> list[Section]:
        def section(stop: Stop) -> Section:
            place, props = stop.place or self.place, tuple(dict.fromkeys([*self.props, *stop.props]))
            views = {cue_at(stop.id, "say"): stop}
            return Section(stop.id, f"{self.id}.{stop.id}", "stop", place, props, views, {"current": stop.key})

        return [section(stop) for stop in self.stops]

    def only(self, section_ids: Collection[str]) -> Self:
        """The walk past just these stops. Those on either side of one that is left out become neighbours."""
        return self.model_copy(update={"stops": tuple(stop for stop in self.stops if stop.id in section_ids)})

    def as_recorded(self, cues: Collection[Cue | None]) -> Self:
        """The walk with only the stops and the questions that these cues are of."""
        stops: list[Stop] = []
        for stop in self.stops:
            unasked = {role: None for role in ("current", "prior") if cue_at(stop.id, role) not in cues}
            if stops and len(unasked) < 2:
                stops.append(stop.model_copy(update=unasked))
            elif not stops and cue_at(stop.id, "say") in cues:
                stops.append(stop)
        return self.model_copy(update={"stops": tuple(stops)})

    def revised(self, section_id: str, scenes: Mapping[Cue, str], key: Mapping[str, Sequence[str]]) -> Self:
        def revised(stop: Stop) -> Stop:
            own = {"scene": scenes.get(cue_at(stop.id, "say"), stop.scene), "key": key.get("current", stop.key)}
            if not own["key"]:
                raise InputError(f"The correction to {stop.id} leaves its key empty. Give at least one name.")
            return validated(Stop, stop.model_dump() | own, f"The correction to {stop.id}")

        stops = tuple(revised(stop) if stop.id == section_id else stop for stop in self.stops)
        return self.model_copy(update={"stops": stops})

    def digest_without(self, *view_fields: str) -> str:
        left_out = {"stops": {"__all__": {*view_fields, *Labels.model_fields.keys() - {"id"}}}}
        fields = self.model_dump_json(include={"stops"}, exclude=left_out, exclude_defaults=True)
        return hashlib.sha256(fields.encode()).hexdigest()

    def _twins(self, earlier: Stop, stop: Stop) -> Iterator[ContextScenario]:
        labels = {name: getattr(self, name) for name in Labels.model_fields}
        for target, asked_about in (("current", stop), ("prior", earlier)):
            if question := getattr(stop, target):
                own = {
                    "id": f"{self.id}.{stop.id}.{target}",
                    "cluster": self.cluster or f"{self.id}.{asked_about.id}",
                    "place": stop.place or self.place,
                    "props": tuple(dict.fromkeys([*self.props, *earlier.props, *stop.props])),
                    "difficulty": asked_about.difficulty or self.difficulty,
                }
                yield ContextScenario(
                    **labels | own,
                    target=target,
                    turn_1=earlier.with_line(earlier.say),
                    turn_2=stop.with_line(question),
                    key=Key(current=stop.key, prior=earlier.key),
                    leg=Leg(walk=self.id, earlier=earlier.id, stop=stop.id),
                )

    def _look_backs(self) -> Iterator[LookBack]:
        """Those that open at one stop follow each other, since each begins with all the remarks of the one before."""
        labels = {name: getattr(self, name) for name in Labels.model_fields}
        for (index, first), back in product(enumerate(self.stops), sorted({*self.back})):
            later = self.stops[index + 1 : index + back + 1]
            # A thing that is shown again later could be named with no memory of the first stop.
            if len(later) == back and not any(shared_name(first.key, stop.key) for stop in later):
                *between, last = later
                asked = last.passed(self.back_question, "current" if last.current else "prior")
                own = {"id": f"{self.id}.{last.id}.back{back}", "cluster": self.cluster or f"{self.id}.{first.id}"}
                stops = (*(stop.passed(stop.say, "say") for stop in (first, *between)), asked)
                yield LookBack(**labels | own, walk=self.id, stops=stops)


def walks_among(entries: Iterable[object]) -> tuple[Walk, ...]:
    return tuple(entry for entry in entries if isinstance(entry, Walk))
