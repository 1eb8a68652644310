"""`review`: a local page for labelling steps, and for checking verdicts, descriptions and keys."""

from contextlib import nullcontext, suppress
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from wearbench.base.shell import command_line
from wearbench.errors import InputError, WearbenchError
from wearbench.pipeline.config.settings import EncodingSetting
from wearbench.terminal.output import announce, note, say

if TYPE_CHECKING:
    from wearbench.pipeline.review.correcting import EditableSet
    from wearbench.pipeline.review.labelling import Labelling
    from wearbench.pipeline.review.steps import StepLabelling


def review(
    runs: Annotated[list[str], Argument(help="Runs' folders, or a scenario file to label or correct, or both.")],
    sample: Annotated[int, Option(min=0, help="Replies to draw at random from each run.")] = 30,
    seed: Annotated[int, Option(help="The seed of the sample and of the order.")] = 0,
    disagreements: Annotated[int | None, Option(min=0, help="Queue at most this many. [default: all]")] = None,
    host: Annotated[str, Option(help="Where the page listens. A phone can reach 0.0.0.0.")] = "127.0.0.1",
    port: Annotated[int, Option(min=0, max=65535, help="The page's port; 0 takes any free one.")] = 0,
    encoding: EncodingSetting = None,
) -> None:
    """Label a conversation's steps, and check verdicts, descriptions and keys on a local page."""
    from wearbench.device.live.access import AccessPolicy, new_token
    from wearbench.pipeline.review.labelling import Labelling
    from wearbench.pipeline.review.opening import open_for_review, runs_of, steps_to_label
    from wearbench.web.review import ReviewPage
    from wearbench.web.server import serve

    opened, sets = open_for_review(runs)
    steps = steps_to_label(opened, sets)
    labelling, policy = Labelling(opened, sample, seed, disagreements), AccessPolicy(host, new_token())
    if not (steps or labelling.cases or any(one.read()[1] for one in sets)):
        raise InputError(
            f"{', '.join(runs)}: nothing is left to review. That takes replies that a judge has passed or failed, "
            "with --sample above 0, or a file of conversations, context scenarios or walks. "
            "For any other reply, use `wearbench override`."
        )
    page = ReviewPage(labelling, sets, opened, steps)
    with (
        steps.scoring() if steps else nullcontext(),
        suppress(KeyboardInterrupt),
        serve(page.routes, policy, port) as url,
    ):
        announce(f"Review: {url}")
        for one in (one for one in sets if one.read()[1] and not one.is_built_in):
            note(f"Corrections go into {one.location}")
        if steps:
            note(f"Labels go into {steps.source.location}")
        note("Each label and correction is stored at once. Press Ctrl-C to finish.")
        while not page.is_finished.wait(1):  # On Windows, a wait with no end cannot be interrupted.
            pass
    if not steps or any(labelling.chosen().values()):
        _show_labels(labelling)
    for one in sets:
        _show_corrections(one, [run.manifest.model.name for run in runs_of(one, sets, opened)])
    if steps:
        _show_steps(steps)


def _show_steps(steps: "StepLabelling") -> None:
    wanting = steps.wanting().values()
    say(f"Labelled: {len(wanting) - sum(wanting)} of {len(wanting)} steps in {steps.source.name}.", "bold")
    if behind := [build for build in steps.builds.each if build.problem]:
        commands = [command_line("score", build.run.folder, "--scenarios", steps.source.name) for build in behind]
        raise WearbenchError("\n".join([*steps.builds.problems, "Once that is mended, run:", *commands]))
    say(f"Next:\n  {steps.next_command()}")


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


def _show_corrections(source: "EditableSet", models: list[str]) -> None:
    if source.copies:
        say(f"Corrected: {source.location}. What it held before is in {', '.join(map(str, source.copies))}.", "bold")
        say("Stored runs keep the old wording and their scores. To score the new, add your options to these:")
        say("\n".join(f"  {command}" for command in source.next_commands(*models[:1])))
