"""Realtime, Gemini Live and Pipecat taking their own turns, each against a loopback stand-in."""

import asyncio
import json
from contextlib import closing
from functools import partial

import numpy as np
import pytest
from websockets.asyncio.client import ClientConnection

import wearbench
from tests.support.helpers import ROOT, FakeWhisper, frame
from tests.support.rigs import wait_until
from tests.support.sessions import PET, RIGHT
from tests.support.stand_ins import STAND_IN_JUDGE
from tests.support.streaming_services import (
    ASKED,
    LivePeer,
    PipecatPeer,
    RealtimePeer,
    after_preamble,
    streaming_service,
)
from wearbench import InputError, Message
from wearbench.pipeline.config.model_options import ModelOptions
from wearbench.pipeline.models.base import ModelError, NoAnswerError, RefusedError, total_usage
from wearbench.pipeline.models.loading import load_model
from wearbench.pipeline.models.providers import handover, pipecat, socket_session
from wearbench.pipeline.models.providers.socket_session import SocketSession
from wearbench.pipeline.play.stream import playing
from wearbench.pipeline.play.stream.host import SessionHost
from wearbench.pipeline.running import loading

KEY = "key-that-must-stay-secret"


def only(*peer_classes):
    return pytest.mark.parametrize("service", peer_classes, indirect=True)


EVERY_SERVICE = only(RealtimePeer, LivePeer, PipecatPeer)


@pytest.fixture
def service(request, tmp_path, monkeypatch, retry_clock):
    """A stand-in. Each push of sound returns only once both ends have dealt with all that was sent."""

    async def send(socket, *arguments, real=ClientConnection.send, **keywords):
        await real(socket, *arguments, **keywords)
        socket.sent_count = getattr(socket, "sent_count", 0) + 1
        running.client = socket

    async def recv(socket, *arguments, real=ClientConnection.recv, **keywords):
        message = await real(socket, *arguments, **keywords)
        socket.handled_count = getattr(socket, "handled_count", 0) + 1
        return message

    async def push_sound(session, samples, real=SocketSession.push_sound):
        await real(session, samples)
        ours, theirs = running.client, running.peers[-1]
        while theirs.is_open and (ours.sent_count, theirs.sent_count) != (theirs.handled_count, ours.handled_count):
            await asyncio.sleep(0.0002)

    monkeypatch.setattr(ClientConnection, "send", send)
    monkeypatch.setattr(ClientConnection, "recv", recv)
    monkeypatch.setattr(SocketSession, "push_sound", push_sound)
    monkeypatch.setattr(playing, "PIECE_S", 0.1)
    monkeypatch.delenv("GOOGLE_API_KEY", raising=False)
    for name in ("GEMINI_API_KEY", "OPENAI_API_KEY"):
        monkeypatch.setenv(name, KEY)
    if authority := request.param is LivePeer and tmp_path / "authority.pem":
        monkeypatch.setenv("SSL_CERT_FILE", str(authority))
    with streaming_service(request.param, authority) as running:
        running.model = f"{request.param.kind}:stand-in"
        yield running


@pytest.fixture
def replay(service, staged, cli, monkeypatch):
    """The command, on one take and by a virtual clock."""
    monkeypatch.setattr(pipecat, "AFTER_SPEECH_S", 0)

    def run(*options):
        monkeypatch.setattr(loading, "Whisper", lambda *_, **__: FakeWhisper(*staged.heard))
        command = ["replay", staged.folder / "takes", "--scenarios", staged.scenarios, "--out", staged.folder / "run"]
        command += ["--model", service.model, "--base-url", service.url, "--turn-taking", "model"]
        return cli(*command, "--no-capture-cache", "--no-warm-up", "--json", *options)

    return run


def say(text, seconds=0.2):
    return lambda peer: peer.say(text, seconds)


def answers(staged):
    return {staged.after(1): say("Yes."), staged.after(2): say(RIGHT)}


