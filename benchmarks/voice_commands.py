"""Twelve real spoken coffee orders as tool calls: from text, from their clips, and from a simulated array.

    python -m benchmarks.voice_commands ../shared/data [MODEL] [OUT]

MODEL may be py:benchmarks.voice_commands:by_rule. The orders come with slots and no transcripts, so the
text side is a sentence made from the slots.
"""

import json
import re
import sys
import tempfile
from pathlib import Path

from benchmarks.processes import wearbench
from tests.support.wearvox import Studio, row, write_rows

MODEL = "hf:HuggingFaceTB/SmolLM2-360M-Instruct"
PROMPT = """Write down each coffee order as one call, and nothing else. The function is
orderDrink(coffeeDrink, size, roast, numberOfShots, milkAmount, sugarAmount)
Give each argument by name, as a string in the customer's own words. Leave out those that the order does not mention."""
EXAMPLES = {
    "Get me a medium double shot americano with some whole milk": "orderDrink(coffeeDrink='americano', size='medium', "
    "numberOfShots='double shot', milkAmount='some whole milk')",
    "I'd like a twenty ounce medium roast drip coffee with lots of sugar": "orderDrink(coffeeDrink='drip coffee', "
    "size='twenty ounce', roast='medium roast', sugarAmount='lots of sugar')",
}
DIGITS = {"eight": "8", "twelve": "12", "sixteen": "16"}
_AMOUNT = r"(?:(?:a little bit|a bit|a lot|lots) of )?"
PATTERNS = {
    "coffeeDrink": r"(?:iced )?(?:coffee|latte|cappuccino|espresso|mocha)",
    "size": r"\w+ (?:ounce|oz)|small|large",
    "roast": r"(?:light|dark) roast",
    "numberOfShots": r"(?:single|double|triple) shot",
    "milkAmount": _AMOUNT + r"(?:(?:almond |soy |skim )?milk|cream)",
    "sugarAmount": _AMOUNT + r"(?:(?:brown )?sugar|sweetener)",
}


def by_rule(messages) -> str:
    """A stand-in model that knows these orders' words, so that only mishearing can cost it a point."""
    text = messages[-1].text.lower().replace("-", " ")
    found = {name: match[0] for name, pattern in PATTERNS.items() if (match := re.search(rf"\b(?:{pattern})", text))}
    return json.dumps({"name": "orderDrink", "arguments": found})


def sentence(slots: dict[str, str]) -> str:
    drink = " ".join(slots[name] for name in ("size", "roast", "numberOfShots", "coffeeDrink") if name in slots)
    extras = " and ".join(slots[name] for name in ("milkAmount", "sugarAmount") if name in slots)
    return f"Can I get {'an' if drink[0] in 'aeiou' else 'a'} {drink}" + f" with {extras}" * bool(extras)


def accepted(value: str) -> list[str]:
    """Whisper writes numbers as digits, which is no mishearing."""
    number = DIGITS.get(value.split()[0])
    return [value, f"{number} ounce", f"{number} oz"] if number else [value]


def build(orders: Path, folder: Path) -> Path:
    studio, rows = Studio(folder), []
    prompt = [{"role": "system", "content": PROMPT}]
    for order, call in EXAMPLES.items():
        prompt += [{"role": "user", "content": order}, {"role": "assistant", "content": call}]
    for file, label in json.loads((orders / "labels.json").read_text()).items():
        slots = {name: value.strip() for name, value in label["slots"].items()}
        gold = [{label["intent"]: {name: accepted(value) for name, value in slots.items()}}]
        rows.append(row(file[:8], "tool_call", gold, sentence(slots), text_prompt=prompt))
        studio.record(file[:8], (orders / file, True))
    return write_rows(folder, rows)


if __name__ == "__main__":
    data, model = Path(sys.argv[1]), sys.argv[2] if sys.argv[2:] else MODEL
    with tempfile.TemporaryDirectory() as scratch:
        out = Path(sys.argv[3] if sys.argv[3:] else scratch)
        folder = build(data / "voice-commands", out / "orders")
        modes = {"text": [], "clip": ["--channels", "published"], "raw": ["--channels", "raw", "--device", "aria-gen1"]}
        for name, options in modes.items():
            wearbench("run", folder, "--model", model, "--max-tokens", 64, *options, "--out", out / name)
        print(wearbench("compare", *(out / name for name in modes)).out)
