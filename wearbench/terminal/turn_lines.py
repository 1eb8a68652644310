"""Showing the turns that capture finds, a line each."""

from wearbench.capture.turn import Turn
from wearbench.terminal.output import note, print_json, say


def show_turn(turn: Turn, as_json: bool, **extra_keys: object) -> None:
    span = f"{turn.start_s:7.2f} –{turn.end_s:7.2f} s  {turn.speaker:<9}"
    if turn.rejected and turn.speaker != "bystander":
        # Not a turn, but worth knowing when a line has gone missing.
        note(f"{span}  dropped, as {turn.rejected}: {turn.text}")
    elif as_json:
        print_json({**turn.to_json(), **extra_keys})
    else:
        remarks = [f"frame at {frame.time_ms / 1000:.2f} s" for frame in turn.frames]
        remarks += [f"from {turn.azimuth_deg:.0f}°"] if turn.azimuth_deg is not None else []
        remarks += ["the frame is stale"] if turn.is_frame_stale else []
        remarks += ["audio was lost"] if turn.lost else []
        remarks += ["video was lost"] if turn.video_lost else []
        say(f"{span}  {turn.text or '(not transcribed)'}" + "".join(f"  [{remark}]" for remark in remarks))
