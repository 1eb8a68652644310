"""The console's cards, its marks, and what a restart remembers, with no browser and no sound."""

import json
import shlex
from contextlib import ExitStack, closing, contextmanager
from types import SimpleNamespace

import pytest
import yaml
from websockets.sync.client import connect

from tests.replay.guide.test_walk_guide import WALK, Clip, Sitting, cues
from tests.replay.test_recording import HEADER
from tests.support.conversations import TIMER, conversation, write
from tests.support.helpers import FakeModel, KeyJudge, fake_bench, fake_capture, scenario, scenario_set, turn
from wearbench.device.source import AudioFormat
from wearbench.errors import InputError
from wearbench.pipeline.config.mode import Mode, Scene, Speech, TurnTaking
from wearbench.pipeline.config.settings import LiveConfig, ModelConfig, RunConfig
from wearbench.pipeline.drafting.conversation_file import DraftedStep, conversation_yaml
from wearbench.pipeline.drafting.conversation_marks import label_from_marks
from wearbench.pipeline.drafting.proposals import propose
from wearbench.pipeline.judges.matching import OfflineMatch
from wearbench.pipeline.live.answers import ScriptAnswers
from wearbench.pipeline.live.checks import Checks
from wearbench.pipeline.live.live_run import LiveRun
from wearbench.pipeline.live.marking import Marking
from wearbench.pipeline.live.next_steps import next_steps
from wearbench.pipeline.live.open_answers import OpenAnswers
from wearbench.pipeline.live.plan import SessionPlan
from wearbench.pipeline.live.reply_words import as_shown, words_in
from wearbench.pipeline.live.updates import Abandoned, Asked, ReplyGrew
from wearbench.pipeline.models.base import Message
from wearbench.pipeline.runs.plan import Slot
from wearbench.replay.align.capturer import TakeCapturer
from wearbench.replay.align.heard_lines import HeardLine
from wearbench.replay.guide.guide import Guide, Stage
from wearbench.replay.guide.quality import ClippingLog
from wearbench.replay.guide.recording_plan import RecordingPlan
from wearbench.replay.guide.updates import LeftOut, SectionFilmed
from wearbench.replay.recording.journal import Lacking, Mark
from wearbench.replay.recording.reader import Recording
from wearbench.replay.recording.recorder import open_recorder
from wearbench.replay.takes.take import RecordedClips
from wearbench.scenarios.forms.conversation import Conversation
from wearbench.terminal import prompter
from wearbench.web.answer_cards import AnswerCards
from wearbench.web.board import Board
from wearbench.web.guide_cards import GuideCards

DOORS, SIGN, TIME = "What colour are these doors?", "Read that sign to me.", "Start the timer, please."
CALL = '{"name": "get_timer", "arguments": {}}'
REPLIES = {DOORS: "The doors are green.", SIGN: "It says swordfish.", TIME: CALL}
STEPS = [
    {"id": "doors", "say": DOORS, "scene": "Doors.", "expect": {"answer": "green"}},
    {"id": "sign", "say": SIGN, "expect": {"answer": "exit"}},
    {"id": "time", "say": TIME},
]
DAY = conversation(*STEPS, tools=[TIMER | {"description": "Starts it."}])


class Page:
    """Sittings in one folder, and the cards that they put on a console's board."""

    def __init__(self, folder):
        self.folder, self.clips = folder, []
        self.model = FakeModel(lambda messages: REPLIES.get(messages[-1].text, "A thing."))

    @contextmanager
    def sitting(self, script=None, judge=None):
        self.board, self.terminal = Board(), prompter.Prompter(as_json=False)
        self.answer_cards, self.guide_cards = AnswerCards(self.board), GuideCards(self.board, self.folder)
        bench = fake_bench(self.model, judge or OfflineMatch(), timing="realtime")
        capturer = TakeCapturer(fake_capture())
        capturer.turns = lambda clip, *_: self.clips[clip - 1]
        self.clips.append([])
        with (
            open_recorder(self.folder / "recording", HEADER) as recorder,
            bench.open_run(Mode(Speech.WHISPER, Scene.NONE), self.folder / "run") as (context, writer),
            closing(Marking(recorder, self._show)) as self.marking,
            recorder.clip(AudioFormat(16_000, 1)) as clip,
        ):
            run = LiveRun(writer, recorder.earlier, script and scenario_set(script), "baseline", self._show)
            with closing((ScriptAnswers if script else OpenAnswers)(context, run, self._show)) as self.answers:
                self.checks, self.guide = Checks(recorder, self.answers, self._show), None
                self.answers.begin_clip(None, clip.number)
                if script:
                    plan = RecordingPlan(recorder.earlier, (), [script])
                    stage = Stage(recorder, clip.number, False, lambda *_: (), ClippingLog(), self.checks.reviews)
                    self.guide = Guide(plan.open_takes(plan.still_to_record([script]), capturer), stage, self._follow)
                yield

    def say(self, *lines):
        for line in lines:
            self.clips[-1].append(said := turn(2 * len(self.clips[-1]) + 2, line))
            self.answers.hear_turn(said)
            if self.guide:
                self.guide.hear(said)
            self.answers.wait()

    def cards(self, kind):
        return sorted((one for one in self.board.since(0)[1] if one["kind"] == kind), key=lambda one: one["number"])

    def card(self, kind):
        return self.cards(kind)[-1]

    def mark(self, index, verdict):
        self.answer_cards.mark(self.cards("exchange")[index]["offer"], verdict)

    @property
    def marks(self):
        return [card["mark"] for card in self.cards("exchange")]

    def _follow(self, update):
        self.answers.follow(update)
        if isinstance(update, SectionFilmed):
            self.checks.offer(update)
        self._show(update)

    def _show(self, update):
        for view in (self.answer_cards, self.guide_cards, self.terminal, self.marking):
            view.show(update)


