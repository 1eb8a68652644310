"""Loopback stand-ins for services that take a stream. A plan says what each does after so many seconds of sound."""

import base64
import json
import ssl
import threading
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from socket import SHUT_RDWR
from types import MappingProxyType

import numpy as np
import trustme
from google.genai import types
from openai.types.realtime import RealtimeClientEvent, RealtimeServerEvent
from pydantic import BaseModel, TypeAdapter
from websockets import ConnectionClosed, State
from websockets.sync.server import serve

ASKED = "asked"
"""In a plan, the moment at which the client asks for a reply."""
_HANDLES = count()


@dataclass
class StreamingService:
    """The last of `plans` also holds for any later connections. `refusal` is an HTTP status and a body."""

    plans: list = field(default_factory=lambda: [{ASKED: lambda peer: peer.say("A hammer.")}])
    refusal: tuple | None = None
    peers: list = field(default_factory=list)
    faults: list = field(default_factory=list)
    url: str = ""
    heads: list = field(default_factory=list)
    """The path and the headers of each handshake."""
    redirect: str | None = None
    lifetime_s: float | None = None
    """After how much sound a connection is closed. The real ones last about ten minutes and an hour."""
    notice_s: float | None = None
    """How long before that the server warns, if it does. Realtime says so at the start."""
    states: dict | None = None
    """By handle, the sound and frames that Gemini can resume from. With None, it gives no handles."""
    saves_every_s: float | None = None
    """How often it gives a handle, besides at the start and after each turn."""

    def next_plan(self):
        return dict(self.plans.pop(0) if len(self.plans) > 1 else self.plans[0])


def tone(seconds):
    wave = 10_000 * np.cos(2 * np.pi * 220 * np.arange(round(24_000 * seconds)) / 24_000)
    return base64.b64encode(wave.astype("<i2").tobytes()).decode()


class Peer:
    """The server's end of one connection."""

    rate = 16_000

    def __init__(self, socket, service):
        self.socket, self.service, self.plan = socket, service, service.next_plan()
        self.received, self.frames, self.pcm = [], [], bytearray()
        self.sent_count = self.handled_count = 0
        self.prompt, self.is_open = None, True
        self.age_s, self.dropped_frames = 0, 0
        self.calls, self.results, self.is_responding = [], [], False
        """The ids of the calls that are still to be answered, and what has come back."""

    def serve(self):
        self.greet()
        for text in self.socket:
            self.received.append(message := json.loads(text))
            self.handle(message)
            self.handled_count += 1

    def greet(self):
        pass

    def send(self, message):
        self.sent_count += 1
        self.socket.send(json.dumps(message))

    def hear(self, pcm):
        self.pcm += pcm
        for at_s in sorted(at_s for at_s in self.plan if at_s != ASKED and at_s <= len(self.pcm) / 2 / self.rate):
            self.plan.pop(at_s)(self)
        before_s, self.age_s = self.age_s, self.age_s + len(pcm) / 2 / self.rate
        self.grow_older(before_s)
        if self.service.lifetime_s and before_s < self.service.lifetime_s <= self.age_s:
            self.expire()

    def grow_older(self, before_s):
        pass

    @property
    def image_tokens(self):
        return 85 * (len(self.frames) - self.dropped_frames)

    def trim(self):
        """Drops the frames so far from the context. Neither service says when it does."""
        self.dropped_frames = len(self.frames)

    def cut(self):
        """Loses the connection, with no closing frame."""
        self.socket.socket.shutdown(SHUT_RDWR)

    def say(self, text, seconds=0.2):
        self.begin(text, seconds)
        self.finish()

    def hang_up(self, code=1000, reason=""):
        self.socket.close(code, reason)


_adapter = cache(TypeAdapter)


