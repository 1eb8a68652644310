"""Every setting, written once. The commands' flags and the Python API's keywords are both made from these classes.

Nothing heavy is imported here, so that `--help` is quick.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, fields, is_dataclass
from functools import cached_property
from inspect import Parameter, signature
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from wearbench.base.tuning import Tuning
from wearbench.capture.choices import DEFAULT_TURN_MODEL, DEFAULT_WHISPER, Beamformer, Detector, EndOfTurn
from wearbench.errors import InputError
from wearbench.pipeline.config.frame_policy import ONE, FramePolicy
from wearbench.pipeline.config.mode import Control, History, Scene, Speech, TurnTaking
from wearbench.pipeline.config.model_options import (
    DEFAULT_MODEL,
    EFFORTS,
    Compute,
    ModelOptions,
    ModelSpec,
    Precision,
    read_pairs,
)

if TYPE_CHECKING:
    from wearbench.device.degrade.degradation import Degradation

DEFAULT_VOICE = "en_US-ljspeech-medium"
RECONNECT_S = 15.0
BROWSER_RECONNECT_S = 120.0  # Someone has to find the address again, and open it.
GRID_AXES = ("scenarios", "models", "modes", "conditions", "recordings", "channels", "vary", "settings")
NOT_FROM_A_GRID = (*GRID_AXES, "speech", "scene")
"""The keys of a grid file that are not the defaults of flags: its axes, and the mode that `modes` gives there."""
MARGIN = 10.0


@dataclass(frozen=True)
class Setting:
    """A setting's help and limits. `typed_as` is its type on a command line, where that is narrower."""

    help: str
    min: float | None = None
    max: float | None = None
    typed_as: Any = None


ComputeSetting = Annotated[Compute, Setting("Where a local model runs. With cuda, Whisper runs there too.")]
BaseUrlSetting = Annotated[str | None, Setting("The address of a hosted model's server.")]
ApiKeyEnvSetting = Annotated[
    str | None, Setting("The environment variable that holds that server's key. [default: the vendor's, at the vendor]")
]
TimeoutSetting = Annotated[float, Setting("Seconds to wait for a hosted or py: model's next word.", min=0.1)]
PromptsSetting = Annotated[Path | None, Setting("The published benchmark's prompts file, in place of ours.")]
RepairSetting = Annotated[Literal["named", "deictic"], Setting("Which repair line follows a miss.")]
EncodingSetting = Annotated[str | None, Setting("That of your files which are not in Unicode. [default: detected]")]
MapSetting = Annotated[list[str] | None, Setting("THEIRS=OURS, for a table's column or value. May be repeated.")]
SubsetSetting = Annotated[str | None, Setting("Only the scenarios of this subset.")]
LimitSetting = Annotated[int | None, Setting("Only the first scenarios.", min=1)]
SpeechSetting = Annotated[Speech, Setting("The script's words, Whisper's transcript, or the audio itself.")]
RunSpeechSetting = Annotated[
    Speech | None, Setting("How the model gets each line. [default: script, or whisper with --channels]")
]
ChannelsSetting = Annotated[Literal["published", "raw"] | None, Setting("A set's own clips: beamformed, or raw.")]
CorrectionsSetting = Annotated[Path | None, Setting("A recording whose corrected descriptions and keys to use.")]
RealtimeSetting = Annotated[bool, Setting("Play takes at their own pace, for true pauses.")]
SceneSetting = Annotated[Scene | None, Setting("text, frames or none. [default: text for run, and otherwise frames]")]
DeviceSetting = Annotated[str | None, Setting("A profile's name or YAML file. [default: the recording's, or detected]")]
DegradeSetting = Annotated[list[str] | None, Setting("As worse glasses would record, such as side=320,fps=1,mics=0+3.")]
AsDeviceSetting = Annotated[str | None, Setting("Degrade the media to what this profile's glasses deliver.")]
MarginSetting = Annotated[float, Setting("The points that a cheaper setting may lose.", min=0.1, max=99)]
PriceSetting = Annotated[
    list[str] | None,
    Setting("[MODEL=]IN,OUT: dollars for a million tokens. May be repeated. [default: the list price, if known]"),
]
VoiceSetting = Annotated[str, Setting("A Piper voice's name or .onnx file.")]
SourceSetting = Annotated[str | None, Setting("Video and audio together: a URL, a file to play, or browser.")]
VideoSetting = Annotated[str | None, Setting("Video alone: a camera's name or number, a URL or a file.")]
AudioSetting = Annotated[str | None, Setting("Audio alone: a microphone's name or number, a URL or a file.")]
ListenSetting = Annotated[bool, Setting("Wait for the device to connect to an rtmp, rtsp or tcp URL.")]
TuningSetting = Annotated[bool, Setting("--no-tuning turns off every latency optimisation.")]
ShortWindowSetting = Annotated[bool | None, Setting("Try a 10 s Whisper window. [default: the recording's, or on]")]


