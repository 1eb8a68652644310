"""The files that `score` and `compare` write for continuous integration."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wearbench.pipeline.compare.gap import Gap
    from wearbench.pipeline.runs.run import Run
    from wearbench.report.words.change_notes import Notes


@dataclass(frozen=True)
class CiFiles:
    junit: Path | None
    markdown: Path | None

    def __bool__(self) -> bool:
        return bool(self.junit or self.markdown)

    def check(self, runs: "Sequence[Run]", scenarios: str | None) -> None:
        """Raises InputError if either would take the place of an input, or of the other."""
        from wearbench.pipeline.runs.storage.outputs import check_output

        scripts = [Path(file) for file in (scenarios, *(run.scenario_file for run in runs)) if file]
        for path, other in ((self.junit, self.markdown), (self.markdown, self.junit)):
            if path:
                check_output(path, runs, [other, *scripts])

    def write(self, runs: "Sequence[Notes]", gaps: "Sequence[Gap]", failures: Sequence[str] | None) -> None:
        from wearbench.pipeline.runs.storage.outputs import write_output
        from wearbench.report.exports.comment import comment
        from wearbench.report.exports.junit import junit_xml

        opened = [notes.later.whole for notes in runs]
        if self.junit:
            write_output(self.junit, junit_xml(runs), opened)
        if self.markdown:
            write_output(self.markdown, comment(runs, gaps, failures), opened)