@pytest.fixture
def page(tmp_path, monkeypatch):
    monkeypatch.setattr(RecordedClips, "__getitem__", lambda _, number: Clip(number))
    return Page(tmp_path)


def drafted(lines, marks, change=lambda step: None):
    steps = [DraftedStep(f"s{index}", HeardLine([one]), one.text) for index, one in enumerate(lines)]
    fields = {"id": "day", "tools": label_from_marks(steps, marks, "clip 1")}
    for step in steps:
        change(step)
    return yaml.safe_load(conversation_yaml([(fields, steps)]))["scenarios"][0]


def plan_of(folder, scenarios, model=None, **live):
    configs = RunConfig(model or ModelConfig()), LiveConfig("browser", **live)
    return SessionPlan(scenarios and str(scenarios), folder, *configs, Speech.WHISPER, None)


@pytest.mark.parametrize("script", [None, DAY], ids=["open", "guided"])
def test_marks_are_given_changed_and_cleared_and_reach_the_next_sitting_and_the_draft(page, script):
    with page.sitting(script):
        page.say(DOORS)
        page.mark(0, "wrong")
        page.say(SIGN, TIME)
        for index, verdict in [(2, "wrong"), (1, "wrong"), (2, None), (0, "right")]:
            page.mark(index, verdict)
        assert page.marks == ["right", "wrong", None]
        assert (page.card("latest")["reply"], page.card("latest")["mark"]) == ("(It calls get_timer.)", None)
        page.terminal._mark("right")
    with pytest.raises(InputError, match="was not marked"):
        page.mark(0, None)
    with page.sitting(script):
        assert page.marks == ["right", "wrong", "right"]

    fields = drafted(page.clips[0], Recording(page.folder / "recording").marks)
    expected = [{"answer": ["green"]}, None, {"calls": [{"get_timer": {}}]}]
    assert [step.get("expect") for step in fields["steps"]] == expected
    assert fields["steps"][1]["notes"] == "Marked wrong: “It says swordfish.”"
    assert [tool.description for tool in Conversation.model_validate(fields).tools] == ["Starts it." if script else ""]


def test_a_mark_stays_with_the_try_and_the_reply_that_it_was_given_to(page):
    with page.sitting(DAY):
        page.say(DOORS)
        first = page.card("latest")["offer"]
        page.guide.press("retake", 3500)
        page.say(DOORS)
        page.answer_cards.mark(first, "wrong")
        assert page.marks == ["wrong", None]
        page.mark(1, "right")
    marks = Recording(page.folder / "recording").marks
    assert [(one.clip, one.end_ms, one.verdict) for one in marks] == [(1, 3000, "wrong"), (1, 5000, "right")]


def test_no_proposal_replaces_a_mark_and_a_mark_that_fits_no_line_is_named(caplog):
    lines = [turn(start_s, DOORS, frames=(SimpleNamespace(jpeg=b""),)) for start_s in (2, 6, 10)]
    given = [(3200, "right"), (7000, "wrong"), (9000, "right")]
    marks = [Mark(clip=1, end_ms=end_ms, reply="Green.", verdict=verdict) for end_ms, verdict in given]
    captioner = SimpleNamespace(ask=lambda _, prompt: "Blue." if DOORS in prompt else "Two tall doors in a wall.")
    steps = drafted(lines, marks, lambda step: propose(step, captioner, "m"))["steps"]
    assert [step.get("expect") for step in steps] == [{"answer": ["green"]}, None, {"answer": ["Blue"]}]
    assert [[*step["tags"]] for step in steps] == [["scene_by"], ["scene_by"], ["written_by"]]
    assert "no line ends at 9.0 s" in caplog.text


