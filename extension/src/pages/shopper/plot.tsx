export interface Curve {
  x_label: string;
  unit: string;
  /** By x, which is not evenly spaced. */
  points: [x: number, y: number][];
}

const [WIDTH, HEIGHT, MARGIN] = [320, 84, 20];
const MAX_TICKS = 7;

/** A preference's curve. `reach` is the y that touches the top. */
export function Plot({ curve, reach }: { curve: Curve; reach: number }) {
  const middle = HEIGHT / 2;
  const step = (WIDTH - 2 * MARGIN) / (curve.points.length - 1);
  const points = curve.points.map(([x, y], index) => ({
    left: MARGIN + index * step,
    top: middle - (y / reach) * (middle - 5),
    tick: `${x.toLocaleString(undefined, { notation: "compact", maximumSignificantDigits: 3 })}${curve.unit.length < 2 ? curve.unit : ""}`,
    gain: y,
  }));
  const line = points.map(({ left, top }) => `${left},${top}`).join(" ");
  const stride = Math.ceil(points.length / MAX_TICKS);
  const spoken = points.map(({ tick, gain }) => `${tick}: ${gain.toFixed(2)}`).join(", ");
  return (
    <figure class="plot">
      <svg viewBox={`0 0 ${WIDTH} ${HEIGHT + 16}`} role="img" aria-label={`Gain at ${spoken}`}>
        <polygon points={`${MARGIN},${middle} ${line} ${WIDTH - MARGIN},${middle}`} />
        <line x1={MARGIN} x2={WIDTH - MARGIN} y1={middle} y2={middle} />
        <polyline points={line} />
        {points.map(({ left, top, tick }, index) => (
          <g key={left}>
            <circle cx={left} cy={top} r={2.5} />
            {index % stride === 0 && (
              <text x={left} y={HEIGHT + 12}>
                {tick}
              </text>
            )}
          </g>
        ))}
      </svg>
      <figcaption class="muted small">
        {curve.x_label}
        {curve.unit.length > 1 && ` (${curve.unit})`}
      </figcaption>
    </figure>
  );
}
