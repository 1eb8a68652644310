"""Sentence embeddings from MiniLM, which tell what a reply is about when it uses its own words."""

import threading
from collections.abc import Sequence

import numpy as np
import torch
import transformers
from numpy.typing import NDArray

from wearbench.base.hub import find_model, quieten_transformers

MODEL = "sentence-transformers/all-MiniLM-L6-v2"


class Embedder:
    def __init__(self) -> None:
        quieten_transformers()
        files = find_model(MODEL)
        self._lock = threading.Lock()  # The tokenizer is not safe across threads.
        self.revision = files.revision
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(files.folder)
        self._model = transformers.AutoModel.from_pretrained(files.folder).eval()

    def __call__(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Returns the texts' embeddings, shaped (texts, dimensions), with each row of unit length."""
        with self._lock:
            batch = self._tokenizer(list(texts), padding=True, truncation=True, max_length=256, return_tensors="pt")
        with torch.inference_mode():
            tokens = self._model(**batch).last_hidden_state
        pooled = (tokens * batch["attention_mask"][..., None]).sum(dim=1)
        return np.asarray(torch.nn.functional.normalize(pooled).numpy(), np.float32)
