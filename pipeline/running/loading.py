"""Loading the heavy parts that a configuration names: Whisper, the model and the judge."""

import logging
from collections.abc import Sequence
from contextlib import ExitStack, closing
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from wearbench.base.cores import keep_capture_to_one_core
from wearbench.base.word_errors import normalise
from wearbench.capture.asr.whisper import Whisper
from wearbench.capture.audio.framing import RATE
from wearbench.capture.choices import DEFAULT_TURN_MODEL, EndOfTurn
from wearbench.capture.endpointing.smart_turn import SmartTurn, find_detector
from wearbench.capture.settings import CaptureSettings
from wearbench.capture.turn_builder import Capture
from wearbench.errors import InputError
from wearbench.pipeline.config.model_options import LOCAL_MAX_TOKENS, Compute, ModelSpec
from wearbench.pipeline.config.settings import RunConfig
from wearbench.pipeline.judges.base import Judge
from wearbench.pipeline.judges.loading import chosen_judge, judge_server, load_judge
from wearbench.pipeline.models.client import ModelClient
from wearbench.pipeline.models.loading import check_model_name, load_model, name_of
from wearbench.pipeline.models.process_load import WatchedProcess
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.align.turn_cache import TurnCache
from wearbench.replay.recording.reader import Recording, is_recording
from wearbench.scenarios.task import Task

if TYPE_CHECKING:
    from wearbench.pipeline.running.evaluator import Evaluator

log = logging.getLogger(__name__)


def load_capture(media: Sequence[Path], config: RunConfig, task: Task | None = None, realtime: bool = False) -> Capture:
    """Capture with the settings that were asked for, and otherwise those that the recordings were made with."""
    chosen = asdict(config.capture)
    chosen["endpoint_s"] = chosen.pop("endpoint")
    chosen["short_window"] = config.tuning.tuning and config.tuning.short_window
    if task and task.transcribes_bystanders and config.capture.bystanders is None:
        chosen["bystanders"] = True
    given = {name: value for name, value in chosen.items() if value is not None}
    recorded = [Recording(path).header.capture for path in media if is_recording(path)]
    settings, *others = {one.model_copy(update=given) for one in recorded or [CaptureSettings()]}
    if others:
        raise InputError(
            "The recordings were made with different capture settings. "
            "Choose one for all with --beamformer, --vad, --whisper, --language, --endpoint, --end-of-turn, "
            "--turn-model, --short-window, --nearness and --capture-rules."
        )
    is_learned = settings.end_of_turn is EndOfTurn.LEARNED
    if config.capture.turn_model and config.capture.end_of_turn is None and not is_learned:
        raise InputError("--turn-model is only for the learned rule. Add --end-of-turn learned.")
    end_detector = SmartTurn(settings.turn_model) if is_learned else None
    log.info("Loading %s", settings.whisper)
    whisper = Whisper(settings, on_cuda=config.models.compute is Compute.CUDA)
    capture = Capture(settings, whisper, tuning=config.tuning.switches, end_detector=end_detector)
    if capture.tuning.core_sharing:
        keep_capture_to_one_core()
    if capture.tuning.warm_up and realtime:
        normalise(capture.transcribe(np.zeros(RATE, np.float32)).text)
    return capture


def load_live_capture(recording: Path, config: RunConfig, task: Task) -> Capture:
    """Capture for a session. One that goes on with a recording keeps its settings."""
    if config.capture.end_of_turn is None and not is_recording(recording):
        rule = EndOfTurn.LEARNED if config.capture.turn_model else best_available_rule()
        config = replace(config, capture=replace(config.capture, end_of_turn=rule))
    return load_capture([recording], config, task, realtime=True)


def best_available_rule() -> EndOfTurn:
    """The learned rule, unless its model cannot be had. Not every mirror of the hub serves it."""
    try:
        find_detector(DEFAULT_TURN_MODEL)
    except InputError:
        log.warning(
            "%s could not be fetched, so turns end by silence alone, which cuts off people who hesitate. "
            "Pass its folder to --turn-model, or choose --end-of-turn silence.",
            DEFAULT_TURN_MODEL,
        )
        return EndOfTurn.SILENCE
    return EndOfTurn.LEARNED


def load_capturer(media: Sequence[Path], config: RunConfig, task: Task, realtime: bool = False) -> TakeCapturer:
    capture = load_capture(media, config, task, realtime)
    return TakeCapturer(capture, TurnCache(capture) if capture.tuning.capture_cache else None)


def load_evaluator(
    config: RunConfig,
    task: Task,
    prompts: dict[str, str],
    model: ModelSpec,
    realtime: bool = False,
    judge_gets_frames: bool = False,
) -> "Evaluator":
    """A bench with this model and its judge. The caller closes it."""
    from wearbench.pipeline.running.evaluator import Evaluator  # Slow to import, and `turns` does without it.

    check_model_name(name_of(model))
    config = replace(config, models=replace(config.models, model=model))
    tuning, trials, asked_history = config.tuning.switches, config.trials, config.models.history_limit
    judge_spec = chosen_judge(config)
    process = WatchedProcess(config.models.model_pid) if config.models.model_pid else None
    log.info("Loading %s and the %s judge", name_of(model), name_of(judge_spec))
    # A model steps back only for capture in real time. Otherwise it would give way to every other program too.
    options = config.models.options(replace(tuning, core_sharing=tuning.core_sharing and realtime))
    with ExitStack() as on_failure:
        judge = on_failure.enter_context(closing(load_judge_for(judge_spec, config, task, judge_gets_frames)))
        assistant = ModelClient(
            load_model(model, replace(options, local_max_tokens=task.local_max_tokens or LOCAL_MAX_TOKENS)),
            process=process,
        )
        on_failure.pop_all()
    return Evaluator(
        assistant,
        judge,
        repair=trials.repair,
        prompts=prompts,
        history=None if asked_history == "all" else task.history if asked_history is None else asked_history,
        control=trials.control,
        native_tools=config.models.native_tools,
        concurrency=1 if process else trials.concurrency,  # Or no reply's load would be its own.
        tuning=tuning,
        timing="realtime" if realtime else "unpaced",
        turn_taking=config.models.turn_taking,
        wait_for_reply_s=config.models.wait_for_reply,
        poll_s=trials.poll,
        timeout_s=config.models.timeout,
        frames=config.models.frame_policy,
        scenes_at_once=task.scenes_at_once,
        label=config.models.label,
    )


def load_judge_for(judge: ModelSpec, config: RunConfig, task: Task, gets_frames: bool = False) -> Judge[Any]:
    """A judge beside the configuration's model."""
    base_url, api_key_env = judge_server(judge, config)
    options = replace(config.models.options(config.tuning.switches), base_url=base_url, api_key_env=api_key_env)
    return load_judge(judge, options, task, gets_frames)
