"""What the demo found, in the terminal."""

from pathlib import Path

from wearbench.base.shell import command_line
from wearbench.pipeline.compare.changes import changes_between
from wearbench.pipeline.demo.builds import DemoRuns
from wearbench.pipeline.runs.wording import figure
from wearbench.pipeline.scores.score import score
from wearbench.report.disclosure import Disclosure
from wearbench.report.summary import Summary
from wearbench.report.words.change_notes import Notes
from wearbench.terminal.change_lists import show_changes
from wearbench.terminal.output import say


def show_demo(runs: DemoRuns, report: Path) -> None:
    first, later = Summary([runs.main, runs.next]).results
    say("\nTwo builds of a small prototype were played one simulated conversation.")
    show_changes([Notes(first, later, changes_between(first.run, later.run), Disclosure([runs.main, runs.next]))])
    as_text, on_media = (figure(score(run).primary.value, "%") for run in (runs.main_as_text, runs.main))
    say(f"\nmain scores {as_text} on text descriptions, and {on_media} on video and sound.", "bold")
    if hidden := [change.id for change in changes_between(runs.main_as_text, runs.main).broke]:
        say(f"A test on text alone would have passed {', '.join(hidden)}.")
    say(f"\nEach step, with its frame and sound: {report}")
    say(f"Next, on a video of your own: {command_line('draft', 'video.mp4', '--conversation', '--out', 'video.yaml')}")
