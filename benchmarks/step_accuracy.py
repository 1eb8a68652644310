"""How often the `local` judge agrees with the labels of replies to a conversation's steps.

    python -m benchmarks.step_accuracy steps-blind [--errors]
    python -m benchmarks.step_accuracy DATA/glasses-questions/questions.json

The sets are in short_replies/. The rule was written against `steps-development`, and `steps-blind` gives the honest
figure, since `steps-held-out` has the rule's own author. A JSON file holds questions with published models' choices,
which are put to the judge in four forms.
"""

import argparse
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from string import ascii_uppercase

import yaml

from benchmarks.short_reply_accuracy import FOLDER
from wearbench.pipeline.judges.base import Abstention, Assertion, Avoidance, StepCase
from wearbench.pipeline.judges.rules.options import chosen
from wearbench.pipeline.judges.rules.steps import match_step

LABELS = {"right": "correct", "declined": "declined", "wrong": "incorrect"}


def read_cases(name: str) -> Iterator[tuple[StepCase, str]]:
    """Each case, with its label."""
    for entry in yaml.load((FOLDER / f"{name}.yaml").read_text(), yaml.BaseLoader):
        options = tuple(entry.get("options", ()))
        for kind, label in LABELS.items():
            for reply in filter(None, entry.get(kind, "").split(" | ")):
                said = entry["say"], None, reply
                if "answer" in entry:
                    yield Assertion(*said, tuple(entry["answer"]), options), label
                elif "never" in entry:
                    yield Avoidance(*said, tuple(entry["never"])), label
                else:
                    yield Abstention(*said, options), label


def report_set(name: str, lists_errors: bool) -> None:
    counts: Counter[tuple[str, str]] = Counter()
    for case, wanted in read_cases(name):
        verdict = match_step(case)
        counts[wanted, verdict.label] += 1
        if lists_errors and verdict.label != wanted:
            print(f"  {wanted} as {verdict.label}: {case.question} {case.reply!r} {verdict.reason}")
    for kind, wanted in LABELS.items():
        found = {label: counts[wanted, label] for label in LABELS.values()}
        print(f"{sum(found.values())} {kind} replies: {found}")


def report_published(path: Path) -> None:
    scores: dict[str, Counter[str]] = {}
    notes: Counter[str] = Counter()
    for row in json.loads(path.read_text()):
        question, options = row["question"], tuple(row["options"])
        for model in row["models"]:
            letter = ascii_uppercase[model["choice"]]
            forms = {"letter": letter, "text": options[model["choice"]], "Answer: X": f"Answer: {letter}"}
            forms["note, then Answer: X"] = f"{model['note']}\nAnswer: {letter}"
            for form, reply in forms.items():
                verdict = match_step(Assertion(question, None, reply, (options[row["answer"]],), options))
                scores.setdefault(form, Counter())[model["name"]] += verdict.label == "correct"
            if model["note"]:
                read = chosen(model["note"], options, question)
                notes[
                    "its choice" if read == {model["choice"]} else "another" if len(read) == 1 else "no one choice"
                ] += 1
    for form, counts in scores.items():
        print(f"{form}: {list(counts.values())}")
    print(f"{notes.total()} notes alone are read as: {dict(notes)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("set")
    parser.add_argument("--errors", action="store_true", help="list the replies that were misjudged")
    arguments = parser.parse_args()
    if arguments.set.endswith(".json"):
        report_published(Path(arguments.set))
    else:
        report_set(arguments.set, arguments.errors)
