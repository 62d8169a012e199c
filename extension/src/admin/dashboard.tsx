import { useCallback, useEffect, useState } from "preact/hooks";
import { count } from "../ui/format";
import { Chart } from "./chart";
import { HEALTH, QUALITY } from "./charts";
import { type Server, type Span, type Status, type Trend, WrongToken } from "./server";
import { Shoppers } from "./shoppers";
import { Title } from "./sign-in";
import { Tables } from "./tables";
import { amount, seconds, written } from "./units";
import { usePolled } from "./use-polled";

const SPANS: [Span, string][] = [
  ["hour", "Hour"],
  ["day", "Day"],
  ["month", "30 days"],
];

export function Dashboard({ server, signOut }: { server: Server; signOut(why?: string): void }) {
  const [span, setSpan] = useState<Span>("hour");
  const { value, error } = usePolled(
    useCallback(() => Promise.all([server.status(), server.trend(span)]), [server, span]),
  );
  useEffect(() => {
    if (error instanceof WrongToken) signOut("The admin token has changed. Sign in again.");
  }, [error, signOut]);

  return (
    <div class="dashboard stack">
      <header class="row">
        <Title />
        <span class="grow">{value && !error && <Health status={value[0]} />}</span>
        <fieldset class="spans" aria-label="Time shown">
          {SPANS.map(([name, label]) => (
            <button key={name} type="button" aria-pressed={name === span} onClick={() => setSpan(name)}>
              {label}
            </button>
          ))}
        </fieldset>
        <button type="button" class="quiet" onClick={() => signOut()}>
          Sign out
        </button>
      </header>
      <main class="stack">
        {error && (
          <p class="notice error" role="alert">
            {error.message} {value && "The figures below are the last ones received."}
          </p>
        )}
        {value ? <Overview status={value[0]} trend={value[1]} /> : !error && <p class="muted">Loading…</p>}
        <Shoppers server={server} />
      </main>
    </div>
  );
}

function Health({ status: { lag, stale_models } }: { status: Status }) {
  if (lag) return <span class="badge warning">{count(lag, "event")} waiting</span>;
  if (stale_models) return <span class="badge warning">Fitting {count(stale_models, "model")}</span>;
  return <span class="badge">Caught up</span>;
}

function Overview({ status, trend }: { status: Status; trend: Trend }) {
  const { whole } = trend;
  const totals = {
    Shoppers: amount.write(whole.shoppers),
    "Events applied": amount.write(status.events),
    "Offers shown": amount.write(whole.offers),
    "Median personal fit": written(seconds, whole.fit_median),
    "Failed fits": amount.write(whole.fit_failures),
  };
  return (
    <>
      <dl class="card totals">
        {Object.entries(totals).map(([label, text]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{text}</dd>
          </div>
        ))}
      </dl>
      <h2>
        Quality{" "}
        <small class="muted">
          from {count(whole.trials, "list")} and {count(whole.picks, "pick")}
        </small>
      </h2>
      <div class="halves">
        {QUALITY.map((plan) => (
          <Chart key={plan.title} plan={plan} trend={trend} />
        ))}
      </div>
      <h2>Health</h2>
      <div class="thirds">
        {HEALTH.map((plan) => (
          <Chart key={plan.title} plan={plan} trend={trend} />
        ))}
      </div>
      <Tables trend={trend} />
    </>
  );
}
