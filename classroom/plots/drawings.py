"""Pictures of the cases in the lessons: dogs, fruit and handwritten digits."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib import pyplot
from matplotlib.figure import Figure
from matplotlib.patches import Ellipse

from classroom.display.theme import INK

__all__ = ["draw_cases", "draw_mistaken_digits"]


class _Oval(NamedTuple):
    """One part of a drawing, inside a square that runs from -1 to 1."""

    colour: str
    x: float
    y: float
    width: float
    height: float
    angle: float = 0


def _both_sides(*right_side: _Oval) -> list[_Oval]:
    return [o for oval in right_side for o in (oval, oval._replace(x=-oval.x, angle=-oval.angle))]


_BLACK, _TONGUE, _STALK, _LEAF = "#1d1a19", "#e7798c", "#6b4423", "#3f8f3a"

# The parts of each drawing, from the back to the front.
_DRAWINGS = {
    "Pug": [
        _Oval("#e3c69b", 0, -0.05, 1.6, 1.45),
        *(_Oval(colour, 0, y, width, 0.14) for colour, y, width in [
            ("#b8996c", 0.48, 0.5), ("#e3c69b", 0.44, 0.56),
            ("#b8996c", 0.34, 0.36), ("#e3c69b", 0.30, 0.42),
        ]),
        _Oval("#3d332e", 0, -0.3, 0.7, 0.66),
        _Oval(_TONGUE, 0, -0.62, 0.2, 0.28),
        *_both_sides(
            _Oval("#3d332e", 0.7, 0.42, 0.36, 0.62, 32),
            _Oval("#6f5d4e", 0.4, 0.04, 0.46, 0.42, -25),
            _Oval("white", 0.39, 0.07, 0.28, 0.28),
            _Oval(_BLACK, 0.38, 0.07, 0.22, 0.22),
            _Oval("white", 0.35, 0.11, 0.06, 0.06),
            _Oval("#54463e", 0.2, -0.38, 0.42, 0.44),
        ),
        _Oval(_BLACK, 0, -0.14, 0.32, 0.2),
    ],
    "Lab": [
        _Oval("#e0a84e", 0, 0.22, 1.25, 1.25),
        _Oval("#e0a84e", 0, -0.25, 0.9, 1.2),
        _Oval("#5a3520", 0, -0.6, 0.46, 0.36),
        _Oval(_TONGUE, 0, -0.76, 0.26, 0.4),
        _Oval("#f3d49b", 0, -0.16, 0.42, 0.7),
        *_both_sides(
            _Oval("#b67a2b", 0.69, 0.14, 0.42, 1.12, 14),
            _Oval("#f3d49b", 0.17, -0.42, 0.42, 0.44),
            _Oval(_BLACK, 0.27, 0.26, 0.16, 0.17),
            _Oval("white", 0.25, 0.29, 0.05, 0.05),
        ),
        _Oval(_BLACK, 0, -0.27, 0.34, 0.24),
    ],
    "Apple": [
        _Oval(_STALK, 0.03, 0.6, 0.09, 0.5, -12),
        _Oval(_LEAF, 0.32, 0.72, 0.5, 0.2, 20),
        *_both_sides(_Oval("#cf3232", 0.25, -0.16, 1.05, 1.42, -12)),
        _Oval("#ee8f86", -0.46, 0.14, 0.14, 0.34, -20),
    ],
    "Pear": [
        _Oval(_STALK, 0.04, 0.74, 0.08, 0.44, -15),
        _Oval(_LEAF, -0.24, 0.8, 0.46, 0.18, -20),
        _Oval("#b4c441", 0, -0.38, 1.25, 1.08),
        _Oval("#b4c441", 0, 0.1, 0.72, 1.15),
        _Oval("#dde794", -0.38, -0.28, 0.13, 0.32, -20),
    ],
    "Orange": [
        _Oval("#f28c1b", 0, -0.14, 1.52, 1.48),
        _Oval("#fac585", -0.44, 0.16, 0.14, 0.34, -30),
        *(_Oval("#cf6d08", x, y, 0.05, 0.05) for x, y in [
            (0.5, -0.2), (0.34, -0.36), (0.5, -0.46), (0.16, -0.56), (0.32, -0.62),
        ]),
        _Oval(_LEAF, 0.27, 0.66, 0.54, 0.22, 22),
        _Oval(_STALK, 0, 0.54, 0.14, 0.11),
    ],
}  # fmt: skip

# The first six images of each of the three commonest mistakes in the data set `digits`, by actual
# and predicted digit. An image has 8 rows of 8 pixels, and a pixel's ink is one digit in base 17.
# They are from E. Alpaydin and C. Kaynak's data (CC BY 4.0): see datasets/README.md.
_MISTAKEN_DIGITS = {
    (2, 8): [
        "0004fc00003gfe00008d8g000016fb00018df10009gg500003dggb500003bg90",
        "0005ec20007f8e4000623d100001d400001b900008gd000005egb2000006cd30",
        "0003fa10000bag40000c1f6000034f400006f60004fg900000dgf93000049e70",
        "0001ee30000abd8000070d8000007f10048cf40006gg6000002cc4200001dg50",
        "00019b00000dgg00000c7e000000e700005cc00007gg6000049dgb4000009d30",
        "0000bf400003ggc00008egc00005ag60017bgd0009gge100038eg9000001bgc0",
    ],
    (3, 8): [
        "003af60004g94g2008e09a000147g2000002f70000001e1000c81b700068gf50",
        "002bc10002e998000ac0d6000652d200000a90000001a91000670c60001cgg50",
        "0006fc1004cgcg300fg64g300451fc000007ga1000324f7000cf8be00018fgb0",
        "0007da0000ad5d0007c088000663f1000002d90000000b70005912c00009fg90",
        "0006d70000ad6f0000c84c000001f300000af20000015f2000ea25b00027df80",
        "0006f60001bd8b0009d09a000893f3000005e30000305d20009c5a700006cf50",
    ],
    (4, 7): [
        "000c4000006f200000g5044004f23f9002fggg400028g8000008f000000b9000",
        "0005e000000dec00007d6d0002g3ab0006gdgg500289gb200003g0000007c000",
        "003g400000cd250002g6af1009f3gb700cggfb50039g3000002g3000006e0000",
        "003f600001ed400004g5g70008g8g9500agegg9003bgb200004g8000005f4000",
        "000f8000005f2d5000d92f2004e1ac200ae8gga00aggf500002c8000000g5000",
        "003f6000009d169003g36f5007f1e9500ad9gf7007ggb400003g5000004g3000",
    ],
}


def draw_cases(classes: Sequence[str], captions: Sequence[object] | None = None) -> Figure:
    """A row of drawings, each a Pug, Lab, Apple, Pear or Orange, above its caption or its name."""
    for name in classes:
        if name not in _DRAWINGS:
            raise ValueError(
                f"There is no drawing of {name!r}. Choose from {', '.join(_DRAWINGS)}."
            )
    texts = [str(caption) for caption in (classes if captions is None else captions)]
    side = min(1.7, 8.5 / len(texts))
    lines = max(text.count("\n") + 1 for text in texts)
    size = side * len(texts), side + 0.26 * lines + 0.1
    figure, axes = pyplot.subplots(1, len(texts), figsize=size, squeeze=False, layout="constrained")
    for ax, name, text in zip(axes[0], classes, texts, strict=True):
        for colour, x, y, width, height, angle in _DRAWINGS[name]:
            ax.add_patch(Ellipse((x, y), width, height, angle=angle, color=colour, lw=0))
        ax.set(xlim=(-1, 1), ylim=(-1, 1), aspect="equal", xticks=[], yticks=[], frame_on=False)
        ax.set_xlabel(text, size=14, color=INK)
    return figure


def draw_mistaken_digits() -> Figure:
    """Some of the real images behind the three commonest mistakes in the data set `digits`."""
    figure, rows = pyplot.subplots(3, 6, figsize=(6.6, 2.9), layout="constrained")
    for row, ((actual, predicted), images) in zip(rows, _MISTAKEN_DIGITS.items(), strict=True):
        for ax, image in zip(row, images, strict=True):
            ink = np.reshape([int(pixel, 17) for pixel in image], (8, 8))
            ax.imshow(ink, cmap="gray_r", vmin=0, vmax=16)
            ax.set(xticks=[], yticks=[])
        label = f"Actual {actual},\ncalled {predicted}"
        row[0].set_ylabel(label, size=14, color=INK, rotation=0, ha="right", va="center")
    return figure
