import hashlib
import json


def reply(messages):
    """Answers with a digest of the prompt, so that two replies agree only if every word and frame did."""
    prompt = [(message.role, message.text, message.images, message.audio) for message in messages]
    return f"A cat, number {hashlib.sha256(repr(prompt).encode()).hexdigest()[:12]}."


def judge(messages):
    """Labels a reply by the first key that it quotes."""
    case = json.loads(messages[-1].text)
    labels = [label for label, phrases in case["key"].items() if any(phrase in case["reply"] for phrase in phrases)]
    return json.dumps({"label": labels[0] if labels else "neither", "reason": "by the key"})
