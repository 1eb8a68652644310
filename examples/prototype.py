"""Your own assistant as the model: wearbench run starter --model py:examples/prototype.py:assistant --out runs/mine

This one is a baseline worth beating: it recites the last scene, or the first if the question looks back.
"""


def assistant(messages):
    """Each message has a role, text, images (JPEG) and audio (WAV). Return the reply, or yield it in pieces."""
    turns = [message.text for message in messages if message.role == "user"]
    scenes = [turn.split("]\n")[0].removeprefix("[Camera: ") for turn in turns if turn.startswith("[Camera: ")]
    looks_back = any(word in turns[-1].split("\n")[-1].lower() for word in ("before", "earlier", "ago", "first", "was"))
    yield scenes[0 if looks_back else -1] if scenes else "I can't see anything."


assistant.sees = False  # True unless you say so; `hears` is False unless you say so.
