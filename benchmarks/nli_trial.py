"""Whether an entailment (NLI) model reads short replies better than the `local` judge's rules, or helps them.

    python -m benchmarks.nli_trial held-out cross-encoder/nli-deberta-v3-xsmall [MODEL ...]

Both thresholds were chosen on development data.
"""

import re
import sys
from dataclasses import replace
from functools import cache

import torch
import transformers

from benchmarks.short_reply_accuracy import read_replies, report
from wearbench.pipeline.judges.base import Naming
from wearbench.pipeline.judges.rules.clauses import asked_about
from wearbench.pipeline.judges.rules.mentions import mark
from wearbench.pipeline.judges.rules.naming import label_by_key
from wearbench.pipeline.judges.text import lexicon
from wearbench.pipeline.judges.text import terms as wording

MIN_FOR_A_REPLY = 0.5
MIN_FOR_A_SYNONYM = 0.95


class Entailment:
    def __init__(self, name: str) -> None:
        self._tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        self._model = transformers.AutoModelForSequenceClassification.from_pretrained(name).eval()
        self._chance = cache(self._entails)

    def alone(self, case: Naming) -> str:
        """Asks whether the question and the reply entail the first key word of the scene that is asked about."""
        side = asked_about(case.question) or "current"
        claim = f"It {'was' if side == 'prior' else 'is'} {_one(getattr(case.key, side)[0])}."
        return side if self._chance(f"{case.question} {case.reply}", claim) >= MIN_FOR_A_REPLY else "neither"

    def beside_the_rules(self, case: Naming) -> str:
        """Adds to the key each of the reply's unknown phrases that entails a key word, and then applies the rules."""
        side, marked = asked_about(case.question) or "current", mark(case)
        key = getattr(case.key, side)
        given = wording.content_stems(" ".join([case.question, case.current_scene, *case.earlier_scenes, *key]))
        nouns = " ".join(word if word.islower() and lexicon.is_noun(word) else "," for word in marked.text.split())
        found = [
            phrase
            for phrase in ([] if side in marked.names else re.findall(r"\w+(?: \w+)*", nouns.replace("_", " ")))
            if wording.stem(head := phrase.split()[-1]) not in given and not lexicon.is_among(head, lexicon.BACKDROP)
            if not any(wording.has_phrase(wording.stems(phrase), name) for name in key)
            if self._chance(*(f"A man is looking at {_one(name)}." for name in (phrase, key[0]))) >= MIN_FOR_A_SYNONYM
        ]
        return label_by_key(replace(case, key=case.key.model_copy(update={side: (*key, *found)})))

    def _entails(self, premise: str, hypothesis: str) -> float:
        with torch.inference_mode():
            logits = self._model(**self._tokenizer(premise, hypothesis, return_tensors="pt")).logits[0]
        return logits.softmax(dim=0)[self._model.config.label2id["entailment"]].item()


def _one(name: str) -> str:
    return name if re.search("[^s]s$", name) else f"{'an' if name[0] in 'aeiou' else 'a'} {name}"


if __name__ == "__main__":
    replies = list(read_replies(sys.argv[1]))
    for model in sys.argv[2:]:
        entailment = Entailment(model)
        report(f"{model} alone", entailment.alone, replies, lists_errors=False)
        report(f"{model} beside the rules", entailment.beside_the_rules, replies, lists_errors=False)