@dataclass(frozen=True)
class ModelConfig:
    """The model under test, and its judge."""

    model: Annotated[
        ModelSpec,
        Setting(
            "hf:ID, gemini:NAME, gemini-live:NAME, openai:NAME, realtime:NAME, pipecat:LABEL or py:module:object.",
            typed_as=str,
        ),
    ] = DEFAULT_MODEL
    judge: Annotated[
        ModelSpec | None, Setting("local, or a model. [default: from $WEARBENCH_JUDGES, or local]", typed_as=str | None)
    ] = None
    judge_base_url: Annotated[str | None, Setting("The judge's server. [default: --base-url, for its kind]")] = None
    judge_api_key_env: Annotated[str | None, Setting("The environment variable that holds the judge's key.")] = None
    compute: ComputeSetting = Compute.CPU
    max_tokens: Annotated[int | None, Setting("The longest reply. [default: by model and task]", min=1)] = None
    temperature: Annotated[float, Setting("0 is greedy.", min=0, max=2)] = 0
    base_url: BaseUrlSetting = None
    api_key_env: ApiKeyEnvSetting = None
    timeout: TimeoutSetting = ModelOptions.timeout_s
    audio_limit: Annotated[float | None, Setting("Seconds of speech that the model takes. More is cut.", min=1)] = None
    native_tools: Annotated[bool, Setting("Declare tools through the model's interface, not in the prompt.")] = False
    reasoning: Annotated[str | None, Setting(f"How hard the model thinks: {', '.join(EFFORTS)}.")] = None
    model_option: Annotated[list[str] | None, Setting("KEY=VALUE, passed on to the model. May be repeated.")] = None
    turn_taking: Annotated[
        TurnTaking, Setting("Who decides that the wearer has finished. With model, an assistant gets each take, paced.")
    ] = TurnTaking.CAPTURE
    wait_for_reply: Annotated[
        float | None, Setting("With that, pause the take after each line for up to these seconds.", min=0.1, max=120)
    ] = None
    unpaced: Annotated[bool, Setting("Or play it to a py: session as fast as that will go, with no latency.")] = False
    frames: Annotated[str, Setting("one a turn, last:N across the turn, or fps:R since the turn before.")] = ONE
    history: Annotated[
        int | str | None,
        Setting(
            "Earlier exchanges that a chat model is sent: all, or N. [default: all; 3 with no script]",
            typed_as=str | None,
        ),
    ] = None
    system_prompt: Annotated[
        str | Path | None, Setting("Your own, as text or a file, in place of the baseline's.", typed_as=str | None)
    ] = None
    precision: Annotated[
        Precision | None, Setting("A local model's arithmetic. [default: bfloat16 where native, or float32]")
    ] = None
    label: Annotated[str | None, Setting("The build's name, such as a version or a commit. It names the run.")] = None
    model_pid: Annotated[
        int | None, Setting("The process of a model on this machine, for its CPU time and memory in each turn.", min=1)
    ] = None

    frame_policy: FramePolicy = field(init=False)
    history_limit: History | None = field(init=False)

    def __post_init__(self) -> None:
        if self.label is not None and not (self.label.strip() and self.label.isprintable()):
            raise InputError(f"--label {self.label!r}: is not a name. Give one line of text, such as v1.4.")
        if self.model_pid and self.turn_taking == TurnTaking.MODEL:
            raise InputError("--model-pid: measures requests, and --turn-taking model makes none. Leave one out.")
        object.__setattr__(self, "frame_policy", FramePolicy.parse(self.frames))
        object.__setattr__(self, "history_limit", None if self.history is None else _read_history(str(self.history)))

    def options(self, tuning: Tuning) -> ModelOptions:
        return ModelOptions(
            self.compute,
            self.max_tokens,
            self.temperature,
            self.base_url,
            self.timeout,
            tuning,
            self.audio_limit,
            self.reasoning and self.reasoning.strip().lower(),
            read_pairs(self.model_option or ()),
            precision=self.precision,
            api_key_env=self.api_key_env,
        )