def validated(kind, event):
    """The event, if the `openai` package's types take it. They let unknown fields through, and this does not."""

    def unknown(value):
        if isinstance(value, BaseModel):
            return [*value.model_extra, *(name for _, inner in value for name in unknown(inner))]
        return [name for inner in value for name in unknown(inner)] if isinstance(value, list) else []

    assert not (names := unknown(_adapter(kind).validate_python(event, strict=True))), f"{event['type']}: {names}"
    return event


class RealtimePeer(Peer):
    """OpenAI's Realtime protocol. Every event in either direction is validated."""

    kind, path, rate = "realtime", "/v1", 24_000
    cached = MappingProxyType({})

    def greet(self):
        self.ids, self.session = count(), {"type": "realtime", "model": "stand-in-001"}
        # The SDK's type for this event lacks the field, which the service sends.
        ends = {"expires_at": time.time() + self.service.lifetime_s} if self.service.notice_s else {}
        self.send({"type": "session.created", "event_id": "event_first", "session": self.session | ends})

    def expire(self):
        self.error("session_expired", why := "Your session hit the maximum duration of 60 minutes.")
        self.hang_up(1001, why)

    def transcribe(self, words):
        item = {"item_id": f"item_{next(self.ids)}"}
        self.emit("input_audio_buffer.committed", **item)
        if self.session["audio"]["input"].get("transcription"):
            fields = {"content_index": 0, "transcript": words, "usage": {"type": "duration", "seconds": 1.0}}
            self.emit("conversation.item.input_audio_transcription.completed", **item, **fields)

    def emit(self, kind, **fields):
        self.send(validated(RealtimeServerEvent, {"type": kind, "event_id": f"event_{next(self.ids)}", **fields}))

    def handle(self, event):
        match validated(RealtimeClientEvent, event)["type"]:
            case "session.update":
                self.session |= event["session"]
                self.prompt = self.session.get("instructions")
                self.emit("session.updated", session=self.session)
            case "input_audio_buffer.append":
                self.hear(base64.b64decode(event["audio"]))
            case "input_audio_buffer.commit" if len(self.pcm) < 4800:
                self.error("input_audio_buffer_commit_empty", "The buffer is too small.")
            case "conversation.item.create" if event["item"]["type"] == "function_call":
                self.calls.append(event["item"]["call_id"])
            case "conversation.item.create" if event["item"]["type"] == "function_call_output":
                self.calls.remove(event["item"]["call_id"])
                self.results.append(json.loads(event["item"]["output"]))
            case "conversation.item.create":
                urls = [part["image_url"] for part in event["item"]["content"] if part["type"] == "input_image"]
                self.frames += [base64.b64decode(url.removeprefix("data:image/jpeg;base64,")) for url in urls]
            case "response.create" if self.is_responding:
                self.error("conversation_already_has_active_response", "Wait until the response is finished.")
            case "response.create":
                self.plan[ASKED](self)

    def events(self, kind):
        return [event for event in self.received if event["type"] == kind]

    def error(self, code, message, kind="invalid_request_error", **fields):
        self.emit("error", error={"type": kind, "code": code, "message": message, **fields})

    def create(self):
        number, self.is_responding = next(self.ids), True
        self.place = {"response_id": f"resp_{number}", "item_id": f"item_{number}", "output_index": 0}
        self.emit("response.created", response={"id": self.place["response_id"], "status": "in_progress"})

    def begin(self, text, seconds=0.2):
        self.create()
        self.go_on(text, seconds)

    def go_on(self, text, seconds=0.2):
        speaks = self.session["output_modalities"] == ["audio"]
        kind = "response.output_audio_transcript.delta" if speaks else "response.output_text.delta"
        for piece in filter(None, (text[:2], text[2:])):
            self.emit(kind, delta=piece, content_index=0, **self.place)
        if speaks and seconds:
            self.emit("response.output_audio.delta", delta=tone(seconds), content_index=0, **self.place)

    def finish(self, status="completed", **details):
        usage = {
            "input_tokens": 11 + self.image_tokens,
            "output_tokens": 3,
            "input_token_details": {"audio_tokens": 5, "image_tokens": self.image_tokens, **self.cached},
            "output_token_details": {"audio_tokens": 2},
        }
        response = {"id": self.place["response_id"], "status": status, "status_details": details or None}
        self.is_responding = False
        self.emit("response.done", response=response | {"usage": usage})

    def call(self, name, *each_arguments, finishes=True):
        self.create()
        for arguments in each_arguments:
            self.calls.append(f"call_{next(self.ids)}")
            fields = {"name": name, "arguments": json.dumps(arguments), "call_id": self.calls[-1]}
            self.emit("response.function_call_arguments.done", **fields, **self.place)
        if finishes:
            self.finish()

    def interrupt(self):
        self.emit("input_audio_buffer.speech_started", audio_start_ms=len(self.pcm) // 48, item_id="item_heard")


def after_preamble(peer, text="A hammer."):
    """Ends a response with its answer. Only `response.done` gives the phases, which the SDK's types lack."""
    preamble = {"id": peer.place["item_id"], "type": "message", "phase": "commentary"}
    peer.place |= {"item_id": "item_answer", "output_index": 1}
    peer.go_on(text)
    output = [preamble, {"id": "item_answer", "type": "message", "phase": "final_answer"}]
    peer.send({"type": "response.done", "response": {"id": peer.place["response_id"], "output": output}})


class LivePeer(Peer):
    """Gemini Live. What it sends is validated by the types of `google-genai`."""

    kind, path = "gemini-live", ""
    saves = False

    def emit(self, **message):
        types.LiveServerMessage.model_validate_json(json.dumps(message))
        self.send(message)

    def handle(self, message):
        if setup := message.get("setup"):
            self.prompt = setup["systemInstruction"]["parts"][0]["text"]
            return self.start(setup.get("sessionResumption"))
        if answer := message.get("tool_response"):
            assert [one["id"] for one in answer["functionResponses"]] == self.calls
            self.results += [one["response"]["output"] for one in answer["functionResponses"]]
            return self.plan[ASKED](self)
        ((medium, blob),) = (message.get("realtime_input") or message["realtimeInput"]).items()
        content = base64.urlsafe_b64decode(blob["data"])
        return self.hear(content) if medium == "audio" else self.frames.append(content)

    def start(self, resumption):
        """A resumed session has only what its handle stands for. It is refused while the old connection is open."""
        states = self.service.states
        self.saves = resumption is not None and states is not None
        if handle := (resumption or {}).get("handle"):
            if handle not in states:
                return self.hang_up(1007, "Request contains an invalid argument.")
            if any(one.socket.state is State.OPEN for one in self.service.peers if one is not self):
                return self.hang_up(1011, "Internal error encountered.")
            self.pcm, self.frames = bytearray(states[handle][0]), list(states[handle][1])
        self.emit(setupComplete={})
        return self.save()

    def save(self):
        if self.saves and self.is_responding:
            self.emit(sessionResumptionUpdate={"resumable": False})
        elif self.saves:
            self.service.states[handle := f"handle-{next(_HANDLES)}"] = bytes(self.pcm), tuple(self.frames)
            self.emit(sessionResumptionUpdate={"newHandle": handle, "resumable": True})

    def grow_older(self, before_s):
        service = self.service
        if service.saves_every_s and before_s // service.saves_every_s < self.age_s // service.saves_every_s:
            self.save()
        if service.notice_s and before_s < service.lifetime_s - service.notice_s <= self.age_s:
            self.emit(goAway={"timeLeft": f"{service.notice_s:g}s"})

    def expire(self):
        self.hang_up(1011, "Deadline expired before operation could complete.")

    def begin(self, text, seconds=0.2):
        self.is_responding = True
        sound = {"inlineData": {"mimeType": "audio/pcm;rate=24000", "data": tone(seconds)}}
        self.emit(serverContent={"modelTurn": {"parts": [sound]}})
        self.emit(serverContent={"outputTranscription": {"text": text}})

    def finish(self, **content):
        usage = {"promptTokenCount": 11 + self.image_tokens, "responseTokenCount": 3}
        self.emit(serverContent={"turnComplete": True, **content}, usageMetadata=usage)
        self.is_responding = False
        self.save()

    def call(self, name, *each_arguments):
        calls = [{"id": f"call_{number}", "name": name, "args": one} for number, one in enumerate(each_arguments)]
        self.calls = [call["id"] for call in calls]
        self.emit(toolCall={"functionCalls": calls})

    def interrupt(self):
        self.emit(serverContent={"interrupted": True})
        self.emit(serverContent={"outputTranscription": {"text": " and words that were never heard"}})
        self.finish()


class PipecatPeer(Peer):
    """A Pipecat bot behind its eval transport, with messages in the order in which version 1.15 sends them."""

    kind, path = "pipecat", "/ws"
    lacks = ()

    def emit(self, kind, **data):
        self.send({"label": "rtvi-ai", "type": kind} | ({"data": data} if data else {}))

    def handle(self, message):
        assert (message["label"], type(message["id"])) == ("rtvi-ai", str)
        assert self.received[0]["data"] == {"t": "eval-connect", "d": {"capture_bot_audio": True}}
        data = message["data"]
        match data.get("t", message["type"]):
            case "client-ready":
                self.emit("bot-ready", version=data["version"], capabilities=dict.fromkeys(self.lacks, False))
            case "eval-context":
                # Like most bots, it has a system_instruction, beside which Pipecat drops a system message.
                self.prompt = next((one["content"] for one in data["d"]["messages"] if one["role"] != "system"), None)
            case "eval-image":
                self.frames.append(base64.b64decode(data["d"]["image"]))
            case "raw-audio":
                assert (data["sampleRate"], data["numChannels"]) == (self.rate, 1)
                self.hear(base64.b64decode(data["base64Audio"]))

    def write(self, text):
        self.emit("bot-llm-started")
        self.emit("bot-llm-text", text=text)
        self.emit("bot-llm-stopped")

    def speak(self, seconds=0.2):
        self.emit("bot-started-speaking")
        self.emit("eval-bot-audio", audio=tone(seconds), sampleRate=24_000)

    def begin(self, text, seconds=0.2):
        self.write(text)
        self.speak(seconds)

    def finish(self):
        self.emit("bot-stopped-speaking")

    def call(self, name, arguments):
        self.emit("llm-function-call-in-progress", tool_call_id="call_1", function_name=name, arguments=arguments)

    def interrupt(self):
        self.emit("user-started-speaking")
        self.emit("bot-interrupted")
        self.finish()


@contextmanager
def streaming_service(peer_class, authority_file=None):
    """A running service. With a file for its certificate's authority, it speaks TLS, as Gemini's SDK insists."""
    service, context = StreamingService(), None
    if authority_file:
        authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert("127.0.0.1").configure_cert(context)
        authority.cert_pem.write_to_path(authority_file)

    def converse(socket):
        service.peers.append(peer := peer_class(socket, service))
        try:
            with suppress(ConnectionClosed):
                peer.serve()
        except Exception as error:
            service.faults.append(error)
        peer.is_open = False

    def admit(socket, request):
        service.heads.append((request.path, request.headers))
        if service.redirect:
            response = socket.respond(307, "")
            response.headers["Location"] = service.redirect
            return response
        return service.refusal and socket.respond(*service.refusal)

    with serve(converse, "127.0.0.1", 0, ssl=context, process_request=admit, max_size=None) as server:
        service.url = f"http{'s' * bool(context)}://127.0.0.1:{server.socket.getsockname()[1]}{peer_class.path}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield service
    assert service.faults == []
