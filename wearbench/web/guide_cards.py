"""The console's cards for the wearer: the cue, what was heard, and the takes to check."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from wearbench.capture.turn import Turn
from wearbench.device.images import encode_jpeg, thumbnail
from wearbench.errors import InputError
from wearbench.pipeline.live.updates import Checkable, Update
from wearbench.replay.guide.quality import key_caption, scene_caption
from wearbench.replay.guide.updates import AllDone, CueCard, NotTheLine
from wearbench.replay.simulator.camera import load_picture
from wearbench.scenarios.schema import Picture
from wearbench.web.board import Board

_RETAKE = "You went back for a retake. The earlier try counts again only if you cancel."
_ANOTHERS = "If the card stays after the line, press Next. If nobody says it, skip it."


class GuideCards:
    def __init__(self, board: Board, scenario_folder: Path) -> None:
        self._board, self._folder = board, scenario_folder
        self._forms: dict[int, Checkable] = {}
        self._form_numbers: dict[str, int] = {}
        self._pictures: dict[object, int] = {}
        self.cue_serial = 0

    def show(self, update: Update) -> None:
        match update:
            case Turn():
                self._board.put("heard", text=update.text, rejected=update.rejected, off_script=False)
            case NotTheLine(text):
                self._board.put("heard", text=text, rejected=None, off_script=True)
            case CueCard():
                self._show_cue(update)
            case AllDone(retake):
                self._put_cue(retake, None, title="All done", do="Check the takes below, then finish.")
            case Checkable():
                self._show_form(update)

    def review(self, form: int, scenes: Mapping[str, str], key: Mapping[str, str]) -> None:
        """Store what was edited in a form, whose keys have commas between their words."""
        if form not in self._forms:
            raise InputError("There is no such take. Reload the page.")
        words = {label: [word for word in text.split(",") if word.strip()] for label, text in key.items()}
        self._forms[form].review(scenes, words)

    def _show_cue(self, card: CueCard) -> None:
        views = card.section.views
        view = views.get(card.cue) or next(reversed([*views.values()]), None)  # A repair is said at the last scene.
        picture = self._picture(view.picture, partial(self._drawn, view.picture)) if view and view.picture else None
        left, skip = "" if card.section.id else f"{card.left} to go", _what_skip_does(card)
        texts = {"title": card.title, "where": card.where, "do": card.do, "lead": card.lead, "say": card.say}
        remark = _RETAKE if card.is_retake else _ANOTHERS if card.is_anothers and card.section.id else ""
        self._put_cue(card.retake, picture, left=left, skip=skip, remark=remark, correction=card.correction, **texts)

    def _put_cue(self, retake: str | None, picture: int | None, **texts: str) -> None:
        self.cue_serial += 1
        blank = dict.fromkeys(("where", "left", "remark", "correction", "lead", "say", "skip"), "")
        label = f"Retake {retake}" if retake else ""
        self._board.put("cue", 0, serial=self.cue_serial, retake=label, picture=picture, **blank | texts)

    def _show_form(self, check: Checkable) -> None:
        """A section has one form, however often it is recorded, since a correction holds for every try."""
        section = check.section
        number = self._form_numbers.setdefault(section.name, len(self._form_numbers) + 1)
        self._forms[number] = check
        scenes = [
            {
                "name": cue,
                "caption": scene_caption(section, cue),
                "scene": view.scene,
                "pictures": [self._picture(one, partial(_small, one)) for one in check.frames.get(cue, ())],
            }
            for cue, view in section.views.items()
        ]
        key = [
            {"name": label, "caption": key_caption(section, label), "words": ", ".join(words)}
            for label, words in section.key.items()
        ]
        title = section.name if section.id else f"Take {check.take}: {section.name}"
        state = check.outcome.capitalize() if check.outcome else "Not checked"
        fields = {"subject": section.name, "title": title, "state": state, "warnings": check.warnings + check.faults}
        self._board.put("take", number, offer=check.offer, scenes=scenes, key=key, **fields)

    def _picture(self, name: object, to_jpeg: Callable[[], bytes]) -> int:
        if name not in self._pictures:
            self._pictures[name] = self._board.add_picture(to_jpeg)
        return self._pictures[name]

    def _drawn(self, picture: Picture) -> bytes:
        return encode_jpeg(load_picture(picture, self._folder))


def _what_skip_does(card: CueCard) -> str:
    if card.is_retake:
        return "Cancel retake"
    if card.is_recorded:
        return "Keep as filmed"
    return f"Skip the {card.section.noun}" if card.section.id else "Skip"


def _small(to_jpeg: Callable[[], bytes]) -> bytes:
    return thumbnail(to_jpeg())
