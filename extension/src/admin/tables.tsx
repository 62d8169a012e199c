/** Totals since the server's data began, too fine to chart. */

import { sentence } from "../ui/format";
import type { Trend } from "./server";
import { amount, seconds, written } from "./units";

export function Tables({ trend }: { trend: Trend }) {
  return (
    <div class="halves">
      <Table
        title="Requests by route, all time"
        headings={["Route", "Requests", "5xx", "Median", "95th"]}
        rows={trend.routes.map(({ route, requests, errors, median, p95 }) => [
          route,
          amount.write(requests),
          amount.write(errors),
          written(seconds, median),
          written(seconds, p95),
        ])}
      />
      <Table
        title="Events not counted, all time"
        headings={["Reason", "Events"]}
        rows={Object.entries(trend.rejections).map(([reason, events]) => [
          sentence(reason.replace("_", " ")),
          amount.write(events),
        ])}
      />
    </div>
  );
}

function Table({ title, headings, rows }: { title: string; headings: string[]; rows: string[][] }) {
  return (
    <section class="card stack" aria-label={title}>
      <h3>{title}</h3>
      {rows.length ? (
        <table class="figures">
          <thead>
            <tr>
              {headings.map((heading) => (
                <th key={heading}>{heading}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((cells) => (
              <tr key={cells[0]}>
                {cells.map((cell, column) => (
                  <td key={headings[column]}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      ) : (
        <p class="muted">None so far.</p>
      )}
    </section>
  );
}
