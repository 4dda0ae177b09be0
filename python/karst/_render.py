"""A session's screen, as text or as pixels."""

import numpy as np
from numpy.typing import NDArray

from karst._binding import Pointer, c_text, call, call_for, text, whole
from karst._native import ffi, lib
from karst.catalog import unknown

Frame = str | NDArray[np.uint8]
MODES = {"ansi": lib.KARST_IMAGE_ANSI, "rgb_array": lib.KARST_IMAGE_RGB}
SIZE = (80, 24)


def check_mode(mode: str) -> None:
    if mode not in MODES:
        raise unknown("render mode", mode, MODES)


def watch(session: Pointer, seat: int, skin: str | None) -> None:
    call(lib.karst_watch, session, whole("seat", seat), ffi.NULL if skin is None else c_text(skin))


def render(session: Pointer, mode: str, size: tuple[int, int]) -> Frame:
    check_mode(mode)
    columns, rows = (whole("a screen's size", side) for side in size)
    image = call_for("struct karst_image", lib.karst_render, session, MODES[mode], columns, rows)
    if mode == "ansi":
        return text(ffi.cast("char *", image.bytes))
    pixels = np.frombuffer(ffi.buffer(image.bytes, 3 * image.height * image.width), np.uint8)
    return pixels.reshape(image.height, image.width, 3).copy()
