"""The options that several commands share, each written once."""

from dataclasses import dataclass, fields, replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from wearbench.base.tuning import Tuning
from wearbench.capture import choices
from wearbench.cli.config import apply_config
from wearbench.pipeline import mode
from wearbench.pipeline.models import loading
from wearbench.pipeline.models import options as model_options


class RepairStyle(StrEnum):
    NAMED = "named"
    DEICTIC = "deictic"


class Channels(StrEnum):
    PUBLISHED = "published"
    RAW = "raw"

    @property
    def name_in_runs(self) -> Literal["published", "raw"]:
        return "raw" if self is Channels.RAW else "published"


_SCENARIOS_HELP = "A built-in set's name, a YAML or JSON Lines file, a folder of them, or a copy of WearVox."

Scenarios = Annotated[str, Argument(help=_SCENARIOS_HELP)]
ScenariosOption = Annotated[str, Option("--scenarios", help=_SCENARIOS_HELP)]
RunFolder = Annotated[Path, Argument(help="The folder of a run, or a published transcript file.")]
RunOut = Annotated[Path, Option(help="The run's folder. The same command resumes it.")]

Compute = Annotated[model_options.Compute, Option(help="Where a local model runs. With cuda, Whisper runs there too.")]
BaseUrl = Annotated[str | None, Option(help="The address of a hosted model's server.")]
Timeout = Annotated[float, Option(min=0.1, help="Seconds to wait for a hosted model's next word.")]

Condition = Annotated[str | None, Option(help="The prompt condition. [default: baseline]")]
Prompts = Annotated[Path | None, Option(help="The published benchmark's prompts file, in place of ours.")]
Speech = Annotated[mode.Speech, Option(help="The script's words, Whisper's transcript, or the audio itself.")]
Scene = Annotated[mode.Scene | None, Option(help="text, frames or none. [default: text for run, and otherwise frames]")]
Repair = Annotated[RepairStyle, Option(help="Which repair line follows a miss.")]
Subset = Annotated[str | None, Option(help="Only the scenarios of this subset.")]
Limit = Annotated[int | None, Option(min=1, help="Only the first scenarios.")]

Device = Annotated[
    str | None, Option(help="A device profile's name or YAML file. [default: the recording's, or found by ear]")
]

DEFAULT_VOICE = "en_US-ljspeech-medium"
Voice = Annotated[str, Option(help="A Piper voice's name or .onnx file.")]

Source = Annotated[str | None, Option(help="Video and audio together: a URL, a file to play in real time, or browser.")]
Video = Annotated[str | None, Option(help="Video alone: a camera's name or number, a URL or a file.")]
Audio = Annotated[str | None, Option(help="Audio alone: a microphone's name or number, a URL or a file.")]
RECONNECT_S = 15.0
Listen = Annotated[bool, Option("--listen", help="Wait for the device to connect to an rtmp, rtsp or tcp URL.")]

AllTuning = Annotated[bool, Option(help="--no-tuning turns off every latency optimisation.")]
ShortWindow = Annotated[
    bool | None, Option(help="Try short lines in a 10 s Whisper window. [default: the recording's, or on]")
]

Json = Annotated[bool, Option("--json", help="Print JSON, and nothing else, to standard output.")]
Config = Annotated[
    Path | None, Option(callback=apply_config, is_eager=True, help="A YAML or JSON file of options. Flags override it.")
]


@dataclass(frozen=True)
class Models:
    """The model under test, and its judge."""

    model: Annotated[str, Option(help="hf:ID, gemini:NAME, gemini-live:NAME, openai:NAME or py:module:object.")] = (
        loading.DEFAULT_MODEL
    )
    judge: Annotated[str | None, Option(help="local, or a model. [default: from $WEARBENCH_JUDGES, or local]")] = None
    judge_base_url: Annotated[
        str | None, Option(help="The judge's server. [default: --base-url, for the same kind]")
    ] = None
    compute: Compute = model_options.Compute.CPU
    max_tokens: Annotated[
        int | None, Option(min=1, help="The longest reply, thinking included. [default: by model and task]")
    ] = None
    temperature: Annotated[float, Option(min=0, max=2, help="0 is greedy.")] = 0
    base_url: BaseUrl = None
    timeout: Timeout = model_options.ModelOptions.timeout_s
    audio_limit: Annotated[
        float | None, Option(min=1, help="The seconds of speech that the model takes. More is cut, and counted.")
    ] = None
    native_tools: Annotated[
        bool, Option("--native-tools", help="Declare tools through the model's own interface, and not in the prompt.")
    ] = False

    reasoning: Annotated[
        str | None, Option(help=f"How hard the model thinks: {', '.join(model_options.EFFORTS)}. [default: its own]")
    ] = None
    model_option: Annotated[
        list[str] | None, Option(help="KEY=VALUE, passed on to the model and kept on record. May be repeated.")
    ] = None

    def settings(self, tuning: Tuning) -> model_options.ModelOptions:
        return model_options.ModelOptions(
            self.compute,
            self.max_tokens,
            self.temperature,
            self.base_url,
            self.timeout,
            tuning,
            self.audio_limit,
            self.reasoning and self.reasoning.strip().lower(),
            model_options.read_pairs(self.model_option or ()),
        )


