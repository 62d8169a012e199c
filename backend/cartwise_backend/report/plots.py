"""Plots of precision, from 0 to 1, as inline SVG."""

from collections.abc import Mapping, Sequence
from html import escape

WIDTH, HEIGHT = 880, 320
LEFT, RIGHT, TOP, BOTTOM = 48, 868, 12, 268
MOST_TICKS = 12
TICK_CHARACTERS = 10
# Okabe and Ito's colours, which the colour-blind can tell apart.
COLOURS = {
    "cartwise": "#0072b2",
    "cartwise-alone": "#56b4e9",
    "paper": "#d55e00",
    "equal-weights": "#e69f00",
    "no-order": "#cc79a7",
    "habit": "#009e73",
    "shop-order": "#888888",
}

Series = Mapping[str, Sequence[float]]


def _y(value: float) -> float:
    return round(BOTTOM - value * (BOTTOM - TOP), 1)


def _x(place: float, count: int) -> float:
    return round(LEFT + (place + 0.5) * (RIGHT - LEFT) / count, 1)


def bars(series: Series, ticks: Sequence[str], x_label: str) -> str:
    width, marks = (RIGHT - LEFT) / len(ticks) * 0.8 / len(series), []
    for number, (method, values) in enumerate(series.items()):
        for place, value in enumerate(values):
            x = _x(place - 0.4, len(ticks)) + number * width
            marks.append(
                f'<rect x="{x:.1f}" y="{_y(value)}" width="{width:.1f}" height="{BOTTOM - _y(value):.1f}" '
                f'fill="{COLOURS[method]}"><title>{escape(ticks[place])}: {value:.3f}</title></rect>'
            )
    return _figure(marks, series, ticks, x_label)


def lines(series: Series, ticks: Sequence[str], x_label: str) -> str:
    marks = []
    for method, values in reversed(list(series.items())):
        points = [(_x(place, len(ticks)), _y(value)) for place, value in enumerate(values)]
        path = " ".join(f"{x},{y}" for x, y in points)
        marks.append(f'<polyline points="{path}" fill="none" stroke="{COLOURS[method]}" stroke-width="2"/>')
        if len(points) <= MOST_TICKS:
            marks += [f'<circle cx="{x}" cy="{y}" r="3.5" fill="{COLOURS[method]}"/>' for x, y in points]
    return _figure(marks, series, ticks, x_label)


def _figure(marks: Sequence[str], series: Series, ticks: Sequence[str], x_label: str) -> str:
    frame = [f'<text x="{(LEFT + RIGHT) / 2}" y="{HEIGHT - 8}" text-anchor="middle">{x_label}</text>']
    for value in (0, 0.25, 0.5, 0.75, 1):
        frame.append(f'<line x1="{LEFT}" x2="{RIGHT}" y1="{_y(value)}" y2="{_y(value)}"/>')
        frame.append(f'<text x="{LEFT - 8}" y="{_y(value) + 4}" text-anchor="end">{value:.2f}</text>')
    for place in range(0, len(ticks), -(-len(ticks) // MOST_TICKS)):
        tick = escape(ticks[place][:TICK_CHARACTERS])
        frame.append(
            f'<text x="{_x(place, len(ticks))}" y="{BOTTOM + 18}" text-anchor="middle">{tick}</text>'
        )
    legend = "".join(
        f'<span><i style="background:{COLOURS[method]}"></i>{method}</span>' for method in series
    )
    return (
        f'<figure><svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="P@1 of each method. {x_label}">'
        f"{''.join([*frame, *marks])}</svg><figcaption>{legend}</figcaption></figure>"
    )
