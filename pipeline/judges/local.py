"""The `local` judge: an offline rule over the key, the descriptions and sentence similarity. English only."""

import threading
from collections.abc import Sequence

import numpy as np
import torch
import transformers
from numpy.typing import NDArray

from wearbench.base.hub import find_model, quieten_transformers
from wearbench.pipeline.judges.base import Case, JudgeInfo, Naming, Verdict
from wearbench.pipeline.judges.rules.grounding import ground
from wearbench.pipeline.judges.rules.naming import read

EMBEDDING_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
RULE_VERSION = 4
PUBLISHED_KAPPA = {"long": 0.61, "short": 0.21}
"""For `primary`, against LLM judges, on the held-out Turn 2 replies of the published runs."""
SHORT_REPLY_KAPPA = 0.91
"""For `strict`, on the held-out set of model-written replies."""
AGREEMENT = (
    f"on held-out replies, κ with LLM judges is {PUBLISHED_KAPPA['long']} for long ones and "
    f"{PUBLISHED_KAPPA['short']} for the few short ones; the strict score has κ = {SHORT_REPLY_KAPPA} "
    "on short replies that are model-written and model-labelled"
)


class Embedder:
    """Sentence embeddings from MiniLM, which tell what a reply is about when it uses its own words."""

    def __init__(self) -> None:
        quieten_transformers()
        files = find_model(EMBEDDING_MODEL)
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


class LocalJudge:
    def __init__(self) -> None:
        self._embed = Embedder()
        revision = f"rule-{RULE_VERSION}+{self._embed.revision[:12]}"
        self.info = JudgeInfo(name="local", revision=revision, agreement=AGREEMENT)

    def judge(self, case: Case) -> Verdict:
        return read(case).verdict if isinstance(case, Naming) else ground(case, self._embed)

    def close(self) -> None:
        del self._embed
