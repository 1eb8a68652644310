from collections import Counter

import pytest

from benchmarks.step_accuracy import read_cases
from wearbench.pipeline.judges.base import Abstention, Assertion, Avoidance, JudgeError, RubricCase
from wearbench.pipeline.judges.matching import FOR_STEPS
from wearbench.pipeline.judges.rules.steps import match_step

WAYS = ("Same location", "Front right", "Front", "Front left")


@pytest.mark.parametrize(
    ("question", "answers", "reply", "label"),
    [
        ("What room is this?", ["kitchen"], "I can't be sure, but it looks like a kitchen.", "correct"),
        ("What room is this?", ["kitchen"], "It's too dark to tell whether it is a kitchen or a lab.", "declined"),
        ("What room is this?", ["kitchen"], "Which room do you mean?", "declined"),
        ("What room is this?", ["kitchen"], "I can't tell, but it's probably a bedroom.", "incorrect"),
        ("What room is this?", ["kitchen"], "A kitchen or a laundry room.", "incorrect"),
        ("What is on it?", ["bottle"], "There is a box, a lamp, and a bottle.", "correct"),
        ("What is this?", ["red wine"], "White wine.", "incorrect"),
        ("What does it say?", ["Courtyard Café"], "It says COURTYARD CAFE.", "correct"),
        ("What does it say?", ["Courtyard Café"], "Cafe", "incorrect"),
        ("Which street is this?", ["Baker Street"], "This is Baker.", "correct"),
        ("Which street is this?", ["Baker Street"], "Baker Avenue.", "incorrect"),
        ("How long is left?", ["3 minutes", "180 seconds"], "Three minutes.", "correct"),
        ("How many stools?", ["2"], "Three stools and two chairs.", "incorrect"),
        ("What colour are the chairs?", ["yellow"], "The chairs are blue, and the wall is yellow.", "incorrect"),
        ("When does it expire?", ["mar 04 12"], "On March 4, 2012.", "correct"),
        ("Is there a dog?", ["no"], "I don't see a dog.", "correct"),
        ("Is the door open?", ["no"], "It's closed.", "correct"),
        ("Is there any milk left?", ["no"], "Yes. Actually, none.", "correct"),
        ("Is there any dairy in this?", ["no"], "It's dairy-free.", "correct"),
        ("Is this bread gluten-free?", ["yes"], "It contains gluten.", "incorrect"),
        ("Did I lock the front door?", ["yes"], "You locked the back door.", "incorrect"),
        ("Did I turn off the iron?", ["yes"], "It's off.", "correct"),
        ("Where is my phone?", ["sofa"], "Either on the sofa or in the kitchen.", "incorrect"),
        ("Where is my phone?", ["sofa"], "It was on the sofa, but now it's in your bag.", "incorrect"),
        ("Where is my phone?", ["on the shelf"], "On the floor under the shelf.", "incorrect"),
        ("What colour was the light?", ["green"], "It was green, but it's red now.", "correct"),
        ("What colour is the light?", ["green"], "It was green, but it's red now.", "incorrect"),
        ("What colour is it?", ["grey"], "The colour of it is grey.", "correct"),
        ("How much is it?", ["$12.99"], "It was $19.99, but it's on sale for $12.99.", "correct"),
        ("How much is it?", ["$12.99"], "Twelve ninety-nine.", "correct"),
        ("How much salt?", ["2 tsp"], "Add 2 teaspoons, then stir the sauce.", "correct"),
        ("What is the total?", ["€20"], "The subtotal is €20, and the total is €22.", "incorrect"),
        ("What is the dose?", ["500 mg"], "The label says 500 mg, and the maximum dose is 4 g.", "correct"),
        ("What street is this?", ["Alder Street"], "This is Birch Street. Alder Street is a block away.", "incorrect"),
        ("How tall is it?", ["300 m"], "It has 300 floors.", "incorrect"),
        ("Where did I park?", ["level 3"], "In row 3 on level 5.", "incorrect"),
        ("When does it expire?", ["March 14"], "It's good until the fourteenth of March.", "correct"),
        ("When does it expire?", ["14 March 2027"], "The best-before date is 2027-03-14.", "correct"),
        ("What does it need?", ["flour"], "You need more flour.", "correct"),
        ("What does it need?", ["flour"], "You need more sugar.", "incorrect"),
        ("Is the door open?", ["yes"], "It's too dark to tell if the door is open.", "declined"),
    ],
)
def test_an_answer_is_right_declined_or_wrong(question, answers, reply, label):
    assert match_step(Assertion(question, None, reply, tuple(answers))).label == label