@EVERY_SERVICE
def test_seeded_cut_offs_silences_and_false_replies_are_each_counted_exactly(service, staged, replay, cli):
    service.plans = [
        answers(staged),
        answers(staged) | {staged.lines[1][0] + 0.3: say("Hm?")},
        {},
        answers(staged) | {0.1: say("Hello?"), staged.after(1, 1.4): say("What?")},
    ]
    assert replay("--trials", 4).status == 0
    run = wearbench.open_run(staged.folder / "run")
    assert [trial.outcome for trial in run.trials] == ["pass", "fail", "fail", "pass"]
    counts = cli("profile", run.folder, "--json").json["turn_taking"]
    assert (counts["cut_offs"], counts["unanswered"], counts["false_replies"]) == (1, 2, 2)

    assert [peer.prompt for peer in service.peers] == [run.manifest.prompts["baseline"]] * 4
    first = service.peers[0]
    assert len(first.frames) == pytest.approx(len(first.pcm) / 2 / first.rate, abs=1)
    sent = json.dumps([one for one in first.received if len(json.dumps(one)) < 2000])
    assert not any(secret in sent for secret in (PET.id, *(line.say for line in PET.lines), "rocket"))


@EVERY_SERVICE
def test_a_server_that_closes_in_mid_reply_is_unscored_and_the_run_resumes(service, staged, replay):
    closes = {staged.after(2): lambda peer: (peer.begin(RIGHT), peer.hang_up(1000, f"Bye, {KEY}"))}
    service.plans = [answers(staged) | closes, answers(staged)]
    broken = replay("--trials", 2)
    assert (broken.status, broken.json["scored"], broken.json["unscored"]) == (1, 1, 1)
    assert "Bye" in wearbench.open_run(staged.folder / "run").trials[0].cause
    if not service.model.startswith("pipecat"):
        assert KEY not in broken.err + "".join(path.read_text() for path in (staged.folder / "run").glob("*.json*"))
    resumed = replay("--trials", 2)
    assert (resumed.status, resumed.json["scored"], resumed.json["recall"][PET.target]) == (0, 2, 100)
    assert len(service.peers) == 3


@EVERY_SERVICE
def test_the_time_to_stop_talking_is_the_time_until_the_server_interrupts(service, staged, replay):
    speaks_on = {staged.after(1): lambda peer: peer.begin("Well, let me see.", 8)}
    service.plans = [answers(staged) | speaks_on | {staged.lines[1][0] + 0.5: lambda peer: peer.interrupt()}]
    assert replay().json["recall"][PET.target] == 100
    (trial,) = wearbench.open_run(staged.folder / "run").trials
    assert [one.text for one in trial.spoken] == ["Well, let me see.", RIGHT]
    line_start_s = trial.exchanges[1].heard[0].start_s
    assert line_start_s + trial.spoken[0].stop_ms / 1000 == pytest.approx(staged.lines[1][0] + 0.55, abs=0.06)


