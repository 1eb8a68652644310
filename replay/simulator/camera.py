"""A scene's picture, and footage of it from a head that never holds quite still."""

from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

import cv2
import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFont, ImageOps

from wearbench.capture.audio.framing import RATE
from wearbench.device.images import Pixels, read_picture
from wearbench.errors import InputError, did_you_mean
from wearbench.replay.simulator.schedule import LOOK_S, Shot, named_views
from wearbench.scenarios.schema import Cue, Picture, Screen, View
from wearbench.scenarios.script import Scenario

WIDTH, HEIGHT = 640, 480
SWAY = 12
TURNING_S = 0.3

# Photographs that come inside scikit-image's wheel, with the credit that its documentation gives.
PHOTOS = {
    "astronaut": "NASA, public domain",
    "brick": "CC0Textures, CC0",
    "chelsea": "Stefan van der Walt, CC0",
    "coffee": "Rachel Michetti, CC0",
    "coins": "Brooklyn Museum, no known copyright restrictions",
    "rocket": "SpaceX, public domain",
}


class Viewpoint(Protocol):
    """Where a simulated take's video comes from."""

    def can_film(self, script: Scenario) -> bool:
        """Whether a script's take has video. Raises InputError if only some of its scenes can be shown."""

    def spans_s(self, script: Scenario) -> dict[Cue, tuple[float, float]] | None:
        """When each line must be spoken, if the video does not wait for the lines."""
        return None

    def approach_s(self, earlier: View | None, view: View) -> float:
        """The time from leaving the earlier scene to the first line about this one."""

    def shoot(self, earlier: View | None, shot: Shot, times_ms: range) -> Iterator[Pixels]:
        """Yield what is seen at each of these times of the take."""


class PictureCamera(Viewpoint):
    """Films each scene's `picture`, whose file is relative to `folder`."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def can_film(self, script: Scenario) -> bool:
        views = named_views(script)
        if not any(view.picture for view in views.values()):
            return False
        for name, view in views.items():
            if not view.picture:
                raise InputError(f"{name} has no 'picture' to film. Add one, such as: picture: {{file: a.jpg}}")
            try:
                load_picture(view.picture, self._folder)
            except InputError as error:
                raise InputError(f"at {name}, {error}") from error
        return True

    def approach_s(self, earlier: View | None, view: View) -> float:
        return LOOK_S

    def shoot(self, earlier: View | None, shot: Shot, times_ms: range) -> Iterator[Pixels]:
        assert shot.view.picture
        picture = load_picture(shot.view.picture, self._folder)
        for time_s in (time_ms / 1000 for time_ms in times_ms):
            yield film(picture, time_s, turning=time_s - shot.start / RATE < TURNING_S)


def load_picture(picture: Picture, folder: Path) -> Pixels:
    """Return a scene's picture, a little larger than a frame to leave room for sway."""
    size = (WIDTH + 2 * SWAY, HEIGHT + 2 * SWAY)
    if picture.screen:
        image = _draw_screen(picture.screen, size)
    elif picture.photo:
        image = ImageOps.fit(_photo(picture.photo), size, centering=(0.5, 0.2))
    else:
        image = ImageOps.pad(read_picture(folder / str(picture.file)), size, color="grey")
    return np.ascontiguousarray(np.asarray(image)[:, :, ::-1])


def film(picture: Pixels, time_s: float, turning: bool) -> Pixels:
    left = round(SWAY * (1 + 0.5 * np.sin(0.9 * time_s)))
    top = round(SWAY * (1 + 0.5 * np.sin(0.6 * time_s + 1)))
    view = picture[top : top + HEIGHT, left : left + WIDTH]
    return np.asarray(cv2.blur(view, (41, 5)), np.uint8) if turning else view


def _photo(name: str) -> Image.Image:
    if name not in PHOTOS:
        hint = did_you_mean(name, PHOTOS) or f" Choose from {', '.join(PHOTOS)}, or use 'file'."
        raise InputError(f"there is no photo '{name}'.{hint}")
    import skimage.data

    return Image.fromarray(getattr(skimage.data, name)()).convert("RGB")


def _draw_screen(screen: Screen, size: tuple[int, int]) -> Image.Image:
    try:
        colour = ImageColor.getrgb(screen.colour)
    except ValueError as error:
        raise InputError(f"'{screen.colour}' is not a colour. Use a name such as navy, or '#1d4ed8'.") from error
    width, height = size
    image = Image.new("RGB", size, "#d6d3cd")
    draw = ImageDraw.Draw(image)
    draw.rounded_rectangle((40, 50, width - 40, height - 50), 36, fill=colour, outline="#111", width=16)
    for text, largest, level in ((screen.title, 48, 0.3), (screen.text, 120, 0.57)):
        natural_width = draw.textbbox((0, 0), text, ImageFont.load_default(largest))[2]
        font = ImageFont.load_default(max(8, largest * min(1, 0.76 * width / max(natural_width, 1))))
        draw.text((width / 2, height * level), text, "white", font, anchor="mm")
    return image
