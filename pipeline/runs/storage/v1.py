"""Reading what release 0.1.0 stored in another way than today's runs do."""

import hashlib
import re
from typing import TypeVar

from wearbench.pipeline.models.identity import Identity, unknown_revision
from wearbench.pipeline.models.response.thinking import without_thinking
from wearbench.pipeline.runs.manifest import Manifest
from wearbench.pipeline.runs.plan import Plan
from wearbench.pipeline.runs.records import Exchange, MissCause

_Identity = TypeVar("_Identity", bound=Identity)


def miss_cause(exchange: Exchange) -> MissCause:
    """Why a line was missed, where only the sentence may be stored."""
    return exchange.miss_cause or ("misheard" if str(exchange.miss).startswith("Capture misheard") else "not_heard")


def answer_in(reply: str) -> str:
    """A stored reply without any thinking that was stored as part of it."""
    return without_thinking(reply)


def with_sound_revisions(manifest: Manifest, first_plan: Plan) -> Manifest:
    """The manifest without the hashes of live objects, since two different objects could get one hash."""
    if first_plan.wearbench != "0.1.0":
        return manifest
    token = hashlib.sha256(f"{manifest!r} {first_plan!r}".encode()).hexdigest()

    def sound(identity: _Identity) -> _Identity:
        is_an_object = identity.name.startswith("py:") and not (identity.sources or ".py:" in identity.name)
        is_hashed = is_an_object and re.fullmatch("[0-9a-f]{40}", identity.revision) and not identity.is_pinned
        return identity.model_copy(update={"revision": unknown_revision(token)}) if is_hashed else identity

    return manifest.model_copy(update={"model": sound(manifest.model), "judge": sound(manifest.judge)})