def converse(service, *acts, tools=(), **options):
    """The log of a session in which the server does each of these things in turn."""
    service.plans = [{(step + 0.5) / 10: act for step, act in enumerate(acts)}]
    model = load_model(service.model, ModelOptions(base_url=service.url, **options))
    with closing(SessionHost(model, Message("system", "Be brief.", tools=tools), timeout_s=30)) as host:
        host.open()
        host.push_frame(frame(0).jpeg, 0)
        host.wait()
        for _ in range(len(acts) + 1):
            host.push_sound(np.zeros(host.intake.rate // 10, np.float32))
        host.wait()
    return host.log


@only(RealtimePeer, LivePeer)
def test_a_tool_call_is_a_reply(service):
    tool = {"name": "timer.set", "description": "Sets one.", "parameters": {}}
    (reply,) = converse(service, lambda peer: peer.call("timer_set", {"s": 5}), tools=(tool,)).replies
    assert json.loads(reply.text) == {"name": "timer.set", "arguments": {"s": 5}}
    assert "timer_set" in json.dumps(service.peers[0].received[0])


@only(RealtimePeer, LivePeer)
def test_results_go_back_in_the_services_own_form_and_the_answer_is_asked_for_once(service):
    def call(peer):
        peer.call("timer_set", {"s": 5}, {"s": 6}, **({"finishes": False} if peer.kind == "realtime" else {}))

    def finish(peer):
        assert peer.results == [{"ends_at": "noon"}] * 2
        if peer.kind == "realtime":
            peer.finish()

    service.plans = [{0.05: call, 0.15: finish, ASKED: say("At noon.")}]
    briefing = Message("system", "Hi.", tools=({"name": "timer.set", "description": "Sets one.", "parameters": {}},))
    with closing(SessionHost(load_model(service.model, ModelOptions(base_url=service.url)), briefing, 30)) as host:
        host.open()
        for _ in range(4):
            host.wait()
            for name, result in host.log.answer_calls({"timer.set": {"ends_at": "noon"}}, 0):
                host.tool_result(name, result)
            host.push_sound(np.zeros(host.intake.rate // 10, np.float32))
        host.wait()
    assert [reply.text for reply in host.log.replies[1:]] == ["At noon."]


@only(PipecatPeer)
def test_a_bot_calls_its_own_tools_and_takes_no_others(service):
    (reply,) = converse(service, lambda peer: peer.call("timer", {"s": 5})).replies
    assert json.loads(reply.text) == {"name": "timer", "arguments": {"s": 5}}
    with pytest.raises(RefusedError, match="Leave out --native-tools"):
        converse(service, tools=({"name": "timer", "description": "Sets one.", "parameters": {}},))


@only(RealtimePeer)
def test_realtime_is_told_how_much_was_heard_and_its_late_pieces_are_dropped(service):
    def refuse_truncation(peer):
        (event,) = peer.events("conversation.item.truncate")
        peer.error("invalid_value", "Too late.", event_id=event["event_id"])

    def straggle(peer):
        peer.go_on(" Unheard.")
        peer.finish("cancelled", reason="turn_detected")

    acts = lambda peer: peer.begin("Long.", 100), RealtimePeer.interrupt, straggle, refuse_truncation, say("Next.")
    assert [reply.text for reply in converse(service, *acts).replies] == ["Next."]
    (truncation,) = service.peers[0].events("conversation.item.truncate")
    assert truncation["audio_end_ms"] < 50_000
    assert service.peers[0].session["audio"]["input"]["turn_detection"] == {"type": "server_vad"}


@only(RealtimePeer)
def test_realtime_talks_on_if_it_was_told_not_to_yield(service):
    extra = {"audio.input.turn_detection.type": "semantic_vad", "audio.input.turn_detection.interrupt_response": False}
    cap = partial(RealtimePeer.finish, status="incomplete", reason="max_output_tokens")
    log = converse(service, lambda peer: peer.begin("On."), RealtimePeer.interrupt, cap, extra=extra)
    (reply,), usage = log.replies, total_usage(bill.usage for bill in log.bills)
    assert (reply.was_interrupted, usage.is_cut, usage.input_image_tokens) == (False, True, 85)


@only(RealtimePeer)
def test_realtime_is_not_scored_as_silent_or_blind_for_a_fault(service):
    with pytest.raises(RefusedError, match="would never reply"):
        converse(service, extra={"audio.input.turn_detection": None})
    with pytest.raises(ModelError, match="No images"):
        converse(service, lambda peer: peer.error("invalid_value", "No images."))
    with pytest.raises(NoAnswerError, match="blocked"):
        converse(service, lambda peer: (peer.create(), peer.finish("incomplete", reason="content_filter")))


@only(LivePeer)
def test_gemini_detects_speech_itself_and_its_filler_is_not_its_answer(service):
    def fill(peer):
        peer.begin("Let me look.")
        peer.finish(interactionStatus="IN_PROGRESS")

    log = converse(service, fill, lambda peer: (peer.begin(RIGHT), peer.finish(interactionStatus="IDLE")))
    (reply,), (bill,) = log.replies, log.bills
    assert (reply.text, reply.thinking, bill.usage.input_tokens) == (RIGHT, "Let me look.", 11 + 85)
    setup = json.dumps(service.peers[0].received[0]).replace("_", "").lower()
    assert "slidingwindow" in setup
    assert '"turncoverage": "turnincludesaudioactivityandallvideo"' in setup
    assert "disabled" not in setup


@only(LivePeer)
def test_gemini_is_asked_again_without_a_setting_that_it_refuses(service, monkeypatch):
    def handle(peer, message, real=LivePeer.handle):
        is_refused = "temperature" in json.dumps(message.get("setup"))
        return peer.hang_up(1007, "temperature is not supported") if is_refused else real(peer, message)

    monkeypatch.setattr(LivePeer, "handle", handle)
    (bill,) = converse(service, say(RIGHT)).bills
    assert bill.usage.adaptations == ("the temperature was left at the server's default",)


@only(PipecatPeer)
def test_a_bots_reply_lasts_through_a_pause_in_its_speech_until_it_writes_anew(service, monkeypatch):
    monkeypatch.setattr(pipecat, "AFTER_SPEECH_S", 60)
    first, second = converse(service, say("One. Two."), PipecatPeer.speak, PipecatPeer.finish, say("Three.")).replies
    assert (first.text, len(first.pieces), second.text) == ("One. Two.", 2, "Three.")


@only(PipecatPeer)
def test_what_a_bot_lacks_is_heeded(service, monkeypatch):
    monkeypatch.setattr(PipecatPeer, "lacks", ["audio_out"])
    (reply,) = converse(service, lambda peer: peer.write(RIGHT), extra={"keep_prompt": True}).replies
    assert reply.ended_s is not None
    assert service.peers[0].prompt is None
    wait_until(lambda: service.peers[0].received[-1]["data"].get("t") == "eval-cancel", "the bot to be stopped")
    with pytest.raises(ModelError, match="The LLM is down"):
        converse(service, lambda peer: peer.emit("error", error="The LLM is down", fatal=False))
    monkeypatch.setattr(PipecatPeer, "lacks", ["audio_in"])
    with pytest.raises(RefusedError, match="Set audio_in_enabled"):
        converse(service)


@only(PipecatPeer)
def test_a_bot_takes_no_messages_or_settings_and_its_token_is_not_stored(service, cli, tmp_path):
    refused = cli(
        "run",
        "starter",
        "--model",
        service.model,
        "--base-url",
        service.url,
        "--judge",
        STAND_IN_JUDGE,
        "--out",
        tmp_path / "run",
    )
    assert (refused.status, "takes a stream of sound" in " ".join(refused.err.split())) == (2, True)
    with pytest.raises(InputError, match="Leave out --max-tokens"):
        load_model("pipecat:mine", ModelOptions(max_tokens=9))
    guarded = load_model("pipecat:mine", ModelOptions(base_url=f"{service.url}/{KEY}"))
    assert guarded.info.endpoint == f"{service.url}/[key]"


def test_the_streaming_example_answers_each_line_once_the_wearer_has_finished(staged):
    example = ROOT / "examples" / "streaming_assistant.py"
    run = staged.replay(f"py:{example}:Assistant")
    (trial,) = run.trials
    assert [(one.role, one.turn) for one in trial.spoken] == [("answer", 1), ("answer", 2), ("answer", 3)]
    assert all(one.text.startswith("It looks mostly") for one in trial.spoken)
    assert len(example.read_text().splitlines()) < 60


def the_trial(staged):
    (trial,) = wearbench.open_run(staged.folder / "run").trials
    return trial


@only(PipecatPeer)
def test_a_bot_without_video_is_not_scored_on_frames(service, staged, replay, monkeypatch):
    monkeypatch.setattr(PipecatPeer, "lacks", ["video_in"])
    service.plans = [answers(staged)]
    blind = replay("--trials", 2)
    assert (blind.status, blind.json["unscored"], len(service.peers)) == (1, 2, 1)
    assert "--scene none" in wearbench.open_run(staged.folder / "run").trials[0].cause
    assert replay("--scene", "none", "--out", staged.folder / "without").status == 0


@only(PipecatPeer)
def test_a_prompt_that_a_bot_would_not_get_is_refused(service, replay):
    result = replay("--model-option", "keep_prompt=true", "--system-prompt", "Be very brief.")
    assert (result.status, service.peers) == (2, [])


@only(RealtimePeer)
def test_a_preamble_is_heard_but_neither_judged_nor_timed_as_the_answer(service, staged, replay):
    plan = {staged.after(2): lambda peer: peer.begin("A rocket? Let me look.", 1), staged.after(2, 2): after_preamble}
    service.plans = [{staged.after(1): say("Yes.")} | plan]
    assert replay().status == 0
    answer = the_trial(staged).exchange(2)
    assert (answer.reply, answer.thinking) == ("A hammer.", "A rocket? Let me look.")
    line_end_s = answer.heard[-1].last_sound_s
    for mark_ms in (answer.marks.first_token, answer.marks.first_audio):
        assert line_end_s + mark_ms / 1000 == pytest.approx(staged.after(2, 2.05), abs=0.06)


@only(RealtimePeer)
def test_the_betas_names_for_events_are_not_taken_for_silence(service, staged, replay, monkeypatch):
    def send(peer, event, real=RealtimePeer.send):
        real(peer, event | {"type": event["type"].replace("output_", "")})

    monkeypatch.setattr(RealtimePeer, "send", send)
    service.plans = [answers(staged)]
    assert replay().json["recall"][PET.target] == 100


@only(RealtimePeer)
def test_every_response_of_a_session_is_billed_with_its_cached_tokens(service, staged, replay, monkeypatch):
    monkeypatch.setattr(RealtimePeer, "cached", {"cached_tokens": 4, "cached_tokens_details": {"audio_tokens": 3}})
    interrupted = {
        staged.after(1): lambda peer: peer.begin("Well, let me see.", 8),
        staged.lines[1][0] + 0.5: lambda peer: (peer.interrupt(), peer.finish("cancelled", reason="turn_detected")),
    }
    service.plans = [answers(staged) | interrupted]
    assert replay().json["tokens"]["model_output"] == 2 * 3
    usage = the_trial(staged).exchange(2).usage
    assert (usage.cache_read_tokens, usage.cache_audio_read_tokens) == (8, 6)


@only(LivePeer)
def test_geminis_transcript_may_follow_the_end_of_its_turn(service, staged, replay):
    def late(peer):
        peer.emit(serverContent={"outputTranscription": {"text": " cat."}})

    service.plans = [answers(staged) | {staged.after(2): say("It is a"), staged.after(2, 0.7): late}]
    assert replay().status == 0
    assert [one.text for one in the_trial(staged).spoken] == ["Yes.", "It is a cat."]


@only(LivePeer)
def test_a_gemini_that_lacks_our_coverage_of_a_turn_gets_all_input(service, monkeypatch):
    def handle(peer, message, real=LivePeer.handle):
        is_refused = "ALL_VIDEO" in json.dumps(message.get("setup"))
        return peer.hang_up(1007, "Invalid value at 'turn_coverage'") if is_refused else real(peer, message)

    monkeypatch.setattr(LivePeer, "handle", handle)
    assert [reply.text for reply in converse(service, say(RIGHT)).replies] == [RIGHT]
    assert "TURN_INCLUDES_ALL_INPUT" in json.dumps(service.peers[-1].received[0])


def play(service, seconds, *plans, **options):
    """The log of a session that gets numbered pieces of sound, ten a second, and a numbered frame each second."""
    service.plans = list(plans or [{}])
    model = load_model(service.model, ModelOptions(base_url=service.url, **options))
    tool = {"name": "timer", "description": "Sets one.", "parameters": {}}
    with closing(SessionHost(model, Message("system", "Be brief.", tools=(tool,)), timeout_s=30)) as host:
        host.open()
        host.wait()
        for piece in range(10 * seconds):
            if piece % 10 == 0:
                host.push_frame(bytes([piece // 10]), piece / 10)
            host.push_sound(np.full(host.intake.rate // 10, piece / 32768, np.float32))
        host.wait()
    return host.log


def pieces_in(peer):
    return set(np.frombuffer(peer.pcm, "<i2").tolist())


@only(LivePeer)
@pytest.mark.parametrize("notice_s", [1, None])
def test_gemini_is_resumed_with_every_sound_and_frame_whether_or_not_it_gives_notice(service, notice_s):
    service.states, service.lifetime_s, service.notice_s, service.saves_every_s = {}, 3, notice_s, 0.7
    log = play(service, 6, {}, {}, {0.1: say("Still here.")})
    assert [(one.kept, one.lost_s, one.forgot_media) for one in log.lapses] == [("all", 0, False)] * 2
    assert pieces_in(service.peers[-1]) == set(range(60))
    assert set(service.peers[-1].frames) == {bytes([second]) for second in range(6)}
    assert [reply.text for reply in log.replies] == ["Still here."]
    assert [peer.age_s < 3 for peer in service.peers] == [bool(notice_s)] * 2 + [True]


@only(LivePeer)
def test_what_is_too_old_to_be_sent_again_is_on_record(service, monkeypatch):
    monkeypatch.setattr(handover, "RESEND_S", 1)
    service.states = {}
    (lapse,) = play(service, 4, {0.95: say("Yes."), 2.95: LivePeer.cut}, {}).lapses
    missing = set(range(40)) - pieces_in(service.peers[-1])
    assert lapse.lost_s == pytest.approx(len(missing) / 10, abs=0.11)
    assert len(missing) >= 9


@only(LivePeer)
def test_a_drop_that_cannot_be_resumed_fails_the_session(service, monkeypatch):
    monkeypatch.setattr(socket_session, "FIRST_WAIT_S", 0)
    service.states = {}
    with pytest.raises(ModelError, match=r"Deadline expired.* could not be resumed: .*invalid argument"):
        play(service, 1, {0.5: lambda peer: (service.states.clear(), peer.expire())})
    service.peers.clear()
    with pytest.raises(ModelError, match="Deadline expired"):
        play(service, 2, {0.2: LivePeer.expire})
    assert len(service.peers) == 1 + socket_session.MOST_DROPS


@only(LivePeer)
@pytest.mark.parametrize("extra", [{}, {"session_resumption": None}])
def test_a_gemini_that_gave_notice_and_has_no_good_handle_starts_afresh(service, extra):
    service.states, service.lifetime_s, service.notice_s = {}, 2, 1
    (lapse,) = play(service, 2, {0.5: lambda _: service.states.clear()}, {}, extra=extra).lapses
    assert service.peers[0].saves == (not extra)
    assert (lapse.kept, lapse.forgot_media) == ("nothing", True)
    assert service.peers[-1].received[0] == service.peers[0].received[0]


@only(RealtimePeer)
@pytest.mark.parametrize(("notice_s", "is_transcribed"), [(4, True), (None, False)])
def test_an_expiring_realtime_session_is_followed_by_a_new_one(service, notice_s, is_transcribed):
    service.lifetime_s, service.notice_s = 4, notice_s
    first = {1: lambda peer: (peer.transcribe("Remember blue."), peer.say("I will."))}
    extra = {"audio.input.transcription.model": "whisper-1"} if is_transcribed else {}
    log = play(service, 4 if notice_s else 5, first, {1: say("Here.")}, extra=extra)
    old, new = service.peers
    assert [(one.kept, one.forgot_media) for one in log.lapses] == [("text" if is_transcribed else "nothing", True)]
    assert (new.session, old.age_s < 3.9) == (old.session, bool(notice_s))
    told = [(one["item"]["role"], one["item"]["content"][0]) for one in new.events("conversation.item.create")]
    words = [(role, part["text"]) for role, part in told if "text" in part]
    assert words == [("user", "Remember blue."), ("assistant", "I will.")] * is_transcribed
    assert pieces_in(new) == set(range(10, 40 if notice_s else 50))  # Not the line that has had its reply.
    assert [reply.text for reply in log.replies] == ["I will.", "Here."]


@only(RealtimePeer, LivePeer)
def test_a_reply_that_read_less_than_the_one_before_shows_a_trimmed_context(service):
    plan = {0.5: say("One."), 1.5: say("Two."), 2.5: lambda peer: (peer.trim(), peer.say("Three.")), 2.8: say("Four.")}
    assert [(one.kept, one.forgot_media) for one in play(service, 3, plan).lapses] == [("recent", True)]


@only(LivePeer)
def test_a_notice_in_mid_line_is_acted_on_after_the_reply_and_costs_nothing(service, staged, replay):
    warned_s = staged.lines[0][0] + 0.3
    service.states, service.lifetime_s = {}, staged.lines[1][0] + 1
    service.notice_s = service.lifetime_s - warned_s
    service.plans = [answers(staged), {0: lambda _: vars(service).update(lifetime_s=600), staged.after(2): say(RIGHT)}]
    result = replay().json
    trial = the_trial(staged)
    assert (trial.outcome, result["lapses"]["reconnections"], result["lapses"]["lost_s"]) == ("pass", 1, 0)
    assert trial.spoken[0].end_s < trial.lapses[0].time_s < staged.lines[1][0]
    assert all(exchange.marks for exchange in trial.exchanges)


@only(LivePeer)
def test_a_reply_that_a_resumed_drop_broke_off_is_unscored(service, staged, replay):
    service.states = {}
    service.plans = [answers(staged) | {staged.after(2): lambda peer: (peer.begin("It is a"), peer.expire())}, {}]
    assert (replay().status, the_trial(staged).outcome, len(service.peers)) == (1, "unscored", 2)
    assert "reconnected during" in the_trial(staged).cause
