"""How often the `local` judge passes right and wrong short replies under the `strict` score.

    python -m benchmarks.short_reply_accuracy held-out [--errors]

The sets are in short_replies/. The rule was written against `development`, so `held-out` gives the honest figure.
Those name things. `answers-development` and `answers-held-out` answer with numbers, units, choices, yes and no.
"""

import argparse
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import yaml

from wearbench.pipeline.judges.base import Answer, Naming
from wearbench.pipeline.judges.rules.naming import label_by_key, match_answer
from wearbench.pipeline.runs.verdicts import cohens_kappa
from wearbench.scenarios.checks import Key

FOLDER = Path(__file__).with_name("short_replies")


@dataclass(frozen=True)
class Reply:
    case: Naming | Answer
    target: str
    is_right: bool


def read_replies(name: str) -> Iterator[Reply]:
    for entry in yaml.safe_load((FOLDER / f"{name}.yaml").read_text()):
        if "key" in entry:
            for kind in ("right", "wrong"):
                for reply in entry[kind].split(" | "):
                    yield Reply(Answer(entry["question"], tuple(entry["key"]), reply), "current", kind == "right")
            continue
        key = Key(**{side: entry[side]["key"] for side in ("current", "prior") if side in entry})
        earlier = (entry["prior"]["scene"],) if "prior" in entry else ()
        for kind in ("right", "wrong"):
            for reply in entry[kind].split(" | "):
                case = Naming(earlier, entry["current"]["scene"], "", entry["question"], None, key, reply)
                yield Reply(case, entry.get("target", "current"), kind == "right")


def label(case: Naming | Answer) -> str:
    return match_answer(case).label if isinstance(case, Answer) else label_by_key(case)


def kappa(passes: dict[Reply, bool]) -> float:
    return cohens_kappa([(str(passed), str(reply.is_right)) for reply, passed in passes.items()])


def report(name: str, label: Callable[[Naming], str], replies: list[Reply], lists_errors: bool) -> None:
    start = time.perf_counter()
    passes = {reply: label(reply.case) == reply.target for reply in replies}
    each_ms = 1000 * (time.perf_counter() - start) / len(replies)
    right, wrong = ([passes[reply] for reply in replies if reply.is_right is side] for side in (True, False))
    print(
        f"{name}: passes {sum(right)} of {len(right)} right replies ({sum(right) / len(right):.1%}) and "
        f"{sum(wrong)} of {len(wrong)} wrong ones ({sum(wrong) / len(wrong):.1%}); kappa {kappa(passes):.2f}; "
        f"{each_ms:.1f} ms each"
    )
    for reply in replies if lists_errors else ():
        if passes[reply] != reply.is_right:
            print(f"  {'failed' if reply.is_right else 'passed'}: {reply.case.question} {reply.case.reply}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("set")
    parser.add_argument("--errors", action="store_true", help="list the replies that were misjudged")
    options = parser.parse_args()
    report("local judge", label, list(read_replies(options.set)), options.errors)
