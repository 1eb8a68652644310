"""Loopback stand-ins for hosted services. The real SDKs talk to them, and each answers from a list of replies."""

import base64
import json
import re
import ssl
import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import trustme
from websockets import ConnectionClosed
from websockets.sync.server import serve


@dataclass
class Service:
    """`script` holds what to do with the next requests; after it, every reply is `usual`."""

    script: list = field(default_factory=list)
    usual: object = "A hammer."
    requests: list = field(default_factory=list)
    url: str = ""
    connections: int = 0
    heads: list = field(default_factory=list)
    """The path and the headers of each request."""

    def next_step(self, request):
        self.requests.append(request)
        step = self.script.pop(0) if self.script else self.usual
        return step(request) if callable(step) else step


@dataclass(frozen=True)
class Fault:
    status: int
    message: str = "No."
    wait: str | None = None


BLOCKED, BROKEN_OFF, KEEPS_ALIVE = object(), object(), object()


class Raw(list):
    """The server's own events or messages, sent as they are."""


@dataclass(frozen=True)
class Body:
    """A response's own bytes, in pieces that may never end."""

    pieces: object
    kind: str = "text/event-stream"
    status: int = 200
    location: str | None = None


def as_events(*events):
    return [f"data: {one if isinstance(one, str) else json.dumps(one)}\n\n".encode() for one in events]


def counted(text, **usage):
    """A chat completion with these counts of tokens."""
    return Raw([{"choices": [{"delta": {"content": text}, "finish_reason": "stop"}], "usage": usage}])


@dataclass(frozen=True)
class ToolCall:
    name: str
    arguments: dict
    then: tuple = ()
    """What Gemini Live sends next, without waiting for the result."""


SIGNATURE = "c2lnbmVk"


def _openai_refusal(request):
    """OpenAI's rules for tool messages, with Mistral's for ids."""
    unanswered = []
    for message in (*request.get("messages", ()), {"role": "end"}):
        if message["role"] == "tool":
            if message.get("tool_call_id") not in unanswered or not isinstance(message["content"], str):
                return "A tool message must be text, and answer a call of the message before."
            unanswered.remove(message["tool_call_id"])
        elif unanswered:
            return "Each call must be followed by a tool message."
        for call in message.get("tool_calls", ()):
            if not re.fullmatch(r"[a-zA-Z0-9]{9}", call["id"]) or call["id"] in unanswered:
                return "A call's id must be its own, with nine letters or digits."
            if not (
                re.fullmatch(r"[\w-]+", call["function"]["name"]) and isinstance(call["function"]["arguments"], str)
            ):
                return "A call must have a plain name, and its arguments as text."
            unanswered.append(call["id"])
    return None


def _gemini_refusal(request):
    """Calls follow the user and get all their responses at once. Those since the last line must be signed."""

    def named(content, key):
        return [(part[key]["name"], part[key].get("id")) for part in content["parts"] if key in part]

    contents = request["contents"]
    declared = [one["name"] for tool in request.get("tools", ()) for one in tool["functionDeclarations"]]
    line = max(
        index for index, one in enumerate(contents) if one["role"] == "user" and not named(one, "functionResponse")
    )
    for index, (content, after) in enumerate(zip(contents, [*contents[1:], {"parts": []}], strict=True)):
        if (calls := named(content, "functionCall")) != named(after, "functionResponse"):
            return "The function responses must match the function calls."
        if calls and (contents[index - 1]["role"] != "user" or any(name not in declared for name, _ in calls)):
            return "Request contains an invalid argument."
        first = next((part for part in content["parts"] if "functionCall" in part), None)
        if (
            first
            and index > line
            and first.get("thoughtSignature") not in (SIGNATURE, "skip_thought_signature_validator")
        ):
            return "Function call is missing a thought_signature in functionCall parts."
    return None


def _gemini_events(step):
    if isinstance(step, ToolCall):
        call = {"functionCall": {"name": step.name, "args": step.arguments}, "thoughtSignature": SIGNATURE}
        return [{"candidates": [{"content": {"role": "model", "parts": [call]}, "finishReason": "STOP"}]}]
    if step is BLOCKED:
        return [{"promptFeedback": {"blockReason": "SAFETY"}}]
    words = ["A "] if step is BROKEN_OFF else [step[:2], step[2:]]
    events = [{"candidates": [{"content": {"role": "model", "parts": [{"text": word}]}}]} for word in words]
    usage = {"promptTokenCount": 11, "candidatesTokenCount": 3}
    end = {"candidates": [{"finishReason": "STOP"}], "usageMetadata": usage, "modelVersion": "stand-in-001"}
    return events if step is BROKEN_OFF else [*events, end]


