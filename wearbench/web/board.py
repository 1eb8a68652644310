"""The cards that the console's page shows, kept so that a page which opens late or reloads gets them all."""

import base64
import threading

from wearbench.capture.turn import Turn
from wearbench.device.images import thumbnail
from wearbench.pipeline.live.updates import Answered, Asked, ReplyGrew, Update
from wearbench.pipeline.runs.records import Slot
from wearbench.replay.guide.guide import AllDone, CueCard, NotTheLine, TakeGrew
from wearbench.replay.guide.quality import cue_name
from wearbench.replay.recording.journal import Review
from wearbench.scenarios.schema import Scenario

EXCHANGES_SHOWN = 8

BoardEntry = dict[str, object]


def data_url(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(thumbnail(jpeg)).decode()}"


class Board:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._version = 0
        self._cards: dict[str, tuple[int, BoardEntry]] = {}
        self._latest_exchange = 0
        self._reply = ""
        self._numbers: dict[tuple[Slot, int], int] = {}
        """The exchanges that await their verdict, which may come after the next line is asked."""

    def put(self, kind: str, number: int = 0, **fields: object) -> None:
        """Put up a card in place of any of that kind and number."""
        with self._lock:
            self._version += 1
            self._cards[f"{kind} {number}"] = self._version, {"kind": kind, "number": number, **fields}

    def since(self, version: int) -> tuple[int, list[BoardEntry]]:
        with self._lock:
            oldest_first = sorted(self._cards.values(), key=lambda entry: entry[0])
            return self._version, [card for put_at, card in oldest_first if put_at > version]

    def show(self, update: Update) -> None:
        match update:
            case Turn():
                self.put("heard", text=update.text, rejected=update.rejected, off_script=False)
            case NotTheLine(text):
                self.put("heard", text=text, rejected=None, off_script=True)
            case CueCard(where=where):
                self.put("cue", where=where, title=update.title, do=update.do, say=update.say, left=update.takes_left)
            case AllDone():
                self.put("cue", where="", title="All done", do="Check the takes below, then finish.", say="", left=0)
            case Asked(message):
                self._new_exchange()
                self._numbers[update.slot, update.turn] = self._latest_exchange
                self.put("asked", self._latest_exchange, text=message.text, frames=list(map(data_url, message.images)))
            case ReplyGrew(text):
                self._reply += text
                self.put("reply", self._latest_exchange, text=self._reply)
            case Answered():
                self._show_answer(update)
            case TakeGrew(is_over=True, scenario=scenario):
                frames = {cue: [data_url(one.jpeg) for one in update.captured.frames(cue)] for cue in scenario.views}
                self.put("take", update.number, id=scenario.id, warnings=update.warnings, frames=frames)
                self.show_scenario(update.number, scenario)
            case Review(take=take):
                self.put("reviewed", take, text="Corrected" if update.scenes or update.key else "Confirmed")

    def show_scenario(self, take: int, scenario: Scenario) -> None:
        scenes = [{"cue": cue, "name": cue_name(cue), "scene": view.scene} for cue, view in scenario.views.items()]
        self.put("script", take, scenes=scenes, key=scenario.key_words)

    def _show_answer(self, answered: Answered) -> None:
        exchange = answered.exchange
        if (number := self._numbers.pop((answered.slot, exchange.turn), None)) is None:
            self._new_exchange()
            number = self._latest_exchange
            self.put("asked", number, text="Judged again after a correction", frames=[])
            self.put("reply", number, text=exchange.reply)
        elif number <= self._latest_exchange - EXCHANGES_SHOWN:
            return
        self.put(
            "verdict",
            number,
            title=f"{answered.slot.scenario_id}, turn {exchange.turn}",
            outcome=answered.outcome,
            verdict=exchange.verdict and exchange.verdict.model_dump(),
            spans=exchange.marks.spans_ms if exchange.marks and answered.is_new else None,
        )

    def _new_exchange(self) -> None:
        self._reply = ""
        self._latest_exchange += 1
        with self._lock:
            for kind in ("asked", "reply", "verdict"):
                self._cards.pop(f"{kind} {self._latest_exchange - EXCHANGES_SHOWN}", None)
