"""Folders that hold runs, such as a sweep's."""

from collections.abc import Iterable
from pathlib import Path

from wearbench.pipeline.runs.storage.published import transcript_file
from wearbench.pipeline.runs.storage.store import MANIFEST, stored_manifest, stored_plans

_DEPTH = 2
"""A sweep has a folder for each model, with the runs inside."""


def runs_in(paths: Iterable[Path]) -> list[Path]:
    """The paths, with the runs that a folder holds in its place, oldest first. Any other path stays as it is."""
    return [run for path in paths for run in sorted(_below(path, _DEPTH), key=_order) or [path]]


def _below(folder: Path, depth: int) -> list[Path]:
    if not (depth and folder.is_dir()) or _is_run(folder) or transcript_file(folder):
        return []
    inside = [path for path in folder.iterdir() if not path.name.startswith(".")]
    return [run for path in inside for run in ([path] if _is_run(path) else _below(path, depth - 1))]


def _is_run(folder: Path) -> bool:
    return (folder / MANIFEST).is_file()


def _order(run: Path) -> tuple[str, bool, bool, Path]:
    """A sweep starts its runs together. The plainest of those comes first, since gaps are taken from the first."""
    manifest, started_at = stored_manifest(run), [plan.started_at for plan in stored_plans(run)]
    return min(started_at, default=""), manifest.mode.needs_media, bool(manifest.variant), run