@dataclass(frozen=True)
class TrialConfig:
    """Which trials a run holds, and how they are played."""

    repair: RepairSetting = "named"
    condition: Annotated[list[str] | None, Setting("baseline, condition_a, condition_b or all. Repeatable.")] = None
    prompts: PromptsSetting = None
    control: Annotated[Control | None, Setting("Swap the two scenes, or fix the Turn 1 reply.")] = None
    trials: Annotated[int, Setting("Trials of each take.", min=1)] = 1
    second_judge: Annotated[ModelSpec | None, Setting("Another judge, for Cohen's kappa.", typed_as=str | None)] = None
    concurrency: Annotated[int, Setting("Trials at once, for a hosted model.", min=1, max=64)] = 4
    subset: SubsetSetting = None
    limit: LimitSetting = None
    probe: Annotated[bool, Setting("Also ask what each scene shows, to tell not seeing from not tracking.")] = False
    poll: Annotated[
        float | None,
        Setting("Show a chat model the view at this interval in seconds, so that it may speak unasked.", 0.2, 3600),
    ] = None


@dataclass(frozen=True)
class VoiceConfig:
    """Which voice scenarios to run, and how to read a copy of WearVox."""

    task: Annotated[list[str] | None, Setting("Only this voice task. May be repeated.")] = None
    sample: Annotated[int | None, Setting("Only this many scenarios, drawn by --seed.", min=1)] = None
    seed: Annotated[int, Setting("Chooses the sample.")] = 0
    search_results: Annotated[Path | None, Setting("A JSON or JSON Lines file to join to questions by id.")] = None
    map: MapSetting = None


@dataclass(frozen=True)
class CaptureConfig:
    """Capture's settings. What is not given is as the recording was made, or else the default."""

    beamformer: Annotated[
        Beamformer | None, Setting("How microphones are combined. [default: the recording's, or mvdr]")
    ] = None
    vad: Annotated[Detector | None, Setting("The voice detector. [default: the recording's, or silero]")] = None
    whisper: Annotated[str | None, Setting(f"Name or folder. [default: the recording's, or {DEFAULT_WHISPER}]")] = None
    language: Annotated[str | None, Setting("A language code, or auto. [default: the recording's, or en]")] = None
    vocabulary: Annotated[
        list[str] | None, Setting("Names for Whisper to expect, such as a brand. May be repeated.")
    ] = None
    endpoint: Annotated[
        float | None, Setting("Seconds of silence that end a turn. [default: the recording's, or 0.6]", min=0.3, max=5)
    ] = None
    bystanders: Annotated[bool | None, Setting("Transcribe other people too. [default: on for voice tasks]")] = None
    nearness: Annotated[
        bool | None, Setting("With no array, set clearly farther voices aside. [default: the recording's, or on]")
    ] = None
    end_of_turn: Annotated[
        EndOfTurn | None,
        Setting("learned waits out hesitations. [default: the recording's; else learned live, and silence for files]"),
    ] = None
    turn_model: Annotated[
        str | None, Setting(f"Smart Turn's name, folder or file. [default: the recording's, or {DEFAULT_TURN_MODEL}]")
    ] = None
    capture_rules: Annotated[
        int | None, Setting("The edition of capture's fixed rules. [default: the recording's, or 2]", min=1, max=2)
    ] = None


@dataclass(frozen=True)
class TuningConfig:
    """The latency optimisations."""

    tuning: TuningSetting = True
    early_transcript: Annotated[bool, Setting("Transcribe during the endpoint wait.")] = True
    short_window: ShortWindowSetting = None
    kv_cache: Annotated[bool, Setting("Keep a local model's KV cache between turns.")] = True
    work_ahead: Annotated[bool, Setting("Let a local model start before the turn is over.")] = True
    packed_weights: Annotated[bool, Setting("Lay a local model's weights out for the CPU once.")] = True
    warm_up: Annotated[bool, Setting("Run each model once at the start.")] = True
    core_sharing: Annotated[bool, Setting("Put capture first, then Whisper, then the model.")] = True
    capture_cache: Annotated[bool, Setting("Reuse the turns of an earlier unpaced replay.")] = True

    @property
    def switches(self) -> Tuning:
        return Tuning(*(getattr(self, one.name) for one in fields(Tuning))) if self.tuning else Tuning.off()