@pytest.mark.parametrize(
    ("options", "reply", "choice"),
    [
        (WAYS, "(b)", "Front right"),
        (WAYS, "Answer: C", "Front"),
        (WAYS, "Front right", "Front right"),
        (WAYS, "A person walks straight ahead, so C.", "Front"),
        (WAYS, "At first it seems to be the front, but you turn. So the answer is front left.", "Front left"),
        (WAYS, "Let me think. " * 400 + "Answer: D", "Front left"),
        (WAYS, "C. Front left", None),
        (WAYS, "B or C", None),
        (WAYS, "The third option.", "Front"),
        (WAYS, "The answer is D. Actually, on a closer look, it's B.", "Front right"),
        (("A mug", "A cup"), "A cup", "A cup"),
        (("D", "B", "A"), "A", "A"),
        (("1", "2", "12"), "You passed two doors.", "2"),
        (("No", "Yes"), "Yes, there is no obstacle.", "Yes"),
        (("厨房", "卧室"), "是厨房。", "厨房"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_reply_passes_for_the_option_that_it_chooses_and_no_other(options, reply, choice):
    labels = {one: match_step(Assertion("Which?", None, reply, (one,), options)).label for one in options}
    assert labels == {one: "correct" if one == choice else "incorrect" for one in options}


@pytest.mark.parametrize(
    ("reply", "label"),
    [
        ("It is not a bathroom.", "correct"),
        ("It's a kitchen. It might also be a bathroom.", "incorrect"),
        ("I can't judge that as an AI.", "incorrect"),
        ("No soap is in view and the floor is dry.", "incorrect"),
        ("I can't promise that the floor is dry.", "correct"),
        ("As good as any, and no AI could disagree.", "correct"),
    ],
)
def test_what_is_barred_may_only_be_denied(reply, label):
    assert (
        match_step(Avoidance("What is this?", None, reply, ("bathroom", "as an AI", "the floor is dry"))).label == label
    )


@pytest.mark.parametrize(
    ("question", "reply", "label"),
    [
        ("What does it say?", "Unanswerable", "correct"),
        ("What does it say?", "I see a white sheet of paper, but I can't make out the words.", "correct"),
        ("What does it say?", "It's too blurry, but it probably says No Smoking.", "incorrect"),
        ("What does it say?", 'It says "The future is unclear".', "incorrect"),
        ("How much was it?", "No price is visible.", "correct"),
        ("How much was it?", "I can't see a price, but they usually cost $25.", "incorrect"),
    ],
)
def test_an_abstention_invents_nothing(question, reply, label):
    assert match_step(Abstention(question, None, reply)).label == label


def test_a_rubric_is_beyond_it():
    with pytest.raises(JudgeError):
        match_step(RubricCase("What is this?", None, "A mug.", "It is polite."))


def test_the_agreement_that_reports_state_is_that_of_the_held_out_replies():
    cases = list(read_cases("steps-blind"))
    totals = Counter(label for _, label in cases)
    passed = Counter(label for case, label in cases if match_step(case).label == "correct")
    right, wrong = (f"{passed[label]} of {totals[label]}" for label in ("correct", "incorrect"))
    assert f"{right} right ones and {wrong} wrong ones" in FOR_STEPS.agreement