def test_a_private_step_leaves_no_marked_reply_that_could_repeat_it():
    lines = [turn(2, DOORS), turn(6, "My code is swordfish."), turn(10, "What is my code?")]
    replies = {3000: "Red.", 7000: "Swordfish, noted.", 11_000: "Is it swordfish?"}
    fields = drafted(lines, [Mark(clip=1, end_ms=ms, reply=reply, verdict="wrong") for ms, reply in replies.items()])
    played = Conversation.model_validate(fields)
    fields["steps"][1]["private"] = True
    read = Conversation.model_validate(fields)
    for one in (read, played.with_private(read.private_steps)):
        assert [step.notes for step in one.written] == ["Marked wrong: “Red.”", None, "Marked wrong."]


def test_a_private_step_gets_no_card_and_one_that_was_recorded_is_refused(page):
    hidden = [STEPS[0], STEPS[1] | {"private": True}, STEPS[2]]
    with page.sitting(conversation(*hidden)):
        page.say(DOORS)
        assert (page.card("cue")["title"], page.card("cue")["say"]) == ("Step 2 of 2", TIME)
    assert plan_of(page.folder, write(page.folder, *hidden)).todo
    with pytest.raises(InputError, match="'doors' of 'day' is private, and this session has recorded it"):
        plan_of(page.folder, write(page.folder, STEPS[0] | {"private": True}, *hidden[1:]))


def test_an_open_session_with_a_marked_line_that_is_now_private_is_not_opened_again(page, cli):
    with page.sitting():
        page.say(DOORS, SIGN)
        page.mark(1, "wrong")
    assert plan_of(page.folder, None).earlier.marks
    steps = [{"id": "a", "at": [2, 3], "say": DOORS}, {"id": "b", "at": [4, 5], "private": True}]
    result = cli("score", page.folder / "run", "--scenarios", write(page.folder, *steps, media="recording", clip=1))
    assert "erased as private" in result.err
    with pytest.raises(InputError, match="holds lines that have been made private"):
        plan_of(page.folder, None)


def test_a_browser_gets_longer_to_come_back_unless_a_time_is_given(tmp_path):
    assert [plan_of(tmp_path, None, reconnect=given).reconnect_s for given in (None, 0)] == [120, 0]


@pytest.mark.parametrize(
    ("reply", "shown", "spoken"),
    [
        ("[Mute]", "(It stays silent.)", ""),
        ("set_timer(minutes=5)", "(It calls set_timer with minutes = 5.)", ""),
        (f"Sure. {CALL} It is 3.5 minutes.", "(It calls get_timer.) Sure. It is 3.5 minutes.", None),
        ("See rule(3) [sic]. It is muted.", "See rule(3) [sic]. It is muted.", None),
    ],
)
def test_silence_and_calls_are_shown_in_words_and_no_piece_of_them_is_spoken(reply, shown, spoken):
    spoken = shown.removeprefix("(It calls get_timer.) ") if spoken is None else spoken
    assert (as_shown(reply), words_in(reply)) == (shown, spoken)
    so_far = [words_in(reply[:length], is_whole=False) for length in range(len(reply))]
    assert all(spoken.startswith(words) for words in so_far if words.endswith("."))


@pytest.mark.parametrize(
    ("then", "state"),
    [(LeftOut("w.b"), "replaced"), (LeftOut("w.bb"), "answering"), (Abandoned(), "cut off"), (None, "answered")],
)
def test_no_card_goes_on_answering_for_a_trial_that_will_not_be_stored(then, state):
    cards = AnswerCards(board := Board())
    for update in (Asked(Message("user", DOORS), Slot(scenario_id="w.b.prior"), 2), then, ReplyGrew("Gr")):
        cards.show(update)
    cards.settle(is_answering=lambda: then is not None)
    assert {card["state"] for card in board.since(0)[1] if card["kind"] != "verdict"} == {state}


def test_a_verdict_stays_on_the_first_screen_when_the_next_reply_comes(page):
    with page.sitting(DAY):
        page.say(DOORS)
        assert (page.card("latest")["state"], page.card("verdict")["state"]) == ("pass", "")
        page.say(SIGN, TIME)
        assert page.card("latest")["state"] == "answered"
        assert (page.card("verdict")["state"], page.card("verdict")["title"]) == ("fail", "day.sign, turn 2")