@dataclass(frozen=True)
class LiveConfig:
    """Where a live session's media come from, and how it leads the wearer."""

    source: SourceSetting = None
    video: VideoSetting = None
    audio: AudioSetting = None
    listen: ListenSetting = False
    reconnect: Annotated[
        float | None, Setting("Seconds to wait for a source that drops. [default: 15, or 120 for a browser]", min=0)
    ] = None
    console: Annotated[bool, Setting("Run the session from a web page as well as the terminal.")] = True
    host: Annotated[str, Setting("Where the console listens. A phone can reach 0.0.0.0.")] = "127.0.0.1"
    port: Annotated[int, Setting("The console's port; 0 takes any free one.", min=0, max=65535)] = 0
    tls: Annotated[bool, Setting("Serve the console over TLS, which a phone needs to be the camera.")] = False
    tls_cert: Annotated[Path | None, Setting("Your certificate for TLS. [default: a self-signed one]")] = None
    tls_key: Annotated[Path | None, Setting("Its private key. [default: in the certificate's file]")] = None
    without: Annotated[list[str] | None, Setting("A prop or place that you lack. May be repeated.")] = None
    start: Annotated[bool, Setting("Do not wait at the list of props and places.")] = False
    retake: Annotated[list[str] | None, Setting("A scenario, walk or stop to record again. May be repeated.")] = None
    speak: Annotated[bool, Setting("Read cues and answers aloud.")] = False
    speaker: Annotated[str, Setting("The loudspeaker's name or number.")] = "default"
    voice: VoiceSetting = DEFAULT_VOICE
    echo: Annotated[float | None, Setting("Seconds for that sound to come back in. [default: by source]", min=0)] = None


@dataclass(frozen=True)
class SweepConfig:
    """A sweep's axes as flags, which stand in place of a grid file's, and how its settings are weighed."""

    scenarios: Annotated[str | None, Setting("The script of the recording, or in place of the grid file's.")] = None
    speech: Annotated[Speech | None, Setting("With --scene, the one input mode. [default: whisper]")] = None
    scene: SceneSetting = None
    vary: Annotated[list[str] | None, Setting("One key's values, such as side=320,160. May be repeated.")] = None
    setting: Annotated[list[str] | None, Setting("Keys together, such as thrifty:side=320,fps=1. May be repeated.")] = (
        None
    )
    margin: MarginSetting = MARGIN
    price: PriceSetting = None


@dataclass(frozen=True)
class WorkerConfig:
    """Where a sweep's work is done."""

    workers: Annotated[int | None, Setting("Worker processes. [default: by the number of cores]", min=1, max=1024)] = (
        None
    )
    ray: Annotated[str | None, Setting("The address of a Ray cluster to work on.")] = None


@dataclass(frozen=True)
class RunConfig:
    """All that a run is made with, but for its scenarios, its media and its input mode."""

    models: ModelConfig = field(default_factory=ModelConfig)
    trials: TrialConfig = field(default_factory=TrialConfig)
    voice: VoiceConfig = field(default_factory=VoiceConfig)
    capture: CaptureConfig = field(default_factory=CaptureConfig)
    tuning: TuningConfig = field(default_factory=TuningConfig)
    device: DeviceSetting = None
    degrade: DegradeSetting = None
    as_device: AsDeviceSetting = None
    encoding: EncodingSetting = None

    @cached_property
    def degradation(self) -> "Degradation":
        from wearbench.device.degrade.limits import asked_degradation

        return asked_degradation(self.degrade, self.as_device)


def _read_history(text: str) -> History:
    if text.strip().lower() == "all":
        return "all"
    if not re.fullmatch(r"[0-9]{1,6}", text.strip()):
        raise InputError(f"--history {text}: is not a number of exchanges. Give all, or a number such as 0 or 3.")
    return int(text)


def flat_parameters(function: Callable[..., object]) -> Iterator[Parameter]:
    """A function's parameters, with each one that is a config class replaced by that class's settings."""
    for one in signature(function).parameters.values():
        yield from flat_parameters(one.annotation) if _is_config(one) else [one]


def grouped(function: Callable[..., object], values: Mapping[str, Any]) -> dict[str, Any]:
    """The function's own arguments, from the values of its flat parameters."""
    return {
        name: one.annotation(**grouped(one.annotation, values)) if _is_config(one) else values[name]
        for name, one in signature(function).parameters.items()
        if name in values or _is_config(one)
    }


def _is_config(parameter: Parameter) -> bool:
    return is_dataclass(parameter.annotation) and parameter.annotation.__module__ == __name__
