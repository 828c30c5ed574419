"""A question's chart as a PNG, since course platforms remove SVG from a question."""

import functools
import hashlib
from html import escape
from pathlib import Path

import matplotlib
import resvg_py

from classroom.bank.exhibits import Chart

FONTS = Path(matplotlib.get_data_path()) / "fonts/ttf"


def picture_name(chart: Chart) -> str:
    return f"curve-{hashlib.sha256(chart.description.encode()).hexdigest()[:12]}.png"


def picture_tag(chart: Chart, address: str) -> str:
    return f'<p><img src="{address}" alt="{escape(chart.description)}" width="340"></p>'


@functools.lru_cache(maxsize=512)  # Canvas and Moodle need the same pictures
def picture_bytes(chart: Chart) -> bytes:
    # matplotlib's own font makes the picture the same on every computer.
    return resvg_py.svg_to_bytes(
        svg_string=chart.svg().replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1),
        zoom=2,
        background="white",
        skip_system_fonts=True,
        font_files=[str(font) for font in FONTS.glob("DejaVuSans*.ttf")],
        font_family="DejaVu Sans",
    )
