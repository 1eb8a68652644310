"""The voice tasks' figures as rows of a table, the same in the terminal and on the page."""

from collections.abc import Sequence

from wearbench.pipeline.stats.estimates import Interval
from wearbench.pipeline.stats.score import Score
from wearbench.pipeline.stats.voice import Rejection
from wearbench.pipeline.wording import figure, interval

_TASK_NAMES = {
    "search_qa": "search-grounded QA",
    "closed_book_qa": "closed-book QA",
    "tool_call": "tool calling",
    "side_talk": "side talk, model alone",
    "translation": "translation (approximation)",
}
_GATED = "side talk, behind wearer detection"


def voice_rows(scores: Sequence[Score]) -> list[tuple[str, list[str]]]:
    """A cell for each score. A row that none of them has is left out."""
    columns = [_cells(score) for score in scores]
    return [
        (name, [column[name] for column in columns]) for name in columns[0] if any(column[name] for column in columns)
    ]


def _cells(score: Score) -> dict[str, str]:
    voice = score.voice
    assert voice
    tasks = {
        _TASK_NAMES[name]: f"{_estimate(task.value, task.ci95)} of {task.scenarios:,}" * bool(task.scenarios)
        for name, task in voice.tasks.items()
    }
    turns, gated = voice.translated_turns, voice.behind_wearer_detection
    translation = tasks.pop(_TASK_NAMES["translation"])
    return {
        "primary: micro-average": _estimate(score.primary.value, score.primary.ci95),
        "plain mean of the four": _estimate(voice.task_mean),
        **tasks,
        "  its errors": _errors(voice.model_alone),
        _GATED: _estimate(gated.accuracy) if gated else "",
        "  the errors then": _errors(gated) if gated else "",
        _TASK_NAMES["translation"]: translation,
        "  its turns": "{reference}: {missing} missing, {invented} invented, {wrong_speaker} wrong speaker".format(
            **turns
        )
        * bool(translation),
        "word error rate": _estimate(score.word_error_rate),
    }


def _estimate(value: float | None, bounds: Interval | None = None) -> str:
    return "" if value is None else figure(value, "%") + (f" ({interval(bounds)})" if bounds else "")


def _errors(rejection: Rejection) -> str:
    if rejection.accuracy is None:
        return ""
    return f"false accepts {figure(rejection.false_accepts, '%')}, false rejects {figure(rejection.false_rejects, '%')}"
