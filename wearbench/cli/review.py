"""`review`: a local page for checking verdicts, descriptions and keys."""

import threading
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from wearbench.base.shell import command_line
from wearbench.errors import InputError
from wearbench.pipeline.config.settings import EncodingSetting
from wearbench.terminal.output import announce, note, say

if TYPE_CHECKING:
    from wearbench.pipeline.review.correcting import EditableSet
    from wearbench.pipeline.review.labelling import Labelling


def review(
    runs: Annotated[list[str], Argument(help="Runs' folders, or a scenario file to correct, or both.")],
    sample: Annotated[int, Option(min=0, help="Replies to draw at random from each run.")] = 30,
    seed: Annotated[int, Option(help="The seed of the sample and of the order.")] = 0,
    disagreements: Annotated[int | None, Option(min=0, help="Queue at most this many. [default: all]")] = None,
    host: Annotated[str, Option(help="Where the page listens. A phone can reach 0.0.0.0.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="The page's port; 0 takes any free one.")] = 0,
    encoding: EncodingSetting = None,
) -> None:
    """Check verdicts, descriptions and keys on a local page."""
    from wearbench.device.live.access import AccessPolicy, new_token
    from wearbench.pipeline.review.labelling import Labelling
    from wearbench.pipeline.review.opening import open_for_review
    from wearbench.web.review import ReviewPage
    from wearbench.web.server import serve

    opened, sets = open_for_review(runs)
    labelling, policy = Labelling(opened, sample, seed, disagreements), AccessPolicy(host, new_token())
    if not (labelling.cases or any(one.read()[1] for one in sets)):
        raise InputError(
            f"{', '.join(runs)}: nothing is left to review. That takes replies that a judge has passed or failed, "
            "with --sample above 0, or a file of context scenarios or walks. "
            "For any other reply, use `wearbench override`."
        )
    with suppress(KeyboardInterrupt), serve(ReviewPage(labelling, sets, opened).routes, policy, port) as url:
        announce(f"Review: {url}")
        for one in (one for one in sets if one.read()[1] and not one.is_built_in):
            note(f"Corrections go into {one.location}")
        note("Each label and correction is stored at once. Press Ctrl-C to finish.")
        while not threading.Event().wait(1):  # On Windows, a wait with no end cannot be interrupted.
            pass
    _show_labels(labelling)
    for one in sets:
        _show_corrections(one)


def _show_labels(labelling: "Labelling") -> None:
    from wearbench.pipeline.runs.wording import estimate

    if not (chosen := labelling.chosen()):
        return
    say(f"Labelled: {sum(map(bool, chosen.values()))} of {len(chosen)}.", "bold")
    for folder, found in labelling.agreements().items():
        if found:
            counts = f"{found.agreed} of {found.reviewed} sampled replies"
            say(f"{folder}: the judge agrees with you on {counts}, or {estimate(found.value, found.ci95)}.")
    say(f"For the scores with your overrides:\n  {command_line('report', *labelling.folders)}")


def _show_corrections(source: "EditableSet") -> None:
    if source.copies:
        say(f"Corrected: {source.location}. What it held before is in {', '.join(map(str, source.copies))}.", "bold")
        say("Stored runs keep the old wording and their scores. To score the new, add your options to these:")
        say("\n".join(f"  {command}" for command in source.next_commands()))
