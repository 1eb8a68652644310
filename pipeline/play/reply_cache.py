"""The replies of an earlier try at a trial, which is all that resuming is."""

from collections.abc import Sequence

from wearbench.pipeline.runs.records import Exchange, Slot, Trial


class ReplyCache:
    """Exchanges by their input and that of all before them. A verdict is kept only while the scenario is unchanged."""

    def __init__(self, earlier: Trial | None, slot: Slot) -> None:
        self._exchanges: dict[object, Exchange] = {}
        dropped = {} if earlier and earlier.slot.scenario_digest == slot.scenario_digest else {"verdict": None}
        exchanges = [one.model_copy(update=dropped) for one in (earlier.exchanges if earlier else ())]
        for count in range(1, len(exchanges) + 1):
            self.put(exchanges[:count])

    def put(self, exchanges: Sequence[Exchange]) -> None:
        """Keep the last of a conversation's exchanges, if it has a reply."""
        if exchanges[-1].reply:
            self._exchanges[_inputs(exchanges)] = exchanges[-1]

    def get(self, exchanges: Sequence[Exchange]) -> Exchange | None:
        """The last of a conversation's exchanges with its reply, if that is known."""
        return self._exchanges.get(_inputs(exchanges))


def _inputs(exchanges: Sequence[Exchange]) -> object:
    return tuple((one.turn, one.prompt, one.frames, one.heard) for one in exchanges)