@dataclass(frozen=True)
class Protocol:
    """Which trials a run holds, and how they are played."""

    repair: Repair = RepairStyle.NAMED
    conditions: Annotated[
        list[str] | None, Option("--condition", help="baseline, condition_a, condition_b or all. May be repeated.")
    ] = None
    prompts: Prompts = None
    control: Annotated[mode.Control | None, Option(help="Swap the two scenes, or fix the Turn 1 reply.")] = None
    trials: Annotated[int, Option(min=1, help="Trials of each take.")] = 1
    second_judge: Annotated[
        str | None, Option(help="Also label the replies with this judge, and give Cohen's kappa.")
    ] = None
    concurrency: Annotated[int, Option(min=1, max=64, help="Trials at once, for a hosted model.")] = 4
    subset: Subset = None
    limit: Limit = None


@dataclass(frozen=True)
class VoiceTasks:
    """Which voice scenarios to run, and how to read a copy of WearVox."""

    tasks: Annotated[list[str] | None, Option("--task", help="Only this voice task. May be repeated.")] = None
    sample: Annotated[int | None, Option(min=1, help="Only this many scenarios, drawn by --seed.")] = None
    seed: Annotated[int, Option(help="Chooses the sample.")] = 0
    search_results: Annotated[Path | None, Option(help="A JSON or JSON Lines file to join to questions by id.")] = None
    names: Annotated[
        list[str] | None, Option("--map", help="THEIRS=OURS, for a task, key, speaker or label. May be repeated.")
    ] = None


@dataclass(frozen=True)
class Hearing:
    """Capture's settings. What is not given is as the recording was made, or else the default."""

    beamformer: Annotated[choices.Beamformer | None, Option(help="[default: the recording's, or mvdr]")] = None
    vad: Annotated[
        choices.Detector | None, Option(help="The voice detector. [default: the recording's, or silero]")
    ] = None
    whisper: Annotated[
        str | None,
        Option(help=f"A Whisper model's name or folder. [default: the recording's, or {choices.DEFAULT_WHISPER}]"),
    ] = None
    language: Annotated[str | None, Option(help="A language code, or auto. [default: the recording's, or en]")] = None
    endpoint_s: Annotated[
        float | None,
        Option(
            "--endpoint", min=0.3, max=5, help="Seconds of silence that end a turn. [default: the recording's, or 0.6]"
        ),
    ] = None
    bystanders: Annotated[
        bool | None, Option(help="Transcribe other people too. [default: the recording's, or on for voice tasks]")
    ] = None

    def for_voice(self, is_voice: bool) -> "Hearing":
        return replace(self, bystanders=True) if is_voice and self.bystanders is None else self


@dataclass(frozen=True)
class Speed:
    """The latency optimisations."""

    tuning: AllTuning = True
    early_transcript: Annotated[bool, Option(help="Transcribe during the endpoint wait.")] = True
    short_window: ShortWindow = None
    kv_cache: Annotated[bool, Option(help="Keep a local model's KV cache between turns.")] = True
    work_ahead: Annotated[bool, Option(help="Let a local model start before the turn is over.")] = True
    packed_weights: Annotated[bool, Option(help="Lay a local model's weights out for the CPU once.")] = True
    warm_up: Annotated[bool, Option(help="Run each model once at the start.")] = True
    core_sharing: Annotated[bool, Option(help="Put capture first, then Whisper, then the model.")] = True
    capture_cache: Annotated[bool, Option(help="Reuse the turns of an earlier unpaced replay.")] = True

    @property
    def switches(self) -> Tuning:
        return Tuning(*(getattr(self, one.name) for one in fields(Tuning))) if self.tuning else Tuning.off()


@dataclass(frozen=True)
class Staging:
    """Where a live session's media come from, and how it leads the wearer."""

    source: Source = None
    video: Video = None
    audio: Audio = None
    listen: Listen = False
    reconnect: Annotated[float, Option(min=0, help="Seconds to wait for a source that drops.")] = RECONNECT_S
    console: Annotated[bool, Option(help="Run the session from a web page as well as the terminal.")] = True
    host: Annotated[str, Option(help="Where the console listens.")] = "127.0.0.1"
    port: Annotated[int, Option(min=0, max=65535, help="The console's port; 0 takes any free one.")] = 0
    without: Annotated[list[str] | None, Option(help="A prop or place that you lack. May be repeated.")] = None
    start: Annotated[bool, Option("--start", help="Do not wait at the list of props and places.")] = False
    retake: Annotated[list[str] | None, Option(help="A scenario to record again. May be repeated.")] = None
    speak: Annotated[bool, Option("--speak", help="Read cues and answers aloud.")] = False
    speaker: Annotated[str, Option(help="The loudspeaker's name or number.")] = "default"
    voice: Voice = DEFAULT_VOICE
    echo: Annotated[
        float | None, Option(min=0, help="Seconds for that sound to come back in. [default: by source]")
    ] = None
