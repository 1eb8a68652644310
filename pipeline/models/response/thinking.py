"""Separates a reply's answer from the thinking that a model writes between tags."""

import re

_NAMES = r"(?:\w{1,9}:)?think|thinking|thought|reasoning|scratchpad"
# A server that drops the control tokens of gpt-oss leaves only the names of the channels, run into the text.
_BARE_OPENING = r"\A\s*analysis(?=[A-Z\d\"']|assistant)|assistantanalysis"
_BARE_CLOSING = r"\A\s*final(?=[A-Z{])|assistant(?:final|commentary)"
_OPENING = (
    rf"<(?:{_NAMES})>|\[think\]|◁think▷|<\|(?:begin_of_thought|start_thinking)\|>"
    rf"|<\|channel>thought|<\|channel\|>analysis<\|message\|>|(?-i:{_BARE_OPENING})"
)
_CLOSING = (
    rf"</(?:{_NAMES})>|\[/think\]|◁/think▷|<\|(?:end_of_thought|end_thinking)\|>"
    rf"|<channel\|>|(?:assistant)?<\|channel\|>(?:final|commentary)(?:<\|message\|>)?|(?-i:{_BARE_CLOSING})"
)
_TAG = re.compile(rf"(?<!`)(?:(?P<opening>{_OPENING})|{_CLOSING})", re.IGNORECASE)
_START_OF_A_TAG = re.compile(r"[<\[◁][/|a-z_:]{0,20}$", re.IGNORECASE)
_TAG_TOKEN = re.compile(r"think|thought|channel|<\|message\|>", re.IGNORECASE)
_BETWEEN_SENTENCES = re.compile(r"(?:^|[\n.!?。])\s*$")


def answer_places(text: str) -> list[int]:
    """Returns the index of each character of the answer, without the white space around it.

    A closing tag with no opening one ends thinking that the chat template opened. An opening tag that is never
    closed starts thinking that was cut off, unless it stands within a sentence, which then only mentions it.
    """
    places: list[int] = []
    start, opening = 0, None
    for tag in _TAG.finditer(text):
        if tag["opening"]:
            opening = opening or tag
        else:
            if opening:
                places += range(start, opening.start())
            else:
                places = []
            start, opening = tag.end(), None
    stop = opening.start() if opening and _BETWEEN_SENTENCES.search(text[start : opening.start()]) else len(text)
    places += range(start, stop)
    answer = "".join(text[place] for place in places)
    return places[len(answer) - len(answer.lstrip()) : len(answer.rstrip())]


def without_thinking(text: str) -> str:
    return "".join(text[place] for place in answer_places(text))


def thinking_in(text: str) -> str:
    """Returns everything but the answer, without the tags."""
    in_answer = set(answer_places(text))
    return _TAG.sub("\n", "".join(one for place, one in enumerate(text) if place not in in_answer)).strip()


def settled(text: str) -> str:
    """Returns streamed text without a tail that may still turn into a tag."""
    return "" if "analysis".startswith(text.lstrip()) else _START_OF_A_TAG.sub("", text)


def tag_left_open(prompt: str) -> str:
    """Returns the opening tag that ends a chat template's prompt, or an empty string."""
    last = [*_TAG.finditer(prompt)][-1:]
    return last[0][0] if last and last[0]["opening"] and not prompt[last[0].end() :].strip() else ""


def starts_within_thinking(text: str) -> bool:
    """Whether the text's first tag is a closing one."""
    first = _TAG.search(text)
    return bool(first and not first["opening"])


def is_part_of_a_tag(special_token: str) -> bool:
    return bool(_TAG_TOKEN.search(special_token))
