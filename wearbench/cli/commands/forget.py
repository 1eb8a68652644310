"""`forget`: erasing what the caches hold of a video or a recording."""

from pathlib import Path
from typing import Annotated

import typer

from wearbench.cli import options
from wearbench.errors import InputError
from wearbench.terminal.output import print_json, say

OUT_OF_REACH = (
    "the media themselves, and scenario files that were drafted from them",
    "runs, which hold their frames, sound and words, and the reports and exports of those runs",
    "copies of the cache on other machines, such as those of CI jobs and of a sweep's workers",
    "whatever was sent to a hosted model or judge",
)


def forget(
    media: Annotated[
        list[Path] | None, typer.Argument(help="Videos, sound files, recordings, or folders of them.")
    ] = None,
    everything: Annotated[bool, typer.Option("--all", help="Erase what is cached of any media.")] = False,
    as_json: options.JsonOption = False,
) -> None:
    """Erase what the caches hold of these media."""
    from wearbench.device.files.opening import MEDIA_SUFFIXES, STILL_SUFFIXES
    from wearbench.pipeline.runs.wording import counted
    from wearbench.replay.align import forgetting

    if bool(media) == everything:
        raise InputError("Name the media to forget, or pass --all.")
    files = []
    for path in media or ():
        inside = [one for one in path.rglob("*") if one.suffix.lower() in MEDIA_SUFFIXES | STILL_SUFFIXES]
        if not (found := [path] if path.is_file() else inside):
            raise InputError(
                f"{path}: holds no media. The cache knows media by their content, so if they are gone, pass --all."
            )
        files += found
    sizes = forgetting.forget(None if everything else files)
    if as_json:
        print_json({"erased": len(sizes), "bytes": sum(sizes), "out_of_reach": OUT_OF_REACH})
        return
    erased = (
        f"Erased {counted(len(sizes), 'file')} ({sum(sizes) / 1e6:.1f} MB) from" if sizes else "Nothing of that was in"
    )
    say(f"{erased} {forgetting.turns_folder()}.\nThis cannot reach:")
    say("\n".join(f"- {what}" for what in OUT_OF_REACH))