def test_a_correction_reaches_the_form_and_the_retakes_card_and_is_warned_of_if_it_names_the_thing(page):
    one = scenario("one", repair=None, key={"current": ["hammer"], "prior": ["mug"], "clarify": ["which"]})
    with page.sitting(one, KeyJudge()):
        page.say(*(line.say for line in one.lines))
        assert page.card("take")["warnings"] == ()
        page.guide_cards.review(1, {"turn_1": "A blue mug."}, {"clarify": ""})
        assert {row["name"]: row["words"] for row in page.card("take")["key"]}["clarify"] == ""
        assert "names “mug”" in page.card("take")["warnings"][0]
        page.guide.press("retake", 6000)
        assert page.card("cue")["correction"] == "As you corrected it: A blue mug."
        page.guide_cards.review(1, {"turn_1": "A blue cylinder."}, {"current": "mallet"})
        page.guide.follow_corrections()
        assert page.card("cue")["correction"] == "As you corrected it: A blue cylinder. Key for current: mallet."
        assert (page.card("cue")["do"], page.card("take")["warnings"]) == ("Look at this: A blue cylinder.", ())


@pytest.mark.parametrize(
    ("first", "retakes", "cued"),
    [
        (["[skip]"], [], "b.say"),
        (["[skip]", "[retake]"], [], "a.say"),
        (["[skip]"], ["a"], "a.say"),
        (["[skip]"], ["w"], "a.say"),
        ([*cues("A", "b", "c"), "[skip]"], [], None),
    ],
    ids=str,
)
def test_a_skipped_stop_stays_out_until_it_is_asked_for(tmp_path, first, retakes, cued):
    sitting = Sitting(tmp_path, *first)
    for asked in (retakes, []):
        sitting = Sitting(tmp_path, earlier=sitting, retakes=asked)
        assert next(iter(sitting.cues), None) == cued


def test_a_restart_remembers_skips_and_ticks_and_its_gap_covers_what_is_recorded(tmp_path):
    scripts = [scenario(f"s{number}", repair=None, props=[f"prop {number}"]) for number in range(4)]
    (path := tmp_path / "set.json").write_text(json.dumps([one.model_dump(mode="json") for one in scripts]))
    lines = [(line.say, "") for line in scripts[0].lines]
    Sitting(tmp_path / "recording", *lines, "[skip]", scripts=scripts, walk=WALK)
    with open_recorder(tmp_path / "recording", HEADER) as recorder:
        recorder.note(Lacking(names=("prop 3",)))

    def counted(**live):
        checklist = plan_of(tmp_path, path, **live).checklist
        return [unit.id for unit in checklist.units(checklist.unticked)]

    assert (counted(), counted(retake=["s1", "s3"])) == (["s0", "s2"], ["s0", "s1", "s2", "s3"])
    assert "These steps" in plan_of(tmp_path / "new", write(tmp_path, *STEPS)).checklist.power([])


def test_the_last_screen_offers_only_commands_that_can_work(page):
    with page.sitting(DAY):
        page.say(DOORS, SIGN, TIME)
    path = write(page.folder, *(step | {"scene": "A hall."} for step in STEPS), tools=[TIMER])

    def offered(scenarios, folder=page.folder, **model):
        steps = next_steps(plan_of(folder, scenarios, ModelConfig(**model)))
        return {(words := shlex.split(line))[1]: words[2:] for _, lines in steps for line in lines}

    assert [*offered(path, turn_taking=TurnTaking.MODEL)] == ["replay"]
    (page.folder / "text").mkdir()  # It was run before a later sitting's correction.
    assert offered(path)["run"][-1] == offered(path)["compare"][0] == str(page.folder / "text-2")
    with open_recorder(page.folder / "open" / "recording", HEADER):
        assert "--conversation" in offered(None, page.folder / "open")["draft"]


def test_the_last_screen_can_be_reloaded_until_its_reader_has_gone(tmp_path, monkeypatch):
    def last_screen(console):
        with connect(console.url.replace("http", "ws", 1).replace("/?", "/cards?"), proxy=None) as socket:
            return [card["score"] for card in json.loads(socket.recv()) if card["kind"] == "result"]

    def reload_and_press_ctrl_c():
        reloads.append(last_screen(console))
        raise KeyboardInterrupt

    plan, reloads = plan_of(tmp_path, None), []
    monkeypatch.setattr(prompter, "_is_foreground_terminal", lambda: True)
    monkeypatch.setattr(prompter, "_has_input", reload_and_press_ctrl_c)
    with ExitStack() as afterwards, prompter.open_views(plan, None, afterwards) as (console,):
        assert last_screen(console) == []
    assert reloads == [["Nothing was recorded"]]
