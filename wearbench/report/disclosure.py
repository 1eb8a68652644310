"""The one rule for what may leave a run, in a report or an export."""

import math
import re
from bisect import bisect_right
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from typing import Any

from wearbench.base.word_errors import spelling_of
from wearbench.pipeline.config.mode import Speech, Words
from wearbench.pipeline.grading.checks import SILENCE
from wearbench.pipeline.runs.plan import TrialKey
from wearbench.pipeline.runs.records import Exchange, Remark, Trial, TurnRecord
from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.storage.privacy import check_nothing_is_private
from wearbench.pipeline.runs.watching import Watched
from wearbench.report.paths import PathHider

LEFT_OUT = "[…]"
WITHHELD = "[Left out, as the model had heard words that are not in the script.]"
# So few are Whisper's slips, and are blanked wherever they recur. More are speech that a reply could retell.
MAX_SLIPS = 2

# In scripts that have no spaces, each character counts as a word.
_UNSPACED = "\u0e00-\u0eff\u3040-\u9fff"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W{_UNSPACED}]+(?:['’][^\W{_UNSPACED}]+)*")
# Our own causes and warnings put what was heard in curly quotes.
_QUOTE = re.compile(r"“(?:[^“]|“[^“”]*”)*”")


@dataclass(frozen=True)
class _Overheard:
    """What a model has heard that is not in the script: a few stray words, or speech that it could retell."""

    slips: frozenset[str] = frozenset()
    is_speech: bool = False

    def after(self, exchange: Exchange, is_anothers: bool = False) -> "_Overheard":
        words = _unscripted_words(exchange)
        is_speech = len(words) > (0 if is_anothers else MAX_SLIPS) or bool(exchange.heard and not exchange.script)
        return _Overheard(self.slips | words, self.is_speech or is_speech)

    def beside(self, other_speech: Sequence[TurnRecord]) -> "_Overheard":
        is_speech = any(one.text or one.speaker == "bystander" for one in other_speech)
        return _Overheard(self.slips, self.is_speech or is_speech)

    def retold(self, text: str) -> str:
        if text in ("", SILENCE):
            return text
        return WITHHELD if self.is_speech else _blanked(text, self.slips)


class _Hearing:
    """What a model had overheard by each second of a conversation in which it could speak unasked."""

    def __init__(self, watched: Watched, run: Run) -> None:
        lines = [trial for trial in run.trials_of(watched) if not run.scenarios[trial.slot.scenario_id].window_s]
        self._scripted = set(_words_in(" ".join(one.script for trial in lines for one in trial.exchanges)))
        speech: list[tuple[float, Exchange | TurnRecord, bool]] = []
        for trial in lines:
            speech += [
                (one.heard[0].start_s, one, _is_anothers_step(trial, run)) for one in trial.exchanges if one.heard
            ]
            speech += [(one.start_s, one, False) for one in trial.unscripted if run.takes_own_turns]
        # Other speech is stored with a line, so nothing says what a session without lines was played.
        self._since = [(-math.inf, heard := _Overheard(is_speech=run.takes_own_turns and not lines))]
        for start_s, one, is_anothers in sorted(speech, key=lambda timed: timed[0]):
            heard = heard.after(one, is_anothers) if isinstance(one, Exchange) else heard.beside([one])
            self._since.append((start_s, heard))

    def by(self, time_s: float) -> _Overheard:
        heard = self._since[bisect_right(self._since, time_s, key=lambda timed: timed[0]) - 1][1]
        return _Overheard(heard.slips - self._scripted, heard.is_speech)


class Disclosure:
    """What a file may hold of some runs. Figures are computed from the runs as they are, and only then passed here."""

    def __init__(self, runs: Sequence[Run], words: Words = Words.SENT, paths: bool = False) -> None:
        check_nothing_is_private(runs)
        self.words, self._hider = words, None if paths else PathHider(runs)
        exchanges = [one for run in runs for trial in run.trials for one in trial.exchanges]
        self._scripts = {line.say for run in runs for one in run.scenarios.values() for line in one.lines}
        self._has_speech = any(run.manifest.mode.needs_media for run in runs)
        self._phrases: set[tuple[str, ...]] = set()
        """Neighbouring words of unscripted speech, which a server's error may have repeated."""
        for exchange in exchanges if self.words is Words.SCRIPTED else ():
            if unscripted := _unscripted_words(exchange):
                said = _words_in(exchange.transcript)
                phrases: list[tuple[str, ...]] = [*pairwise(said)] if len(said) > 1 else [tuple(said)]
                self._phrases.update(filter(unscripted.intersection, phrases))
        of_scripted = runs if self.words is Words.SCRIPTED else ()
        self._earlier = {(run.folder, key): heard for run in of_scripted for key, heard in _overheard_before(run)}
        hearing = (run for run in of_scripted if run.manifest.speech is not Speech.SCRIPT)
        self._hearing = {(run.folder, one.slot.key): _Hearing(one, run) for run in hearing for one in run.watched}

    def text(self, text: str) -> str:
        """Any text on its way out, with its paths cut to their last parts."""
        return self._hider(text) if self._hider else text

    def data(self, value: Any) -> Any:
        """JSON data with `text` applied to each key and string."""
        if isinstance(value, dict):
            return {self.data(key): self.data(one) for key, one in value.items()}
        if isinstance(value, list | tuple):
            return list(map(self.data, value))
        return self.text(value) if isinstance(value, str) else value

    def notice(self, text: str) -> str:
        """A cause or a warning, without the speech that it quotes."""
        if self.words is Words.ALL or not self._has_speech:
            return text
        text = _QUOTE.sub(lambda quote: quote[0] if quote[0][1:-1] in self._scripts else LEFT_OUT, text)
        words = _words_in(text)
        echoed = {at for at, word in enumerate(words) if (word,) in self._phrases}
        echoed |= {place for at, pair in enumerate(pairwise(words)) if pair in self._phrases for place in (at, at + 1)}
        return _blanked_at(text, echoed)

    def remark(self, remark: Remark, watched: Watched, run: Run) -> str:
        """A remark's words, unless they may retell speech that may not leave."""
        return self._overheard_by(remark.time_s, watched, run).retold(remark.text)

    def _overheard_by(self, time_s: float, watched: Watched | None, run: Run) -> _Overheard:
        hearing = watched and self._hearing.get((run.folder, watched.slot.key))
        return hearing.by(time_s) if hearing else _Overheard()

    def trial(self, trial: Trial, run: Run) -> Trial:
        """The trial with only the speech that may leave. It is for showing, and no figure may be computed from it."""
        if self.words is Words.ALL:
            return trial
        # A whole assistant is played all the speech of its take, and any other model only the lines.
        other_speech = trial.unscripted if run.takes_own_turns else ()
        shown = trial.model_copy(update={"unscripted": other_speech})
        was_sent = run.manifest.speech is not Speech.SCRIPT
        if self.words is Words.SCRIPTED or not was_sent:
            earlier = self._earlier.get((run.folder, trial.slot.key), _Overheard())
            if window := trial.window:
                earlier = self._overheard_by(window.end_s, run.playing_of(trial)[1], run)
            shown = _without_unscripted_words(shown, was_sent, earlier, _is_anothers_step(trial, run))
        exchanges = tuple(
            one.model_copy(update={"miss": one.miss and self.notice(one.miss)}) for one in shown.exchanges
        )
        slot = trial.slot.model_copy(update={"problem": trial.slot.problem and self.notice(trial.slot.problem)})
        cause = trial.cause and self.notice(trial.cause)
        return shown.model_copy(update={"slot": slot, "cause": cause, "exchanges": exchanges})


def _is_anothers_step(trial: Trial, run: Run) -> bool:
    unit = run.scenarios.get(trial.slot.scenario_id)
    return bool(unit and unit.task.is_stepwise and unit.questions[-1].by_another)


def _overheard_before(run: Run) -> Iterator[tuple[TrialKey, _Overheard]]:
    """What the model had overheard by each step of a conversation, since any later reply may retell it."""
    for trials in run.conversations() if run.manifest.speech is not Speech.SCRIPT else ():
        lines = (line.say for trial in trials for line in run.scenarios[trial.slot.scenario_id].lines)
        scripted, heard = set(_words_in(" ".join(lines))), _Overheard()
        for trial in trials:
            yield trial.slot.key, _Overheard(heard.slips - scripted, heard.is_speech)
            heard = heard.beside(trial.unscripted if run.takes_own_turns else ())
            for exchange in trial.exchanges:
                heard = heard.after(exchange, _is_anothers_step(trial, run))


def _without_unscripted_words(trial: Trial, was_sent: bool, earlier: _Overheard, is_anothers: bool) -> Trial:
    """Blank them in the transcripts, and if the model got them, in all that it and the judge said from then on."""
    exchanges, heard = [], earlier.beside(trial.unscripted)
    for exchange in trial.exchanges:
        heard = heard.after(exchange, is_anothers) if was_sent else heard
        if unscripted := _unscripted_words(exchange):
            exchange = _with_blanked_speech(exchange, unscripted, was_sent)
        if is_anothers:  # The script holds a bystander's words, and not their voice.
            voiceless = tuple(one.model_copy(update={"audio": None}) for one in exchange.heard)
            exchange = exchange.model_copy(update={"heard": voiceless})
        exchanges.append(_with_blanked_answer(exchange, heard))
    spoken = tuple(
        one.model_copy(update={"text": heard.retold(one.text), "audio": None}) if heard != _Overheard() else one
        for one in trial.spoken
    )
    return trial.model_copy(update={"exchanges": tuple(exchanges), "unscripted": (), "spoken": spoken})


def _with_blanked_speech(exchange: Exchange, words: Collection[str], was_sent: bool) -> Exchange:
    def blanked(heard: TurnRecord) -> TurnRecord:
        text = _blanked(heard.text, words)
        return heard if text == heard.text else heard.model_copy(update={"text": text, "audio": None})

    prompt = exchange.prompt
    for heard in exchange.heard if was_sent else ():
        if prompt and heard.text:  # The transcript comes last, after any description.
            before, found, after = prompt.rpartition(heard.text)
            prompt = before + _blanked(found, words) + after if found else _blanked(prompt, words)
    return exchange.model_copy(update={"heard": tuple(map(blanked, exchange.heard)), "prompt": prompt})


def _with_blanked_answer(exchange: Exchange, heard: _Overheard) -> Exchange:
    rounds = () if heard.is_speech else tuple(map(heard.retold, exchange.tool_rounds))
    update: dict[str, object] = {"tool_rounds": rounds}
    if window := exchange.window:
        remarks = tuple(one.model_copy(update={"text": heard.retold(one.text)}) for one in window.remarks)
        update["window"] = window.model_copy(update={"remarks": remarks})
    for name in ("reply", "thinking"):
        if text := getattr(exchange, name):
            update[name] = heard.retold(text)
    for name in ("verdict", "first_verdict"):
        if verdict := getattr(exchange, name):
            reason = "" if heard.is_speech else heard.retold(verdict.reason)
            thinking = verdict.thinking and heard.retold(verdict.thinking)
            update[name] = verdict.model_copy(update={"reason": reason, "thinking": thinking})
    return exchange.model_copy(update=update)


def _unscripted_words(exchange: Exchange) -> set[str]:
    heard, script = exchange.transcript, exchange.script
    words = {*_words_in(heard)} - {*_words_in(script)}
    # "10" for "ten" is the script's word. The normaliser cannot vouch for what is in brackets, as it drops that.
    is_respelled = words and script and not re.search(r"[(\[<]", heard) and spelling_of(heard) == spelling_of(script)
    return set() if is_respelled else words


def _words_in(text: str) -> list[str]:
    return [word.casefold().replace("’", "'") for word in _WORD.findall(text)]


def _blanked(text: str, words: Collection[str]) -> str:
    return _blanked_at(text, {at for at, word in enumerate(_words_in(text)) if word in words}) if words else text


def _blanked_at(text: str, places: Collection[int]) -> str:
    """The text with one mark for each run of the words at these places."""
    place = count()
    marked = _WORD.sub(lambda found: LEFT_OUT if next(place) in places else found[0], text)
    return re.sub(rf"{re.escape(LEFT_OUT)}(?:\W*?{re.escape(LEFT_OUT)})+", LEFT_OUT, marked)
