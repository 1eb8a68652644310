"""An assistant on the default model that keeps notes of what it sees, and watches for what it was asked to.

    wearbench replay tour.mp4 --scenarios tour.yaml --model py:examples/note_taker.py:NoteTaker --poll 3 --out notes

A small model loses its way in a long conversation, so this one is only ever asked one thing about one view.
"""

import re

import wearbench

model = wearbench.load_model()  # Loaded once. The class is made anew for each conversation.

REQUEST = re.compile(r"(?:tell me|let me know|warn me) (?:when|if) you (?:see|spot|notice) (.+?)\W*$", re.IGNORECASE)
ABOUT_THE_PAST = re.compile(r"\b(?:was|were|did|earlier|ago)\b", re.IGNORECASE)
CAMERA = re.compile(r"\[Camera: .*\]")  # In a text run, a description stands in place of the frame.
NOTES_RECALLED = 3


def keywords(text):
    return {word.removesuffix("s") for word in re.findall(r"\w{4,}", text.lower())} - {"what", "where", "that", "thi"}


class NoteTaker:
    revision = model.revision

    def __init__(self):
        self.notes, self.watching = [], []

    def __call__(self, messages):
        latest = messages[-1]
        words = CAMERA.sub("", latest.text).strip()
        description = latest.text.removesuffix(words).strip()

        def ask(question):
            return model(f"{description}\n{question}".strip(), latest.images[-1:])

        self.notes.append(ask("Describe this in one sentence, with any words that can be read."))
        if not words:  # A poll: nobody has spoken.
            return self.look_out(ask)
        if request := REQUEST.search(words):
            self.watching.append(request[1])
            return "I will."
        if ABOUT_THE_PAST.search(words):
            return self.recall(words)
        return ask(f"{words} Answer in one short sentence.")

    def look_out(self, ask):
        """Speak once for each thing, and otherwise return None, which is silence."""
        for thing in self.watching:
            if ask(f"Is there {thing} here? Answer yes or no.").lower().startswith("yes"):
                self.watching.remove(thing)
                return f"There is {thing}."
        return None

    def recall(self, question):
        """Answer from the notes that share the most words with the question."""
        asked = keywords(question)
        fitting = [note for note in dict.fromkeys(self.notes) if asked & keywords(note)]
        best = sorted(fitting, key=lambda note: len(asked & keywords(note)))[-NOTES_RECALLED:]
        if not best:
            return "I can't tell, as I have no note of that."
        return model("\n".join(["Notes of what I saw:", *best, f"{question} Answer in one short sentence."]))
