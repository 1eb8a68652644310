"""Any model that wearbench can load, as a function for the user's own assistant to build on."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from wearbench.base.tuning import Tuning
from wearbench.pipeline.config.settings import ModelConfig
from wearbench.pipeline.models.base import EmptyReplyError, Message, Model
from wearbench.pipeline.models.client import ModelClient
from wearbench.pipeline.models.loading import load_model


class ChatModel:
    """A loaded model. Call it with a prompt and any JPEG pictures, or with a list of messages, for its reply."""

    def __init__(self, model: Model) -> None:
        self._client = ModelClient(model)
        self.revision = hashlib.sha256(model.info.model_dump_json().encode()).hexdigest()[:12]
        """It changes with anything about the model that can change its replies."""
        self.sees, self.hears = model.info.sees, model.info.hears

    @classmethod
    def load(cls, config: ModelConfig, tuning: Tuning) -> "ChatModel":
        return cls(load_model(config.model, config.options(replace(tuning, core_sharing=False, work_ahead=False))))

    def __call__(self, prompt: str | Sequence[Message], images: Sequence[bytes] = ()) -> str:
        messages = [Message("user", prompt, tuple(images))] if isinstance(prompt, str) else prompt
        self._client.clear_memory()
        try:
            return self._client.reply(messages).text
        except EmptyReplyError:
            return ""

    def __deepcopy__(self, memo: object) -> "ChatModel":
        """It keeps no memory, so the copies of an assistant that holds it can share its weights."""
        return self

    def close(self) -> None:
        self._client.model.close()
