"""How often a run's sessions reconnected or trimmed their context, and what they lost by it."""

from dataclasses import dataclass

from wearbench.pipeline.runs.run import Run
from wearbench.pipeline.runs.wording import counted, figure


@dataclass(frozen=True)
class Lapses:
    """The totals over all of a run's trials, scored or not."""

    reconnections: int
    forgetful: int
    """The reconnections after which the assistant no longer had the earlier frames and sound."""
    gap_s: float
    lost_s: float
    trims: int

    def rows(self) -> dict[str, str]:
        """The figures in words, for a table."""
        forgot = f"{self.forgetful} forgot earlier frames and sound" if self.forgetful else ""
        lost = f"{figure(self.lost_s)} s of input lost" if self.lost_s else ""
        cost = ", ".join(filter(None, [forgot, lost])) or "nothing lost"
        rows = (
            {"reconnections": f"{self.reconnections}, in {figure(self.gap_s)} s; {cost}"} if self.reconnections else {}
        )
        return rows | ({"oldest context dropped": f"at least {counted(self.trims, 'time')}"} if self.trims else {})


def count_lapses(run: Run) -> Lapses | None:
    """The run's totals, or None where capture took the turns."""
    if not run.takes_own_turns:
        return None
    lapses = [one for trial in run.trials for one in trial.lapses]
    made = [one for one in lapses if one.is_reconnection]
    return Lapses(
        reconnections=len(made),
        forgetful=sum(one.forgot_media for one in made),
        gap_s=round(sum(one.gap_s for one in made), 3),
        lost_s=round(sum(one.lost_s for one in made), 3),
        trims=len(lapses) - len(made),
    )
