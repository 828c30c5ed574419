"""A question's chart as a PNG, since course platforms remove SVG from a question."""

import functools
import hashlib
import io
from html import escape

import numpy as np
from matplotlib.figure import Figure

from classroom.bank.exhibits import Chart


def picture_name(chart: Chart) -> str:
    return f"curve-{hashlib.sha256(chart.description.encode()).hexdigest()[:12]}.png"


def picture_tag(chart: Chart, address: str) -> str:
    return f'<p><img src="{address}" alt="{escape(chart.description)}" width="340"></p>'


@functools.lru_cache(maxsize=512)  # Canvas and Moodle need the same pictures
def picture_bytes(chart: Chart) -> bytes:
    figure = Figure(figsize=(3.4, 3.4), dpi=150)
    ax = figure.add_axes((0.17, 0.15, 0.79, 0.79))
    for i, (name, points) in enumerate(chart.curves.items()):
        x, y = np.transpose(points) / 10
        ax.plot(x, y, "o--" if i else "o-", color="black", markersize=4, label=name, clip_on=False)
    if chart.marked:
        point = chart.marked[0] / 10, chart.marked[1] / 10
        ax.plot(*point, "o", color="black", markersize=9)
        ax.annotate("P", point, (6, -14), textcoords="offset points", weight="bold", size=13)
    if len(chart.curves) > 1:
        ax.legend(loc="lower right", handlelength=3.5)
    ax.set(xlim=(0, 1), ylim=(0, 1), xlabel=Chart.X_TITLE, ylabel=Chart.Y_TITLE)
    ax.set_xticks(np.arange(11) / 10, minor=True)
    ax.set_yticks(np.arange(11) / 10, minor=True)
    ax.grid(which="both", color="0.8")
    drawn = io.BytesIO()
    figure.savefig(drawn, format="png", facecolor="white")
    return drawn.getvalue()
