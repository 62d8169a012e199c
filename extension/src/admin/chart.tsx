/** One chart of a few figures over time. Pointing at a step, or the arrow keys, puts its values in the legend. */

import { useState } from "preact/hooks";
import type { Figures, Trend } from "./server";
import { type Unit, written } from "./units";

export interface Series {
  figure: keyof Figures;
  label: string;
  tone: "main" | "second" | "bad";
}

export interface ChartPlan {
  title: string;
  about: string;
  unit: Unit;
  /** Bars stack. */
  shape: "lines" | "bars";
  series: Series[];
}

type Values = (number | null)[];
type Place = (step: number, value: number) => { x: string; y: string };

const DAY_SECONDS = 86_400;

export function Chart({ plan, trend }: { plan: ChartPlan; trend: Trend }) {
  const [pointed, point] = useState<number>();
  const count = trend.steps.length;
  const rows = plan.series.map(({ figure }) => trend.steps.map((step) => step?.[figure] ?? null));
  const heights = plan.shape === "bars" ? stacked(rows) : rows;
  const top = plan.unit.top(Math.max(...heights.flat().map(Number)));
  const place: Place = (step, value) => ({
    x: `${(100 * (step + 0.5)) / count}%`,
    y: `${100 - (100 * value) / top}%`,
  });
  const figures = pointed === undefined ? trend.whole : trend.steps[pointed];
  const legend = plan.series.map((series) => ({
    ...series,
    text: written(plan.unit, figures?.[series.figure]),
  }));
  const moment = pointed === undefined ? "Overall" : timeOf(trend, pointed, true);
  const pointAt = (step: number) => point(Math.max(0, Math.min(count - 1, step)));

  return (
    <section class="card chart" aria-label={plan.title}>
      <h3>{plan.title}</h3>
      <p class="muted">{pointed === undefined ? plan.about : moment}</p>
      <dl class="legend">
        {legend.map(({ label, tone, text }) => (
          <div key={label} class={tone}>
            <dt>{label}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
      <div class="y-axis" aria-hidden="true">
        <span>{plan.unit.write(top)}</span>
        <span>{plan.unit.write(top / 2)}</span>
        <span>0</span>
      </div>
      <div
        class="plot"
        role="slider"
        tabIndex={0}
        aria-label={`${plan.title} over time`}
        aria-valuemin={0}
        aria-valuemax={count - 1}
        aria-valuenow={pointed ?? count - 1}
        aria-valuetext={`${moment}: ${legend.map(({ label, text }) => `${label} ${text}`).join(", ")}`}
        onPointerMove={({ clientX, currentTarget }) => {
          const { left, width } = currentTarget.getBoundingClientRect();
          pointAt(Math.floor((count * (clientX - left)) / width));
        }}
        onKeyDown={({ key }) => {
          if (key === "ArrowLeft") pointAt((pointed ?? count) - 1);
          if (key === "ArrowRight") pointAt((pointed ?? count) + 1);
        }}
        onPointerLeave={() => point(undefined)}
        onBlur={() => point(undefined)}
      >
        <svg aria-hidden="true">
          {["0", "50%", "100%"].map((y) => (
            <line key={y} class="rule" x2="100%" y1={y} y2={y} />
          ))}
          {pointed !== undefined && (
            <line class="pointer" x1={place(pointed, 0).x} x2={place(pointed, 0).x} y2="100%" />
          )}
          {plan.series
            .map(({ tone }, index) => (
              <g key={tone} class={tone}>
                {(plan.shape === "bars" ? bars : line)(heights[index] ?? [], place)}
              </g>
            ))
            .toReversed()}
        </svg>
        {rows.flat().every((value) => value === null) && <p class="muted">Nothing measured in this time</p>}
      </div>
      <div class="x-axis" aria-hidden="true">
        <span>{timeOf(trend, 0)}</span>
        <span>{timeOf(trend, count / 2)}</span>
        <span>now</span>
      </div>
    </section>
  );
}

function stacked(rows: Values[]): Values[] {
  return rows.map((row, index) =>
    row.map((_, step) => rows.slice(0, index + 1).reduce((sum, below) => sum + (below[step] ?? 0), 0)),
  );
}

function bars(values: Values, place: Place) {
  return values.map((value, step) => {
    const { x, y } = place(step, value ?? 0);
    return value ? (
      <line key={x} x1={x} x2={x} y1="100%" y2={y} stroke-width={`${90 / values.length}%`} />
    ) : null;
  });
}

/** Neighbouring steps are joined. Across a gap nothing was measured, so nothing is drawn. */
function line(values: Values, place: Place) {
  return values.map((value, step) => {
    if (value === null) return null;
    const { x, y } = place(step, value);
    const before = values[step - 1];
    if (before == null) {
      return values[step + 1] == null ? <circle key={x} cx={x} cy={y} r="3" /> : null;
    }
    const from = place(step - 1, before);
    return <line key={x} class="curve" x1={from.x} y1={from.y} x2={x} y2={y} />;
  });
}

function timeOf({ start, step, steps }: Trend, index: number, exact = false): string {
  const long = step * steps.length > DAY_SECONDS;
  return new Date(1000 * (start + step * index)).toLocaleString(undefined, {
    ...(long && { month: "short", day: "numeric" }),
    ...((exact || !long) && { hour: "numeric", minute: "2-digit" }),
  });
}
