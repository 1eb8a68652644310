"""What a run's model charges: the price that was given, or else the list price that genai-prices came with."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

from wearbench.errors import InputError, did_you_mean
from wearbench.pipeline.config.mode import Speech
from wearbench.pipeline.config.price import Price
from wearbench.pipeline.models.base import Usage
from wearbench.pipeline.runs.comparability import model_differences
from wearbench.pipeline.runs.run import Run

if TYPE_CHECKING:
    from genai_prices.types import ModelPrice

_PROVIDERS = {"api.openai.com": "openai", "generativelanguage.googleapis.com": "google"}
"""The makers' own servers. Any other host sets its own prices, whatever it calls the model."""


@dataclass(frozen=True)
class Tariff:
    rates: "ModelPrice"
    source: str
    date: str | None

    def usd(self, usage: Usage, has_audio: bool, has_frames: bool) -> float | None:
        """What one request cost, or None if a medium has a rate of its own and its tokens were not told apart."""
        import genai_prices

        counts = {"input_tokens": usage.input_tokens, "output_tokens": usage.output_tokens}
        media = (
            ("input", "audio", usage.input_audio_tokens, has_audio),
            ("input", "image", usage.input_image_tokens, has_frames),
            ("output", "audio", usage.output_audio_tokens, True),
        )
        for way, medium, count, may_be_used in media:
            rate, usual = (getattr(self.rates, f"{name}_mtok") for name in (f"{way}_{medium}", way))
            if may_be_used and rate not in (None, usual):
                counts[f"{way}_{medium}_tokens"] = count
        if usage.cache_write_tokens and self.rates.cache_write_mtok is not None:
            counts["cache_write_tokens"] = usage.cache_write_tokens
        if usage.cache_read_tokens and self.rates.cache_read_mtok is not None:
            counts["cache_read_tokens"] = usage.cache_read_tokens
            for medium in ("audio", "image"):
                if counts.get(f"input_{medium}_tokens"):
                    counts[f"cache_{medium}_read_tokens"] = getattr(usage, f"cache_{medium}_read_tokens")
        if None in counts.values():
            return None
        try:
            return float(self.rates.calc_price(genai_prices.Usage(**counts))["total_price"])
        except ValueError:  # The server's counts contradict each other.
            return None


def tariff_of(run: Run) -> Tariff | None:
    return _given(run.price) if run.price else _listed(run)


def _given(price: Price) -> Tariff:
    from genai_prices.types import ModelPrice

    rates = {
        "input_mtok": price.input_usd,
        "output_mtok": price.output_usd,
        "input_audio_mtok": price.input_audio_usd,
        "output_audio_mtok": price.output_audio_usd,
        "cache_read_mtok": price.cached_usd,
        "cache_audio_read_mtok": None if price.input_audio_usd is None else price.cached_usd,
    }
    exact = {name: Decimal(str(rate)) for name, rate in rates.items() if rate is not None}
    return Tariff(ModelPrice(**exact), "given", price.date.isoformat() if price.date else None)


def _listed(run: Run) -> Tariff | None:
    """The list price on the day that the run started, so that the same run always costs the same."""
    model = run.manifest.model
    if (provider_id := _PROVIDERS.get(model.host or "")) is None or "service_tier" in model.settings:
        return None
    import genai_prices
    from genai_prices.data import providers  # Its `calc_price` would use any newer list that the process had fetched.

    provider = next(one for one in providers if one.id == provider_id)
    # An alias such as `latest` moves, so the server's own name for the model comes first.
    versions = run.model_versions if len(run.model_versions) == 1 else []
    names = [*versions, model.name.partition(":")[2]]
    if not (listed := next(filter(None, (provider.find_model(one.removeprefix("models/")) for one in names)), None)):
        return None
    day = run.started_at or datetime.now(UTC)
    rates = listed.get_prices(day)
    # OpenAI never bills audio as text, so an entry that does is incomplete.
    lacks_audio = provider_id == "openai" and run.manifest.speech is Speech.AUDIO and rates.input_audio_mtok is None
    if lacks_audio or None in (rates.input_mtok, rates.output_mtok):
        return None
    return Tariff(rates, f"genai-prices {genai_prices.__version__}, {listed.id}", day.date().isoformat())


def with_prices(runs: Sequence[Run], prices: Sequence[str]) -> list[Run]:
    """The runs under each `[MODEL=]PRICE`. MODEL may be a run's folder, which then wins over its model's name."""
    given: dict[str, str] = {}
    for text in prices:
        name, _, price = (part.strip() for part in text.rpartition("="))
        if name in given:
            raise InputError(f"--price {text}: is a second price for the same model. Keep one.")
        _check_name(name, text, runs)
        given[name] = price
    priced = list(runs)
    for name in sorted(given, key=lambda name: (bool(name), any(_is_folder_of(run, name) for run in runs))):
        priced = [run.with_price(given[name]) if _is_meant(run, name) else run for run in priced]
    return priced


def _check_name(name: str, text: str, runs: Sequence[Run]) -> None:
    models = list(dict.fromkeys(run.manifest.model.name for run in runs))
    if not name and any(model_differences(runs[0], run) for run in runs):
        raise InputError(f"--price {text}: does not say which model it is for. Write --price {models[0]}={text}.")
    if not any(_is_meant(run, name) for run in runs):
        hint = did_you_mean(name, models) or f" Choose from {', '.join(models)}."
        raise InputError(f"--price {text}: '{name}' is neither the model nor the folder of any of these runs.{hint}")


def _is_meant(run: Run, name: str) -> bool:
    return name in ("", run.manifest.model.name) or _is_folder_of(run, name)


def _is_folder_of(run: Run, name: str) -> bool:
    return bool(name) and Path(name).resolve() == run.folder.resolve()