def _openai_events(step):
    if isinstance(step, ToolCall):
        text = json.dumps(step.arguments)
        pieces = [{"name": step.name, "arguments": text[:4]}, {"arguments": text[4:]}]
        deltas = [{"delta": {"tool_calls": [{"index": 0, "function": piece}]}} for piece in pieces]
        return [{"choices": [{"index": 0, **one}]} for one in (*deltas, {"delta": {}, "finish_reason": "tool_calls"})]
    words = [step[:2], step[2:]] if isinstance(step, str) else ["A "]
    events = [{"model": "stand-in-001", "choices": [{"index": 0, "delta": {"content": word}}]} for word in words]
    reason = "content_filter" if step is BLOCKED else "stop"
    usage = {"prompt_tokens": 11, "completion_tokens": 3}
    end = {"model": "stand-in-001", "choices": [{"index": 0, "delta": {}, "finish_reason": reason}], "usage": usage}
    return events if step is BROKEN_OFF else [*events, end]


class _Handler(BaseHTTPRequestHandler):
    def setup(self):
        self.server.service.connections += 1
        super().setup()

    def do_POST(self):
        self.server.service.heads.append((self.path, self.headers))
        step = self.server.service.next_step(
            request := json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        )
        is_gemini = "streamGenerateContent" in self.path
        if refusal := (_gemini_refusal if is_gemini else _openai_refusal)(request):
            step = Fault(400, refusal)
        if step is KEEPS_ALIVE:
            return self._keep_alive()
        if isinstance(step, Body):
            return self._send_body(step)
        self.send_response(step.status if isinstance(step, Fault) else 200)
        if isinstance(step, Fault):
            error = {"code": step.status, "message": step.message}
            if step.wait and is_gemini:
                error["details"] = [
                    {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": f"{step.wait}s"}
                ]
            elif step.wait:
                self.send_header("Retry-After", step.wait)
            kind, body = "application/json", json.dumps({"error": error})
        else:
            events = step if isinstance(step, Raw) else (_gemini_events if is_gemini else _openai_events)(step)
            kind, body = "text/event-stream", "".join(f"data: {json.dumps(event)}\n\n" for event in events)
        self.send_header("Content-Type", kind)
        self.end_headers()
        return self.wfile.write(body.encode())

    def _send_body(self, body):
        self.send_response(body.status)
        self.send_header("Content-Type", body.kind)
        if body.location:
            self.send_header("Location", body.location)
        self.end_headers()
        for piece in body.pieces:
            self.wfile.write(piece)

    def _keep_alive(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        for _ in range(600):
            self.wfile.write(b"\n")
            time.sleep(0.05)

    def log_message(self, *_):
        pass


@contextmanager
def http_service():
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.service = Service(url=f"http://127.0.0.1:{server.server_port}")
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server.service
        server.shutdown()


def _ends_turn(message, is_seeded):
    """Where the history is seeded, its own `turn_complete` asks for no reply."""
    plain = message.replace("_", "").lower()
    is_typed = '{"realtimeinput": {"text"' in plain and is_seeded
    return "activityend" in plain or is_typed or ('"turncomplete": true' in plain and not is_seeded)


@contextmanager
def live_service(certificate_file):
    """The SDK always dials wss, so this has a certificate for 127.0.0.1, whose authority it writes to the file."""
    authority, context, service = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), Service()
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(certificate_file)

    def converse(socket):
        received = [socket.recv()]
        socket.send(json.dumps({"setupComplete": {}}))
        setup = received[0].replace("_", "").lower()
        while not _ends_turn(received[-1], is_seeded="initialhistoryinclientcontent" in setup):
            received.append(socket.recv())
        step = service.next_step(list(map(json.loads, received)))
        if "functioncall" in "".join(received[1:]).replace("_", "").lower():  # Its history takes only text and media.
            step = Fault(1007, "Request contains an invalid argument.")
        while isinstance(step, ToolCall):
            call = {"id": f"call_{len(service.requests)}", "name": step.name, "args": step.arguments}
            socket.send(json.dumps({"toolCall": {"functionCalls": [call]}}))
            for message in step.then:
                socket.send(json.dumps(message))
            try:
                (response,) = (answer := json.loads(socket.recv()))["tool_response"]["functionResponses"]
            except ConnectionClosed:
                return None
            is_matched = (response["id"], response["name"]) == (call["id"], call["name"])
            step = service.next_step([answer]) if is_matched else Fault(1007, "There is no such call.")
        if isinstance(step, Fault):
            return socket.close(step.status, step.message)
        if isinstance(step, Raw):
            for message in step:
                socket.send(json.dumps(message))
            return None
        sound = {"inlineData": {"mimeType": "audio/pcm;rate=24000", "data": base64.b64encode(bytes(480)).decode()}}
        socket.send(json.dumps({"serverContent": {"modelTurn": {"parts": [sound]}}}))
        socket.send(json.dumps({"serverContent": {"outputTranscription": {"text": step}}}))
        usage = {"promptTokenCount": 11, "responseTokenCount": 3}
        return socket.send(json.dumps({"serverContent": {"turnComplete": True}, "usageMetadata": usage}))

    with serve(converse, "127.0.0.1", 0, ssl=context) as server:
        service.url = f"https://127.0.0.1:{server.socket.getsockname()[1]}"
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield service
