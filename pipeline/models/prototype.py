"""The user's own Python function as a model. See examples/prototype.py."""

import hashlib
import importlib
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from wearbench.errors import InputError, first_line
from wearbench.pipeline.models.base import Message, ModelError, ModelInfo
from wearbench.pipeline.models.loading import ModelOptions


class Prototype:
    def __init__(self, target: str, options: ModelOptions) -> None:
        name = f"py:{target}"
        module_name, _, attribute = target.rpartition(":")
        is_file = module_name.endswith(".py")
        sys.path.insert(0, str(Path(module_name).resolve().parent if is_file else Path.cwd()))
        try:
            module = importlib.import_module(Path(module_name).stem if is_file else module_name)
            found = getattr(module, attribute)
            self._reply = found() if isinstance(found, type) else found
        except Exception as error:  # The user's code can raise anything.
            raise InputError(
                f"{name}: cannot be loaded ({type(error).__name__}: {first_line(error)}). "
                "Write py:module:object or py:file.py:object, from the folder that you run in."
            ) from error
        if not callable(self._reply):
            raise InputError(
                f"{name}: cannot be called. Name a function that takes the messages and returns the reply."
            )
        source = Path(module.__file__).read_bytes() if module.__file__ else b""
        self.info = ModelInfo(
            name=name,
            revision=hashlib.sha256(source).hexdigest()[:40],
            sees=bool(getattr(self._reply, "sees", True)),
            hears=bool(getattr(self._reply, "hears", False)),
            audio_limit_s=getattr(self._reply, "audio_limit_s", None),
        )

    def stream(self, messages: Sequence[Message]) -> Iterator[str]:
        try:
            reply = self._reply(list(messages))
            for piece in [reply] if isinstance(reply, str) else reply or ():
                if not isinstance(piece, str):
                    raise TypeError(f"it gave {type(piece).__name__}, not text")
                yield piece
        except Exception as error:  # The user's code can raise anything.
            raise ModelError(f"{self.info.name} raised {type(error).__name__}: {first_line(error)}") from error
